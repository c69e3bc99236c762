/* A shard is one of several independent processes that divide a study's games among them (`chips
 * run --shard I/N`). They never communicate; `chips merge` joins their results. */
#ifndef CHIPS_STORE_SHARD_H
#define CHIPS_STORE_SHARD_H

#include "sim/counts.h"

enum { MAX_SHARDS = 1000000 };

/* How the games are divided. Every shard works the division out for itself when it begins, so the
 * shards of a run fit together only if their releases agree on it. */
enum split_by {
    SPLIT_BY_GAMES = 1, /* Each shard gets about the same number of games. */
    SPLIT_BY_COST,      /* Each shard gets about the same estimated running time. */
};

/* A `count` of 0 stands for a whole run that is not sharded. */
struct shard {
    unsigned index;
    unsigned count;
    enum split_by split_by;
};

/* A range of one point's games. */
struct slice {
    size_t point;
    struct range games;
};

/* The games that a shard is to play, in the order of their points. */
struct slices {
    struct slice *item; /* NULL if the slices are not known. */
    size_t count;
};

#endif
