#include "analysis/winners.h"

#include "analysis/sentence.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { MOST_WINNERS = 3 };

/* How far one strategy is behind optimal play, over the cases that both played. */
struct shortfall {
    const char *name;
    uint32_t cases, exact;
    uint32_t pool, optimal; /* Those of the first such case. Other kinds of score are left out. */
    double least, most;
};

static struct estimate given_away(const struct pools *pools, uint32_t pool, uint32_t optimal) {
    return estimate_times(pools_gap(pools, pool, optimal),
                          pools_measure(pools)->is_higher_better ? -1 : 1);
}

/* `name` may be NULL, for the first strategy that there is. */
static struct shortfall shortfall_of(const struct cases *cases, const char *name) {
    const struct pools *pools = cases->pools;
    struct shortfall found = {name, .least = NAN, .most = NAN};
    for (uint32_t set = 0; set < cases->subsets.count; set++) {
        struct subset subset = partition_subset(&cases->subsets, set);
        for (uint32_t i = 0; cases->optimal[set] != NO_POOL && i < subset.count; i++) {
            uint32_t pool = subset.members[i];
            if ((found.name && strcmp(pool_strategy(pools, pool), found.name) != 0) ||
                (found.cases && pool_scale(pools, pool) != pool_scale(pools, found.pool)))
                continue;
            struct estimate gap = given_away(pools, pool, cases->optimal[set]);
            if (!found.cases++) {
                found.name = pool_strategy(pools, pool);
                found.pool = pool;
                found.optimal = cases->optimal[set];
            }
            found.exact += gap.is_exact;
            found.least = fmin(found.least, gap.value);
            found.most = fmax(found.most, gap.value);
        }
    }
    return found;
}

static void say_shortfall(const struct cases *cases, FILE *file) {
    const struct pools *pools = cases->pools;
    const struct contender *top = cases->board.count ? cases->board.item : NULL;
    struct shortfall found = shortfall_of(cases, top ? top->name : NULL);
    bool is_best = top && found.cases && top->wins == top->cases;
    found = found.cases ? found : shortfall_of(cases, NULL);
    put_subject(file, pools, NULL, pool_strategy(pools, found.optimal));
    fputs(" is best by construction", file);
    if (cases->subsets.count == 1) {
        fprintf(file, ", with a %s of ", pools_measure(pools)->noun);
        if (found.exact)
            fputs(amount_of_value(pools, pool_estimate(pools, found.optimal).value).text, file);
        else
            put_value(file, pools, found.optimal);
    }
    put_name(file, is_best ? "; the best of the others, " : "; ", found.name);
    fputs(is_best ? ", gives away " : " gives away ", file);
    if (found.cases == 1)
        put_gap(file, pools, given_away(pools, found.pool, found.optimal),
                pools->item[found.pool].seeds);
    else
        fprintf(file, "%s to %s", text_figure(4, found.least).text,
                amount_of_gap(pools, found.most).text);
    if (cases->subsets.count > 1)
        fprintf(file, " in %s, in the %s case%s that both played", pools_measure(pools)->noun,
                text_grouped(found.cases).text, found.cases > 1 ? "s" : "");
    if (pools_scales(pools)->values.count > 1)
        put_name(file, " with score ", pool_scale(pools, found.pool));
    if (found.cases > 1)
        put_basis(file, found.exact, found.cases);
    fputs(".\n", file);
}

static void say_case(const struct cases *cases, struct subset subset, FILE *file) {
    const struct pools *pools = cases->pools;
    struct ranking ranking = rank(cases->ranker, subset);
    struct amount best = amount_of_value(pools, pool_estimate(pools, ranking.best).value);
    const char *noun = pools_measure(pools)->noun, *rival = pool_strategy(pools, ranking.rival);
    put_subject(file, pools, cases->optimal_name, pool_strategy(pools, ranking.best));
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
        fprintf(file, " %sare within the noise of each other: %s differ in %s by ",
                subset.count > ranking.level + 1 ? "lead, and " : "",
                ranking.level > 1 ? "the best two" : "they", noun);
    }
    put_gap(file, pools,
            estimate_times(ranking.lead, pools_measure(pools)->is_higher_better ? -1 : 1),
            pools->item[ranking.best].seeds);
    fputs(".\n", file);
}

/* A case that a strategy did not play does not count against it. */
static void put_winners(const struct cases *cases, FILE *file) {
    const struct pools *pools = cases->pools;
    const struct contender *top = cases->board.item;
    const char *played = top->cases < cases->count ? " that it played" : "";
    put_subject(file, pools, cases->optimal_name, top->name);
    if (top->cases == 1)
        fputs(" is best in the one case that it played", file);
    else if (top->wins == 2 && top->cases == 2)
        fprintf(file, " is best in both cases%s", played);
    else if (top->wins == top->cases)
        fprintf(file, " is best in all %s cases%s", text_grouped(top->wins).text, played);
    else
        fprintf(file, " is best in %s of %s%s cases%s", text_grouped(top->wins).text,
                *played ? "the " : "", text_grouped(top->cases).text, played);
    if (!isnan(top->least_lead)) {
        fputs(", by ", file);
        if (top->most_lead > top->least_lead)
            fprintf(file, "%s to ",
                    text_figure(top->least_lead < 1e5 ? 4 : 0, top->least_lead).text);
        fprintf(file, "%s in %s", amount_of_gap(pools, top->most_lead).text,
                pools_measure(pools)->noun);
    }
    uint32_t rest = cases->count - cases->ties - cases->unclear - top->wins;
    for (uint32_t i = 1; rest && i < MOST_WINNERS; rest -= top[i++].wins) {
        put_name(file, "; ", top[i].name);
        fprintf(file, " in %s", text_grouped(top[i].wins).text);
        if (top[i].cases < cases->count)
            fprintf(file, " of the %s that it played", text_grouped(top[i].cases).text);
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
        put_subject(file, pools, cases->optimal_name, top->name);
        fprintf(file, " is never beaten, but ties in all %s cases (exact values).\n",
                text_grouped(cases->count).text);
        return;
    } else {
        bool has_opening = pools->is_secondary || has_opponents(pools) || cases->optimal_name;
        put_subject(file, pools, cases->optimal_name, has_opening ? "no strategy" : "No strategy");
        fprintf(file, " is best alone in any of %s cases", text_grouped(cases->count).text);
    }
    if (cases->ties)
        fprintf(file, "; the top is tied in %s", text_grouped(cases->ties).text);
    if (cases->unclear)
        fprintf(file, "; the lead is within the noise in %s", text_grouped(cases->unclear).text);
    put_basis(file, cases->exact, cases->count);
    fputs(".\n", file);
}

/* Returns the pool that the others of a case are compared with, or NO_POOL. */
static uint32_t find_reference(const struct pools *pools, struct subset subset) {
    for (uint32_t i = 0; i < subset.count; i++)
        if (!pool_against(pools, subset.members[i]))
            return subset.members[i];
    return NO_POOL;
}

static void say_comparisons(const struct pools *pools, FILE *file) {
    enum { BETTER, WORSE, TIED, UNCLEAR, VERDICTS };
    static const char *const WORDS[] = {"better", "worse", "tied", "within the noise"};
    struct partition subsets = partition_cases(pools);
    struct family family = {0};
    uint32_t counts[VERDICTS] = {0}, total = 0, exact = 0;
    struct estimate *gaps = NEW_ARRAY(struct estimate, pools->count);
    for (uint32_t set = 0; set < subsets.count; set++) {
        struct subset subset = partition_subset(&subsets, set);
        uint32_t reference = find_reference(pools, subset);
        for (uint32_t i = 0; reference != NO_POOL && i < subset.count; i++)
            if (pool_against(pools, subset.members[i]))
                family_add(&family, gaps[total++] = pools_gap(pools, subset.members[i], reference));
    }
    double level = family_level(&family);
    for (struct estimate *gap = gaps; gap < gaps + total; gap++) {
        int side = gap->value < 0 ? BETTER : WORSE;
        gap->level = level;
        counts[gap_is_clear(*gap) ? side : gap_is_tie(*gap) ? TIED : UNCLEAR]++;
        exact += gap->is_exact;
    }
    free(gaps);
    partition_free(&subsets);
    if (!total)
        return;
    fprintf(file, "Of %s comparisons", text_grouped(total).text);
    if (pools->references.count == 1)
        put_name(file, " against ", catalog_entry(&pools->references, 0));
    for (int i = 0; i < VERDICTS; i++)
        if (counts[i])
            fprintf(file, ", %s %s %s", text_grouped(counts[i]).text, counts[i] > 1 ? "are" : "is",
                    WORDS[i]);
    if (exact && exact < total)
        put_basis(file, exact, total);
    fputs(".\n", file);
}

void winners_say(const struct cases *cases, FILE *file) {
    const struct pools *pools = cases->pools;
    if (cases->optimal_name)
        say_shortfall(cases, file);
    for (uint32_t set = 0; cases->count == 1 && set < cases->subsets.count; set++)
        if (partition_subset(&cases->subsets, set).count > 1)
            say_case(cases, partition_subset(&cases->subsets, set), file);
    if (cases->count > 1)
        say_cases(cases, file);
    if (pools->references.count && measure_is_score(pools_measure(pools)) &&
        pools->factors[pools->key_count].values.count > 2)
        say_comparisons(pools, file);
}
