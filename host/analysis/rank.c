#include "analysis/rank.h"

#include <math.h>

struct estimate ranker_gap(struct ranker ranker, uint32_t member, uint32_t other) {
    struct estimate gap = ranker.gap(ranker.context, member, other);
    gap.level = fmax(gap.level, ranker.level);
    return gap;
}

static bool is_ahead(struct ranker ranker, uint32_t member, uint32_t other) {
    double gap = ranker_gap(ranker, member, other).value;
    return ranker.is_higher_better ? gap > 0 : gap < 0;
}

/* The extremes of many noisy values lie further apart than a given two, so the margin of a range is
 * multiplied by this. It grows a little faster than the 95% point of the range of normal
 * samples. */
static double range_allowance(uint32_t count) {
    return count > 2 ? sqrt(1 + log(count - 1)) : 1;
}

struct ranking rank(struct ranker ranker, struct subset subset) {
    struct ranking ranking = {.best = *subset.members, .worst = *subset.members};
    for (uint32_t i = 1; i < subset.count; i++) {
        if (is_ahead(ranker, subset.members[i], ranking.best))
            ranking.best = subset.members[i];
        if (is_ahead(ranker, ranking.worst, subset.members[i]))
            ranking.worst = subset.members[i];
    }
    ranking.rival = ranking.best;
    for (uint32_t i = 0; i < subset.count; i++) {
        uint32_t member = subset.members[i];
        if (member == ranking.best)
            continue;
        bool is_level = !gap_is_clear(ranker_gap(ranker, member, ranking.best));
        if (ranking.rival == ranking.best || (is_level && !ranking.level) ||
            (is_level == (ranking.level > 0) && is_ahead(ranker, member, ranking.rival)))
            ranking.rival = member;
        ranking.level += is_level;
    }
    ranking.lead = ranker_gap(ranker, ranking.rival, ranking.best);
    ranking.range = ranker_gap(ranker, ranking.worst, ranking.best);
    ranking.range.margin *= range_allowance(subset.count);
    return ranking;
}

static struct estimate gap_of_pools(const void *pools, uint32_t pool, uint32_t other) {
    return pools_gap(pools, pool, other);
}

struct ranker pools_ranker(const struct pools *pools) {
    return (struct ranker){pools, gap_of_pools,
                           .is_higher_better = pools_measure(pools)->is_higher_better};
}

struct ranking rank_subset(const struct pools *pools, struct subset subset) {
    return rank(pools_ranker(pools), subset);
}
