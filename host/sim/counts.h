/* Counts are the integer result of playing a range of games. The counts of disjoint ranges add,
 * which is what lets a run be split, resumed and extended.
 *
 * A job's counts start with a histogram of outcomes for each line-up in turn. If the job is paired,
 * the counters of pairs.h follow for each line-up but the first. In training, a tally of two
 * counters follows for each node, edge or slot of the graph: its visits, and the total final score
 * of those visits. */
#ifndef CHIPS_SIM_COUNTS_H
#define CHIPS_SIM_COUNTS_H

#include "base/bytes.h"

struct counts {
    size_t size;
    wide_t *value; /* A total score can reach 1e30. */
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

/* Tallies start at an even counter. That is part of the checkpoint's format. */
static inline size_t counts_first_tally(size_t outcomes) {
    return outcomes + outcomes % 2;
}

struct counts counts_create(size_t size);
void counts_free(struct counts *counts);
void counts_add(struct counts *sum, const struct counts *more);

/* The encoding is sparse: counters that are zero take no room. */
void counts_encode(const struct counts *counts, struct bytes *bytes);

/* Adds encoded counts to `sum`. Returns false if they are damaged or have another size. */
bool counts_add_encoded(struct counts *sum, struct reader *reader);

/* How many counters the encoded counts at `reader` have. */
size_t counts_encoded_size(struct reader reader);

#endif
