/* A job is the unit of simulation: rules, one or more line-ups that all face the same dice, a
 * random stream, and what to count. A job and a range of games fully determine the counts. A job is
 * plain data that never changes, so any thread or process can play it, and build the tables for it
 * in its own cache. */
#ifndef CHIPS_ENGINE_SIM_JOB_H
#define CHIPS_ENGINE_SIM_JOB_H

#include "engine/sim/counts.h"
#include "model/game/game.h"
#include "model/match/rules.h"
#include "model/policy/lineup.h"

#include <stdatomic.h>

enum {
    MAX_JOB_LINEUPS = 64,                              /* In a match, each seat counts as one. */
    MAX_TRAINING_GAMES = 1 << (PACKED_VISIT_BITS - 1), /* The most that packed tallies can count. */
};

/* The settings of one round of Learn, for a job with one line-up. Its learners pick at random,
 * except where `own_moves` gives them an own move (see kernels/layout.h). */
struct training {
    enum credit credit; /* CREDIT_NONE if games are only counted. */
    uint32_t explore;   /* The chance that a move explores, out of COIN_RANGE. */
    /* By slot of the graph: 1 + the own move's index among the slot's moves, or 0 if there is none.
     * The array may be NULL. */
    uint16_t *own_moves;
    size_t slots; /* The length of `own_moves`. */
};

struct job {
    struct rules rules;
    struct stream stream;
    struct lineup *lineups;
    size_t count;   /* The number of line-ups. */
    bool is_paired; /* Whether to count how each line-up differs from the first, game by game. */
    struct match_rules match;
    struct training training;

    uint64_t games; /* Roughly how many games will be played in all, to weigh the cost of tables. */
    /* Whether the reference engine must replay samples, because no exact values check the counts
     * yet. */
    bool needs_samples;

    /* A job like the one that will follow, or NULL. A device builds its kernels with this one's. */
    struct job *next;

    /* A digest of the rules, the line-ups and what to count. Jobs with equal keys can share their
     * tables. */
    struct digest key;
    atomic_uint users;
};

static inline enum contest job_contest(const struct job *job) {
    return match_is_tournament(&job->match) ? CONTEST_TOURNAMENT
           : job->match.players             ? CONTEST_MATCH
           : job->is_paired                 ? CONTEST_PAIRS
                                            : CONTEST_NONE;
}

/* These give the layout of the job's counts: where a line-up's pair counters
 * start, and how many counters there are in all. */
static inline size_t job_first_pair(const struct job *job, size_t outcomes, size_t lineup) {
    return job->count * outcomes + (lineup - 1) * PAIR_COUNTERS;
}

static inline size_t job_counters(const struct job *job, size_t outcomes) {
    return job_first_pair(job, outcomes, job->is_paired ? job->count : 1);
}

/* The most games that one task may play in the CPU kernel or the GPU kernel, beyond which a counter
 * could wrap. */
uint64_t job_task_games(const struct job *job, const struct game *game, bool is_for_cpu);

/* An upper estimate of the table lookups in one game or match of one line-up. */
double job_lookups(const struct job *job, const struct game *game);

/* Whether even the smallest launch could take a GPU over a second. Only long tournaments on large
 * boards can. */
bool job_may_trip_watchdog(const struct job *job, const struct game *game);

/* Returns a reference-counted copy of `draft`, which owns its arrays and has its key set. */
struct job *job_create(const struct job *draft);
struct job *job_retain(struct job *job);
void job_release(struct job *job);

/* The encoding is for another process of the same build. */
void job_encode(const struct job *job, struct bytes *bytes);
struct job *job_decode(struct reader *reader);

/* ---- Use of the random words ---- */

/* How many rolls, and how many picks of a move, are taken from each random word. This is part of
 * the definition of the random stream (kernels/stream.h), so any change alters the results. */

struct dice_batch draws_dice_batch(const struct dice *dice);

/* The number of steps that one 64-bit choice serves. */
uint32_t draws_choice_steps(const struct game *game);

#endif
