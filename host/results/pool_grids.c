#include "results/pool_grids.h"
#include "results/rank.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>

static int decimals_for(const struct pools *pools, uint32_t pool) {
    return pool_estimate(pools, pool).value < 1e5 ? 4 : 0;
}

static struct grid begin_grid(const struct pools *pools) {
    struct grid grid = {.left = pools->key_count + 1};
    for (size_t i = 0; i < pools->key_count; i++)
        grid_cell(&grid, "%s", pools->factors[i].name);
    grid_cell(&grid, "strategy");
    return grid;
}

static void begin_row(struct grid *grid, const struct pools *pools, uint32_t pool) {
    for (size_t i = 0; i < pools->key_count; i++)
        grid_cell(grid, "%s", pool_text(pools, pool, i));
    grid_take(grid, pool_name(pools, pool));
}

struct grid pools_grid(const struct pools *pools, size_t most_rows) {
    struct grid grid = begin_grid(pools);
    grid_header(&grid, (const char *const[]){"seeds", pools->measure.heading, "std dev", NULL});
    grid_cell(&grid, "exact %s", pools->measure.heading);
    grid_header(&grid, (const char *const[]){"exact std dev", NULL});
    for (uint32_t pool = 0; pool < pools->count && pool < most_rows; pool++) {
        const struct pool *item = &pools->item[pool];
        int decimals = decimals_for(pools, pool);
        begin_row(&grid, pools, pool);
        grid_cell(&grid, "%s", text_grouped(item->seeds).text);
        grid_figure(&grid, decimals, item->figure.played.mean, "");
        grid_figure(&grid, decimals, moments_deviation(item->figure.played, item->seeds), "");
        grid_figure(&grid, decimals + 2, item->figure.exact.mean, "");
        grid_figure(&grid, decimals + 2,
                    item->learns ? moments_deviation(item->figure.exact, item->seeds) : NAN, "");
    }
    return grid;
}

/* Whether the pool learns, or the one that it is held against. */
static bool *find_learners(const struct pools *pools) {
    bool *learns = NEW_ARRAY(bool, pools->count);
    struct partition contests = rank_contests(pools);
    for (uint32_t set = 0; set < contests.count; set++) {
        struct field field = partition_field(&contests, set);
        bool reference_learns = false;
        for (uint32_t i = 0; i < field.count; i++)
            reference_learns |=
                !pool_against(pools, field.members[i]) && pools->item[field.members[i]].learns;
        for (uint32_t i = 0; i < field.count; i++)
            learns[field.members[i]] = reference_learns || pools->item[field.members[i]].learns;
    }
    partition_free(&contests);
    return learns;
}

struct grid pools_differences(const struct pools *pools, size_t most_rows, size_t *rows) {
    struct grid grid = begin_grid(pools);
    grid.left++;
    grid_header(&grid, (const char *const[]){"against", "difference", "95% interval",
                                             "exact difference", "better", "worse", NULL});
    bool *learns = find_learners(pools);
    *rows = 0;
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        const struct pooled_comparison *comparison = pool_comparison(pools, pool);
        if (!comparison || (*rows)++ >= most_rows)
            continue;
        struct estimate played =
            estimate_played(&comparison->difference, pools->item[pool].seeds, learns[pool]);
        int decimals = decimals_for(pools, pool);
        begin_row(&grid, pools, pool);
        grid_cell(&grid, "%s", pool_against(pools, pool));
        grid_figure(&grid, decimals, played.value, "");
        grid_interval(&grid, decimals, played.value, played.margin);
        grid_figure(&grid, decimals + 2, comparison->difference.exact.mean, "");
        grid_figure(&grid, 2, 100 * comparison->better_rate.mean, "%");
        grid_figure(&grid, 2, 100 * comparison->worse_rate.mean, "%");
    }
    free(learns);
    return grid;
}

static void add_end(struct grid *grid, const struct pools *pools, const char *end, uint32_t pool) {
    grid_cell(grid, "%s", end);
    grid_take(grid, pool_settings_text(pools, pool));
    grid_figure(grid, 4, pool_estimate(pools, pool).value, "");
}

static void add_extremes(struct grid *grid, const struct pools *pools, struct field field) {
    double points = 0, total = 0;
    for (uint32_t i = 0; i < field.count; i++) {
        points += pools->item[field.members[i]].seeds;
        total += pool_estimate(pools, field.members[i]).value;
    }
    struct ranking ranking = rank_field(pools, field);
    bool is_higher_better = pools->measure.is_higher_better;
    grid_take(grid, pool_name(pools, ranking.best));
    grid_cell(grid, "%s", text_grouped(points).text);
    if (field.count == 1) {
        add_end(grid, pools, "", ranking.best);
    } else if (gap_is_clear(ranking.range)) {
        add_end(grid, pools, "lowest", is_higher_better ? ranking.worst : ranking.best);
        grid_cell(grid, "%s", "");
        grid_cell(grid, "%s", "");
        add_end(grid, pools, "highest", is_higher_better ? ranking.best : ranking.worst);
    } else {
        bool has_scales = pools->factors[pools->factor_count - 1].values.count > 1;
        grid_cell(grid, "%s", "");
        grid_cell(grid, "everywhere%s%s%s", has_scales ? " with score " : "",
                  has_scales ? pool_scale(pools, ranking.best) : "",
                  gap_is_tie(ranking.range) ? "" : ", within the noise");
        grid_figure(grid, 4, total / field.count, "");
    }
}

struct grid pools_extremes(const struct pools *pools, size_t most_rows) {
    struct grid grid = {.left = 4};
    grid_header(&grid, (const char *const[]){"strategy", "points", "", "where",
                                             pools->measure.heading, NULL});
    struct partition lineups = rank_lineups(pools);
    for (uint32_t set = 0; set < lineups.count && set < most_rows; set++)
        add_extremes(&grid, pools, partition_field(&lineups, set));
    partition_free(&lineups);
    return grid;
}
