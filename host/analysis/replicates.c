#include "analysis/replicates.h"

static void write_pool(struct csv *csv, const struct pools *pools, uint32_t pool) {
    uint32_t seeds = pools->item[pool].sample.seeds;
    struct pooled figure = pool_figure(pools, pool, 0);
    for (size_t i = 0; i + 1 < pools->factor_count; i++)
        pool_write_value(pools, pool, i, csv);
    csv_integer(csv, seeds);
    csv_real(csv, figure.played.mean);
    csv_real(csv, moments_deviation(figure.played, seeds));
    csv_real(csv, figure.exact.mean);
    csv_real(csv, moments_deviation(figure.exact, seeds));
    csv_end_row(csv);
}

bool replicates_write(const struct pools *pools, struct results *results, struct error *error) {
    struct csv csv;
    if (!results_begin_replicates(results, &csv, error))
        return false;
    if (!csv.file)
        return true;
    csv_header(&csv, (const char *const[]){"seeds", "mean", "std_dev", "exact_mean",
                                           "exact_std_dev", NULL});
    for (uint32_t pool = 0; pool < pools->count; pool++)
        write_pool(&csv, pools, pool);
    return true;
}
