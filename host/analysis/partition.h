/* Sorts pools into the subsets that are ranked among themselves. */
#ifndef CHIPS_ANALYSIS_PARTITION_H
#define CHIPS_ANALYSIS_PARTITION_H

#include "analysis/pool.h"

/* Some pools, by their numbers. There is at least one. */
struct subset {
    const uint32_t *members;
    uint32_t count;
};

/* Subsets, and their members, keep the order of the pools. */
struct partition {
    uint32_t count;
    uint32_t *members;
    uint32_t
        *starts; /* Where each subset starts among the members, and then where the last ends. */
};

/* `set_of` has the number of each pool's subset. */
struct partition partition_create(const uint32_t *set_of, uint32_t pools, uint32_t sets);
void partition_free(struct partition *partition);

/* The subsets of pools that agree in every factor that is not free. */
struct partition pools_partition(const struct pools *pools, const bool *is_free);

/* The cases: subsets of pools that differ only in the strategy of the first seat. */
struct partition partition_cases(const struct pools *pools);

/* The subsets of pools that differ only in the swept keys. */
struct partition partition_lineups(const struct pools *pools);

struct subset partition_subset(const struct partition *partition, uint32_t set);

/* Whether the members have more than one value of the factor. */
bool subset_varies(const struct pools *pools, struct subset subset, size_t factor);

#endif
