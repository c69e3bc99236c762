#include "analysis/rank.h"
#include "results/spread.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* Exact values that are equal can differ by this share of their size, through rounding. */
static const double ROUNDING = 1e-12;

/* The two-sided 95% point of Student's t. Past the table, this series is right to 0.1%. */
static double student_95(uint32_t freedom) {
    static const double FEW[] = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447};
    return freedom <= LENGTH(FEW) ? FEW[freedom - 1]
                                  : NORMAL_95 + (2.372 + 3.2 / freedom) / freedom;
}

static double margin_over_seeds(struct moments moments, uint32_t seeds) {
    return seeds > 1 ? student_95(seeds - 1) * moments_deviation(moments, seeds) / sqrt(seeds) : 0;
}

struct estimate estimate_played(const struct pooled *pooled, uint32_t seeds, bool learns) {
    double margin = NORMAL_95 * sqrt(pooled->variances) / seeds;
    if (learns && seeds > 1)
        margin = fmax(margin, margin_over_seeds(pooled->played, seeds));
    return (struct estimate){.value = pooled->played.mean, .margin = margin};
}

static struct estimate estimate(const struct pooled *pooled, uint32_t seeds, bool learns) {
    if (isnan(pooled->exact.mean))
        return estimate_played(pooled, seeds, learns);
    return (struct estimate){pooled->exact.mean, margin_over_seeds(pooled->exact, seeds),
                             .is_exact = true};
}

struct estimate pool_estimate(const struct pools *pools, uint32_t pool) {
    const struct pool *item = &pools->item[pool];
    struct pooled figure = pool_figure(pools, pool, pools->ranked);
    return estimate(&figure, item->seeds, item->learns);
}

bool gap_is_clear(struct estimate gap) {
    return fabs(gap.value) > gap.margin;
}

bool gap_is_tie(struct estimate gap) {
    return gap.is_exact && gap.value == 0 && gap.margin == 0;
}

static bool is_held_against(const struct pools *pools, uint32_t pool, uint32_t reference) {
    const char *against = pool_against(pools, pool);
    return against && strcmp(against, pool_strategy(pools, reference)) == 0 &&
           memcmp(pool_place(pools, pool), pool_place(pools, reference),
                  pools->key_count * sizeof(uint32_t)) == 0;
}

static struct estimate paired_gap(const struct pools *pools, uint32_t pool, uint32_t reference) {
    struct estimate gap =
        estimate(&pool_comparison(pools, pool)->difference, pools->item[pool].seeds,
                 pools->item[pool].learns || pools->item[reference].learns);
    gap.is_paired = !gap.is_exact;
    return gap;
}

struct estimate pools_gap(const struct pools *pools, uint32_t pool, uint32_t other) {
    struct estimate a = pool_estimate(pools, pool), b = pool_estimate(pools, other);
    struct estimate gap = {a.value - b.value, hypot(a.margin, b.margin),
                           .is_exact = a.is_exact && b.is_exact};
    if (is_held_against(pools, pool, other)) {
        gap = paired_gap(pools, pool, other);
    } else if (is_held_against(pools, other, pool)) {
        gap = paired_gap(pools, other, pool);
        gap.value = -gap.value;
    }
    if (gap.is_exact && fabs(gap.value) <= ROUNDING * fabs(a.value))
        gap.value = 0;
    return gap;
}

static struct estimate gap_between(struct ranker ranker, uint32_t member, uint32_t other) {
    return ranker.gap(ranker.context, member, other);
}

static bool is_ahead(struct ranker ranker, uint32_t member, uint32_t other) {
    double gap = gap_between(ranker, member, other).value;
    return ranker.is_higher_better ? gap > 0 : gap < 0;
}

/* The extremes of many noisy values lie further apart than a given two, so the margin of a range is
 * multiplied by this. It grows a little faster than the 95% point of the range of normal
 * samples. */
static double range_allowance(uint32_t count) {
    return count > 2 ? sqrt(1 + log(count - 1)) : 1;
}

struct ranking rank(struct ranker ranker, struct subset subset) {
    struct ranking ranking = {.best = *subset.members, .worst = *subset.members};
    for (uint32_t i = 1; i < subset.count; i++) {
        if (is_ahead(ranker, subset.members[i], ranking.best))
            ranking.best = subset.members[i];
        if (is_ahead(ranker, ranking.worst, subset.members[i]))
            ranking.worst = subset.members[i];
    }
    ranking.rival = ranking.best;
    for (uint32_t i = 0; i < subset.count; i++) {
        uint32_t member = subset.members[i];
        if (member == ranking.best)
            continue;
        bool is_level = !gap_is_clear(gap_between(ranker, member, ranking.best));
        if (ranking.rival == ranking.best || (is_level && !ranking.level) ||
            (is_level == (ranking.level > 0) && is_ahead(ranker, member, ranking.rival)))
            ranking.rival = member;
        ranking.level += is_level;
    }
    ranking.lead = gap_between(ranker, ranking.rival, ranking.best);
    ranking.range = gap_between(ranker, ranking.worst, ranking.best);
    ranking.range.margin *= range_allowance(subset.count);
    return ranking;
}

static struct estimate gap_of_pools(const void *pools, uint32_t pool, uint32_t other) {
    return pools_gap(pools, pool, other);
}

struct ranking rank_subset(const struct pools *pools, struct subset subset) {
    return rank((struct ranker){pools, gap_of_pools, pools_measure(pools)->is_higher_better},
                subset);
}
