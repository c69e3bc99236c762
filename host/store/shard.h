/* One of several runs that share a study's games out among them, and never need to talk. */
#ifndef CHIPS_STORE_SHARD_H
#define CHIPS_STORE_SHARD_H

enum { MAX_SHARDS = 1000000 };

/* How the games are shared out. Shards of one run must agree on it, so neither way may ever change.
 */
enum split_by {
    SPLIT_BY_GAMES = 1, /* All points end to end, in equal parts. */
    SPLIT_BY_COST,
};

/* A count of 0 is the whole run, unsharded. */
struct shard {
    unsigned index;
    unsigned count;
    enum split_by split_by;
};

#endif
