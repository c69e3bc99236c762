#include "analysis/shares.h"
#include "analysis/pool_grids.h"

#include <math.h>
#include <string.h>

struct estimate share_played(const struct pools *pools, uint32_t pool, unsigned seat) {
    struct pooled figure = pool_figure(pools, pool, seat);
    return estimate_times(estimate_played(&figure, pools->item[pool].sample), 100);
}

struct estimate share_estimate(const struct pools *pools, uint32_t pool, unsigned seat) {
    return estimate_times(pool_estimate(pools, pool, seat), 100);
}

bool seats_are_alike(const struct pools *pools, uint32_t pool) {
    for (unsigned seat = 1; seat < pools->item[pool].seats; seat++)
        if (strcmp(seat_strategy(pools, pool, seat), seat_strategy(pools, pool, 0)) != 0)
            return false;
    return true;
}

static struct pooled rounds_of(const struct pools *pools, uint32_t pool) {
    return pool_figure(pools, pool, pools->card.count - 1);
}

bool shares_have_rounds(const struct pools *pools) {
    for (uint32_t pool = 0; pool < pools->count; pool++)
        if (fmax(rounds_of(pools, pool).played.mean, rounds_of(pools, pool).exact.mean) > 1 + 1e-9)
            return true;
    return false;
}

static void add_rates(struct grid *grid, const struct pools *pools, uint32_t pool, bool is_exact,
                      bool has_rounds) {
    double widest = NAN;
    grid_cell(grid, is_exact ? "exact" : "played");
    for (unsigned rate = 0; rate <= pools->card.seats; rate++) {
        struct estimate played = share_played(pools, pool, rate);
        double exact = 100 * pool_figure(pools, pool, rate).exact.mean;
        if (rate == pools->card.seats)
            grid_figure(grid, 4, is_exact ? NAN : widest, "");
        grid_figure(grid, 4, is_exact ? exact : played.value, "");
        widest = fmax(widest, played.margin);
    }
    struct pooled rounds = rounds_of(pools, pool);
    grid_figure(grid, 4, !has_rounds ? NAN : is_exact ? rounds.exact.mean : rounds.played.mean, "");
}

struct titled_grid shares_grid(const struct pools *pools) {
    struct grid grid = pools_begin_grid(pools, "line-up");
    grid_header(&grid, (const char *const[]){"seeds", "games", NULL});
    size_t labels = grid.count;
    grid_cell(&grid, "%s", "");
    for (unsigned seat = 1; seat <= pools->card.seats; seat++)
        grid_cell(&grid, "seat %u", seat);
    grid_header(&grid, (const char *const[]){"+/-", "ties", "rounds", NULL});
    bool has_rounds = shares_have_rounds(pools);
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        const struct sample *item = &pools->item[pool].sample;
        bool is_played = item->games > 0;
        pool_begin_row(&grid, pools, pool);
        grid_cell(&grid, "%s", item->seeds > 1 ? text_grouped(item->seeds).text : "");
        grid_cell(&grid, "%s", is_played ? text_grouped(item->games).text : "");
        add_rates(&grid, pools, pool, !is_played, has_rounds);
        if (!is_played || isnan(pool_figure(pools, pool, 0).exact.mean))
            continue;
        for (size_t i = 0; i < labels; i++)
            grid_cell(&grid, "%s", "");
        add_rates(&grid, pools, pool, true, has_rounds);
    }
    const char *key =
        pools->item->sample.games > 0 ? "; +/- is the widest 95% margin of a row's shares" : "";
    return (struct titled_grid){text_format("Shares of the win, and ties, in percent%s.", key),
                                grid};
}
