/* How much each swept key matters: how far the figure moves over its values while all else stays
 * the same, averaged over all else. Each scale has effects of its own. */
#ifndef CHIPS_ANALYSIS_EFFECTS_H
#define CHIPS_ANALYSIS_EFFECTS_H

#include "analysis/rank.h"
#include "base/grid.h"

struct effect {
    char *keys; /* Those that only change together count as one. */
    size_t factor;
    uint32_t scale;
    struct estimate range;
};

struct effects {
    const struct pools *pools;
    struct effect *item; /* By scale, then the clear ones, and then the largest first. */
    size_t count, capacity;
};

/* The pools must outlast the effects. */
struct effects effects_create(const struct pools *pools);
void effects_free(struct effects *effects);

/* Whether the key is a setting of a strategy, and whether it is one of a strategy in this pool. */
bool key_is_of_strategy(const char *key);
bool key_is_of_pool(const struct pools *pools, const char *key, uint32_t pool);

struct grid effects_grid(const struct effects *effects);

#endif
