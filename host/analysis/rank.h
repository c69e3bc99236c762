/* Ranks without mistaking noise for a difference. */
#ifndef CHIPS_ANALYSIS_RANK_H
#define CHIPS_ANALYSIS_RANK_H

#include "analysis/estimate.h"
#include "analysis/partition.h"

struct ranking {
    uint32_t best, worst;
    uint32_t rival;       /* The runner-up, chosen from those level with `best` if there are any. */
    uint32_t level;       /* How many others are level with `best`: not clearly behind it. */
    struct estimate lead; /* The rival's value minus the best one's. */
    /* The worst value minus the best. Its margin is widened, because the two were picked as the
     * extremes. */
    struct estimate range;
};

/* Tells rank() how to compare two members. `gap` estimates `member` minus `other`. */
struct ranker {
    const void *context;
    struct estimate (*gap)(const void *context, uint32_t member, uint32_t other);
    bool is_higher_better;
    double level; /* As in struct estimate. */
};

/* In a subset of one, that member is its own rival. */
struct ranking rank(struct ranker ranker, struct subset subset);

/* Ranks pools by the ranked measure. They must all have the same kind of score. */
struct ranking rank_subset(const struct pools *pools, struct subset subset);

/* The ranker that rank_subset() uses. */
struct ranker pools_ranker(const struct pools *pools);

/* Estimates `member` minus `other`, at the ranker's level. */
struct estimate ranker_gap(struct ranker ranker, uint32_t member, uint32_t other);

#endif
