#include "analysis/pool_grids.h"
#include "analysis/extremes.h"

#include "base/text.h"

#include <math.h>

static int decimals_for(const struct pools *pools, uint32_t pool) {
    struct pooled figure = pool_figure(pools, pool, 0);
    return (isnan(figure.exact.mean) ? figure.played : figure.exact).mean < 1e5 ? 4 : 0;
}

struct grid pools_begin_grid(const struct pools *pools, const char *heading) {
    struct grid grid = {.left = pools->key_count + 1};
    for (size_t i = 0; i < pools->key_count; i++)
        grid_cell(&grid, "%s", pools->factors[i].label);
    grid_cell(&grid, "%s", heading);
    return grid;
}

void pool_begin_row(struct grid *grid, const struct pools *pools, uint32_t pool) {
    for (size_t i = 0; i < pools->key_count; i++)
        grid_cell(grid, "%s", pool_label(pools, pool, i));
    grid_take(grid, pool_name(pools, pool));
}

struct titled_grid replicates_grid(const struct pools *pools) {
    struct grid grid = pools_begin_grid(pools, "strategy");
    grid_header(&grid,
                (const char *const[]){"seeds", pools->card.measures[0]->heading, "std dev", NULL});
    grid_cell(&grid, "exact %s", pools->card.measures[0]->heading);
    grid_header(&grid, (const char *const[]){"exact std dev", NULL});
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        const struct sample *item = &pools->item[pool].sample;
        struct pooled figure = pool_figure(pools, pool, 0);
        int decimals = decimals_for(pools, pool);
        pool_begin_row(&grid, pools, pool);
        grid_cell(&grid, "%s", text_grouped(item->seeds).text);
        grid_figure(&grid, decimals, figure.played.mean, "");
        grid_figure(&grid, decimals, moments_deviation(figure.played, item->seeds), "");
        grid_figure(&grid, decimals + 2, figure.exact.mean, "");
        grid_figure(&grid, decimals + 2,
                    item->learns ? moments_deviation(figure.exact, item->seeds) : NAN, "");
    }
    return (struct titled_grid){text_copy("Over the seeds"), grid};
}

bool replicates_write(const struct pools *pools, struct results *results, struct error *error) {
    struct csv csv;
    if (!results_begin_replicates(results, &csv, error))
        return false;
    if (!csv.file)
        return true;
    csv_header(&csv, (const char *const[]){"seeds", "mean", "std_dev", "exact_mean",
                                           "exact_std_dev", NULL});
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        uint32_t seeds = pools->item[pool].sample.seeds;
        struct pooled figure = pool_figure(pools, pool, 0);
        for (size_t i = 0; i + 1 < pools->factor_count; i++)
            pool_write_value(pools, pool, i, &csv);
        csv_integer(&csv, seeds);
        csv_real(&csv, figure.played.mean);
        csv_real(&csv, moments_deviation(figure.played, seeds));
        csv_real(&csv, figure.exact.mean);
        csv_real(&csv, moments_deviation(figure.exact, seeds));
        csv_end_row(&csv);
    }
    return true;
}

struct titled_grid pools_differences(const struct pools *pools, size_t most_rows) {
    struct grid grid = pools_begin_grid(pools, "strategy");
    grid.left++;
    grid_header(&grid, (const char *const[]){"against", "difference", "95% interval",
                                             "exact difference", "better", "worse", NULL});
    size_t rows = 0;
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        const struct pooled_comparison *comparison = pool_comparison(pools, pool);
        if (!comparison || rows++ >= most_rows)
            continue;
        struct estimate played =
            estimate_played(&comparison->difference, pool_compared(pools, pool));
        int decimals = decimals_for(pools, pool);
        pool_begin_row(&grid, pools, pool);
        grid_cell(&grid, "%s",
                  (const char *)catalog_entry(&pools->references, comparison->against));
        grid_figure(&grid, decimals, played.value, "");
        grid_interval(&grid, decimals, estimate_interval(played).low,
                      estimate_interval(played).high);
        grid_figure(&grid, decimals + 2, comparison->difference.exact.mean, "");
        grid_figure(&grid, 2, 100 * comparison->better_rate.mean, "%");
        grid_figure(&grid, 2, 100 * comparison->worse_rate.mean, "%");
    }
    char *title = text_format("Differences on the same dice%s",
                              pools_have_replicates(pools) ? ", over the seeds" : "");
    if (rows > most_rows)
        text_append(&title, ": the first %zu of %s rows", most_rows,
                    text_grouped((double)rows).text);
    return (struct titled_grid){title, grid};
}

static void add_value(struct grid *grid, const struct measure *measure, double value) {
    grid_figure(grid, 4, measure_unit(measure) * value, measure_sign(measure));
}

static void add_end(struct grid *grid, const struct pools *pools, unsigned measure, const char *end,
                    uint32_t pool) {
    char *where = text_copy("");
    for (size_t i = 0; i < pools->key_count; i++)
        text_append(&where, "%s%s=%s", i ? " " : "", pools->factors[i].name,
                    pool_text(pools, pool, i));
    grid_cell(grid, "%s", end);
    grid_take(grid, where);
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

struct titled_grid pools_extremes(const struct pools *pools, unsigned measure, size_t most_rows) {
    const char *heading = pools->card.measures[measure]->heading;
    struct grid grid = {.left = 4};
    grid_header(&grid, (const char *const[]){"strategy", "points", "", "where", heading, NULL});
    struct partition lineups = partition_lineups(pools, 1U << measure);
    for (uint32_t set = 0; set < lineups.count && set < most_rows; set++)
        add_extremes(&grid, pools, measure, partition_subset(&lineups, set));
    partition_free(&lineups);
    return (struct titled_grid){text_format("The extremes of each strategy's %s", heading), grid};
}
