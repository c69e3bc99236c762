#include "report/analysis/ranking.h"

#include "base/memory.h"

#include <string.h>

static enum lead_kind kind_of(struct estimate lead) {
    return gap_is_clear(lead) ? LEAD_CLEAR : gap_is_tie(lead) ? LEAD_TIED : LEAD_UNCLEAR;
}

static enum lead_kind weaker_of(enum lead_kind a, enum lead_kind b) {
    return a > b ? a : b;
}

/* ---- Strategies ---- */

/* A match's measures begin with the seats' shares, in order. */
static size_t ranked_factor(const struct pools *pools, unsigned measure) {
    return pools->key_count + (pools->card.is_match ? measure : 0);
}

static bool is_solved_for(const struct pools *pools, uint32_t pool, unsigned measure) {
    return pools->item[pool].solved_for >> measure & 1;
}

static bool is_ahead(const struct pools *pools, uint32_t pool, uint32_t other, unsigned measure) {
    if (other == NO_POOL)
        return true;
    struct estimate gap =
        estimate_gap(pool_estimate(pools, pool, measure), pool_estimate(pools, other, measure));
    return pools->card.measures[measure]->is_higher_better ? gap.value > 0 : gap.value < 0;
}

static void add_case(struct verdicts *verdicts, struct subset subset, unsigned measure) {
    const struct pools *pools = verdicts->pools;
    struct verdict row = {.measure = measure,
                          .best = NO_POOL,
                          .runner_up = NO_POOL,
                          .solved = NO_POOL,
                          .first_member = verdicts->member_count,
                          .member_count = subset.count,
                          .level = 0.05,
                          .normal_widening = 1};

    for (uint32_t i = 0; i < subset.count; i++) {
        uint32_t pool = subset.members[i];
        if (is_solved_for(pools, pool, measure)) {
            row.solved = row.solved == NO_POOL ? pool : row.solved;
        } else if (is_ahead(pools, pool, row.best, measure)) {
            row.runner_up = row.best;
            row.best = pool;
        } else if (is_ahead(pools, pool, row.runner_up, measure)) {
            row.runner_up = pool;
        }
    }

    /* The games that both played can disagree with the means, if one has seeds of its own. */
    if (row.runner_up != NO_POOL && pools_lead(pools, row.best, row.runner_up, measure).value < 0) {
        uint32_t best = row.runner_up;
        row.runner_up = row.best;
        row.best = best;
    }

    RESERVE(verdicts->item, verdicts->capacity, verdicts->count + 1);
    verdicts->item[verdicts->count++] = row;
    verdicts->member_count += subset.count;
    RESERVE(verdicts->members, verdicts->member_capacity, verdicts->member_count);
    memcpy(verdicts->members + row.first_member, subset.members, subset.count * sizeof(uint32_t));
}

/* Adds a case for each later line-up in which this seat has changed places with a later seat, if
 * that line-up too has no rival. */
static void add_exchanges(struct verdicts *verdicts, uint32_t pool, unsigned seat,
                          const bool *has_no_rival) {
    const struct pools *pools = verdicts->pools;
    for (unsigned later = seat + 1; later < pools->item[pool].seats; later++) {
        const char *names[MAX_SEATS];
        for (unsigned i = 0; i < pools->card.seats; i++)
            names[i] = pool_strategy(pools, pool, i == seat ? later : i == later ? seat : i);
        uint32_t other = pool_with_strategies(pools, pool, names);
        if (other != NO_POOL && other > pool && has_no_rival[other])
            add_case(verdicts, (struct subset){(uint32_t[]){pool, other}, 2}, seat);
    }
}

static void add_measure(struct verdicts *verdicts, unsigned measure) {
    const struct pools *pools = verdicts->pools;
    size_t factor = ranked_factor(pools, measure);
    unsigned measures = pools->card.is_match ? ANY_MEASURE : 1U << measure;
    struct partition cases = pools_partition(pools, factor, factor + 1, measures);
    bool *has_no_rival = NEW_ARRAY(bool, pools->count);
    for (uint32_t set = 0; set < cases.count; set++) {
        struct subset subset = partition_subset(&cases, set);
        if (pools->card.is_match && subset.count == 1)
            has_no_rival[*subset.members] = true;
        else
            add_case(verdicts, subset, measure);
    }

    for (uint32_t pool = 0; pool < pools->count; pool++)
        if (has_no_rival[pool])
            add_exchanges(verdicts, pool, measure, has_no_rival);
    partition_free(&cases);
    free(has_no_rival);
}

/* The lead of the best pool over another, with the interval that is tested. */
static struct estimate tested_lead(const struct pools *pools, const struct verdict *row,
                                   uint32_t rival) {
    struct estimate lead = pools_lead(pools, row->best, rival, row->measure);
    double widening =
        lead.freedom ? student_widening(row->level, lead.freedom) : row->normal_widening;
    return estimate_widened(lead, widening);
}

static int compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

/* Many leads that are each judged at 95% would show one false difference in 20. Holm's method makes
 * them hold together. Returns the level of its last step, at which exactly those leads are clear
 * that the method finds. A lead that has no noise is no test. */
static double holm_level(const struct verdicts *family) {
    double *p_values = NEW_ARRAY(double, family->count);
    size_t count = 0;
    EACH_VERDICT(row, family) {
        if (row->runner_up == NO_POOL)
            continue;
        struct estimate lead = pools_lead(family->pools, row->best, row->runner_up, row->measure);
        if (lead.margin == 0)
            continue;
        double t = student_95(lead.freedom) * lead.value / (lead.margin - lead.spare_below);
        p_values[count++] = isnan(t) ? 1 : student_tails(t, lead.freedom);
    }

    qsort(p_values, count, sizeof *p_values, compare_doubles);
    size_t left = count;
    while (left > 1 && p_values[count - left] < 0.05 / (double)left)
        left--;
    free(p_values);
    return 0.05 / (double)(left ? left : 1);
}

static void test_leads(struct verdicts family) {
    double level = holm_level(&family);
    double normal_widening = student_widening(level, 0);
    for (struct verdict *row = family.item; row < family.item + family.count; row++) {
        row->level = level;
        row->normal_widening = normal_widening;
        struct subset members = verdict_members(&family, row);
        for (uint32_t i = 0; i < members.count; i++) {
            uint32_t rival = members.members[i];
            if (rival != row->best && !is_solved_for(family.pools, rival, row->measure))
                row->kind = weaker_of(row->kind, kind_of(tested_lead(family.pools, row, rival)));
        }
    }
}

struct verdicts verdicts_create(const struct pools *pools) {
    struct verdicts verdicts = {.pools = pools};
    if (pools->card.is_match) {
        for (unsigned seat = 0; seat < pools->card.seats; seat++)
            add_measure(&verdicts, seat);
    } else {
        unsigned measures[MAX_MEASURES];
        unsigned count = pools_rankings(pools, measures);
        for (unsigned i = 0; i < count; i++)
            add_measure(&verdicts, measures[i]);
    }
    for (size_t at = 0; at < verdicts.count; at += verdicts_family(&verdicts, at).count)
        test_leads(verdicts_family(&verdicts, at));
    return verdicts;
}

void verdicts_free(struct verdicts *verdicts) {
    free(verdicts->item);
    free(verdicts->members);
}

struct verdicts verdicts_family(const struct verdicts *verdicts, size_t first) {
    struct verdicts family = {verdicts->pools, verdicts->item + first,
                              .members = verdicts->members};
    while (first + family.count < verdicts->count &&
           (verdicts->pools->card.is_match ||
            family.item[family.count].measure == family.item->measure))
        family.count++;
    return family;
}

struct estimate verdict_gap(const struct pools *pools, const struct verdict *row, uint32_t pool) {
    struct estimate gap = pools_lead(pools, row->solved, pool, row->measure);
    if (gap.is_exact)
        gap.possible.least = 0; /* Nothing beats the solved strategy. */
    return gap;
}

struct verdict_figures verdict_figures(const struct pools *pools, const struct verdict *row) {
    struct verdict_figures figures = {pool_estimate(pools, verdict_subject(row), row->measure),
                                      .lead = NO_ESTIMATE, .gap = NO_ESTIMATE};
    figures.basis = figures.value.basis;
    if (row->best != NO_POOL && row->solved != NO_POOL) {
        figures.gap = verdict_gap(pools, row, row->best);
        figures.basis = figures.gap.basis;
    }
    if (row->runner_up != NO_POOL) {
        figures.lead = tested_lead(pools, row, row->runner_up);
        figures.basis = figures.lead.basis;
    }
    return figures;
}

bool verdict_is_level(const struct pools *pools, const struct verdict *row, uint32_t pool) {
    if (is_solved_for(pools, pool, row->measure))
        return false;
    return pool == row->best || !gap_is_clear(tested_lead(pools, row, pool));
}

const char *verdict_strategy(const struct pools *pools, const struct verdict *row, uint32_t pool) {
    return pool == NO_POOL ? "" : pool_level(pools, pool, ranked_factor(pools, row->measure)).text;
}

bool verdict_holds(const struct pools *pools, const struct verdict *row, size_t factor) {
    return factor != ranked_factor(pools, row->measure) &&
           (row->runner_up == NO_POOL ||
            pool_levels(pools, row->best)[factor] == pool_levels(pools, row->runner_up)[factor]);
}

/* ---- Swept values ---- */

bool extreme_is_level(const struct extreme *extreme, struct estimate estimate) {
    return !isnan(estimate.value) && !gap_is_clear(estimate_gap(extreme->value, estimate));
}

static void test_extreme(struct extreme *extreme, const struct estimate *estimates,
                         uint32_t count) {
    extreme->level_count = 1;
    for (uint32_t i = 0; i < count; i++) {
        if (i == extreme->index || isnan(estimates[i].value))
            continue;
        enum lead_kind kind = kind_of(estimate_gap(extreme->value, estimates[i]));
        extreme->kind = weaker_of(extreme->kind, kind);
        extreme->level_count += kind != LEAD_CLEAR;
    }
}

struct extremes extremes_of(const struct estimate *estimates, uint32_t count) {
    struct extremes ends = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (isnan(estimates[i].value))
            continue;
        if (!ends.count || estimate_gap(estimates[i], ends.low.value).value < 0)
            ends.low = (struct extreme){.index = i, .value = estimates[i]};
        if (!ends.count || estimate_gap(estimates[i], ends.high.value).value > 0)
            ends.high = (struct extreme){.index = i, .value = estimates[i]};
        ends.count++;
    }

    if (!ends.count)
        return ends;
    test_extreme(&ends.low, estimates, count);
    test_extreme(&ends.high, estimates, count);

    /* The allowance grows a little faster than the 95% point of the range of normal samples. */
    double allowance = ends.count > 2 ? sqrt(1 + log(ends.count - 1)) : 1;
    struct estimate range = estimate_gap(ends.high.value, ends.low.value);
    range.spare_below = range.spare_above = 0;
    ends.kind = kind_of(estimate_widened(range, allowance));
    return ends;
}

struct estimate *subset_estimates(const struct pools *pools, struct subset subset,
                                  unsigned measure) {
    struct estimate *estimates = NEW_ARRAY(struct estimate, subset.count);
    for (uint32_t i = 0; i < subset.count; i++)
        estimates[i] = pool_estimate(pools, subset.members[i], measure);
    return estimates;
}

static struct estimate gap_to(const struct pools *pools, uint32_t best, uint32_t pool) {
    struct estimate gap = pools_lead(pools, best, pool, pools->item[pool].measure);
    gap.value = gap.value < 0 ? 0 : gap.value; /* Noise can make rankings disagree a little. */
    return pool == best ? estimate_widened(gap, 0) : gap;
}

struct estimate *gaps_to_best(const struct pools *pools) {
    struct estimate *gaps = NEW_ARRAY(struct estimate, pools->count);
    struct partition cases =
        pools_partition(pools, pools->key_count, pools->key_count + 1, ANY_MEASURE);
    for (uint32_t set = 0; set < cases.count; set++) {
        struct subset subset = partition_subset(&cases, set);
        uint32_t best = *subset.members;
        for (uint32_t i = 1; i < subset.count; i++)
            if (is_ahead(pools, subset.members[i], best, pools->item[best].measure))
                best = subset.members[i];
        for (uint32_t i = 0; i < subset.count; i++) {
            uint32_t pool = subset.members[i];
            gaps[pool] = subset.count > 1 ? gap_to(pools, best, pool) : NO_ESTIMATE;
        }
    }
    partition_free(&cases);
    return gaps;
}
