#include "report/analysis/estimate.h"

#include <math.h>

/* Exact values that are equal can differ by this share of their size, through rounding. */
static const double ROUNDING = 1e-12;

/* The finite series of Abramowitz and Stegun, 26.7.3 and 26.7.4. */
double student_tails(double t, uint32_t freedom) {
    if (!freedom)
        return erfc(t / M_SQRT2);
    double angle = atan(t / sqrt(freedom));
    double cosine = cos(angle);
    double sum = 0;
    double term = freedom % 2 ? cosine : 1;
    for (uint32_t power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return 1 - (freedom % 2 ? M_2_PI * (angle + sin(angle) * sum) : sin(angle) * sum);
}

/* The bisection is over t / (1 + t), which lies between 0 and 1. */
double student_quantile(double tails, uint32_t freedom) {
    double at = 0.5;
    for (int bit = 2; bit < 50; bit++)
        at += ldexp(student_tails(at / (1 - at), freedom) > tails ? 1 : -1, -bit);
    return at / (1 - at);
}

double student_95(uint32_t freedom) {
    return freedom ? student_quantile(0.05, freedom) : NORMAL_95;
}

double student_widening(double level, uint32_t freedom) {
    return level == 0.05 ? 1 : student_quantile(level, freedom) / student_95(freedom);
}

struct interval estimate_interval(struct estimate estimate) {
    struct interval ends = {estimate.value - (estimate.margin - estimate.spare_below),
                            estimate.value + (estimate.margin - estimate.spare_above)};
    struct bounds possible = estimate.possible;
    if (!(possible.least < possible.most && estimate.margin > 0))
        return ends;
    double rounding = ROUNDING * estimate.margin;
    if (ends.low < possible.least + rounding)
        ends.low = fmin(possible.least, estimate.value);
    if (ends.high > possible.most - rounding)
        ends.high = fmax(possible.most, estimate.value);
    return ends;
}

bool estimate_is_lopsided(struct estimate estimate) {
    struct interval ends = estimate_interval(estimate);
    return fmin(estimate.value - ends.low, ends.high - estimate.value) < estimate.margin * 3 / 4;
}

struct estimate estimate_times(struct estimate estimate, double factor) {
    double below = estimate.spare_below;
    double above = estimate.spare_above;
    double size = fabs(factor);
    estimate.value = estimate.value == 0 ? 0 : estimate.value * factor;
    estimate.margin *= size;
    estimate.spare_below = size * (factor < 0 ? above : below);
    estimate.spare_above = size * (factor < 0 ? below : above);
    double least = estimate.possible.least * factor;
    double most = estimate.possible.most * factor;
    estimate.possible = factor < 0 ? (struct bounds){most, least} : (struct bounds){least, most};
    return estimate;
}

struct estimate estimate_widened(struct estimate estimate, double factor) {
    struct estimate widened = estimate_times(estimate, factor);
    widened.value = estimate.value;
    widened.possible = estimate.possible;
    return widened;
}

static struct estimate with_sides(double value, double below, double above) {
    double margin = below > above ? below : above;
    return (struct estimate){value, margin, .basis = BASIS_INDEPENDENT,
                             .spare_below = margin - below, .spare_above = margin - above};
}

struct estimate estimate_exact(struct moments exact, uint32_t seeds, struct bounds possible) {
    double error = seeds > 1 ? moments_deviation(exact, seeds) / sqrt(seeds) : 0;
    if (error <= ROUNDING * fabs(exact.mean))
        error = 0; /* Different policies can be equally good. */
    uint32_t freedom = error > 0 ? seeds - 1 : 0;
    return (struct estimate){exact.mean, student_95(freedom) * error, true, .freedom = freedom,
                             .possible = possible};
}

struct estimate estimate_played(const struct pooled *pooled, struct sample sample) {
    double mean = pooled->played.mean;
    struct interval games = interval_95(mean, pooled->variances / sample.seeds / sample.seeds,
                                        sample.games, pooled->bounds);
    struct estimate estimate = with_sides(mean, mean - games.low, games.high - mean);
    struct estimate over_seeds =
        estimate_exact(pooled->played, sample.learns ? sample.seeds : 1, pooled->bounds);
    if (over_seeds.margin > 0) {
        estimate = with_sides(mean, fmax(mean - games.low, over_seeds.margin),
                              fmax(games.high - mean, over_seeds.margin));
        estimate.freedom = estimate.margin == over_seeds.margin ? over_seeds.freedom : 0;
    }
    estimate.possible = pooled->bounds;
    return estimate;
}

struct estimate estimate_best(const struct pooled *pooled, struct sample sample) {
    struct estimate estimate = isnan(pooled->exact.mean)
                                   ? estimate_played(pooled, sample)
                                   : estimate_exact(pooled->exact, sample.seeds, pooled->bounds);
    if (sample.learns)
        estimate.basis = sample.seeds > 1 ? BASIS_SEEDS : BASIS_ONE_SEED;
    estimate.seeds = sample.learns || !estimate.is_exact ? sample.seeds : 0;
    return estimate;
}

struct estimate pool_estimate(const struct pools *pools, uint32_t pool, unsigned measure) {
    struct pooled figure = pool_figure(pools, pool, measure);
    return estimate_best(&figure, pools->item[pool].sample);
}

/* glibc's newest hypot() would keep the wheel off older systems. */
static double add_margins(double a, double b) {
    return sqrt(a * a + b * b);
}

struct estimate estimate_gap(struct estimate a, struct estimate b) {
    struct estimate gap = with_sides(
        a.value - b.value, add_margins(a.margin - a.spare_below, b.margin - b.spare_above),
        add_margins(a.margin - a.spare_above, b.margin - b.spare_below));
    gap.is_exact = a.is_exact && b.is_exact;
    gap.basis = a.basis > b.basis ? a.basis : b.basis;
    gap.seeds = a.seeds && b.seeds ? (a.seeds < b.seeds ? a.seeds : b.seeds) : a.seeds + b.seeds;
    gap.possible =
        (struct bounds){a.possible.least - b.possible.most, a.possible.most - b.possible.least};
    gap.freedom = a.margin > b.margin ? a.freedom : b.freedom;
    if (gap.is_exact && fabs(gap.value) <= ROUNDING * fabs(a.value))
        gap.value = 0;
    return gap;
}

/* Only scores are compared game by game. Any other measure can differ only in the games whose
 * scores do, which bounds the variance of its gap. */
static struct estimate bounded_gap(const struct pools *pools, uint32_t pool, uint32_t reference,
                                   unsigned measure, struct estimate gap) {
    const struct pooled_comparison *comparison = pool_comparison(pools, pool);
    struct bounds bounds = pool_figure(pools, pool, measure).bounds;
    double span = bounds.most - bounds.least;
    double games = comparison->sample.games;
    double differing = comparison->better_rate.mean + comparison->worse_rate.mean;
    struct interval ends = interval_95(gap.value, differing * span * span / games, games,
                                       (struct bounds){-span, span});
    struct estimate bounded = with_sides(gap.value, gap.value - ends.low, ends.high - gap.value);
    bool has_same_games =
        pools->item[pool].sample.games == games && pools->item[reference].sample.games == games;
    bounded.seeds = gap.seeds;
    bounded.possible = gap.possible;
    bounded.basis = gap.basis == BASIS_ONE_SEED ? BASIS_ONE_SEED : BASIS_PAIRED;
    return has_same_games && gap.basis != BASIS_SEEDS && bounded.margin < gap.margin ? bounded
                                                                                     : gap;
}

/* `pool` minus `other`. They are paired only if `other` is the reference of `pool`. */
static struct estimate pools_gap(const struct pools *pools, uint32_t pool, uint32_t other,
                                 unsigned measure) {
    struct estimate own = pool_estimate(pools, pool, measure);
    struct estimate gap = estimate_gap(own, pool_estimate(pools, other, measure));
    if (pool_reference(pools, pool) != other || gap.basis == BASIS_EXACT)
        return gap;
    if (!measure_is_score(pools->card.measures[measure]))
        return bounded_gap(pools, pool, other, measure, gap);
    gap = estimate_best(&pool_comparison(pools, pool)->difference, pool_compared(pools, pool));
    gap.basis = gap.basis == BASIS_INDEPENDENT ? BASIS_PAIRED : gap.basis;
    if (gap.is_exact && fabs(gap.value) <= ROUNDING * fabs(own.value))
        gap.value = 0;
    return gap;
}

struct estimate pools_lead(const struct pools *pools, uint32_t pool, uint32_t other,
                           unsigned measure) {
    double sign = pools->card.measures[measure]->is_higher_better ? 1 : -1;
    return pool_reference(pools, other) == pool
               ? estimate_times(pools_gap(pools, other, pool, measure), -sign)
               : estimate_times(pools_gap(pools, pool, other, measure), sign);
}

bool gap_is_clear(struct estimate gap) {
    return estimate_interval(gap).low > 0 || estimate_interval(gap).high < 0;
}

bool gap_is_tie(struct estimate gap) {
    return gap.is_exact && gap.value == 0 && gap.margin == 0;
}
