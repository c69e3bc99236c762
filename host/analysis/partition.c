#include "analysis/partition.h"

#include "base/memory.h"

struct partition pools_partition(const struct pools *pools, size_t first, size_t end,
                                 unsigned measures) {
    struct catalog sets = {0};
    uint32_t *set_of = NEW_ARRAY(uint32_t, pools->count),
             *place = NEW_ARRAY(uint32_t, pools->factor_count),
             *starts = NEW_ARRAY(uint32_t, (size_t)pools->count + 1);
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        if (!(pools->item[pool].ranked_by & measures))
            continue;
        for (size_t i = 0; i < pools->factor_count; i++)
            place[i] = i >= first && i < end ? 0 : pool_place(pools, pool)[i];
        set_of[pool] = catalog_add(&sets, place, pools->factor_count * sizeof *place);
        starts[set_of[pool]]++;
    }
    struct partition partition = {sets.count, NEW_ARRAY(uint32_t, pools->count), starts};
    for (uint32_t set = 0; set < sets.count; set++)
        starts[set + 1] += starts[set];
    for (uint32_t pool = pools->count; pool--;)
        if (pools->item[pool].ranked_by & measures)
            partition.members[--starts[set_of[pool]]] = pool;
    catalog_free(&sets);
    free(set_of);
    free(place);
    return partition;
}

void partition_free(struct partition *partition) {
    free(partition->members);
    free(partition->starts);
    *partition = (struct partition){0};
}

struct subset partition_subset(const struct partition *partition, uint32_t set) {
    return (struct subset){partition->members + partition->starts[set],
                           partition->starts[set + 1] - partition->starts[set]};
}

bool subset_varies(const struct pools *pools, struct subset subset, size_t factor) {
    for (uint32_t i = 1; i < subset.count; i++)
        if (pool_place(pools, subset.members[i])[factor] !=
            pool_place(pools, *subset.members)[factor])
            return true;
    return false;
}
