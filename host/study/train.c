#include "study/train.h"

#include "learn/learner.h"
#include "solve/seating.h"

#include <math.h>

static bool play_round(struct shared *shared, const struct point *point, struct learner *learner,
                       unsigned round, uint64_t *changed, struct error *error) {
    struct proposal proposal = learner_propose(learner);
    struct entry entry = {
        .point = point,
        .lineup = proposal.job.lineups,
        .record = {point_key(point, round),
                   {0, proposal.job.games},
                   {0},
                   counts_create(proposal.counters)},
        .expected = proposal.expected,
    };
    proposal.job.stream = (struct stream){point->seed, round};
    bool played =
        play_load(shared, &entry, error) && play_missing(shared, proposal.job, &entry, 1, error);
    if (played)
        *changed = learner_take(learner, &entry.record.counts);
    record_free(&entry.record);
    return played;
}

static double grade(struct shared *shared, const struct point *point,
                    const struct learner *learner) {
    struct lineup lineup = learner_lineup(learner);
    const struct exact *exact = exact_hold(shared->cache, &point->rules, &lineup);
    double mean = exact->mean;
    cache_release(shared->cache, exact);
    lineup_release(&lineup);
    return mean;
}

bool train(struct shared *shared, const struct point *point, struct lineup *trained,
           struct round_result *rounds, struct error *error) {
    const struct learning *learning = lineup_learning(&point->lineup);
    struct learner *learner = learner_create(shared->cache, &point->rules, &point->lineup);
    double best = rounds ? policy_best_response(shared->cache, &point->rules, &point->lineup) : 0;
    bool played = true;
    for (unsigned round = 1; played && round <= learning->rounds; round++) {
        uint64_t changed = 0;
        played = play_round(shared, point, learner, round, &changed, error);
        if (!played || !rounds)
            continue;
        double mean = grade(shared, point, learner), gap = fabs(mean - best);
        rounds[round - 1] = (struct round_result){round,   round * learning->games,
                                                  changed, mean,
                                                  best,    gap > mean * VALUES_TOLERANCE ? gap : 0};
    }
    if (played)
        *trained = learner_lineup(learner);
    learner_destroy(learner);
    return played;
}
