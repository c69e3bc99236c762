#include "analysis/point_table.h"

#include "analysis/extremes.h"
#include "base/memory.h"

#include <math.h>
#include <strings.h>

const char *const POINT_BASES[2] = {"simulated", "exact"};

/* A row that is being filled in. If it has `columns`, they are named on the way. */
struct row_figures {
    double *figures;
    struct table_column *columns;
    size_t count;
};

static void put(struct row_figures *row, const char *name, const char *suffix,
                const struct measure *measure, double figure) {
    if (row->columns) {
        snprintf(row->columns[row->count].name, sizeof row->columns->name, "%s%s", name, suffix);
        row->columns[row->count].measure = measure;
    }
    row->figures[row->count++] = figure;
}

static void put_estimate(struct row_figures *row, const char *name, const struct measure *measure,
                         struct estimate estimate) {
    struct interval ends = estimate_interval(estimate);
    bool is_certain = estimate.is_exact && estimate.margin == 0;
    put(row, name, "", measure, estimate.value);
    put(row, name, "_low", measure, is_certain ? NAN : ends.low);
    put(row, name, "_high", measure, is_certain ? NAN : ends.high);
}

/* Returns the index of the column `basis`. Which columns there are depends on the run alone. */
static size_t fill(const struct point_table *table, uint32_t pool, struct row_figures *row) {
    const struct pools *pools = table->pools;
    const struct sample *sample = &pools->item[pool].sample;
    bool sweeps_games = false;
    for (size_t i = 0; i < pools->key_count; i++)
        sweeps_games |= strcasecmp(pools->factors[i].name, "games") == 0;
    if (!sweeps_games)
        put(row, "games", "", NULL, sample->games > 0 ? sample->games : NAN);
    if (pools_have_replicates(pools))
        put(row, "seeds", "", NULL, sample->seeds);
    size_t basis_column = row->count;
    put(row, "basis", "", NULL, pool_estimate(pools, pool, 0).is_exact);
    for (unsigned i = 0; i < pools->card.count; i++)
        if (pools->figures[i].count)
            put_estimate(row, pools->card.measures[i]->name, pools->card.measures[i],
                         pool_estimate(pools, pool, i));
    if (scorecard_has_score(&pools->card))
        put(row, "mean_rolls", "", NULL, pools->item[pool].mean_rolls);
    bool has_one_measure = count_bits(pools->measures) == 1;
    put(row, "gap", "", has_one_measure ? pools->card.measures[pools->ranked] : NULL,
        point_table_gap(table, pool).value);
    const struct pooled_comparison *comparison = pool_comparison(pools, pool);
    if (pools->comparison_count)
        put_estimate(row, "difference", pools->card.measures[0],
                     comparison ? estimate_best(&comparison->difference, pool_compared(pools, pool))
                                : (struct estimate){.value = NAN});
    return basis_column;
}

struct point_table point_table_create(const struct pools *pools) {
    struct point_table table = {pools, NEW_ARRAY(uint32_t, pools->count), .count = 0};
    struct partition cases = pools_partition(pools, pools->key_count, pools->key_count + 1, ~0U);
    for (uint32_t set = 0; set < cases.count; set++) {
        struct subset subset = partition_subset(&cases, set);
        unsigned measure = pools->item[*subset.members].measure;
        struct extremes ends = extremes_of(pools, subset, measure);
        uint32_t best =
            pools->card.measures[measure]->is_higher_better ? ends.highest : ends.lowest;
        for (uint32_t i = 0; i < subset.count; i++)
            table.best_of[subset.members[i]] = subset.count > 1 ? best : NO_POOL;
    }
    partition_free(&cases);
    struct row_figures heading = {(double[MOST_FIGURES]){0}, table.columns, 0};
    table.basis_column = fill(&table, 0, &heading);
    table.count = heading.count;
    return table;
}

void point_table_row(const struct point_table *table, uint32_t pool, double *figures) {
    fill(table, pool, &(struct row_figures){figures, NULL, 0});
}

struct estimate point_table_gap(const struct point_table *table, uint32_t pool) {
    uint32_t best = table->best_of[pool];
    if (best == NO_POOL)
        return (struct estimate){.value = NAN};
    struct estimate gap = pools_lead(table->pools, best, pool, table->pools->item[pool].measure);
    gap.value = gap.value < 0 ? 0 : gap.value; /* Noise can make rankings disagree a little. */
    return estimate_widened(gap, pool != best);
}

void point_table_write_csv(const struct pools *pools, FILE *file) {
    struct point_table table = point_table_create(pools);
    struct csv csv = {.file = file};
    for (size_t i = 0; i + 1 < pools->factor_count; i++)
        csv_text(&csv, pools->factors[i].name);
    for (size_t i = 0; i < table.count; i++)
        csv_text(&csv, table.columns[i].name);
    csv_end_row(&csv);
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        double figures[MOST_FIGURES];
        point_table_row(&table, pool, figures);
        for (size_t i = 0; i + 1 < pools->factor_count; i++)
            pool_write_value(pools, pool, i, &csv);
        for (size_t i = 0; i < table.count; i++)
            if (i == table.basis_column)
                csv_text(&csv, POINT_BASES[figures[i] > 0]);
            else
                csv_value(&csv, figures[i], "");
        csv_end_row(&csv);
    }
    free(table.best_of);
}
