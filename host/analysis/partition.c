#include "analysis/partition.h"

#include "base/memory.h"

struct partition partition_create(const uint32_t *set_of, uint32_t pools, uint32_t sets) {
    struct partition partition = {sets, NEW_ARRAY(uint32_t, pools),
                                  NEW_ARRAY(uint32_t, (size_t)sets + 1)};
    for (uint32_t pool = 0; pool < pools; pool++)
        partition.starts[set_of[pool]]++;
    for (uint32_t set = 0; set < sets; set++)
        partition.starts[set + 1] += partition.starts[set];
    for (uint32_t pool = pools; pool--;)
        partition.members[--partition.starts[set_of[pool]]] = pool;
    return partition;
}

struct partition pools_partition(const struct pools *pools, const bool *is_free) {
    struct catalog sets = {0};
    uint32_t *set_of = NEW_ARRAY(uint32_t, pools->count),
             *place = NEW_ARRAY(uint32_t, pools->factor_count);
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        for (size_t i = 0; i < pools->factor_count; i++)
            place[i] = is_free[i] ? 0 : pool_place(pools, pool)[i];
        set_of[pool] = catalog_add(&sets, place, pools->factor_count * sizeof *place);
    }
    struct partition partition = partition_create(set_of, pools->count, sets.count);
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

static struct partition free_factors(const struct pools *pools, size_t first, size_t end) {
    bool *is_free = NEW_ARRAY(bool, pools->factor_count);
    for (size_t i = first; i < end; i++)
        is_free[i] = true;
    struct partition partition = pools_partition(pools, is_free);
    free(is_free);
    return partition;
}

struct partition partition_cases(const struct pools *pools) {
    return free_factors(pools, pools->key_count, pools->key_count + 1);
}

struct partition partition_lineups(const struct pools *pools) {
    return free_factors(pools, 0, pools->key_count);
}
