/* Divides the pools into subsets, so that the pools of each subset can be ranked against each
 * other. */
#ifndef CHIPS_ANALYSIS_PARTITION_H
#define CHIPS_ANALYSIS_PARTITION_H

#include "analysis/pool.h"

/* A list of pool numbers, which is never empty. */
struct subset {
    const uint32_t *members;
    uint32_t count;
};

/* Subsets, and their members, keep the order of the pools. */
struct partition {
    uint32_t count;
    uint32_t *members;
    /* The index in `members` at which each subset starts, and then the total. */
    uint32_t *starts;
};

/* Groups the pools that differ only in the factors from `first` up to `end`. It takes the pools
 * that are ranked by any of `measures`, which has a bit for each. */
struct partition pools_partition(const struct pools *pools, size_t first, size_t end,
                                 unsigned measures);
void partition_free(struct partition *partition);

/* Groups the pools that differ only in the swept keys, so each subset has one line-up. */
static inline struct partition partition_lineups(const struct pools *pools, unsigned measures) {
    return pools_partition(pools, 0, pools->key_count, measures);
}

struct subset partition_subset(const struct partition *partition, uint32_t set);

/* Whether the members have more than one value of the factor. */
bool subset_varies(const struct pools *pools, struct subset subset, size_t factor);

#endif
