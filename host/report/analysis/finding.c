/* Every sentence here starts with a space, which paragraph_end() drops from the first. */
#include "report/analysis/finding.h"

#include "base/memory.h"
#include "report/analysis/fairness.h"
#include "report/analysis/paragraph.h"
#include "report/analysis/words.h"

#include <string.h>
#include <strings.h>

enum { MOST_NAMES = 8, MOST_WINNERS = 4, MOST_PARAGRAPHS_OF_A_KIND = 3 };

/* Returns the measure's name as a sentence uses it. The caller frees it. */
static char *noun_of(const struct pools *pools, unsigned measure) {
    bool has_opponent = pools->card.seats > 1 && !pools->card.is_match;
    return text_format("%s%s", pools->card.measures[measure]->noun,
                       has_opponent ? " as the first player" : "");
}

/* ---- Which strategy is best in one case ---- */

/* Opens a sentence with the settings and the other seats that make up the case, if there are any.
 */
static void say_case(struct paragraph *out, const struct verdict *row) {
    const struct pools *pools = out->pools;
    uint32_t pool = verdict_subject(row);
    char *name = NULL;
    for (size_t i = 0; i + 1 < pools->factor_count; i++)
        if (verdict_holds(pools, row, i) && *pool_level(pools, pool, i).text)
            words_append_setting(&name, &pools->factors[i], pool_levels(pools, pool)[i]);
    if (name)
        SAY(out, " With %s,", name);
    free(name);
}

/* Names the strategies that share first place, as in " a, b and c". */
static void say_leaders(struct paragraph *out, const struct verdicts *family,
                        const struct verdict *row) {
    struct subset members = verdict_members(family, row);
    size_t count = 0;
    for (uint32_t i = 0; i < members.count; i++)
        count += verdict_is_level(out->pools, row, members.members[i]);
    size_t named = count <= MOST_NAMES ? count : MOST_NAMES - 1;

    SAY(out, " %s", verdict_strategy(out->pools, row, row->best));
    paragraph_rely_on_pool(out, row->best);
    for (size_t i = 0, said = 1; said < named; i++) {
        uint32_t pool = members.members[i];
        if (pool == row->best || !verdict_is_level(out->pools, row, pool))
            continue;
        SAY(out, "%s%s", list_joint(said++, count), verdict_strategy(out->pools, row, pool));
        paragraph_rely_on_pool(out, pool);
    }
    if (named < count)
        SAY(out, " and %s more", text_grouped((double)(count - named)).text);
}

static void say_lead(struct paragraph *out, const struct verdict *row, struct estimate lead) {
    say_estimate(out, lead, unit_of_gap(out->pools->card.measures[row->measure]));
    SAY(out, " ahead of %s", verdict_strategy(out->pools, row, row->runner_up));
    say_if_seeds_agree(out, lead);
    paragraph_rely_on_pool(out, row->runner_up);
}

static const char *what_was_lacking(const struct estimate *lead) {
    return lead->basis == BASIS_SEEDS && lead->is_exact ? "seeds" : "games";
}

/* The case has a strategy that is best by construction, so the others are held against that. */
static void say_case_with_solved(struct paragraph *out, const struct verdicts *family,
                                 const struct verdict *row, const char *noun) {
    const struct pools *pools = out->pools;
    const struct measure *measure = pools->card.measures[row->measure];
    struct verdict_figures figures = verdict_figures(pools, row);
    SAY(out, " %s has the %s possible %s, ", verdict_strategy(pools, row, row->solved),
        measure->is_higher_better ? "highest" : "lowest", noun);
    say_estimate(out, pool_estimate(pools, row->solved, row->measure), unit_of_value(measure));
    SAY(out, ".");
    if (row->best == NO_POOL)
        return;

    bool is_shared = row->kind != LEAD_CLEAR;
    bool has_rival = row->runner_up != NO_POOL;
    bool is_behind = estimate_interval(figures.gap).low > 0;
    say_leaders(out, family, row);
    if (row->kind == LEAD_UNCLEAR) {
        SAY(out, " come closest, and there were too few %s to tell them apart. %s is ",
            what_was_lacking(&figures.lead), verdict_strategy(pools, row, row->best));
    } else if (has_rival && is_behind) {
        SAY(out, is_shared ? " tie for second place, " : " comes closest, ");
    } else {
        SAY(out, is_shared ? " are " : " is ");
    }

    const char *solved =
        row->kind == LEAD_UNCLEAR ? verdict_strategy(pools, row, row->solved) : "it";
    paragraph_rely_on(out, figures.gap);
    if (is_behind)
        say_estimate(out, figures.gap, unit_of_gap(measure));
    SAY(out, "%s %s",
        is_behind                 ? " behind"
        : gap_is_tie(figures.gap) ? "exactly level with"
                                  : "not clearly behind",
        solved);
    say_if_seeds_agree(out, figures.gap);
    if (has_rival && !gap_is_tie(figures.lead)) {
        SAY(out, " and ");
        say_lead(out, row, figures.lead);
    }
    SAY(out, ".");
}

static void say_case_without_solved(struct paragraph *out, const struct verdicts *family,
                                    const struct verdict *row, const char *noun) {
    const struct pools *pools = out->pools;
    struct verdict_figures figures = verdict_figures(pools, row);
    bool has_rival = row->runner_up != NO_POOL;
    say_leaders(out, family, row);
    if (!has_rival)
        SAY(out, " has a %s of ", noun);
    else if (row->kind == LEAD_CLEAR)
        SAY(out, " has the best %s, ", noun);
    else if (row->kind == LEAD_TIED)
        SAY(out, " tie for the best %s, ", noun);
    else
        SAY(out, " lead in %s, and there were too few %s to tell them apart. %s has ", noun,
            what_was_lacking(&figures.lead), verdict_strategy(pools, row, row->best));

    say_estimate(out, figures.value, unit_of_value(pools->card.measures[row->measure]));
    say_if_seeds_agree(out, figures.value);
    if (has_rival && !gap_is_tie(figures.lead)) {
        SAY(out, ", and is ");
        say_lead(out, row, figures.lead);
    }
    SAY(out, ".");
}

static void write_verdict(struct paragraph *out, const struct verdicts *family,
                          const struct verdict *row) {
    char *noun = noun_of(out->pools, row->measure);
    say_case(out, row);
    if (row->solved != NO_POOL)
        say_case_with_solved(out, family, row, noun);
    else
        say_case_without_solved(out, family, row, noun);
    paragraph_end(out);
    free(noun);
}

/* ---- Which strategy is best in many cases ---- */

/* The lowest and the highest of some figures. Starts zeroed. */
struct figure_range {
    uint32_t count;
    double low, high;
    uint32_t scale;
    bool mixes_scales; /* The figures are of different kinds of score, so they have no range. */
};

static void range_add(struct figure_range *range, const struct pools *pools,
                      const struct verdict *row, double value) {
    uint32_t scale = pool_scale(pools, verdict_subject(row));
    range->low = range->count ? fmin(range->low, value) : value;
    range->high = range->count ? fmax(range->high, value) : value;
    range->mixes_scales |= range->count && scale != range->scale;
    range->scale = scale;
    range->count++;
}

struct winner {
    const char *name;
    uint32_t order; /* Of first appearance. */
    struct figure_range leads;
};

/* How the cases that have a runner-up came out. */
struct standings {
    struct winner *winners; /* The one with the most clear wins is first. */
    uint32_t winner_count;
    uint32_t contests, ties, unclear;
};

static int most_wins_first(const void *a, const void *b) {
    const struct winner *left = a;
    const struct winner *right = b;
    if (left->leads.count != right->leads.count)
        return left->leads.count > right->leads.count ? -1 : 1;
    return left->order < right->order ? -1 : 1;
}

static struct standings standings_of(const struct verdicts *family) {
    struct standings standings = {.winners = NEW_ARRAY(struct winner, family->count)};
    struct catalog names = {0};
    EACH_VERDICT(row, family) {
        if (row->runner_up == NO_POOL)
            continue;
        standings.contests++;
        standings.ties += row->kind == LEAD_TIED;
        standings.unclear += row->kind == LEAD_UNCLEAR;
        if (row->kind != LEAD_CLEAR)
            continue;
        const char *name = verdict_strategy(family->pools, row, row->best);
        uint32_t order = catalog_add(&names, name, strlen(name) + 1);
        struct winner *winner = &standings.winners[order];
        winner->name = name;
        winner->order = order;
        range_add(&winner->leads, family->pools, row,
                  verdict_figures(family->pools, row).lead.value);
    }

    standings.winner_count = names.count;
    qsort(standings.winners, names.count, sizeof *standings.winners, most_wins_first);
    catalog_free(&names);
    return standings;
}

/* Returns the first verdict that has a strategy which is best by construction, or NULL. */
static const struct verdict *first_with_solved(const struct verdicts *family) {
    EACH_VERDICT(row, family)
        if (row->solved != NO_POOL)
            return row;
    return NULL;
}

/* Returns the strategy that wins most often, or else the first that leads, or else "". */
static const char *top_strategy(const struct verdicts *family) {
    struct standings standings = standings_of(family);
    const char *name = standings.winner_count ? standings.winners->name : "";
    free(standings.winners);
    EACH_VERDICT(row, family)
        if (!*name)
            name = verdict_strategy(family->pools, row, row->best);
    return name;
}

const char *finding_chief_strategy(const struct verdicts *family) {
    const struct verdict *row = first_with_solved(family);
    return row ? verdict_strategy(family->pools, row, row->solved) : top_strategy(family);
}

/* Says " in both cases", " in all 7 cases" or " in 3 of the 7 cases". */
static void say_share_of(struct paragraph *out, size_t count, size_t all, const char *nouns) {
    SAY(out, strcmp(nouns, "opponents") == 0 ? " against " : " in ");
    if (count == 2 && all == 2)
        SAY(out, "both %s", nouns);
    else if (count == all)
        SAY(out, "all %s %s", text_grouped((double)all).text, nouns);
    else
        SAY(out, "%s of the %s %s", text_grouped((double)count).text,
            text_grouped((double)all).text, nouns);
}

static void say_other_winners(struct paragraph *out, const struct standings *standings) {
    uint32_t named =
        standings->winner_count <= MOST_WINNERS ? standings->winner_count : MOST_WINNERS - 1;
    uint32_t other_wins = standings->contests - standings->ties - standings->unclear;
    for (uint32_t i = 0; i < named; i++) {
        const struct winner *winner = &standings->winners[i];
        other_wins -= winner->leads.count;
        if (i)
            SAY(out, "%s%s%s in %s", i == 1 ? " " : list_joint(i - 1, named - 1), winner->name,
                i == 1 ? " is best" : "", text_grouped(winner->leads.count).text);
    }

    SAY(out, "%s", named > 1 ? "." : "");
    if (other_wins)
        SAY(out, " 'chips show --verdicts' names the winners of another %s.",
            text_grouped(other_wins).text);
}

/* Names the strategies that share first place, if they are the same in every such case. */
static bool say_common_leaders(struct paragraph *out, const struct verdicts *family,
                               enum lead_kind kind) {
    char *common = NULL;
    bool is_common = true;
    for (size_t i = 0; is_common && i < family->count; i++) {
        const struct verdict *row = &family->item[i];
        if (row->kind != kind)
            continue;
        struct paragraph names = {.pools = out->pools};
        say_leaders(&names, family, row);
        is_common = !common || strcmp(common, names.text) == 0;
        free(common);
        common = names.text;
        catalog_free(&names.grounds.learners);
    }

    if (is_common)
        SAY(out, "%s", common);
    free(common);
    return is_common;
}

/* Whether the strategy is one of those that share first place in every case that is tied. */
static bool is_in_every_tie(const struct verdicts *family, const char *name) {
    EACH_VERDICT(row, family) {
        struct subset members = verdict_members(family, row);
        bool is_in = row->kind != LEAD_TIED;
        for (uint32_t i = 0; !is_in && i < members.count; i++)
            is_in = strcmp(verdict_strategy(family->pools, row, members.members[i]), name) == 0 &&
                    verdict_is_level(family->pools, row, members.members[i]);
        if (!is_in)
            return false;
    }
    return true;
}

static void say_standings(struct paragraph *out, const struct verdicts *family,
                          const struct standings *standings, const char *noun, const char *solved) {
    const struct pools *pools = out->pools;
    const char *cases = pools->card.is_match                         ? "comparisons"
                        : pools->card.seats > 1 && !pools->key_count ? "opponents"
                                                                     : "cases";
    const char *lacking = "games";
    EACH_VERDICT(row, family) {
        if (row->runner_up == NO_POOL)
            continue;
        struct estimate lead = verdict_figures(pools, row).lead;
        paragraph_rely_on(out, lead);
        paragraph_rely_on_pool(out, row->best);
        paragraph_rely_on_pool(out, row->runner_up);
        lacking = row->kind == LEAD_UNCLEAR ? what_was_lacking(&lead) : lacking;
    }

    if (solved)
        SAY(out, " Leaving %s aside,", solved);
    else if (pools->card.is_match)
        SAY(out, " When strategies are compared in the same seat,");

    bool has_opening = solved || pools->card.is_match;
    if (standings->winner_count) {
        const struct winner *top = standings->winners;
        SAY(out, " %s has the best %s", top->name, noun);
        say_share_of(out, top->leads.count, standings->contests, cases);
        if (!top->leads.mixes_scales) {
            SAY(out, ", with a lead of ");
            say_range(out, top->leads.low, top->leads.high,
                      unit_of_gap(pools->card.measures[family->item->measure]));
        }
        SAY(out, ".");
        say_other_winners(out, standings);
        has_opening = false;
    }

    if (standings->ties) {
        if (say_common_leaders(out, family, LEAD_TIED))
            SAY(out, " tie");
        else if (standings->winner_count && is_in_every_tie(family, standings->winners->name))
            SAY(out, " %s ties", standings->winners->name);
        else
            SAY(out, " %s is an exact tie", has_opening ? "there" : "There");
        if (standings->winner_count)
            SAY(out, " for first place");
        else
            SAY(out, " for the best %s", noun);
        say_share_of(out, standings->ties, standings->contests, cases);
        SAY(out, ".");
        has_opening = false;
    }

    if (standings->unclear) {
        SAY(out, " %s were too few %s to show which strategy has the best %s",
            has_opening ? "there" : "There", lacking, noun);
        say_share_of(out, standings->unclear, standings->contests, cases);
        SAY(out, ".");
    }
}

/* Says how far one strategy is behind the one that is best by construction, over the cases. */
static void say_gaps(struct paragraph *out, const struct verdicts *family, const char *name,
                     const char *solved) {
    const struct pools *pools = out->pools;
    struct figure_range behind = {0};
    uint32_t cases = 0;
    uint32_t ties = 0;
    EACH_VERDICT(row, family) {
        if (strcmp(verdict_strategy(pools, row, row->solved), solved) != 0)
            continue;
        struct subset members = verdict_members(family, row);
        for (uint32_t i = 0; i < members.count; i++) {
            if (strcmp(verdict_strategy(pools, row, members.members[i]), name) != 0)
                continue;
            struct estimate gap = verdict_gap(pools, row, members.members[i]);
            paragraph_rely_on(out, gap);
            paragraph_rely_on_pool(out, members.members[i]);
            cases++;
            ties += gap_is_tie(gap);
            if (estimate_interval(gap).low > 0)
                range_add(&behind, pools, row, gap.value);
        }
    }
    if (!cases)
        return;

    SAY(out, " %s is ", name);
    if (!behind.count) {
        SAY(out, "%s it", ties == cases ? "exactly level with" : "not clearly behind");
    } else {
        if (!behind.mixes_scales)
            say_range(out, behind.low, behind.high,
                      unit_of_gap(pools->card.measures[family->item->measure]));
        SAY(out, "%sbehind it", behind.mixes_scales ? "" : " ");
    }

    if (behind.count && behind.count < cases) {
        SAY(out, " in ");
        say_count(out, behind.count, "case");
        SAY(out, ", and %s it in %s",
            behind.count + ties == cases ? "exactly level with" : "not clearly behind",
            text_grouped(cases - behind.count).text);
    }
    SAY(out, ".");
}

static void write_many_verdicts(struct paragraph *out, const struct verdicts *family,
                                const struct standings *standings) {
    const struct pools *pools = out->pools;
    const struct verdict *first = first_with_solved(family);
    const char *solved = first ? verdict_strategy(pools, first, first->solved) : NULL;
    const char *top = top_strategy(family);
    char *noun = pools->card.is_match ? text_copy("share of the wins")
                                      : noun_of(pools, family->item->measure);
    if (solved && *top) {
        size_t count = 0;
        EACH_VERDICT(row, family)
            count += strcmp(verdict_strategy(pools, row, row->solved), solved) == 0;
        SAY(out, " %s has the %s possible %s", solved,
            pools->card.measures[first->measure]->is_higher_better ? "highest" : "lowest", noun);
        say_share_of(out, count, family->count, "cases");
        SAY(out, ".");
        say_gaps(out, family, top, solved);
    }

    if (standings->contests)
        say_standings(out, family, standings, noun, solved);
    paragraph_end(out);
    free(noun);
}

static void write_ranking(struct paragraph *out, const struct verdicts *family) {
    struct standings standings = standings_of(family);
    if (family->count > 1 && standings.contests != 1) {
        write_many_verdicts(out, family, &standings);
    } else {
        EACH_VERDICT(row, family)
            if (family->count == 1 || row->runner_up != NO_POOL)
                write_verdict(out, family, row);
    }
    free(standings.winners);
}

/* ---- How one figure varies over the cases of a sweep ---- */

struct variation {
    struct subset cases;
    const struct estimate *estimates; /* One for each of the cases. */
    struct extremes ends;
    enum unit unit;
};

static struct variation variation_of(struct paragraph *out, struct subset cases,
                                     const struct estimate *estimates, enum unit unit) {
    for (uint32_t i = 0; i < cases.count; i++) {
        paragraph_rely_on(out, estimates[i]);
        paragraph_rely_on_pool(out, cases.members[i]);
    }
    return (struct variation){cases, estimates, extremes_of(estimates, cases.count), unit};
}

static bool key_varies(const struct pools *pools, struct subset cases, size_t key) {
    for (uint32_t i = 1; i < cases.count; i++)
        if (pool_levels(pools, cases.members[i])[key] != pool_levels(pools, *cases.members)[key])
            return true;
    return false;
}

#define NO_KEY SIZE_MAX

/* Returns the only key in which some cases differ, or NO_KEY. */
static size_t only_varying_key(const struct pools *pools, struct subset cases) {
    size_t only = NO_KEY;
    for (size_t key = 0; key < pools->key_count; key++)
        if (key_varies(pools, cases, key)) {
            if (only != NO_KEY)
                return NO_KEY;
            only = key;
        }
    return only;
}

/* Names the case that has an extreme, and any that are level with it. A few that differ in one key
 * are listed, as in "rules.chips=9 rules.max_flip=4, 5 and none, which tie exactly". */
static void say_where(struct paragraph *out, const struct variation *variation,
                      const struct extreme *extreme) {
    const struct pools *pools = out->pools;
    uint32_t pool = variation->cases.members[extreme->index];
    uint32_t members[MOST_NAMES];
    struct subset level = {members, 0};
    for (uint32_t i = 0; extreme->level_count <= MOST_NAMES && i < variation->cases.count; i++)
        if (i == extreme->index || extreme_is_level(extreme, variation->estimates[i]))
            members[level.count++] = variation->cases.members[i];
    size_t listed_key = only_varying_key(pools, level);

    char *name = NULL;
    for (size_t key = 0; key < pools->key_count; key++)
        if (key != listed_key && key_varies(pools, variation->cases, key))
            words_append_setting(&name, &pools->factors[key], pool_levels(pools, pool)[key]);

    for (uint32_t i = 0; listed_key != NO_KEY && i < level.count; i++) {
        if (i) {
            text_append(&name, "%s", list_joint(i, level.count));
            words_append_level(&name, pool_level(pools, members[i], listed_key));
        } else {
            words_append_setting(&name, &pools->factors[listed_key],
                                 pool_levels(pools, *members)[listed_key]);
        }
    }

    const char *how = extreme->kind == LEAD_TIED ? "tie exactly" : "cannot be told apart";
    if (extreme->level_count == 1)
        SAY(out, "%s", name);
    else if (listed_key != NO_KEY)
        SAY(out, "%s, which %s", name, how);
    else
        SAY(out, "%s cases that %s, such as %s", text_grouped(extreme->level_count).text, how,
            name);
    free(name);
}

static void say_extreme(struct paragraph *out, const struct variation *variation,
                        const struct extreme *extreme, enum unit unit) {
    double span = variation->ends.high.value.value - variation->ends.low.value.value;
    say_value(out, extreme->value.value, unit, span);
    SAY(out, " (");
    say_where(out, variation, extreme);
    SAY(out, ")");
}

/* Finishes a sentence that has named the figure, such as "With fewest, the mean score". */
static void say_variation(struct paragraph *out, const struct variation *variation) {
    const struct extremes *ends = &variation->ends;
    if (ends->kind == LEAD_CLEAR) {
        SAY(out, " ranges from ");
        say_extreme(out, variation, &ends->low, variation->unit);
        SAY(out, " to ");
        say_extreme(out, variation, &ends->high, variation->unit);
        SAY(out, " over the %s cases.", text_grouped(ends->count).text);
        return;
    }

    SAY(out, " is ");
    say_range(out, ends->low.value.value, ends->high.value.value, variation->unit);
    if (ends->kind == LEAD_TIED) {
        say_share_of(out, ends->count, ends->count, "cases");
        SAY(out, ".");
    } else {
        SAY(out, " in the %s cases, which cannot be told apart.", text_grouped(ends->count).text);
    }
}

/* A sweep over a strategy's own settings asks which of them is best. */
static void say_best_setting(struct paragraph *out, const struct variation *variation,
                             const char *name, const char *noun, bool is_higher_better) {
    const struct extreme *best = is_higher_better ? &variation->ends.high : &variation->ends.low;
    const struct extreme *worst = is_higher_better ? &variation->ends.low : &variation->ends.high;
    double span = fabs(best->value.value - worst->value.value);
    if (best->kind == LEAD_CLEAR) {
        SAY(out, " %s has its best %s, ", name, noun);
        say_value(out, best->value.value, variation->unit, span);
        SAY(out, ", at ");
    } else {
        SAY(out, " No single setting %s best for %s. Its %s is %s",
            best->kind == LEAD_TIED ? "is" : "is clearly the", name, noun,
            best->kind == LEAD_TIED ? "" : "about ");
        say_value(out, best->value.value, variation->unit, span);
        SAY(out, best->level_count > 1 && best->level_count <= MOST_NAMES ? " for " : " in ");
    }

    say_where(out, variation, best);
    SAY(out, ". Its worst in the %s cases is ", text_grouped(variation->ends.count).text);
    say_value(out, worst->value.value, variation->unit, span);
    SAY(out, ".");
}

static bool is_under(const char *key, const char *section) {
    size_t length = strlen(section);
    return strncasecmp(key, section, length) == 0 && (!key[length] || key[length] == '.');
}

/* Whether the sweep changes a key of this section of the config, such as "rules". */
static bool sweeps(const struct pools *pools, const char *section) {
    for (size_t key = 0; key < pools->key_count; key++)
        if (factor_count(&pools->factors[key]) > 1 && is_under(pools->factors[key].name, section))
            return true;
    return false;
}

static bool sweeps_the_game(const struct pools *pools) {
    return sweeps(pools, "rules") || sweeps(pools, "match");
}

/* Whether the sweep changes how the pool's first strategy plays. */
static bool sweeps_the_strategy(const struct pools *pools, uint32_t pool) {
    char *section = text_format("strategies.%s", pool_strategy(pools, pool, 0));
    bool is_swept =
        sweeps(pools, section) || (pools->item[pool].learners & 1 && sweeps(pools, "games"));
    free(section);
    return is_swept;
}

static void write_variation(struct paragraph *out, struct subset cases, unsigned index) {
    const struct pools *pools = out->pools;
    const struct measure *measure = pools->card.measures[index];
    struct estimate *estimates = subset_estimates(pools, cases, index);
    struct variation variation = variation_of(out, cases, estimates, unit_of_value(measure));
    char *name = pool_name(pools, *cases.members);
    if (variation.ends.kind == LEAD_CLEAR && !sweeps_the_game(pools)) {
        say_best_setting(out, &variation, name, measure->noun, measure->is_higher_better);
    } else {
        SAY(out, " With %s", name);
        if (factor_count(pools_scales(pools)) > 1)
            SAY(out, " and scoring by %s",
                pool_level(pools, *cases.members, pools->factor_count - 1).text);
        SAY(out, ", the %s", measure->noun);
        say_variation(out, &variation);
    }
    paragraph_end(out);
    free(name);
    free(estimates);
}

/* Writes a paragraph for the line-ups that start with `strategy` or, if that is NULL, for those
 * whose first strategy the sweep changes. Each kind of score has its own. */
static void write_variations(struct paragraph *out, unsigned measure, const char *strategy) {
    const struct pools *pools = out->pools;
    struct partition lineups =
        partition_by_lineup(pools, pools->card.is_match ? ANY_MEASURE : 1U << measure);
    unsigned last = out->written + MOST_PARAGRAPHS_OF_A_KIND;
    for (uint32_t set = 0; set < lineups.count && out->written < last; set++) {
        struct subset cases = partition_subset(&lineups, set);
        bool is_wanted = strategy ? strcmp(pool_strategy(pools, *cases.members, 0), strategy) == 0
                                  : sweeps_the_strategy(pools, *cases.members);
        if (cases.count > 1 && is_wanted)
            write_variation(out, cases, measure);
    }
    partition_free(&lineups);
}

/* ---- Matches ---- */

/* Says each seat's share of the wins and, if one strategy has them all, whether they are fair. */
static void write_shares(struct paragraph *out, uint32_t pool, struct estimate seat_gap) {
    const struct pools *pools = out->pools;
    unsigned seats = pools->item[pool].seats;
    bool is_alike = seats_are_alike(pools, pool);
    char *settings = NULL;
    for (size_t key = 0; key < pools->key_count; key++)
        words_append_setting(&settings, &pools->factors[key], pool_levels(pools, pool)[key]);
    if (is_alike)
        SAY(out, " With %s in every seat%s%s,", pool_strategy(pools, pool, 0),
            settings ? " and " : "", settings ? settings : "");
    else if (settings)
        SAY(out, " With %s,", settings);
    free(settings);

    paragraph_rely_on_pool(out, pool);
    for (unsigned seat = 0; seat < seats; seat++) {
        SAY(out, "%s", seat ? list_joint(seat, seats) : " ");
        if (!is_alike)
            SAY(out, "%s in ", pool_strategy(pools, pool, seat));
        SAY(out, "seat %u %s", seat + 1, seat ? "" : "wins ");
        say_estimate(out, pool_estimate(pools, pool, seat), UNIT_PERCENT);
        SAY(out, "%s", seat ? "" : " of the matches");
    }
    SAY(out, ".");

    if (!is_alike) {
        SAY(out, " The seats have different strategies, so this does not show whether the seats "
                 "are fair.");
    } else if (gap_is_clear(seat_gap)) {
        char *favoured = favoured_seats(pools, pool);
        SAY(out, " The seats are not fair: the match favours %s, and the gap between seats is ",
            favoured);
        say_estimate(out, seat_gap, UNIT_PERCENTAGE_POINTS);
        SAY(out, ".");
        free(favoured);
    } else {
        SAY(out, gap_is_tie(seat_gap) ? " The seats are exactly fair."
                                      : " These games show no advantage for any seat.");
    }
    paragraph_end(out);
}

static void say_match_lengths(struct paragraph *out, struct subset cases) {
    const struct pools *pools = out->pools;
    struct interval rates = {NAN, NAN};
    struct interval rolls = {NAN, NAN};
    for (uint32_t i = 0; i < cases.count; i++) {
        double rate = pools->seat_clear_rates[cases.members[i]][0];
        double length = pools->item[cases.members[i]].mean_rolls;
        if (isnan(rate) || isnan(length))
            return;
        rates = (struct interval){fmin(rates.low, rate), fmax(rates.high, rate)};
        rolls = (struct interval){fmin(rolls.low, length), fmax(rolls.high, length)};
    }

    SAY(out, " Seat 1 shuts the box in ");
    say_range(out, rates.low, rates.high, UNIT_PERCENT);
    SAY(out, " of its games, and a match takes %.1f", rolls.low);
    if (rolls.high - rolls.low >= 0.1)
        SAY(out, " to %.1f", rolls.high);
    SAY(out, " rolls on average.");
}

/* Returns the pools that have one strategy in every seat: `wanted` if there are any such, or else
 * the first strategy that has some. The count is 0 if none has. The caller frees the members. */
static struct subset alike_pools(const struct pools *pools, const char *wanted) {
    const char *strategy = NULL;
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        const char *name = pool_strategy(pools, pool, 0);
        if (seats_are_alike(pools, pool) && (!strategy || strcmp(name, wanted) == 0))
            strategy = name;
    }
    uint32_t *members = NEW_ARRAY(uint32_t, pools->count);
    uint32_t count = 0;
    for (uint32_t pool = 0; strategy && pool < pools->count; pool++)
        if (seats_are_alike(pools, pool) && strcmp(pool_strategy(pools, pool, 0), strategy) == 0)
            members[count++] = pool;
    return (struct subset){members, count};
}

static void write_fairness(struct paragraph *out, struct subset cases) {
    const struct pools *pools = out->pools;
    struct estimate *all_gaps = seat_gaps(pools);
    struct estimate *gaps = NEW_ARRAY(struct estimate, cases.count);
    bool cases_have_names = false; /* Line-ups that a config lists can differ in size alone. */
    for (uint32_t i = 0; i < cases.count; i++)
        gaps[i] = all_gaps[cases.members[i]];
    for (size_t key = 0; key < pools->key_count; key++)
        cases_have_names |= key_varies(pools, cases, key);

    if (cases_have_names) {
        struct variation variation = variation_of(out, cases, gaps, UNIT_PERCENTAGE_POINTS);
        SAY(out, " With %s in every seat, the gap between the seats' shares of the wins",
            pool_strategy(pools, *cases.members, 0));
        say_variation(out, &variation);
        say_match_lengths(out, cases);
        paragraph_end(out);
    } else {
        write_shares(out, *cases.members, *gaps);
    }
    free(gaps);
    free(all_gaps);
}

static void write_match(struct paragraph *out, const struct verdicts *verdicts) {
    const struct pools *pools = out->pools;
    struct subset alike = alike_pools(pools, top_strategy(verdicts));
    if (alike.count)
        write_fairness(out, alike);
    else if (sweeps_the_game(pools) || !verdicts->count)
        write_variations(out, 0, pool_strategy(pools, 0, 0));

    /* Line-ups that are not ranked against each other can only be described. */
    bool needs_shares = !verdicts->count && (!out->written || !pools->key_count);
    for (uint32_t pool = 0; needs_shares && pool < pools->count; pool++)
        if (out->written < MOST_PARAGRAPHS_OF_A_KIND && !seats_are_alike(pools, pool))
            write_shares(out, pool, NO_ESTIMATE);
    if (verdicts->count)
        write_ranking(out, verdicts);
    free((void *)alike.members);
}

/* ---- The whole finding ---- */

static void write_family(struct paragraph *out, const struct verdicts *family) {
    unsigned measure = family->item->measure;
    unsigned before = out->written;
    if (sweeps_the_game(out->pools))
        write_variations(out, measure, finding_chief_strategy(family));
    else
        write_variations(out, measure, NULL);
    write_ranking(out, family);

    /* What is left is a single strategy, in cases that differ in some other way. */
    if (out->written == before)
        write_variations(out, measure, finding_chief_strategy(family));
    if (out->written > before)
        return;

    for (size_t i = 0; i < family->count && i < MOST_PARAGRAPHS_OF_A_KIND; i++)
        write_verdict(out, family, &family->item[i]);
    if (family->count > MOST_PARAGRAPHS_OF_A_KIND)
        fprintf(out->file, "'chips show --verdicts' has a row for each of the %s cases.\n",
                text_grouped((double)family->count).text);
}

void finding_write(const struct verdicts *verdicts, FILE *file) {
    struct paragraph out = {.pools = verdicts->pools, .file = file};
    if (verdicts->pools->card.is_match) {
        write_match(&out, verdicts);
        return;
    }
    for (size_t at = 0; at < verdicts->count;) {
        struct verdicts family = verdicts_family(verdicts, at);
        write_family(&out, &family);
        at += family.count;
    }
}
