/* An index of the ranges of games that the checkpoints of a run's shards hold. `chips merge` uses
 * it to find records that together cover each point's games exactly once, wherever the shards were
 * cut. */
#ifndef CHIPS_STUDY_RUN_HOLDINGS_H
#define CHIPS_STUDY_RUN_HOLDINGS_H

#include "study/store/checkpoint.h"

/* One record of one shard. */
struct holding {
    struct digest key;
    struct range games;
    unsigned shard;

    /* Whether records of this key cover the games from 0 up to this one's. If so, `previous` is the
     * last of them, or NULL if this one starts at game 0. */
    bool is_linked;
    struct holding *previous;

    bool is_needed;    /* The merge must copy it. */
    bool ends_a_chain; /* The merge must add up this record and all that come before it. */
};

/* Starts zeroed. The caller frees `item`. */
struct holdings {
    struct holding *item;
    size_t count, capacity;
};

void holdings_add(struct holdings *holdings, const struct checkpoint *checkpoint, unsigned shard);

/* Sorts and links the holdings. Call it once, after adding every shard. */
void holdings_link(struct holdings *holdings);

/* Returns the holdings that have a key, as a part of `holdings`. */
struct holdings holdings_of(const struct holdings *holdings, struct digest key);

/* Returns the holding of one shard's record, or NULL. */
const struct holding *holdings_find(const struct holdings *holdings, struct digest key,
                                    struct range games, unsigned shard);

/* Marks records that cover games 0 to `games` of a key as needed. Returns false if there are none.
 */
bool holdings_need(struct holdings *holdings, struct digest key, uint64_t games);

#endif
