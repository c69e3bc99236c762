#include "analysis/estimate.h"

#include "base/memory.h"
#include "results/spread.h"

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

struct interval estimate_interval(struct estimate estimate) {
    return (struct interval){estimate.value - (estimate.margin - estimate.spare_below),
                             estimate.value + (estimate.margin - estimate.spare_above)};
}

bool estimate_is_lopsided(struct estimate estimate) {
    return fmax(estimate.spare_below, estimate.spare_above) > estimate.margin / 4;
}

struct estimate estimate_times(struct estimate estimate, double factor) {
    double below = estimate.spare_below, above = estimate.spare_above, size = fabs(factor);
    estimate.value = estimate.value == 0 ? 0 : estimate.value * factor;
    estimate.margin *= size;
    estimate.spare_below = size * (factor < 0 ? above : below);
    estimate.spare_above = size * (factor < 0 ? below : above);
    return estimate;
}

static struct estimate with_sides(double value, double below, double above) {
    double margin = below > above ? below : above;
    return (struct estimate){value, margin, .spare_below = margin - below,
                             .spare_above = margin - above};
}

struct estimate estimate_exact(struct moments exact, uint32_t seeds) {
    double margin =
        seeds > 1 ? student_95(seeds - 1) * moments_deviation(exact, seeds) / sqrt(seeds) : 0;
    return (struct estimate){exact.mean, margin, true, .freedom = margin > 0 ? seeds - 1 : 0};
}

struct estimate estimate_played(const struct pooled *pooled, const struct pool *pool, bool learns) {
    double mean = pooled->played.mean;
    struct interval games = interval_95(mean, pooled->variances / pool->seeds / pool->seeds,
                                        pool->games, pooled->bounds);
    struct estimate estimate = with_sides(mean, mean - games.low, games.high - mean),
                    over_seeds = estimate_exact(pooled->played, pool->seeds);
    if (learns && over_seeds.margin > 0) {
        estimate = with_sides(mean, fmax(mean - games.low, over_seeds.margin),
                              fmax(games.high - mean, over_seeds.margin));
        estimate.freedom = estimate.margin == over_seeds.margin ? over_seeds.freedom : 0;
    }
    return estimate;
}

static struct estimate best_estimate(const struct pooled *pooled, const struct pool *pool,
                                     bool learns) {
    return isnan(pooled->exact.mean) ? estimate_played(pooled, pool, learns)
                                     : estimate_exact(pooled->exact, pool->seeds);
}

struct estimate pool_estimate(const struct pools *pools, uint32_t pool) {
    struct pooled figure = pool_figure(pools, pool, pools->ranked);
    return estimate_times(best_estimate(&figure, &pools->item[pool], pools->item[pool].learns),
                          measure_unit(pools_measure(pools)));
}

static bool is_held_against(const struct pools *pools, uint32_t pool, uint32_t reference) {
    const char *against = pool_against(pools, pool);
    return against && strcmp(against, pool_strategy(pools, reference)) == 0 &&
           memcmp(pool_place(pools, pool), pool_place(pools, reference),
                  pools->key_count * sizeof(uint32_t)) == 0;
}

static struct estimate paired_gap(const struct pools *pools, uint32_t pool, uint32_t reference) {
    struct estimate gap =
        best_estimate(&pool_comparison(pools, pool)->difference, &pools->item[pool],
                      pools->item[pool].learns || pools->item[reference].learns);
    gap.is_paired = !gap.is_exact;
    return gap;
}

static struct estimate independent_gap(struct estimate a, struct estimate b) {
    struct estimate gap =
        with_sides(a.value - b.value, hypot(a.margin - a.spare_below, b.margin - b.spare_above),
                   hypot(a.margin - a.spare_above, b.margin - b.spare_below));
    gap.is_exact = a.is_exact && b.is_exact;
    gap.freedom = a.margin > b.margin ? a.freedom : b.freedom;
    return gap;
}

/* Only scores are compared game by game. */
struct estimate pools_gap(const struct pools *pools, uint32_t pool, uint32_t other) {
    bool can_pair = measure_is_score(pools_measure(pools));
    struct estimate own = pool_estimate(pools, pool);
    struct estimate gap = can_pair && is_held_against(pools, pool, other)
                              ? paired_gap(pools, pool, other)
                          : can_pair && is_held_against(pools, other, pool)
                              ? estimate_times(paired_gap(pools, other, pool), -1)
                              : independent_gap(own, pool_estimate(pools, other));
    if (gap.is_exact && fabs(gap.value) <= ROUNDING * fabs(own.value))
        gap.value = 0;
    return gap;
}

/* Student's t becomes a normal deviate by Wallace's approximation (1959), which errs low. */
double gap_p_value(struct estimate gap) {
    double margins = fabs(gap.value) / gap.margin, z = margins * NORMAL_95, freedom = gap.freedom;
    if (gap.freedom) {
        double t = margins * student_95(gap.freedom);
        z = sqrt(freedom * log1p(t * t / freedom)) * (8 * freedom + 1) / (8 * freedom + 3);
    }
    return isnan(z) ? 1 : erfc(z / M_SQRT2);
}

bool gap_is_clear(struct estimate gap) {
    return fabs(gap.value) > gap.margin && (gap.level == 0 || gap_p_value(gap) <= gap.level);
}

bool gap_is_tie(struct estimate gap) {
    return gap.is_exact && gap.value == 0 && gap.margin == 0;
}

void family_add(struct family *family, struct estimate gap) {
    if (gap.margin == 0)
        return;
    RESERVE(family->p_values, family->capacity, family->count + 1);
    family->p_values[family->count++] = gap_p_value(gap);
}

static int rising(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double family_level(struct family *family) {
    size_t left = family->count;
    if (left)
        qsort(family->p_values, left, sizeof *family->p_values, rising);
    while (left > 1 && family->p_values[family->count - left] <= 0.05 / (double)left)
        left--;
    free(family->p_values);
    return left > 1 ? 0.05 / (double)left : 0;
}
