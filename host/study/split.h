/* Which games of which points each shard plays. It follows from the study alone. */
#ifndef CHIPS_STUDY_SPLIT_H
#define CHIPS_STUDY_SPLIT_H

#include "sim/counts.h"
#include "store/shard.h"
#include "study/study.h"

/* Games of one point. */
struct slice {
    size_t point;
    struct range games;
};

struct split;

/* A count of 0 is like one of 1. */
struct split *split_create(const struct study *study, struct shard shard);
void split_destroy(struct split *split);

/* A shard's slices, in the order of the points. The caller frees them. */
struct slice *split_slices(const struct split *split, unsigned shard, size_t *count);

#endif
