/* A shard is one of several independent processes that divide a study's games among them (`chips
 * run --shard I/N`). They never communicate; `chips merge` joins their results. */
#ifndef CHIPS_STORE_SHARD_H
#define CHIPS_STORE_SHARD_H

enum { MAX_SHARDS = 1000000 };

/* How the games are divided. All the shards of a run must compute the same division, so neither
 * method may ever change. */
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

#endif
