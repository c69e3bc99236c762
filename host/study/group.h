/* A batch is a few neighbouring points of one combination, which are played together on the same
 * dice (common random numbers).
 *
 * One thread at a time owns a batch. The main thread gathers it. A thread of its own then takes it
 * through its steps (steps.h), but hands it back to the main thread for as long as its request is
 * with the scheduler. Last, the main thread writes its results. */
#ifndef CHIPS_STUDY_BATCH_H
#define CHIPS_STUDY_BATCH_H

#include "sim/check.h"
#include "solve/exact.h"
#include "study/point_keys.h"
#include "study/run.h"

/* A point's records count its outcomes and, if it is compared with another, the differences
 * between their scores. While it trains, the first is that of the current round. */
enum { OUTCOMES, DIFFERENCES, POINT_RECORDS };

struct point_state {
    struct point point;
    struct range games; /* Those that this run plays; a shard may have only some. */
    struct digest games_key;
    struct digest training_key; /* The key of training round 1, or else `games_key`. */

    struct lineup lineup; /* The point's line-up after any training. */
    struct round_result *rounds;
    const struct exact *exact;

    struct record records[POINT_RECORDS]; /* One that is not in use wants no games. */
    struct expectation expected; /* Another thread may supply `per_game` while games are played. */
    size_t candidates; /* How many line-ups the first record counts in turn; 1 unless it trains. */
    uint64_t
        games_told; /* The games of that record that the run has counted as played or reused. */
    bool is_requested[POINT_RECORDS]; /* Whether the batch's request is for that record. */
    size_t job_lineup;                /* If so, its line-up's index in the request's job. */
    bool lacks_precision;             /* Its counts are not as precise as its point asks. */

    struct result *result;
    char *json; /* The result, as results.json has it. */
};

struct batch {
    struct run *run;
    struct settings settings;
    struct point_state *points;
    size_t count, capacity;
    double bytes; /* The sum of its points' point_bytes(). */

    struct game *game;
    struct outcomes outcomes;
    struct point_state *reference; /* The point that the others are compared with, or NULL. */
    struct play_request request;
    const struct policy **held; /* Its large policies. NULL until its games have been requested. */
    struct thread *solver;      /* Solves while the games are played. It may be NULL. */

    struct error error;
    atomic_bool has_ended; /* Its own thread is done with it. */
    bool ends_bundle;      /* It is the last of the batches that share its thread. */
    bool is_working;       /* True until the main thread has seen that. */
};

#define EACH_POINT(at, batch)                                                                      \
    for (struct point_state * (at) = (batch)->points; (at) < (batch)->points + (batch)->count;     \
         (at)++)

struct point_state point_state_of(const struct point *point, struct range games);

static inline bool point_is_compared(const struct batch *batch, const struct point_state *state) {
    return batch->reference && state != batch->reference;
}

void batch_add(struct batch *batch, const struct point_state *state);

/* Sets up the game, and empty records of the points' games. A point that has a precision wants
 * only its first stage. Call it after any training. */
void batch_begin_records(struct batch *batch);
void batch_end_records(struct batch *batch);

/* Whether two batches would store records under the same key. Such batches must run one after the
 * other, and the second then finds its games in the checkpoint. */
bool batches_share_key(const struct batch *a, const struct batch *b);

void batch_free(struct batch *batch);

#endif
