/* Seeds are replicates: points that differ in nothing else form a pool. Where `seed` is not swept,
 * each point is a pool of its own. All findings, tables and charts are made from pools. Adding a
 * point takes constant time, and a pool takes about 150 bytes. */
#ifndef CHIPS_ANALYSIS_POOL_H
#define CHIPS_ANALYSIS_POOL_H

#include "analysis/factor.h"
#include "analysis/moments.h"

struct pool {
    uint32_t seeds;
    bool learns; /* If so, each seed can play another policy. */
    uint8_t seats;
    double games; /* Over all the seeds. */
};

struct pooled_comparison {
    uint32_t against; /* 1 + the other strategy's number in `references`, or 0 for none. */
    struct pooled difference;
    struct moments better_rate, worse_rate;
};

/* How a page puts swept keys and their values into words. Each returns text to be freed. */
struct wording {
    char *(*key)(const char *key);
    char *(*value)(const struct setting *setting);
};

/* Starts zeroed, apart from `wording`. */
struct pools {
    const struct wording *wording; /* NULL shows keys and values as a config has them. */
    struct scorecard card;
    unsigned ranked; /* The place on the scorecard of the measure that pools are ranked by. */

    /* The swept keys but `seed`, then the seats, and last the kind of score. So the factor
     * `key_count` is the strategy of the first seat, which is what the figures are about. */
    struct factor *factors;
    size_t key_count, factor_count;

    uint32_t count;
    struct pool *item; /* In the order of their first points. */
    size_t capacity;
    struct catalog places; /* Numbers the pools by their values of all the factors. */

    /* These arrays are by pool. Each reaches only as far as the last pool that has an entry. */
    struct pooled_list {
        struct pooled *item;
        size_t count, capacity;
    } figures[MAX_MEASURES];
    struct pooled_comparison *comparisons;
    size_t comparison_count, comparison_capacity;

    struct catalog references; /* The names of the strategies that others are compared with. */
};

/* All results must have one scorecard and the same swept keys. The same results in the same order
 * give the same bits everywhere. Returns the result's pool. */
uint32_t pools_add(struct pools *pools, const struct result *result);
void pools_free(struct pools *pools);

/* A copy to be ranked by another measure. It has only the pools that have that measure. */
struct pools pools_select(const struct pools *pools, unsigned measure);

static inline const struct measure *pools_measure(const struct pools *pools) {
    return pools->card.measures[pools->ranked];
}

/* Its values are such as "sum" and "digits", or "" where the figures are no scores. Figures on two
 * of these scales must never be compared. */
static inline const struct factor *pools_scales(const struct pools *pools) {
    return &pools->factors[pools->factor_count - 1];
}

/* NaN throughout if the pool does not have the measure. */
struct pooled pool_figure(const struct pools *pools, uint32_t pool, unsigned measure);

/* The number of the pool's value of each factor. */
const uint32_t *pool_place(const struct pools *pools, uint32_t pool);

/* The pool's value of a factor, as factor_text() and factor_label() give it. */
const char *pool_text(const struct pools *pools, uint32_t pool, size_t factor);
const char *pool_label(const struct pools *pools, uint32_t pool, size_t factor);
const char *pool_strategy(const struct pools *pools, uint32_t pool);
const char *pool_scale(const struct pools *pools, uint32_t pool);

/* "rules.chips=9 rules.dice=2d6", and "fewest" or "random v perfect". The caller frees them. */
char *pool_settings_text(const struct pools *pools, uint32_t pool);
char *pool_name(const struct pools *pools, uint32_t pool);

/* NULL if the pool is not held against another strategy. */
const struct pooled_comparison *pool_comparison(const struct pools *pools, uint32_t pool);
const char *pool_against(const struct pools *pools, uint32_t pool);

#endif
