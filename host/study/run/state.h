/* The state of a run: what the command asked for, what the threads share, and the batches of
 * points that they work on. run.c shows how these are used. */
#ifndef CHIPS_STUDY_RUN_STATE_H
#define CHIPS_STUDY_RUN_STATE_H

#include "base/stop.h"
#include "engine/schedule/scheduler.h"
#include "engine/sim/check.h"
#include "model/solve/exact.h"
#include "study/results/files.h"
#include "study/run/split.h"
#include "study/run/study.h"
#include "study/store/cache_file.h"
#include "study/store/checkpoint.h"

/* What a run is to produce. */
enum aim {
    AIM_RESULTS, /* Result files, from simulation. */
    AIM_COUNTS,  /* Only counts in the checkpoint, as for a shard. */
    AIM_EXACT,   /* Result files with exact values only; nothing is played. */
    AIM_POLICY,  /* Only a trained policy. */
};

/* How a command follows a run that writes result files. Both are called on the main thread. */
struct result_listener {
    void *context;
    void (*add)(void *context, const struct result *result); /* In the order of the points. */
    /* Is called after the last result and before the files are committed, so it can add to them. */
    bool (*finish)(void *context, struct results *results, struct error *error);
};

struct run {
    /* The command sets these, and leaves the rest zeroed. */
    struct study study;
    enum aim aim;
    struct shard shard;
    struct slices slices; /* A shard's games. If `item` is NULL, all games are played. */
    struct folder *folder;
    json_t *described_config;      /* The resolved config, for the head of results.json. */
    struct bytes packed_config;    /* The packed config, which is stored for `chips status`. */
    json_t *shard_attempts;        /* In a merge, the shards' entries for run.json. */
    struct device_request devices; /* If its `spec` is NULL, every game must be stored already. */
    struct cluster *cluster;       /* NULL without MPI. */
    const struct observer *observer;
    struct result_listener listener;
    struct stop *stop;

    /* Only the main thread changes these. The command frees the first. */
    struct lineup trained;   /* What AIM_POLICY produces. */
    struct results *results; /* NULL unless the aim is result files. */
    size_t capped; /* How many points hit their cap on games before reaching their precision. */

    /* Any thread may use these. */
    struct cache *cache;
    struct scheduler *scheduler;
    struct checkpoint *checkpoint;
    struct cache_file *cache_file;
    struct bell *wakeup;                /* The main thread sleeps on it. */
    _Atomic double played, reused;      /* Numbers of games, counted once for each line-up. */
    _Atomic double reused_from_earlier; /* How many of the reused games an earlier run played. */
    _Atomic double spared;       /* Games skipped because a point reached its precision early. */
    atomic_bool has_wrong_total; /* A total failed its check, though each of its launches passed. */
};

static inline void add_games(_Atomic double *sum, double games) {
    for (double seen = *sum; !atomic_compare_exchange_weak(sum, &seen, seen + games);)
        continue;
}

/* Counts games from the checkpoint as reused, and `earlier_games` of them as from earlier runs. */
static inline void run_reuse(struct run *run, uint64_t games, uint64_t earlier_games) {
    add_games(&run->reused, (double)games);
    add_games(&run->reused_from_earlier, (double)(earlier_games < games ? earlier_games : games));
}

/* ---- Batches ---- */

/* A batch is a few neighbouring points of one combination, which are played together on the same
 * dice (common random numbers).
 *
 * One thread at a time owns a batch. The main thread gathers it. A batch thread, which may serve
 * several batches, then takes it through its steps (run.c), but hands it back to the main thread
 * for as long as its request is with the scheduler. Last, the main thread writes its results. */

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
    uint64_t games_accounted;         /* Its games that the run has counted as played or reused. */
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
    double large_board_bytes; /* The sum of point_bytes(), so 0 on a small board. */

    struct game *game;
    struct outcomes outcomes;
    struct point_state *reference; /* The point that the others are compared with, or NULL. */
    struct play_request request;
    const struct policy **held; /* Its large policies, and then NULL. */
    bool has_requested;         /* Its games have been requested. */
    struct thread *solver;      /* Solves while the games are played. It may be NULL. */

    struct error error;
    atomic_bool has_ended; /* Its batch thread is done with it. */
    bool ends_bundle;      /* It is the last of the batches that share its thread. */
    bool is_working;       /* It has started, and the main thread has not seen `has_ended`. */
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

/* The cache has no room for a large board's policy, and would make it again for each of its users.
 * So the batch holds those that its games need, until batch_end_records(). */
void batch_hold_large_policies(struct batch *batch);

/* Whether two batches would store records under the same key. Such batches must run one after the
 * other, and the second then finds its games in the checkpoint. */
bool batches_share_key(const struct batch *a, const struct batch *b);

void batch_free(struct batch *batch);

#endif
