/* Divides a study's games among shards. The division depends on the study alone, so every shard
 * computes the same one without communicating. A shard stores its part when it begins, so the cost
 * estimates may change between releases without harm to shards that exist. */
#ifndef CHIPS_STUDY_RUN_SPLIT_H
#define CHIPS_STUDY_RUN_SPLIT_H

#include "study/run/study.h"
#include "study/store/shard.h"

struct split;

/* A `shard.count` of 0 is treated as 1. */
struct split *split_create(const struct study *study, struct shard shard);
void split_destroy(struct split *split);

/* Returns a shard's slices. The caller frees their `item`. */
struct slices split_slices(const struct split *split, unsigned shard);

/* Whether stored slices name only points that the study has. */
bool slices_fit(struct slices slices, const struct study *study);

#endif
