#include "analysis/analysis.h"

#include "base/memory.h"

#include <math.h>

uint32_t analysis_add(struct analysis *analysis, const struct result *result) {
    if (!analysis->points) {
        analysis->rows = NEW_ARRAY(struct result *, analysis->most_rows);
        analysis->row_pools = NEW_ARRAY(uint32_t, analysis->most_rows);
        analysis->largest_z = NAN;
    }
    uint32_t pool = pools_add(&analysis->pools, result);
    if (analysis->points++ < analysis->most_rows) {
        analysis->row_pools[analysis->row_count] = pool;
        analysis->rows[analysis->row_count++] = result_share(result);
    }
    analysis->largest_z = fmax(analysis->largest_z, fabs(result->z));
    analysis->capped += result->precision_reached == 0;
    return pool;
}

void analysis_free(struct analysis *analysis) {
    for (size_t i = 0; i < analysis->row_count; i++)
        result_destroy(analysis->rows[i]);
    pools_free(&analysis->pools);
    free(analysis->rows);
    free(analysis->row_pools);
}

bool analysis_is_small(const struct analysis *analysis) {
    const struct pools *pools = &analysis->pools;
    return (pools->card.is_match ? pools->count : analysis->points) <= analysis->most_rows;
}
