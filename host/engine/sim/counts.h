/* Counts are the integer result of playing a range of games. The counts of disjoint ranges add,
 * which is what lets a run be split, resumed and extended.
 *
 * A job's counts start with a histogram of outcomes for each line-up in turn. If the job is paired,
 * the PAIR_COUNTERS of kernels/layout.h follow for each line-up but the first. In training there is
 * also a tally for each node, edge or slot of the graph, which is its "key". */
#ifndef CHIPS_ENGINE_SIM_COUNTS_H
#define CHIPS_ENGINE_SIM_COUNTS_H

#include "base/bytes.h"
#include "base/error.h"
#include "model/game/game.h"

struct tally {
    size_t key;
    uint64_t visits;
    wide_t total; /* Of those visits' final scores. It can reach 1e30. */
};

struct counts {
    size_t size;
    wide_t *value;

    /* A round visits few of a large board's keys, so only the tallies with visits are listed. */
    size_t keys;           /* 0 outside training. */
    struct tally *tallies; /* By rising key. */
    size_t listed;
};

/* Game numbers from `first` up to, but not including, `end`. */
struct range {
    uint64_t first;
    uint64_t end;
};

static inline uint64_t range_games(struct range range) {
    return range.end - range.first;
}

void range_encode(struct range range, struct bytes *bytes);
struct range range_decode(struct reader *reader);

/* In encoded counts, each tally is two more counters, and the first of them is even. That is part
 * of the checkpoint's format. */
static inline size_t counts_first_tally(size_t outcomes) {
    return outcomes + outcomes % 2;
}

struct counts counts_create(size_t size, size_t keys);
void counts_free(struct counts *counts);
void counts_add(struct counts *sum, const struct counts *more);
bool counts_equal(const struct counts *a, const struct counts *b);

/* Adds tallies that are by rising key, and takes over their array. */
void counts_add_tallies(struct counts *sum, struct tally *tallies, size_t count);

/* The encoding is sparse: counters that are zero take no room. */
void counts_encode(const struct counts *counts, struct bytes *bytes);

/* Adds encoded counts to `sum`. Returns false if they are damaged or have another size. */
bool counts_add_encoded(struct counts *sum, struct reader *reader);

/* How many counters the encoded counts at `reader` have, with those of the tallies. */
size_t counts_encoded_size(struct reader reader);

/* ---- Sets of games ---- */

/* A set of game numbers, stored as sorted ranges with gaps between them. */

/* Starts zeroed. */
struct ranges {
    struct range *item;
    size_t count;
    size_t capacity;
};

void ranges_free(struct ranges *ranges);

/* `range` must not overlap the set. */
void ranges_add(struct ranges *ranges, struct range range);

/* Takes the games before `end` out of the first range. */
void ranges_drop_start(struct ranges *ranges, uint64_t end);

/* The first run of games in `whole` that is not in the set, or an empty range if there is none. The
 * set must lie within `whole`. */
struct range ranges_first_gap(const struct ranges *ranges, struct range whole);

uint64_t ranges_games(const struct ranges *ranges);

/* ---- Paired comparisons ---- */

/* Counters for a paired comparison: the differences between two line-ups' scores on the same dice,
 * game by game. `pair` points to the PAIR_COUNTERS that kernels/layout.h lists. */

/* Adds `games` games in which the line-up scored `score`, and the first line-up `against`. */
void pair_count(wide_t *pair, uint64_t score, uint64_t against, uint64_t games);
/* The sum of the squared differences. */
double pair_squares(const wide_t *pair);
/* Fails with STATUS_CHECK if no games could give these counters. */
bool pair_check(const wide_t *pair, uint64_t games, struct error *error);

#endif
