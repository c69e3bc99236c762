#include "analysis/mixes.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* The pools, grouped by their settings and their players, whatever the seating order. */
struct sorting {
    const struct pools *pools;
    struct catalog sets;
    struct partition partition;
};

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_players(const struct pools *pools, uint32_t pool, const char **players) {
    for (unsigned seat = 0; seat < pools->item[pool].seats; seat++)
        players[seat] = seat_strategy(pools, pool, seat);
    qsort(players, pools->item[pool].seats, sizeof *players, compare_names);
}

/* Returns the number of the subset that has these players under this pool's settings. A new subset
 * gets a new number. */
static uint32_t set_of(struct sorting *sorting, uint32_t pool, const char *const *players) {
    const struct pools *pools = sorting->pools;
    struct text_builder key;
    FILE *file = text_begin(&key);
    for (size_t i = 0; i < pools->key_count; i++)
        fprintf(file, "%u ", pool_place(pools, pool)[i]);
    for (unsigned seat = 0; seat < pools->item[pool].seats; seat++)
        fprintf(file, "%zu:%s", strlen(players[seat]), players[seat]);
    char *text = text_end(&key);
    uint32_t set = catalog_add(&sorting->sets, text, strlen(text));
    free(text);
    return set;
}

/* A strategy's sums over the orders of a mix, by seat. */
struct takings {
    double turns[MAX_SEATS], shares[MAX_SEATS], margins[MAX_SEATS];
    bool is_exact;
};

static struct takings takings_of(const struct pools *pools, struct subset subset,
                                 const char *name) {
    struct takings takings = {.is_exact = true};
    for (const uint32_t *pool = subset.members; pool < subset.members + subset.count; pool++)
        for (unsigned seat = 0; seat < pools->item[*pool].seats; seat++)
            if (strcmp(seat_strategy(pools, *pool, seat), name) == 0) {
                struct estimate share = share_estimate(pools, *pool, seat);
                takings.turns[seat]++;
                takings.shares[seat] += share.value;
                takings.margins[seat] += share.margin;
                takings.is_exact &= share.is_exact;
            }
    return takings;
}

static bool is_rotated(const struct takings *takings, unsigned seats) {
    for (unsigned player = 0; player < seats; player++)
        for (unsigned seat = 1; seat < seats; seat++)
            if (takings[player].turns[seat] != takings[player].turns[0])
                return false;
    return true;
}

/* Returns a pool in which one of the mix's strategies has every seat, or NULL. It prefers the
 * strategy that has the most seats in the mix. */
static const uint32_t *find_baseline(struct sorting *sorting, const struct mix *mix) {
    unsigned seats = sorting->pools->item[mix->pool].seats, most = 0;
    const uint32_t *baseline = NULL;
    for (unsigned player = 0; player < seats; player++) {
        const char *alike[MAX_SEATS];
        unsigned held = 0;
        for (unsigned seat = 0; seat < seats; seat++) {
            alike[seat] = mix->players[player];
            held += strcmp(mix->players[seat], alike[seat]) == 0;
        }
        uint32_t set = set_of(sorting, mix->pool, alike);
        if (set < sorting->partition.count && held > most) {
            baseline = partition_subset(&sorting->partition, set).members;
            most = held;
        }
    }
    return baseline;
}

/* Line-ups are played on the same dice, so their margins are added linearly within a seat.
 * Different seats and the baseline are treated as independent, which overstates the noise. */
static struct estimate gain_of(const struct pools *pools, const struct takings *takings,
                               unsigned seats, const uint32_t *baseline, double *share) {
    double turns = 0, taken = 0, due = 0, margin = 0;
    bool is_exact = takings->is_exact;
    for (unsigned seat = 0; seat < seats; seat++) {
        struct estimate usual = baseline ? share_estimate(pools, *baseline, seat)
                                         : (struct estimate){100.0 / seats, .is_exact = true};
        turns += takings->turns[seat];
        taken += takings->shares[seat];
        due += takings->turns[seat] * usual.value;
        margin = hypot(margin, hypot(takings->margins[seat], takings->turns[seat] * usual.margin));
        is_exact &= usual.is_exact;
    }
    *share = taken / turns;
    return share_difference((taken - due) / turns, margin / turns, is_exact);
}

static struct estimate gap_of_gains(const void *context, uint32_t player, uint32_t other) {
    const struct estimate *gains = context;
    return share_difference(gains[player].value - gains[other].value,
                            gains[player].margin + gains[other].margin,
                            gains[player].is_exact && gains[other].is_exact);
}

static struct mix judge(struct sorting *sorting, struct subset subset) {
    const struct pools *pools = sorting->pools;
    struct mix mix = {*subset.members, subset.count, .is_judged = false};
    unsigned seats = pools->item[mix.pool].seats;
    struct takings takings[MAX_SEATS];
    list_players(pools, mix.pool, mix.players);
    for (unsigned player = 0; player < seats; player++)
        takings[player] = takings_of(pools, subset, mix.players[player]);
    const uint32_t *baseline = is_rotated(takings, seats) ? NULL : find_baseline(sorting, &mix);
    mix.is_judged = baseline || is_rotated(takings, seats);
    mix.baseline = baseline ? pool_strategy(pools, *baseline) : NULL;
    struct estimate gains[MAX_SEATS];
    double shares[MAX_SEATS];
    uint32_t distinct[MAX_SEATS] = {0}, count = 0;
    for (unsigned player = 0; player < seats; player++) {
        gains[player] = gain_of(pools, &takings[player], seats, baseline, &shares[player]);
        if (strcmp(mix.players[player], pool_strategy(pools, mix.pool)) == 0)
            mix.first_gain = gains[player];
        if (!player || strcmp(mix.players[player], mix.players[player - 1]) != 0)
            distinct[count++] = player;
    }
    struct ranking ranking = rank((struct ranker){gains, gap_of_gains, .is_higher_better = true},
                                  (struct subset){distinct, count});
    mix.leader = mix.players[ranking.best];
    mix.gain = gains[ranking.best];
    mix.share = shares[ranking.best];
    mix.lead = gap_of_gains(gains, ranking.best, ranking.rival);
    return mix;
}

struct mixes mixes_create(const struct pools *pools) {
    struct sorting sorting = {.pools = pools};
    struct mixes mixes = {0};
    uint32_t *sets = NEW_ARRAY(uint32_t, pools->count);
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        const char *players[MAX_SEATS];
        list_players(pools, pool, players);
        sets[pool] = set_of(&sorting, pool, players);
    }
    sorting.partition = partition_create(sets, pools->count, sorting.sets.count);
    for (uint32_t set = 0; set < sorting.partition.count; set++) {
        struct subset subset = partition_subset(&sorting.partition, set);
        if (seats_are_alike(pools, *subset.members))
            continue;
        RESERVE(mixes.item, mixes.capacity, mixes.count + 1);
        mixes.item[mixes.count++] = judge(&sorting, subset);
    }
    struct family family = {0};
    for (size_t i = 0; i < mixes.count; i++)
        family_add(&family, mixes.item[i].lead);
    double level = family_level(&family);
    for (size_t i = 0; i < mixes.count; i++)
        mixes.item[i].lead.level = level;
    partition_free(&sorting.partition);
    catalog_free(&sorting.sets);
    free(sets);
    return mixes;
}
