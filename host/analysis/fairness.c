#include "analysis/fairness.h"
#include "analysis/extremes.h"
#include "analysis/pool_grids.h"
#include "analysis/student.h"

#include "base/memory.h"

#include <math.h>

/* Estimates one seat's lead over another. What one seat wins the others lose, so the margins add.
 * The multiplier corrects for picking the two extremes, and matches Tukey's range test to within
 * 1%. */
static struct estimate lead_of(struct estimate share, struct estimate other, unsigned seats) {
    struct estimate lead = estimate_gap(share, other);
    lead.margin = (share.margin + other.margin) * (1 + 0.033 * (seats - 2));
    lead.spare_below = lead.spare_above = 0;
    return lead;
}

static struct extremes extreme_seats(const struct pools *pools, uint32_t pool) {
    struct extremes seats = {0};
    for (unsigned seat = 0; seat < pools->item[pool].seats; seat++)
        extremes_add(&seats, seat, share_estimate(pools, pool, seat));
    return seats;
}

struct estimate *fairness_gaps(const struct pools *pools) {
    struct estimate *gaps = NEW_ARRAY(struct estimate, pools->count);
    uint32_t tests = 0;
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        struct extremes seats = extreme_seats(pools, pool);
        gaps[pool] = seats_are_alike(pools, pool)
                         ? estimate_times(lead_of(seats.high, seats.low, seats.count), seats.count)
                         : (struct estimate){.value = NAN};
        tests += gaps[pool].margin != 0;
    }
    /* This is Bonferroni's bound. */
    for (struct estimate *gap = gaps; gap < gaps + pools->count; gap++)
        if (gap->margin > 0)
            *gap = estimate_widened(*gap, student_widening(0.05 / tests, gap->freedom));
    return gaps;
}

/* "seat 1", or "seat 1 or 2" where neither is clearly ahead. The caller frees it. */
static char *favoured_seats(const struct pools *pools, uint32_t pool) {
    struct extremes seats = extreme_seats(pools, pool);
    char *text = NULL;
    for (unsigned seat = 0; seat < seats.count; seat++)
        if (!gap_is_clear(lead_of(seats.high, share_estimate(pools, pool, seat), seats.count)))
            text_append(&text, "%s %u", text ? " or" : "seat", seat + 1);
    return text;
}

static void add_row(struct grid *grid, const struct pools *pools, uint32_t pool,
                    struct estimate gap) {
    struct estimate points = estimate_times(gap, 1.0 / pools->item[pool].seats);
    pool_begin_row(grid, pools, pool);
    if (gap_is_clear(gap))
        grid_take(grid, favoured_seats(pools, pool));
    else
        grid_cell(grid, gap_is_tie(gap) ? "none" : "within the noise");
    grid_figure(grid, 4, points.value, "");
    grid_figure(grid, 4, points.margin == 0 ? NAN : points.margin, "");
    grid_figure(grid, 2, gap.value, "%");
}

/* Adds up to `room` rows for the versions of one line-up, or only for its extremes. Returns how
 * many there would be with more room. */
static size_t add_versions(struct grid *grid, const struct pools *pools, struct subset versions,
                           const struct estimate *gaps, bool only_extremes, size_t room) {
    struct extremes ends = {0};
    uint32_t fairest = 0;
    for (uint32_t i = 0; i < versions.count; i++)
        extremes_add(&ends, versions.members[i], gaps[versions.members[i]]);
    for (uint32_t i = 0; i < versions.count; i++)
        fairest += !gap_is_clear(estimate_gap(gaps[versions.members[i]], ends.low));
    bool has_ends = gap_is_clear(extremes_range(&ends));
    /* Where no version stands out, the first stands for all. */
    const uint32_t shown[] = {has_ends ? ends.lowest : *versions.members, ends.highest};
    if (only_extremes)
        versions = (struct subset){shown, has_ends ? 2 : 1};
    for (uint32_t i = 0; i < versions.count && i < room; i++) {
        struct estimate gap = gaps[versions.members[i]];
        add_row(grid, pools, versions.members[i], gap);
        if (has_ends && !gap_is_clear(estimate_gap(gap, ends.low)))
            grid_cell(grid, fairest > 1 ? "among the fairest" : "fairest");
        else
            grid_cell(grid, "%s",
                      has_ends && estimate_gap(gap, ends.high).value == 0 ? "least fair" : "");
    }
    return versions.count;
}

struct titled_grid fairness_grid(const struct pools *pools, size_t most_rows) {
    size_t count = 0, rows = 0;
    for (uint32_t pool = 0; pool < pools->count; pool++)
        count += seats_are_alike(pools, pool);
    if (!count)
        return (struct titled_grid){0};
    struct grid grid = pools_begin_grid(pools, "line-up");
    grid.left++;
    grid_header(&grid, (const char *const[]){"favours", "gap", "+/-", "of a fair share", "", NULL});
    struct estimate *gaps = fairness_gaps(pools);
    struct partition lineups = partition_lineups(pools, ~0U);
    for (uint32_t set = 0; set < lineups.count; set++)
        if (seats_are_alike(pools, *partition_subset(&lineups, set).members))
            rows += add_versions(&grid, pools, partition_subset(&lineups, set), gaps,
                                 count > most_rows, rows < most_rows ? most_rows - rows : 0);
    partition_free(&lineups);
    free(gaps);
    char *title = text_copy("Fairness by seat: the largest share less the smallest, in points");
    if (count > most_rows)
        text_append(&title, "; %s of %s versions",
                    rows > most_rows ? "the first extremes" : "the extremes",
                    text_grouped((double)count).text);
    return (struct titled_grid){title, grid};
}
