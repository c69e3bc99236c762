#include "analysis/verdicts.h"
#include "analysis/partition.h"
#include "analysis/student.h"

#include "base/memory.h"

#include <math.h>

/* A match's measures begin with the seats' shares, in order. */
static size_t ranked_factor(const struct pools *pools, unsigned measure) {
    return pools->key_count + (pools->card.is_match ? measure : 0);
}

static bool is_ahead(const struct pools *pools, uint32_t pool, uint32_t other, unsigned measure) {
    if (other == NO_POOL)
        return true;
    double gap =
        estimate_gap(pool_estimate(pools, pool, measure), pool_estimate(pools, other, measure))
            .value;
    return pools->card.measures[measure]->is_higher_better ? gap > 0 : gap < 0;
}

static void add_case(struct verdicts *verdicts, struct subset subset, unsigned measure) {
    const struct pools *pools = verdicts->pools;
    struct verdict row = {measure, NO_POOL, NO_POOL, NO_POOL, 1};
    for (const uint32_t *pool = subset.members; pool < subset.members + subset.count; pool++) {
        if (pools->item[*pool].solved_for >> measure & 1) {
            row.solved = row.solved == NO_POOL ? *pool : row.solved;
        } else if (is_ahead(pools, *pool, row.best, measure)) {
            row.runner_up = row.best;
            row.best = *pool;
        } else if (is_ahead(pools, *pool, row.runner_up, measure)) {
            row.runner_up = *pool;
        }
    }
    /* The games that both played can disagree with the means, if one has seeds of its own. */
    if (row.runner_up != NO_POOL && pools_lead(pools, row.best, row.runner_up, measure).value < 0)
        row = (struct verdict){measure, row.runner_up, row.best, row.solved, 1};
    RESERVE(verdicts->item, verdicts->capacity, verdicts->count + 1);
    verdicts->item[verdicts->count++] = row;
}

/* Adds a case for each later line-up in which this seat has changed places with a later seat, if
 * that line-up too has no rival. */
static void add_exchanges(struct verdicts *verdicts, uint32_t pool, unsigned seat,
                          const bool *is_alone) {
    const struct pools *pools = verdicts->pools;
    for (unsigned later = seat + 1; later < pools->item[pool].seats; later++) {
        const char *names[MAX_SEATS];
        for (unsigned i = 0; i < pools->card.seats; i++)
            names[i] = seat_strategy(pools, pool, i == seat ? later : i == later ? seat : i);
        uint32_t other = pool_with_strategies(pools, pool, names);
        if (other != NO_POOL && other > pool && is_alone[other])
            add_case(verdicts, (struct subset){(uint32_t[]){pool, other}, 2}, seat);
    }
}

static void add_measure(struct verdicts *verdicts, unsigned measure) {
    const struct pools *pools = verdicts->pools;
    size_t factor = ranked_factor(pools, measure);
    struct partition cases =
        pools_partition(pools, factor, factor + 1, pools->card.is_match ? ~0U : 1U << measure);
    bool *is_alone = NEW_ARRAY(bool, pools->count);
    for (uint32_t set = 0; set < cases.count; set++) {
        struct subset subset = partition_subset(&cases, set);
        if (pools->card.is_match && subset.count == 1)
            is_alone[*subset.members] = true;
        else
            add_case(verdicts, subset, measure);
    }
    for (uint32_t pool = 0; pool < pools->count; pool++)
        if (is_alone[pool])
            add_exchanges(verdicts, pool, measure, is_alone);
    partition_free(&cases);
    free(is_alone);
}

static int rising(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

/* Many leads that are each judged at 95% would show one false difference in 20. Holm's method makes
 * them hold together. Returns the level of its last step, at which exactly those leads are clear
 * that the method finds. A lead that has no noise is no test. */
static double holm_level(const struct verdicts *family) {
    double *p_values = NEW_ARRAY(double, family->count);
    size_t count = 0;
    EACH_VERDICT(row, family) {
        struct estimate lead = verdict_figures(family->pools, row).lead;
        double t = student_95(lead.freedom) * lead.value / (lead.margin - lead.spare_below);
        if (row->runner_up != NO_POOL && lead.margin != 0)
            p_values[count++] = isnan(t) ? 1 : student_tails(t, lead.freedom);
    }
    qsort(p_values, count, sizeof *p_values, rising);
    size_t left = count;
    while (left > 1 && p_values[count - left] < 0.05 / (double)left)
        left--;
    free(p_values);
    return 0.05 / (double)(left ? left : 1);
}

static void widen_leads(struct verdicts family) {
    double level = holm_level(&family), normal = student_widening(level, 0);
    for (struct verdict *row = family.item; row < family.item + family.count; row++) {
        uint32_t freedom = verdict_figures(family.pools, row).lead.freedom;
        row->widening = freedom ? student_widening(level, freedom) : normal;
    }
}

struct verdicts verdicts_create(const struct pools *pools) {
    struct verdicts verdicts = {.pools = pools};
    unsigned measures[MAX_MEASURES], rankings = pools_rankings(pools, measures);
    for (unsigned i = 0; i < (pools->card.is_match ? pools->card.seats : rankings); i++)
        add_measure(&verdicts, pools->card.is_match ? i : measures[i]);
    for (size_t at = 0; at < verdicts.count; at += verdicts_family(&verdicts, at).count)
        widen_leads(verdicts_family(&verdicts, at));
    return verdicts;
}

struct verdicts verdicts_family(const struct verdicts *verdicts, size_t first) {
    struct verdicts family = {verdicts->pools, verdicts->item + first, .count = 0};
    while (first + family.count < verdicts->count &&
           (verdicts->pools->card.is_match ||
            family.item[family.count].measure == family.item->measure))
        family.count++;
    return family;
}

struct verdict_figures verdict_figures(const struct pools *pools, const struct verdict *row) {
    struct verdict_figures figures = {pool_estimate(pools, verdict_subject(row), row->measure),
                                      .lead.value = NAN, .gap.value = NAN};
    figures.basis = figures.value.basis;
    if (row->best != NO_POOL && row->solved != NO_POOL) {
        figures.gap = pools_lead(pools, row->solved, row->best, row->measure);
        if (figures.gap.is_exact)
            figures.gap.possible.least = 0; /* Nothing beats the solved strategy. */
        figures.basis = figures.gap.basis;
    }
    if (row->runner_up != NO_POOL) {
        figures.lead = estimate_widened(pools_lead(pools, row->best, row->runner_up, row->measure),
                                        row->widening);
        figures.basis = figures.lead.basis;
    }
    return figures;
}

const char *verdict_strategy(const struct pools *pools, const struct verdict *row, uint32_t pool) {
    return pool == NO_POOL ? "" : pool_text(pools, pool, ranked_factor(pools, row->measure));
}

bool verdict_holds(const struct pools *pools, const struct verdict *row, size_t factor) {
    return factor != ranked_factor(pools, row->measure) &&
           (row->runner_up == NO_POOL ||
            pool_place(pools, row->best)[factor] == pool_place(pools, row->runner_up)[factor]);
}
