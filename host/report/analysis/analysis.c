#include "report/analysis/analysis.h"

#include "base/memory.h"
#include "base/text.h"
#include "study/config/read_rules.h"
#include "study/results/files.h"

#include <math.h>
#include <string.h>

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

struct stored {
    const char *rank_by;
    visit_stored *visit;
    void *context;
    struct analysis *analysis;
    struct catalog rules; /* Numbers the distinct rules, for `bounds`. */
    struct bounds (*bounds)[MAX_MEASURES];
    size_t capacity;
};

/* Rules that this version does not know have no bounds, and so get plain normal intervals. */
static const struct bounds *bounds_of(struct stored *run, const struct result *result) {
    uint32_t known = run->rules.count;
    uint32_t number = catalog_add(&run->rules, result->rules, strlen(result->rules));
    if (number < known)
        return run->bounds[number];
    struct rules rules;
    bool is_known = read_spelled_rules(result->rules, result->card.kind, &rules);
    RESERVE(run->bounds, run->capacity, run->rules.count);
    for (unsigned i = 0; i < result->card.count; i++)
        run->bounds[number][i] =
            is_known ? measure_bounds(result->card.measures[i], &rules) : (struct bounds){NAN, NAN};
    return run->bounds[number];
}

static void add_result(void *context, json_t *config, struct result *result) {
    struct stored *run = context;
    if (run->rank_by) {
        free(result->rank_by);
        result->rank_by = text_lower(run->rank_by);
    }
    result_complete(result, bounds_of(run, result));
    uint32_t pool = analysis_add(run->analysis, result);
    if (run->visit)
        run->visit(run->context, config, result, pool);
}

static bool check_rank_by(const char *rank_by, const struct pools *pools, struct error *error) {
    struct node node = {{"--rank-by", 0, 0}, NODE_TEXT, .text = (char *)rank_by};
    const char *name;
    return !rank_by ||
           (read_rank_by(&node, &pools->card, &name, error) &&
            (pools->ranked_by >> scorecard_ranked(&pools->card, name) & 1 ||
             REFUSE(error, &node, "the results of this run have no %s; rank by another measure",
                    name)));
}

bool analysis_read(struct analysis *analysis, const char *path, const char *rank_by,
                   visit_stored *visit, void *context, struct error *error) {
    struct stored run = {rank_by, visit, context, .analysis = analysis};
    bool is_read = results_read(path, visit, add_result, &run, error);
    catalog_free(&run.rules);
    free(run.bounds);
    return is_read &&
           (analysis->points || FAIL(error, STATUS_USAGE, "%s has no results to report", path)) &&
           check_rank_by(rank_by, &analysis->pools, error);
}
