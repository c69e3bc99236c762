#include "analysis/finding.h"
#include "analysis/extremes.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_SENTENCES = 3 };

/* The sentence that is being written, and the family of verdicts that it is about. */
struct prose {
    const struct pools *pools;
    struct verdicts rows;
    const struct measure *measure;
    FILE *file;
    char *sentence;
    unsigned room; /* How many more sentences this family may have. */
};

#define SAY(writer, ...) text_append(&(writer)->sentence, __VA_ARGS__)

static void say_number(struct prose *writer, double number) {
    number *= measure_unit(writer->measure);
    SAY(writer, "%s", text_figure(fabs(number) < 1e5 ? 4 : 0, number).text);
}

/* Says "1.5" or "1.5 to 2.5", and the unit of a rate or of a gap between rates. */
static void say_range(struct prose *writer, double low, double high, bool is_gap) {
    say_number(writer, low);
    if (high != low) {
        SAY(writer, " to ");
        say_number(writer, high);
    }
    SAY(writer, "%s", !measure_is_rate(writer->measure) ? "" : is_gap ? " points" : "%");
}

static void say_estimate(struct prose *writer, struct estimate estimate, bool is_gap) {
    say_range(writer, estimate.value, estimate.value, is_gap);
    if (estimate.margin > 0) {
        SAY(writer, " [");
        say_number(writer, estimate_interval(estimate).low);
        SAY(writer, ", ");
        say_number(writer, estimate_interval(estimate).high);
        SAY(writer, "]");
    }
}

/* What the figures of a sentence rest on. Starts zeroed. */
struct grounds {
    bool has_estimates; /* Some figure is not the solver's. */
    bool has_margins;
    enum basis basis;
    uint32_t least_seeds, most_seeds;
};

static void grounds_add(struct grounds *grounds, struct estimate figure) {
    grounds->has_estimates |= !figure.is_exact;
    grounds->has_margins |= figure.margin != 0;
    if (figure.seeds && (!grounds->least_seeds || figure.seeds < grounds->least_seeds))
        grounds->least_seeds = figure.seeds;
    if (figure.seeds > grounds->most_seeds)
        grounds->most_seeds = figure.seeds;
}

static void say_seeds(struct prose *writer, const char *before, const struct grounds *grounds) {
    SAY(writer, "%s%s", before, text_grouped(grounds->least_seeds).text);
    if (grounds->least_seeds < grounds->most_seeds)
        SAY(writer, " to %s", text_grouped(grounds->most_seeds).text);
    SAY(writer, " seeds");
}

/* Ends the sentence with what it rests on. `noisy` describes figures that have a margin. Names come
 * from the config, so the sentence is made safe to print as one line. */
static void end_sentence(struct prose *writer, const struct grounds *grounds, const char *noisy) {
    bool is_noisy =
        grounds->has_estimates || (grounds->basis == BASIS_SEEDS && grounds->has_margins);
    SAY(writer, " (%s%s", is_noisy ? noisy : "exact values",
        grounds->basis == BASIS_PAIRED ? ", paired" : "");
    if (grounds->basis == BASIS_ONE_SEED)
        SAY(writer, ", for this seed's policy");
    else if (grounds->most_seeds > 1)
        say_seeds(writer, is_noisy ? ", over " : ", in each of these ", grounds);
    char *line = text_printable(writer->sentence, "");
    fprintf(writer->file, "%s).\n", line);
    free(line);
    *writer->sentence = '\0';
    writer->room--;
}

/* Names a case by its settings and its other seats, as in "rules.chips=9 second=random". */
static void say_case(struct prose *writer, const struct verdict *row, const char *before,
                     const char *after) {
    const struct pools *pools = writer->pools;
    size_t named = 0;
    for (size_t i = 0; i + 1 < pools->factor_count; i++) {
        const char *value = pool_text(pools, verdict_subject(row), i);
        if (verdict_holds(pools, row, i) && *value)
            SAY(writer, "%s%s=%s", named++ ? " " : before, pools->factors[i].name, value);
    }
    SAY(writer, "%s", named ? after : "");
}

/* Says which strategies a ranking is of. */
static const char *among(const struct prose *writer, bool has_solved) {
    const struct scorecard *card = &writer->pools->card;
    return has_solved                           ? " of the strategies that are not solved"
           : card->seats > 1 && !card->is_match ? " as the first player"
                                                : "";
}

static void say_gap(struct prose *writer, struct estimate gap) {
    if (estimate_interval(gap).low > 0) {
        say_estimate(writer, gap, true);
        SAY(writer, " behind optimal play");
    } else {
        SAY(writer,
            gap_is_tie(gap) ? "level with optimal play" : "not clearly behind optimal play");
    }
}

static void say_verdict(struct prose *writer, const struct verdict *row) {
    const struct pools *pools = writer->pools;
    struct verdict_figures figures = verdict_figures(pools, row);
    struct estimate lead = figures.lead;
    const char *best = verdict_strategy(pools, row, verdict_subject(row)),
               *rival = verdict_strategy(pools, row, row->runner_up),
               *noun = pools->card.measures[row->measure]->noun;
    bool has_rival = row->runner_up != NO_POOL, has_gap = !isnan(figures.gap.value);
    say_case(writer, row, "With ", ", ");
    if (!has_rival)
        SAY(writer, "%s has a %s of ", best, noun);
    else if (gap_is_clear(lead))
        SAY(writer, "%s has the best %s%s, ", best, noun, among(writer, has_gap));
    else
        SAY(writer, "%s and %s %s for the best %s%s, ", best, rival,
            gap_is_tie(lead) ? "tie" : "cannot be told apart", noun, among(writer, has_gap));
    if (has_rival && !gap_is_clear(lead) && !gap_is_tie(lead))
        SAY(writer, "with %s %s", best, has_gap ? "" : "at ");
    if (!has_rival || !has_gap)
        say_estimate(writer, figures.value, false);
    SAY(writer, "%s", has_gap && !has_rival ? ", " : "");
    if (has_gap)
        say_gap(writer, figures.gap);
    if (has_gap && has_rival && estimate_seeds_agree(figures.gap) && lead.margin != 0)
        SAY(writer, " in each of these %s seeds", text_grouped(figures.gap.seeds).text);
    if (has_rival && !gap_is_tie(lead)) {
        SAY(writer, "%s", has_gap || !gap_is_clear(lead) ? " and " : ", and is ");
        say_estimate(writer, lead, true);
        SAY(writer, " ahead of %s", rival);
    }
    struct estimate chief = has_rival ? lead : has_gap ? figures.gap : figures.value;
    struct grounds grounds = {.basis = figures.basis};
    grounds_add(&grounds, chief);
    end_sentence(writer, &grounds,
                 isnan(chief.margin) ? "too few games for an interval" : "95% intervals");
}

/* One figure of many verdicts. Starts zeroed. */
struct figure_range {
    struct extremes ends; /* They are numbered by row. */
    const struct verdict *first;
    bool has_zero; /* Some interval reaches 0. */
    bool mixes_scales, mixes_strategies;
    struct grounds grounds;
};

static const char *subject_of(const struct prose *writer, const struct verdict *row) {
    return verdict_strategy(writer->pools, row, verdict_subject(row));
}

static void column_add(struct figure_range *column, const struct prose *writer,
                       const struct verdict *row, struct estimate figure) {
    if (isnan(figure.value))
        return;
    extremes_add(&column->ends, (uint32_t)(row - writer->rows.item), figure);
    column->first = column->first ? column->first : row;
    grounds_add(&column->grounds, figure);
    column->has_zero |= !(estimate_interval(figure).low > 0) && !gap_is_tie(figure);
    column->mixes_scales |= pool_scale(writer->pools, verdict_subject(row)) !=
                            pool_scale(writer->pools, verdict_subject(column->first));
    column->mixes_strategies |=
        strcmp(subject_of(writer, row), subject_of(writer, column->first)) != 0;
    /* Only some of the figures may be paired, so a range does not claim it. */
    if (figure.basis > column->grounds.basis && figure.basis != BASIS_PAIRED)
        column->grounds.basis = figure.basis;
}

static void say_column(struct prose *writer, const struct figure_range *column, bool is_gap) {
    say_range(writer, column->ends.low.value, column->ends.high.value, is_gap);
}

/* Returns the strategy that is clearly best most often, apart from `other`, and sets its wins. */
static const char *most_wins(const struct prose *writer, const char *other, uint32_t *wins) {
    struct catalog names = {0};
    uint32_t *counts = NEW_ARRAY(uint32_t, writer->rows.count);
    const char *top = "";
    *wins = 0;
    EACH_VERDICT(row, &writer->rows) {
        const char *name = subject_of(writer, row);
        if (strcmp(name, other) == 0 || !gap_is_clear(verdict_figures(writer->pools, row).lead))
            continue;
        if (++counts[catalog_add(&names, name, strlen(name) + 1)] > *wins) {
            top = name;
            ++*wins;
        }
    }
    catalog_free(&names);
    free(counts);
    return top;
}

static void say_count(struct prose *writer, const char *what, const char *is, uint32_t count) {
    if (count)
        SAY(writer, "; %s%s in %s", what, is, text_grouped(count).text);
}

/* Counts the winners of the cases that have a lead. */
static void say_winners(struct prose *writer, const struct figure_range *leads) {
    uint32_t cases = leads->ends.count, wins, second_wins, ties = 0, unclear = 0;
    const char *top = most_wins(writer, "", &wins), *second = most_wins(writer, top, &second_wins);
    struct figure_range won = {0};
    bool has_solved = false;
    EACH_VERDICT(row, &writer->rows) {
        struct estimate lead = verdict_figures(writer->pools, row).lead;
        has_solved |= row->solved != NO_POOL;
        ties += gap_is_tie(lead);
        unclear += !isnan(lead.value) && !gap_is_tie(lead) && !gap_is_clear(lead);
        if (gap_is_clear(lead) && strcmp(subject_of(writer, row), top) == 0)
            column_add(&won, writer, row, lead);
    }
    SAY(writer, "%s has the best %s%s in ", wins ? top : "No one strategy",
        writer->pools->card.is_match ? "share for its seat" : writer->measure->noun,
        among(writer, has_solved));
    if (wins < cases)
        SAY(writer, "%s of ", wins ? text_grouped(wins).text : "any");
    if (wins == 2 && cases == 2)
        SAY(writer, "both");
    else
        SAY(writer, "%s %s", wins < cases ? "the" : "all", text_grouped(cases).text);
    SAY(writer, " cases%s", cases < writer->rows.count ? " that have a runner-up" : "");
    if (wins && !won.mixes_scales) {
        SAY(writer, ", by ");
        say_column(writer, &won, true);
    }
    say_count(writer, second, " has it", second_wins);
    say_count(writer, "others", " have it", cases - wins - second_wins - ties - unclear);
    say_count(writer, "the top two", " tie", ties);
    say_count(writer, "the top two", " cannot be told apart", unclear);
    end_sentence(writer, &leads->grounds, "estimates, tested together at 95%");
}

static void say_gaps(struct prose *writer, const struct figure_range *gaps) {
    SAY(writer, "%s is ",
        gaps->mixes_strategies ? "The best strategy that is not solved"
                               : subject_of(writer, gaps->first));
    say_column(writer, gaps, true);
    SAY(writer, " behind optimal play in %s, in %s of the %s cases", writer->measure->noun,
        gaps->ends.count < writer->rows.count ? text_grouped(gaps->ends.count).text : "each",
        text_grouped((double)writer->rows.count).text);
    end_sentence(writer, &gaps->grounds, "estimates");
}

static void say_values(struct prose *writer, const struct figure_range *values) {
    const struct extremes *ends = &values->ends;
    SAY(writer, "%s has a %s of ", subject_of(writer, values->first), writer->measure->noun);
    say_column(writer, values, false);
    SAY(writer, " in the %s cases", text_grouped(ends->count).text);
    if (gap_is_clear(extremes_range(ends)))
        say_case(
            writer,
            &writer->rows.item[writer->measure->is_higher_better ? ends->highest : ends->lowest],
            ", with the best at ", "");
    else if (!gap_is_tie(extremes_range(ends)))
        SAY(writer, ", which cannot be told apart");
    end_sentence(writer, &values->grounds, "estimates");
}

static void say_count_of_cases(struct prose *writer) {
    fprintf(writer->file,
            "No one figure sums up the %s in these %s cases; 'chips show --verdicts' has a row "
            "for each.\n",
            writer->measure->noun, text_grouped((double)writer->rows.count).text);
    writer->room--;
}

static void say_family(struct prose *writer) {
    struct figure_range leads = {0}, gaps = {0}, values = {0};
    unsigned room = writer->room;
    EACH_VERDICT(row, &writer->rows) {
        struct verdict_figures figures = verdict_figures(writer->pools, row);
        column_add(&leads, writer, row, figures.lead);
        column_add(&gaps, writer, row, figures.gap);
        column_add(&values, writer, row, figures.value);
    }
    if (leads.ends.count > 1)
        say_winners(writer, &leads);
    else if (leads.first)
        say_verdict(writer, leads.first);
    if (writer->room && gaps.ends.count > (leads.ends.count < 2) && !gaps.mixes_scales &&
        !gaps.has_zero)
        say_gaps(writer, &gaps);
    if (writer->room < room)
        return;
    if (writer->rows.count > 1 && values.first && !gaps.first && !values.mixes_scales &&
        !values.mixes_strategies)
        say_values(writer, &values);
    else if (writer->rows.count <= room)
        EACH_VERDICT(row, &writer->rows)
            say_verdict(writer, row);
    else
        say_count_of_cases(writer);
}

void finding_write(const struct verdicts *verdicts, FILE *file) {
    struct prose writer = {verdicts->pools, .file = file, .sentence = text_copy("")};
    unsigned families = 0;
    for (size_t at = 0; at < verdicts->count; at += verdicts_family(verdicts, at).count)
        families++;
    unsigned spare = families < MOST_SENTENCES ? MOST_SENTENCES - families : 0;
    for (size_t at = 0; at < verdicts->count; at += writer.rows.count) {
        writer.rows = verdicts_family(verdicts, at);
        writer.measure = verdicts->pools->card.measures[writer.rows.item->measure];
        writer.room = 1 + spare;
        say_family(&writer);
        spare = writer.room;
    }
    if (!families && verdicts->pools->count)
        fprintf(file, "No two line-ups differ only in who holds a seat, so no strategy "
                      "is ranked; the tables have each seat's share of the wins.\n");
    free(writer.sentence);
}
