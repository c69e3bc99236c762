#include "analysis/pool_grids.h"
#include "analysis/extremes.h"

#include "base/text.h"

#include <math.h>

static int decimals_for(const struct pools *pools, uint32_t pool) {
    struct pooled figure = pool_figure(pools, pool, 0);
    return (isnan(figure.exact.mean) ? figure.played : figure.exact).mean < 1e5 ? 4 : 0;
}

static struct grid begin_grid(const struct pools *pools) {
    struct grid grid = {.left = pools->key_count + 1};
    for (size_t i = 0; i < pools->key_count; i++)
        grid_cell(&grid, "%s", pools->factors[i].label);
    grid_cell(&grid, "strategy");
    return grid;
}

static void begin_row(struct grid *grid, const struct pools *pools, uint32_t pool) {
    for (size_t i = 0; i < pools->key_count; i++)
        grid_cell(grid, "%s", pool_label(pools, pool, i));
    grid_take(grid, pool_name(pools, pool));
}

struct grid pools_grid(const struct pools *pools, size_t most_rows) {
    struct grid grid = begin_grid(pools);
    grid_header(&grid,
                (const char *const[]){"seeds", pools->card.measures[0]->heading, "std dev", NULL});
    grid_cell(&grid, "exact %s", pools->card.measures[0]->heading);
    grid_header(&grid, (const char *const[]){"exact std dev", NULL});
    for (uint32_t pool = 0; pool < pools->count && pool < most_rows; pool++) {
        const struct sample *item = &pools->item[pool].sample;
        struct pooled figure = pool_figure(pools, pool, 0);
        int decimals = decimals_for(pools, pool);
        begin_row(&grid, pools, pool);
        grid_cell(&grid, "%s", text_grouped(item->seeds).text);
        grid_figure(&grid, decimals, figure.played.mean, "");
        grid_figure(&grid, decimals, moments_deviation(figure.played, item->seeds), "");
        grid_figure(&grid, decimals + 2, figure.exact.mean, "");
        grid_figure(&grid, decimals + 2,
                    item->learns ? moments_deviation(figure.exact, item->seeds) : NAN, "");
    }
    return grid;
}

struct grid pools_differences(const struct pools *pools, size_t most_rows, size_t *rows) {
    struct grid grid = begin_grid(pools);
    grid.left++;
    grid_header(&grid, (const char *const[]){"against", "difference", "95% interval",
                                             "exact difference", "better", "worse", NULL});
    *rows = 0;
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        const struct pooled_comparison *comparison = pool_comparison(pools, pool);
        if (!comparison || (*rows)++ >= most_rows)
            continue;
        struct estimate played =
            estimate_played(&comparison->difference, pool_compared(pools, pool));
        int decimals = decimals_for(pools, pool);
        begin_row(&grid, pools, pool);
        grid_cell(&grid, "%s",
                  (const char *)catalog_entry(&pools->references, comparison->against));
        grid_figure(&grid, decimals, played.value, "");
        grid_interval(&grid, decimals, estimate_interval(played).low,
                      estimate_interval(played).high);
        grid_figure(&grid, decimals + 2, comparison->difference.exact.mean, "");
        grid_figure(&grid, 2, 100 * comparison->better_rate.mean, "%");
        grid_figure(&grid, 2, 100 * comparison->worse_rate.mean, "%");
    }
    return grid;
}

static void add_value(struct grid *grid, const struct measure *measure, double value) {
    grid_figure(grid, 4, measure_unit(measure) * value, measure_sign(measure));
}

static void add_end(struct grid *grid, const struct pools *pools, unsigned measure, const char *end,
                    uint32_t pool) {
    grid_cell(grid, "%s", end);
    grid_take(grid, pool_settings_text(pools, pool));
    add_value(grid, pools->card.measures[measure], pool_estimate(pools, pool, measure).value);
}

static void add_extremes(struct grid *grid, const struct pools *pools, unsigned measure,
                         struct subset subset) {
    double points = 0, total = 0;
    for (uint32_t i = 0; i < subset.count; i++) {
        points += pools->item[subset.members[i]].sample.seeds;
        total += pool_estimate(pools, subset.members[i], measure).value;
    }
    struct extremes ends = extremes_of(pools, subset, measure);
    grid_take(grid, pool_name(pools, ends.lowest));
    grid_cell(grid, "%s", text_grouped(points).text);
    if (subset.count == 1) {
        add_end(grid, pools, measure, "", ends.lowest);
    } else if (gap_is_clear(extremes_range(&ends))) {
        add_end(grid, pools, measure, "lowest", ends.lowest);
        grid_cell(grid, "%s", "");
        grid_cell(grid, "%s", "");
        add_end(grid, pools, measure, "highest", ends.highest);
    } else {
        bool has_scales = pools_scales(pools)->values.count > 1;
        grid_cell(grid, "%s", "");
        grid_cell(grid, "everywhere%s%s%s", has_scales ? " with score " : "",
                  has_scales ? pool_scale(pools, ends.lowest) : "",
                  gap_is_tie(extremes_range(&ends)) ? "" : ", within the noise");
        add_value(grid, pools->card.measures[measure], total / subset.count);
    }
}

struct grid pools_extremes(const struct pools *pools, unsigned measure, size_t most_rows) {
    struct grid grid = {.left = 4};
    grid_header(&grid, (const char *const[]){"strategy", "points", "", "where",
                                             pools->card.measures[measure]->heading, NULL});
    struct partition lineups = partition_lineups(pools, 1U << measure);
    for (uint32_t set = 0; set < lineups.count && set < most_rows; set++)
        add_extremes(&grid, pools, measure, partition_subset(&lineups, set));
    partition_free(&lineups);
    return grid;
}
