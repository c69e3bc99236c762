#include "learn/learner.h"

struct learner *learner_create(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup, uint64_t seed) {
    return lineup_learning(lineup)->kind->create(cache, rules, lineup, seed);
}

void learner_destroy(struct learner *learner) {
    if (learner)
        learner->destroy(learner);
}

struct proposal learner_propose(struct learner *learner) {
    return learner->propose(learner);
}

struct lesson learner_take(struct learner *learner, const struct counts *counts) {
    return learner->take(learner, counts);
}

struct lineup learner_lineup(const struct learner *learner) {
    return learner->lineup(learner);
}
