/* Pools a run's results over its seeds. Points that differ only in their seed are replicates, and
 * form one pool. Where `seed` is not swept, each point is a pool of its own. Findings, tables and
 * charts are made from pools. Adding a point takes constant time, and a pool takes about 200
 * bytes. */
#ifndef CHIPS_REPORT_ANALYSIS_POOL_H
#define CHIPS_REPORT_ANALYSIS_POOL_H

#include "base/factor.h"
#include "study/results/result.h"

#define NO_POOL NOT_IN_CATALOG

/* A value over several seeds. Starts zeroed, and is NaN if the value was NaN for any seed. */
struct moments {
    double mean;
    double squares; /* The sum of the squared distances from the mean. */
};

/* `seeds` is the number of values so far, including this one. */
void moments_add(struct moments *moments, uint32_t seeds, double value);

/* The sample's standard deviation. NaN for a single seed. */
double moments_deviation(struct moments moments, uint32_t seeds);

/* A measure's simulated and exact values (struct figure) over several seeds. Starts zeroed. */
struct pooled {
    struct moments played, exact;
    struct bounds bounds;
    double variances; /* The sum of the squared standard errors. */
};

/* What a pooled figure was taken over. */
struct sample {
    uint32_t seeds;
    bool learns;  /* Some seat learns, so each seed may play a different policy. */
    double games; /* The total over all the seeds. */
};

struct pool {
    struct sample sample;
    double mean_rolls; /* Exact, or NaN. */
    double published;  /* The figure that the config gives, or NaN. */
    uint8_t seats;
    uint8_t learners; /* A bit for each seat that learns. */
    uint8_t measure;  /* The one that its `rank_by` names, by which its gap is measured. */
    /* A bit for each measure that the pool is to be ranked by, and for each that its strategy is
     * solved for. */
    uint8_t ranked_by, solved_for;
};

/* A pool's paired comparison with a reference strategy, over the seeds that both played. */
struct pooled_comparison {
    struct sample sample;
    uint32_t against; /* The reference's name, by its number in `references`. */
    struct pooled difference;
    struct moments better_rate, worse_rate;
};

/* Starts zeroed. */
struct pools {
    struct scorecard card;
    /* The scorecard's index of the main measure, which is shown first. A sweep can rank other pools
     * by others. `measures` has a bit for the `measure` of each pool. */
    unsigned ranked, measures;

    /* The factors are the swept keys except `seed`, then the seats, and last the kind of score. So
     * `factors[key_count]` is the first seat's strategy, which is the one that gets ranked. */
    struct factor *factors;
    size_t key_count, factor_count;

    uint32_t count;
    struct pool *item; /* The pools, in the order of their first points. */
    size_t capacity;
    struct catalog by_levels; /* Numbers the pools by their levels of all the factors. */

    /* These arrays are indexed by pool. Each ends at the last pool that has an entry in it. */
    struct pooled_list {
        struct pooled *item;
        size_t count, capacity;
    } figures[MAX_MEASURES];
    struct pooled_comparison *comparisons;
    size_t comparison_count, comparison_capacity;
    /* Only in a match: how often each seat shuts the box in a game that it plays. Exact, or NaN. */
    double (*seat_clear_rates)[MAX_SEATS];
    size_t seat_clear_rate_capacity;

    struct catalog games_seen; /* Each pool's seeds. The same games count only once. */
    unsigned ranked_by;        /* The bits that any pool has. */
    struct catalog references; /* The names of the strategies that others are compared with. */
};

/* All results must have one scorecard and the same swept keys. The same results in the same order
 * give the same bits everywhere. Returns the result's pool. */
uint32_t pools_add(struct pools *pools, const struct result *result);
void pools_free(struct pools *pools);

/* Writes the measures that some pool is to be ranked by, the main one first. Returns how many. */
unsigned pools_rankings(const struct pools *pools, unsigned measures[MAX_MEASURES]);

/* Returns the last factor, the kind of score, whose values are called scales: "sum" or "digits",
 * for example, or "" for a game that is judged by rates. Values on different scales must never be
 * compared. */
static inline const struct factor *pools_scales(const struct pools *pools) {
    return &pools->factors[pools->factor_count - 1];
}

/* Every member of the result is NaN if the pool does not have the measure. */
struct pooled pool_figure(const struct pools *pools, uint32_t pool, unsigned measure);

/* Whether some pool has several seeds. */
static inline bool pools_have_replicates(const struct pools *pools) {
    return pools->count < pools->games_seen.count;
}

/* Returns an array with the index of the pool's level of each factor. */
const uint32_t *pool_levels(const struct pools *pools, uint32_t pool);
struct level pool_level(const struct pools *pools, uint32_t pool, size_t factor);

/* Returns the name of the strategy in a seat, or "" if a match leaves the seat empty. */
const char *pool_strategy(const struct pools *pools, uint32_t pool, unsigned seat);

/* Returns the index of the pool's scale; see pools_scales(). */
static inline uint32_t pool_scale(const struct pools *pools, uint32_t pool) {
    return pool_levels(pools, pool)[pools->factor_count - 1];
}

/* Returns the name of the line-up, such as "fewest" or "random v perfect". The caller frees it. */
char *pool_name(const struct pools *pools, uint32_t pool);

/* Returns the pool that has the settings of `pool` and these strategies, or NO_POOL. */
uint32_t pool_with_strategies(const struct pools *pools, uint32_t pool, const char *const *names);

/* These return NULL and NO_POOL if the pool is not compared with another strategy. */
const struct pooled_comparison *pool_comparison(const struct pools *pools, uint32_t pool);
uint32_t pool_reference(const struct pools *pools, uint32_t pool);

/* The sample of a pool's comparison, which learns if either side does. */
struct sample pool_compared(const struct pools *pools, uint32_t pool);

/* A list of pool numbers, which is never empty. */
struct subset {
    const uint32_t *members;
    uint32_t count;
};

/* A division of the pools into subsets. Subsets, and their members, keep the order of the pools. */
struct partition {
    uint32_t count;
    uint32_t *members;
    uint32_t *starts; /* The index in `members` at which each subset starts, and then the total. */
};

#define ANY_MEASURE (~0U)

/* Groups the pools that differ only in the factors from `first` up to `end`. It takes the pools
 * that are ranked by any of `measures`, which has a bit for each. */
struct partition pools_partition(const struct pools *pools, size_t first, size_t end,
                                 unsigned measures);
void partition_free(struct partition *partition);
struct subset partition_subset(const struct partition *partition, uint32_t set);

/* Groups the pools that differ only in the swept keys, so each subset has one line-up and scale. */
static inline struct partition partition_by_lineup(const struct pools *pools, unsigned measures) {
    return pools_partition(pools, 0, pools->key_count, measures);
}

#endif
