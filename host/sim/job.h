/* A job: rules, one or more line-ups that all face the same dice, a stream, and what to count. With
 * a range of games it fixes the counts. It is plain data that never changes, so any thread or
 * process can play it, and makes what it needs for that through its own cache. */
#ifndef CHIPS_SIM_JOB_H
#define CHIPS_SIM_JOB_H

#include "match/rules.h"
#include "policy/lineup.h"
#include "sim/counts.h"

#include <stdatomic.h>

enum {
    MAX_JOB_LINEUPS = 64,                              /* In a match, each seat counts as one. */
    MAX_TRAINING_GAMES = 1 << (PACKED_VISIT_BITS - 1), /* In one part. */
};

/* A round of Learn, for a job with one line-up. Its learners pick at random, but where `greedy` has
 * a move for them. */
struct training {
    enum credit credit; /* CREDIT_NONE if games are only counted. */
    uint32_t explore;
    uint16_t *greedy; /* By slot of the graph: 1 + the learner's own edge, or 0. May be NULL. */
    size_t slots;
};

struct job {
    struct rules rules;
    struct stream stream;
    struct lineup *lineups;
    size_t count;
    bool is_paired; /* It also counts how each line-up differs from the first, game by game. */
    struct match_rules match;
    struct training training;

    uint64_t games;     /* About how many there will be in all, to weigh the cost of tables. */
    bool needs_samples; /* No exact values check its counts yet, so the reference engine must. */

    struct digest
        key; /* Of its rules, line-ups and training. Jobs with one key share their tables. */
    atomic_uint users;
};

static inline enum contest job_contest(const struct job *job) {
    return job->match.players ? CONTEST_MATCH : job->is_paired ? CONTEST_PAIRS : CONTEST_NONE;
}

/* Outside training: how many counters it has, and where a line-up's pair starts. */
static inline size_t job_first_pair(const struct job *job, size_t outcomes, size_t lineup) {
    return job->count * outcomes + (lineup - 1) * PAIR_COUNTERS;
}

static inline size_t job_counters(const struct job *job, size_t outcomes) {
    return job_first_pair(job, outcomes, job->is_paired ? job->count : 1);
}

/* A copy of `draft` that owns all its parts, and has its key. */
struct job *job_create(const struct job *draft);
struct job *job_retain(struct job *job);
void job_release(struct job *job);

/* For another process of the same build. */
void job_encode(const struct job *job, struct bytes *bytes);
struct job *job_decode(struct reader *reader);

#endif
