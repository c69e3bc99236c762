/* Seeds are replicates: points that differ in nothing else form a pool. Where `seed` is not swept,
 * each point is a pool of its own. Adding a point takes constant time, and a pool about 100 bytes.
 */
#ifndef CHIPS_RESULTS_POOL_H
#define CHIPS_RESULTS_POOL_H

#include "results/catalog.h"
#include "results/measure.h"

/* Over the seeds. NaN unless every seed has the figure. */
struct moments {
    double mean;
    double squares; /* Of the distances from the mean, summed. */
};

struct pooled {
    struct moments played, exact;
    double variances; /* The squares of the standard errors, summed. */
};

struct pool {
    uint32_t seeds;
    bool learns; /* So that each seed can play another policy. */
    uint8_t seats;
    double games; /* Over all the seeds. */
    struct pooled figure;
};

struct pooled_comparison {
    uint32_t against; /* Counted from 1, or 0 for none. */
    struct pooled difference;
    struct moments better_rate, worse_rate;
};

/* One of the things that tell pools apart. Its values are numbered as they first come. */
struct factor {
    char *name;
    struct catalog values;
};

/* Starts zeroed. The factors are the swept keys but `seed`, then the seats, and last the scale. So
 * the factor `key_count` is the strategy that the figure is about. */
struct pools {
    bool is_of_payouts; /* Set at the start, to pool those in place of the usual figure. */
    struct measure measure;
    struct factor *factors;
    size_t key_count, factor_count;

    uint32_t count;
    struct pool *item; /* In the order of their first points. */
    struct catalog places, references;
    struct pooled_comparison *comparisons; /* Up to the last pool that has one. */
    size_t capacity, comparison_count, comparison_capacity;

    struct pooled *rates;             /* In a match, each pool's shares and then its ties. */
    size_t rate_count, rate_capacity; /* The count is of one pool's, and 0 in any other game. */
};

bool sweeps_seed(const struct settings *settings);

/* All results must be of one kind, and have the same swept keys. The same results in the same order
 * give the same bits everywhere. Returns the result's pool. */
uint32_t pools_add(struct pools *pools, const struct result *result);
void pools_free(struct pools *pools);

/* The number of the pool's value of each factor. */
const uint32_t *pool_place(const struct pools *pools, uint32_t pool);

/* NaN unless the value is a number. */
double factor_number(const struct factor *factor, uint32_t value);
const char *factor_text(const struct factor *factor, uint32_t value);
const char *pool_text(const struct pools *pools, uint32_t pool, size_t factor);
const char *pool_strategy(const struct pools *pools, uint32_t pool);
const char *pool_scale(const struct pools *pools, uint32_t pool);

/* "rules.chips=9 rules.dice=2d6", and "fewest" or "random v perfect". The caller frees them. */
char *pool_settings_text(const struct pools *pools, uint32_t pool);
char *pool_name(const struct pools *pools, uint32_t pool);

/* NULL if the pool is not held against another strategy. */
const struct pooled_comparison *pool_comparison(const struct pools *pools, uint32_t pool);
const char *pool_against(const struct pools *pools, uint32_t pool);

/* The sample's standard deviation. NaN for a single seed. */
double moments_deviation(struct moments moments, uint32_t seeds);

/* The pools, sorted into sets that agree in every factor that is not free. Sets and their members
 * keep the order of the pools. */
struct partition {
    uint32_t count;
    uint32_t *members;
    uint32_t *starts; /* Of each set among the members, and then their end. */
};

struct partition pools_partition(const struct pools *pools, const bool *is_free);
/* The same, given the number of each pool's set. */
struct partition partition_create(const uint32_t *set_of, uint32_t pools, uint32_t sets);
void partition_free(struct partition *partition);

#endif
