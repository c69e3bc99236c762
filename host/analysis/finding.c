#include "analysis/finding.h"
#include "analysis/cases.h"
#include "analysis/effects.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_WINNERS = 3 };

static struct figure_text figure(double number) {
    return text_figure(fabs(number) < 1e5 ? 4 : 0, number);
}

/* Names come from the config, and must not start a line. */
static void put_name(FILE *file, const char *before, const char *name) {
    char *text = text_printable(name, "");
    fprintf(file, "%s%s", before, text);
    free(text);
}

void finding_say(FILE *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sentence = text_vformat(format, arguments);
    va_end(arguments);
    put_name(file, "", sentence);
    fputc('\n', file);
    free(sentence);
}

static void put_settings(FILE *file, const char *before, const struct pools *pools, uint32_t pool) {
    char *text = pool_settings_text(pools, pool);
    put_name(file, before, text);
    free(text);
}

/* Writes a value or a difference, and its confidence interval. */
static void put_size(FILE *file, struct estimate estimate, uint32_t seeds) {
    fputs(figure(estimate.value).text, file);
    if (isnan(estimate.margin)) {
        fputs(" (too few games for an interval)", file);
    } else if (estimate.is_exact && estimate.margin == 0) {
        fputs(" (exact)", file);
    } else {
        fprintf(file, " +/- %s (95%%%s", figure(estimate.margin).text,
                estimate.is_paired  ? ", paired"
                : estimate.is_exact ? ", exact values"
                                    : "");
        if (seeds > 1)
            fprintf(file, " over %s seeds", text_grouped(seeds).text);
        fputc(')', file);
    }
}

static bool has_opponents(const struct pools *pools) {
    return pools->factor_count > pools->key_count + 2;
}

/* Starts a sentence with a strategy's name. The measure or the seat comes first where that is not
 * obvious. */
static void put_subject(FILE *file, const struct pools *pools, const char *name) {
    if (pools->ranked)
        fprintf(file, "By %s, ", pools_measure(pools)->heading);
    put_name(file, !pools->ranked && has_opponents(pools) ? "In the first seat, " : "", name);
}

static void say_figure(const struct pools *pools, FILE *file) {
    put_subject(file, pools, pool_strategy(pools, 0));
    fprintf(file, " has a %s of ", pools_measure(pools)->noun);
    put_size(file, pool_estimate(pools, 0), pools->item->seeds);
    fputs(".\n", file);
}

static void say_case(const struct pools *pools, struct subset subset, FILE *file) {
    struct ranking ranking = rank_subset(pools, subset);
    struct figure_text best = figure(pool_estimate(pools, ranking.best).value);
    const char *noun = pools_measure(pools)->noun, *rival = pool_strategy(pools, ranking.rival);
    put_subject(file, pools, pool_strategy(pools, ranking.best));
    if (!ranking.level) {
        fprintf(file, " is %s, with a %s of %s", subset.count > 2 ? "best" : "better", noun,
                best.text);
        put_name(file, ": ahead of ", rival);
        fputs(" by ", file);
    } else {
        put_name(file, ranking.level > 1 ? ", " : " and ", rival);
        if (ranking.level > 1)
            fprintf(file, " and %u more", ranking.level - 1);
        if (gap_is_tie(ranking.lead)) {
            fprintf(file, " tie for the best %s, %s (exact).\n", noun, best.text);
            return;
        }
        fprintf(file, " %sare within the noise of each other: %s %ss differ by ",
                subset.count > ranking.level + 1 ? "lead, and " : "",
                ranking.level > 1 ? "the best two" : "their", noun);
    }
    ranking.lead.value = fabs(ranking.lead.value);
    put_size(file, ranking.lead, pools->item[ranking.best].seeds);
    fputs(".\n", file);
}

/* Finds the pool that the others of a case are compared with, if there is one. */
static bool find_reference(const struct pools *pools, struct subset subset, uint32_t *reference) {
    uint32_t held = 0;
    for (uint32_t i = 0; i < subset.count; i++)
        if (pool_against(pools, subset.members[i]))
            held++;
        else
            *reference = subset.members[i];
    return held && held + 1 == subset.count;
}

static void say_comparisons(const struct cases *cases, FILE *file) {
    const struct pools *pools = cases->pools;
    enum { BETTER, WORSE, TIED, UNCLEAR, VERDICTS };
    static const char *const WORDS[] = {"better", "worse", "tied", "within the noise"};
    uint32_t counts[VERDICTS] = {0}, total = 0, reference = 0;
    for (uint32_t set = 0; set < cases->subsets.count; set++) {
        struct subset subset = partition_subset(&cases->subsets, set);
        if (!find_reference(pools, subset, &reference))
            continue;
        for (uint32_t i = 0; i < subset.count; i++) {
            if (subset.members[i] == reference)
                continue;
            struct estimate gap = pools_gap(pools, subset.members[i], reference);
            int side = (gap.value > 0) == pools_measure(pools)->is_higher_better ? BETTER : WORSE;
            counts[gap_is_clear(gap) ? side : gap_is_tie(gap) ? TIED : UNCLEAR]++;
            total++;
        }
    }
    if (!total || cases->board.count < 3)
        return;
    fprintf(file, "Of %s comparisons", text_grouped(total).text);
    if (pools->references.count == 1)
        put_name(file, " against ", catalog_entry(&pools->references, 0));
    for (int i = 0; i < VERDICTS; i++)
        if (counts[i])
            fprintf(file, ", %s %s %s", text_grouped(counts[i]).text, counts[i] > 1 ? "are" : "is",
                    WORDS[i]);
    fputs(".\n", file);
}

static void put_winners(const struct cases *cases, FILE *file) {
    const struct contender *top = cases->board.item;
    put_subject(file, cases->pools, top->name);
    if (top->wins == cases->count)
        fprintf(file, " is best in all %s cases", text_grouped(top->wins).text);
    else
        fprintf(file, " is best in %s of %s cases", text_grouped(top->wins).text,
                text_grouped(cases->count).text);
    if (!isnan(top->least_lead))
        fprintf(file, ", by %s", figure(top->least_lead).text);
    if (top->most_lead > top->least_lead)
        fprintf(file, " to %s", figure(top->most_lead).text);
    if (!isnan(top->least_lead))
        fprintf(file, " in %s", pools_measure(cases->pools)->noun);
    uint32_t rest = cases->count - cases->ties - cases->unclear - top->wins;
    for (uint32_t i = 1; rest && i < MOST_WINNERS; rest -= top[i++].wins) {
        put_name(file, "; ", top[i].name);
        fprintf(file, " in %s", text_grouped(top[i].wins).text);
    }
    if (rest)
        fprintf(file, "; others in %s", text_grouped(rest).text);
}

static void say_cases(const struct cases *cases, FILE *file) {
    const struct pools *pools = cases->pools;
    const struct contender *top = cases->board.item;
    if (top->wins) {
        put_winners(cases, file);
    } else if (top->level == cases->count && !cases->unclear) {
        put_subject(file, pools, top->name);
        fprintf(file, " is never beaten, but ties in all %s cases (exact values).\n",
                text_grouped(cases->count).text);
        return;
    } else {
        fprintf(file, "No strategy %s best alone in any of %s cases",
                measure_verb(pools_measure(pools)), text_grouped(cases->count).text);
    }
    if (cases->ties)
        fprintf(file, "; the top is tied in %s", text_grouped(cases->ties).text);
    if (cases->unclear)
        fprintf(file, "; the lead is within the noise in %s", text_grouped(cases->unclear).text);
    fputs(cases->is_exact ? " (exact values).\n" : " (95% intervals).\n", file);
}

static void say_settings(const struct pools *pools, struct subset subset, FILE *file) {
    struct ranking ranking = rank_subset(pools, subset);
    char *name = pool_name(pools, ranking.best);
    bool is_clear = gap_is_clear(ranking.range);
    put_name(file, "", name);
    free(name);
    if (pools_scales(pools)->values.count > 1)
        put_name(file, ", scored by ", pool_scale(pools, ranking.best));
    fputs(pools_scales(pools)->values.count > 1 ? "," : "", file);
    if (!is_clear) {
        fprintf(file, " has the same %s in all %s settings%s.\n", pools_measure(pools)->noun,
                text_grouped(subset.count).text,
                gap_is_tie(ranking.range) ? " (exact)" : ", within the noise");
        return;
    }
    put_settings(file, " does best with ", pools, ranking.best);
    fprintf(file, ": a %s of ", pools_measure(pools)->noun);
    put_size(file, pool_estimate(pools, ranking.best), pools->item[ranking.best].seeds);
    fprintf(file, ", against %s at worst", figure(pool_estimate(pools, ranking.worst).value).text);
    if (ranking.level)
        fprintf(file, "; %s other %s %s", text_grouped(ranking.level).text,
                ranking.level > 1 ? "settings are" : "setting is",
                gap_is_tie(ranking.lead) ? "as good" : "within the noise of it");
    fputs(".\n", file);
}

/* Whether the sweep varies only strategies' settings, including one of this pool's strategy. */
static bool is_tuned(const struct pools *pools, uint32_t pool) {
    bool is_own = false;
    for (size_t i = 0; i < pools->key_count; i++) {
        if (pools->factors[i].values.count < 2)
            continue;
        if (!key_is_of_strategy(pools->factors[i].name))
            return false;
        is_own |= key_is_of_pool(pools, pools->factors[i].name, pool);
    }
    return is_own && !has_opponents(pools);
}

static void say_best_settings(const struct pools *pools, bool is_alone, FILE *file) {
    struct partition lineups = partition_lineups(pools);
    for (uint32_t set = 0, said = 0; set < lineups.count && said < MOST_WINNERS; set++) {
        struct subset subset = partition_subset(&lineups, set);
        if (subset.count > 1 && (is_alone || is_tuned(pools, *subset.members))) {
            say_settings(pools, subset, file);
            said++;
        }
    }
    partition_free(&lineups);
}

static void say_effects(const struct pools *pools, FILE *file) {
    struct effects effects = effects_create(pools);
    const struct factor *scales = pools_scales(pools);
    for (size_t i = 0; i + 1 < effects.count; i++) {
        const struct effect *top = &effects.item[i], *next = top + 1;
        if ((i && top[-1].scale == top->scale) || next->scale != top->scale ||
            !gap_is_clear(top->range))
            continue;
        if (scales->values.count > 1) {
            put_name(file, "Scored by ", factor_text(scales, top->scale));
            fputs(", ", file);
        }
        put_name(file, "", top->keys);
        if (top->range.value - next->range.value > hypot(top->range.margin, next->range.margin)) {
            fprintf(file, " matters most: on average it moves the %s by %s",
                    pools_measure(pools)->noun, figure(top->range.value).text);
            put_name(file, ", and ", next->keys);
            fprintf(file, " by %s.\n", figure(next->range.value).text);
        } else {
            put_name(file, " and ", next->keys);
            fprintf(file, " move the %s by %s and %s on average, too close to rank.\n",
                    pools_measure(pools)->noun, figure(top->range.value).text,
                    figure(next->range.value).text);
        }
    }
    effects_free(&effects);
}

void finding_write(const struct pools *pools, FILE *file) {
    struct cases cases = cases_create(pools);
    if (pools->count == 1)
        say_figure(pools, file);
    for (uint32_t set = 0; cases.count == 1 && set < cases.subsets.count; set++)
        if (partition_subset(&cases.subsets, set).count > 1)
            say_case(pools, partition_subset(&cases.subsets, set), file);
    if (cases.count > 1)
        say_cases(&cases, file);
    say_comparisons(&cases, file);
    say_best_settings(pools, !cases.count, file);
    if (!pools->ranked)
        say_effects(pools, file);
    cases_free(&cases);
}
