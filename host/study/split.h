/* Divides a study's games among shards. The division depends on the study alone, so every shard
 * computes the same one without communicating. */
#ifndef CHIPS_STUDY_SPLIT_H
#define CHIPS_STUDY_SPLIT_H

#include "sim/counts.h"
#include "store/shard.h"
#include "study/study.h"

/* A range of one point's games. */
struct slice {
    size_t point;
    struct range games;
};

struct split;

/* A `shard.count` of 0 is treated as 1. */
struct split *split_create(const struct study *study, struct shard shard);
void split_destroy(struct split *split);

/* Returns a shard's slices, in the order of the points. The caller frees them. */
struct slice *split_slices(const struct split *split, unsigned shard, size_t *count);

#endif
