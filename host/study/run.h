/* A run: what a command asks of a study, and the state that the threads working on it share. */
#ifndef CHIPS_STUDY_RUN_H
#define CHIPS_STUDY_RUN_H

#include "base/stop.h"
#include "results/files.h"
#include "schedule/scheduler.h"
#include "store/cache_file.h"
#include "store/checkpoint.h"
#include "study/split.h"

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
    struct slices
        slices; /* A shard's games. If unknown, all the games of every point are played. */
    struct folder *folder;
    json_t *described_config;      /* The resolved config, for the head of results.json. */
    struct bytes packed_config;    /* The packed config, which is stored for `chips status`. */
    json_t *earlier;               /* More entries for run.json, or NULL. */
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
    struct bell *wakeup;           /* The main thread sleeps on it. */
    _Atomic double played, reused; /* Numbers of games, counted once for each line-up. */
    _Atomic double recalled;       /* How many of the reused games an earlier run played. */
    _Atomic double spared;         /* Games skipped because a point reached its precision early. */
    atomic_bool has_wrong_total; /* A total failed its check, though each of its launches passed. */
};

static inline void add_games(_Atomic double *sum, double games) {
    for (double seen = *sum; !atomic_compare_exchange_weak(sum, &seen, seen + games);)
        continue;
}

/* Counts games from the checkpoint as reused, and `earlier_games` of them as recalled. */
static inline void run_reuse(struct run *run, uint64_t games, uint64_t earlier_games) {
    add_games(&run->reused, (double)games);
    add_games(&run->recalled, (double)(earlier_games < games ? earlier_games : games));
}

#endif
