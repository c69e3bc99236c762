#include "analysis/fairness.h"
#include "analysis/sentence.h"

#include "base/memory.h"

#include <math.h>

enum { MOST_SENTENCES = 6 };

/* Estimates one seat's lead over another. What one seat wins the others lose, so the margins add.
 * The multiplier corrects for picking the two extremes, and matches Tukey's range test to within
 * 1%. */
static struct estimate lead_of(struct estimate share, struct estimate other, unsigned seats) {
    double margin = (share.margin + other.margin) * (1 + 0.033 * (seats - 2));
    return share_difference(share.value - other.value, margin, share.is_exact);
}

struct seat_gap fairness_gap(const struct pools *pools, uint32_t pool) {
    unsigned seats = pools->item[pool].seats;
    struct seat_gap gap = {0};
    struct estimate top = share_estimate(pools, pool, 0), bottom = top;
    for (unsigned seat = 1; seat < seats; seat++) {
        struct estimate share = share_estimate(pools, pool, seat);
        if (share.value > top.value) {
            top = share;
            gap.top = seat;
        } else if (share.value < bottom.value) {
            bottom = share;
            gap.bottom = seat;
        }
    }
    gap.points = gap.relative = lead_of(top, bottom, seats);
    /* Bonferroni's bound makes the gaps of all the simulated pools hold together. */
    gap.points.level = pools->sampled > 1 ? 0.05 / pools->sampled : 0;
    gap.relative.value *= seats;
    gap.relative.margin *= seats;
    return gap;
}

/* "seat 1", or "seat 1 or 2" where neither is clearly ahead. The caller frees it. */
static char *favoured_seats(const struct pools *pools, uint32_t pool, unsigned top) {
    unsigned seats = pools->item[pool].seats;
    char *text = NULL;
    for (unsigned seat = 0; seat < seats; seat++)
        if (!gap_is_clear(lead_of(share_estimate(pools, pool, top),
                                  share_estimate(pools, pool, seat), seats)))
            text_append(&text, "%s %u", text ? " or" : "seat", seat + 1);
    return text;
}

/* How much less fair `pool` is than `other`. */
static struct estimate excess(const void *pools, uint32_t pool, uint32_t other) {
    struct estimate a = fairness_gap(pools, pool).relative, b = fairness_gap(pools, other).relative;
    return share_difference(a.value - b.value, hypot(a.margin, b.margin), a.is_exact && b.is_exact);
}

static struct ranking rank_versions(const struct pools *pools, struct subset subset) {
    return rank((struct ranker){pools, excess, .is_higher_better = false}, subset);
}

static const char *place_of(const struct pools *pools, uint32_t pool, struct ranking ranking) {
    if (!gap_is_clear(ranking.range))
        return "";
    if (gap_is_clear(excess(pools, pool, ranking.best)))
        return gap_is_tie(excess(pools, pool, ranking.worst)) || pool == ranking.worst
                   ? "least fair"
                   : "";
    return !ranking.level          ? "fairest"
           : ranking.lead.is_exact ? "fairest (tied)"
                                   : "fairest (within the noise)";
}

static void add_row(struct grid *grid, const struct pools *pools, uint32_t pool,
                    struct ranking ranking) {
    struct seat_gap gap = fairness_gap(pools, pool);
    shares_begin_row(grid, pools, pool);
    grid_take(grid, pool_name(pools, pool));
    if (gap_is_clear(gap.points))
        grid_take(grid, favoured_seats(pools, pool, gap.top));
    else
        grid_cell(grid, gap.points.is_exact ? "none" : "within the noise");
    grid_figure(grid, 4, gap.points.value, "");
    grid_figure(grid, 4, gap.points.is_exact ? NAN : gap.points.margin, "");
    grid_figure(grid, 2, gap.relative.value, "%");
    grid_cell(grid, "%s", place_of(pools, pool, ranking));
}

static size_t count_alike(const struct pools *pools) {
    size_t count = 0;
    for (uint32_t pool = 0; pool < pools->count; pool++)
        count += seats_are_alike(pools, pool);
    return count;
}

bool fairness_grid(const struct pools *pools, size_t most_rows, struct titled_grid *titled) {
    size_t count = count_alike(pools), shown = 0;
    if (!count)
        return false;
    struct grid grid = shares_begin_grid(pools);
    grid.left += 2;
    grid_header(&grid, (const char *const[]){"line-up", "favours", "gap", "+/-", "of a fair share",
                                             "", NULL});
    struct partition lineups = partition_lineups(pools);
    for (uint32_t set = 0; set < lineups.count; set++) {
        struct subset subset = partition_subset(&lineups, set);
        if (!seats_are_alike(pools, *subset.members))
            continue;
        struct ranking ranking = rank_versions(pools, subset);
        bool has_ends = gap_is_clear(ranking.range);
        /* Where no version stands out, the first stands for all. */
        const uint32_t ends[] = {has_ends ? ranking.best : *subset.members, ranking.worst};
        if (count > most_rows)
            subset = (struct subset){ends, has_ends ? 2 : 1};
        for (uint32_t i = 0; i < subset.count; i++)
            if (shown++ < most_rows)
                add_row(&grid, pools, subset.members[i], ranking);
    }
    partition_free(&lineups);
    *titled = (struct titled_grid){
        text_copy("Fairness by seat: the largest share less the smallest, in points"), grid};
    if (count > most_rows)
        text_append(&titled->title, "; %s of %s versions",
                    shown > most_rows ? "the first extremes" : "the extremes",
                    text_grouped((double)count).text);
    return true;
}

static char *describe_gap(const struct pools *pools, uint32_t pool) {
    struct seat_gap gap = fairness_gap(pools, pool);
    if (gap_is_tie(gap.points))
        return text_copy("the seats are even (exact)");
    if (!gap_is_clear(gap.points))
        return text_format("the seats are within the noise of each other, with a gap of %s",
                           share_points(gap.points).text);
    char *text = favoured_seats(pools, pool, gap.top);
    text_append(&text, " is favoured: it leads seat %u by %s", gap.bottom + 1,
                share_points(gap.points).text);
    return text;
}

static char *describe_versions(const struct pools *pools, struct subset subset) {
    struct ranking ranking = rank_versions(pools, subset);
    if (!gap_is_clear(ranking.range)) {
        char *gap = describe_gap(pools, *subset.members);
        char *text =
            text_format(ranking.range.is_exact
                            ? "all %s versions are equally fair; in the first, %s"
                            : "there is too much noise to rank the %s versions; in the first, %s",
                        text_grouped(subset.count).text, gap);
        free(gap);
        return text;
    }
    char *text = NULL, *gap = describe_gap(pools, ranking.best);
    for (size_t key = 0; key < pools->key_count; key++)
        if (subset_varies(pools, subset, key))
            text_append(&text, "%s%s=%s", text ? " " : "", pools->factors[key].name,
                        pool_text(pools, ranking.best, key));
    if (ranking.level)
        text_append(&text, " and %s more are fairest%s; in that one, %s",
                    text_grouped(ranking.level).text,
                    ranking.lead.is_exact ? "" : ", within the noise", gap);
    else
        text_append(&text, " is fairest; there %s", gap);
    text_append(&text, ". At worst the gap is %s points",
                text_figure(2, fairness_gap(pools, ranking.worst).points.value).text);
    free(gap);
    return text;
}

/* Says which number of players is fairest, for the strategy of the pool `first`. */
static void say_players(const struct pools *pools, uint32_t first, FILE *file) {
    uint32_t *members = NEW_ARRAY(uint32_t, pools->count), count = 0;
    unsigned sizes = 0, fairest = 0;
    for (uint32_t pool = first; pool < pools->count; pool++)
        if (pool_strategy(pools, pool) == pool_strategy(pools, first) &&
            seats_are_alike(pools, pool))
            members[count++] = pool;
    struct ranking ranking = rank_versions(pools, (struct subset){members, count});
    for (uint32_t i = 0; i < count; i++) {
        sizes |= 1U << pools->item[members[i]].seats;
        if (!gap_is_clear(excess(pools, members[i], ranking.best)))
            fairest |= 1U << pools->item[members[i]].seats;
    }
    if (count_bits(sizes) > 1 && count_bits(fairest) == 1 && gap_is_clear(ranking.range))
        finding_say(file,
                    "Over all numbers of players, %s is fairest with %u: a gap of %s%% of a fair "
                    "share, against %s%% at worst, with %u.",
                    pool_strategy(pools, first), highest_bit(fairest),
                    text_figure(2, fairness_gap(pools, ranking.best).relative.value).text,
                    text_figure(2, fairness_gap(pools, ranking.worst).relative.value).text,
                    pools->item[ranking.worst].seats);
    free(members);
}

void fairness_say(const struct pools *pools, FILE *file) {
    struct partition lineups = partition_lineups(pools);
    uint32_t count = 0, first = 0;
    for (uint32_t set = 0; set < lineups.count; set++) {
        struct subset subset = partition_subset(&lineups, set);
        uint32_t pool = *subset.members;
        if (!seats_are_alike(pools, pool) || count++ >= MOST_SENTENCES)
            continue;
        first = count == 1 ? pool : first;
        char *text =
            subset.count > 1 ? describe_versions(pools, subset) : describe_gap(pools, pool);
        unsigned seats = pools->item[pool].seats;
        if (seats == 2)
            finding_say(file, "With %s in both seats, %s.", pool_strategy(pools, pool), text);
        else
            finding_say(file, "With %s in all %u seats, %s.", pool_strategy(pools, pool), seats,
                        text);
        free(text);
    }
    if (count > MOST_SENTENCES)
        finding_say(file, "The table of fairness goes on to %s more of these line-ups.",
                    text_grouped(count - MOST_SENTENCES).text);
    if (count)
        say_players(pools, first, file);
    partition_free(&lineups);
}
