/* Measures how much each swept key matters. A key's effect is the range of the ranked measure over
 * that key's values with all else held fixed, averaged over all the other settings. Each kind of
 * score (a scale; see pool.h) has effects of its own. */
#ifndef CHIPS_ANALYSIS_EFFECTS_H
#define CHIPS_ANALYSIS_EFFECTS_H

#include "analysis/rank.h"
#include "base/grid.h"

struct effect {
    char *keys; /* The key's name. Keys that only change together share one effect. */
    size_t factor;
    uint32_t scale;
    struct estimate range;
};

struct effects {
    const struct pools *pools;
    /* Sorted by scale, with the significant effects first, from the largest. */
    struct effect *item;
    size_t count, capacity;
};

/* The pools must outlast the effects. */
struct effects effects_create(const struct pools *pools);
void effects_free(struct effects *effects);

/* The first tells whether a key is a setting of any strategy, and the second whether that strategy
 * plays in this pool. */
bool key_is_of_strategy(const char *key);
bool key_is_of_pool(const struct pools *pools, const char *key, uint32_t pool);

struct grid effects_grid(const struct effects *effects);

#endif
