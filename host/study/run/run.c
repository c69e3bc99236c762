/* The path of a run. The study's points go through these steps a batch at a time, and many batches
 * are under way at once:
 *
 *   1. begin_batch()    train -> load the stored counts -> solve -> request the missing games
 *   2. the scheduler    has the devices play those games (engine/schedule/scheduler.h)
 *   3. finish_batch()   wait for the counts -> check them -> make each point's result
 *   4. write_batch()    add the results to the files
 *
 * Steps 1 and 3 run on a batch thread, and the others on the main thread. dispatch.c decides when
 * each batch starts, and on which thread. run_study(), below, opens and closes it all. */
#include "study/run/run.h"

#include "base/system.h"
#include "base/text.h"
#include "base/thread.h"
#include "model/match/exact.h"
#include "study/results/fields.h"
#include "study/results/history.h"
#include "study/run/dispatch.h"
#include "study/run/play.h"
#include "study/run/status.h"
#include "study/run/train.h"

#include <assert.h>
#include <stdlib.h>

/* After Ctrl-C, a run saves its counts and ends within a second. */
static const double GRACE_SECONDS = 0.7;

/* Finds the exact answer for each point that is to have one. */
static void solve(struct batch *batch) {
    struct run *run = batch->run;
    EACH_POINT(state, batch) {
        const struct point *point = &state->point;
        if (run->aim != AIM_EXACT && !point_should_be_solved(point))
            continue;
        state->exact = match_exact_hold(run->cache, &point->match, &point->rules, &state->lineup);
        state->expected.per_game = state->exact->chances;
    }
}

static void solve_on_own_thread(void *batch) {
    solve(batch);
    team_dismiss();
}

/* A quick solver runs first, so that even the first launch is checked against it. A slow one runs
 * while the games are played, unless there are stored counts for it to check first. */
static void start_solving(struct batch *batch) {
    bool has_stored_counts = false;
    EACH_POINT(state, batch)
        has_stored_counts |= state->records[OUTCOMES].done.count > 0;

    if (batch->game->is_slow_to_solve && !has_stored_counts)
        batch->solver = thread_start(solve_on_own_thread, batch);
    else
        solve(batch);
}

static void begin_batch(struct batch *batch) {
    enum aim aim = batch->run->aim;
    if (!train_learners(batch) || aim == AIM_POLICY)
        return;

    batch_begin_records(batch);
    if (aim == AIM_EXACT) {
        solve(batch);
    } else if (play_load(batch)) {
        batch_hold_large_policies(batch);
        start_solving(batch);
        play_begin(batch, NULL);
        batch->has_requested = true;
    }
}

static bool await_games(struct batch *batch) {
    bool played = play_finish(batch, NULL);
    if (played && batch->points->point.precision > 0)
        played = precision_play_on(batch);
    if (!batch->solver)
        return played;

    /* The launches came back before there was an exact answer to check them against. */
    thread_join(batch->solver);
    return played && play_check_totals(batch);
}

static struct evidence evidence_of(const struct point_state *state, bool is_played) {
    const struct counts *counts = is_played ? &state->records[OUTCOMES].counts : NULL;
    return (struct evidence){state->point.lineup.seats, counts, state->exact};
}

/* Sets a point's `result` and `json` from its counts and exact values, and saves its policies.
 */
static bool make_result(struct batch *batch, struct point_state *state) {
    const struct point *point = &state->point;
    const struct learning *learning = lineup_learning(&point->lineup);
    bool is_played = batch->run->aim != AIM_EXACT;
    struct result_source source = {
        .card = &batch->run->study.card,
        .game = batch->game,
        .match = point->match,
        .settings = &batch->settings,
        .seed = point->seed,
        .games = is_played ? state->records[OUTCOMES].wanted.end : 0,
        .own = evidence_of(state, is_played),
        .precision = is_played ? point->precision : 0,
        .rank_by = point->rank_by,
        .lacks_precision = state->lacks_precision,
        .rounds = state->rounds,
        .round_count = learning ? learning->rounds : 0,
        .weights = learning && state->lineup.seats->weighted ? state->lineup.seats->weights : NULL,
    };
    if (point_is_compared(batch, state)) {
        source.against = evidence_of(batch->reference, is_played);
        source.pair = is_played ? &state->records[DIFFERENCES].counts : NULL;
    }

    bool saved = train_save_policies(batch, state, source.policy_files);
    state->result = summarize(&source);
    state->json = results_json_text(batch->run->results, state->result);
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        free(source.policy_files[seat]);
    return saved;
}

static void finish_batch(struct batch *batch) {
    enum aim aim = batch->run->aim;
    if (!batch->game) /* Training failed, or a policy was all that was wanted. */
        return;

    bool done = aim == AIM_EXACT || (batch->has_requested && await_games(batch));
    done = done && play_check_match_ends(batch);
    if (aim != AIM_COUNTS)
        EACH_POINT(state, batch)
            done = done && make_result(batch, state);
    batch_end_records(batch);
}

static bool write_batch(const struct batch *batch, struct error *error) {
    struct run *run = batch->run;
    if (run->aim == AIM_POLICY) {
        run->trained = batch->points->lineup;
        lineup_retain(&run->trained);
    }
    if (!run->results)
        return true;

    EACH_POINT(state, batch) {
        assert(state->result && state->json);
        run->capped += state->result->precision_reached == 0; /* NaN if none was asked for. */
        run->listener.add(run->listener.context, state->result);
        if (!results_add(run->results, state->result, state->json, error))
            return false;
    }
    return true;
}

static const struct batch_steps STEPS = {begin_batch, finish_batch, write_batch};

/* Creates what the threads share. No device is opened until there is a game to play. */
static struct dispatch *set_up(struct run *run) {
    run->wakeup = bell_new();
    run->cache = cache_create(USUAL_CACHE_BYTES);
    run->scheduler =
        scheduler_create(run->devices, run->cluster, run->cache, run->wakeup, run->observer);
    run->stop->grace_seconds = GRACE_SECONDS;
    return dispatch_create(run, &STEPS);
}

static void tear_down(struct run *run, struct dispatch *dispatch) {
    dispatch_destroy(dispatch);
    results_destroy(run->results);
    scheduler_destroy(run->scheduler);
    checkpoint_close(run->checkpoint);
    bell_free(run->wakeup);
    cache_destroy(run->cache);
    cache_file_close(run->cache_file);
}

/* `cache_file` is NULL if it could not be opened. */
static bool use_cache_file(struct run *run, struct cache_file *cache_file) {
    run->cache_file = cache_file;
    if (!cache_file)
        return false;

    struct disk_cache *disk_cache = cache_file_interface(cache_file);
    disk_cache->observer = run->observer;
    if (run->aim == AIM_RESULTS || run->aim == AIM_COUNTS)
        disk_cache->hint =
            "The exact values take a while. 'exact: false' in the config leaves them out.";
    cache_set_disk(run->cache, disk_cache);
    return true;
}

/* Opens the checkpoint, the cached results and the drafts of the result files. */
static bool open_files(struct run *run, struct error *error) {
    run->checkpoint = run->aim == AIM_EXACT
                          ? checkpoint_open_to_read(run->folder->path, run->observer, error)
                          : checkpoint_open(run->folder, run->observer, error);
    if (!run->checkpoint || !use_cache_file(run, cache_file_open(run->folder, error)))
        return false;
    if (run->aim == AIM_COUNTS)
        return true;

    if (run->aim == AIM_RESULTS)
        status_store_config(cache_file_interface(run->cache_file), &run->packed_config);
    run->results = results_begin(run->folder, &run->study.card, run->study.extras,
                                 run->described_config, error);
    return run->results != NULL;
}

/* Takes every batch through STEPS. */
static bool run_batches(struct run *run, struct dispatch *dispatch, struct error *error) {
    if (dispatch_run(dispatch, error))
        return true;

    /* A solver that is at work when a signal comes saves its progress before the process ends. */
    struct disk_cache *disk_cache = cache_file_interface(run->cache_file);
    disk_cache->is_closing = run->stop->signal != 0;
    if (disk_cache->is_closing && disk_cache->shown)
        observer_tell(run->observer, URGENCY_NOTE,
                      "Stopping; run the same command again to resume.");
    return false;
}

/* The result files replace those of an earlier run only now, when they are whole. */
static bool commit_results(struct run *run, struct error *error) {
    if (!run->results)
        return true;
    return run->listener.finish(run->listener.context, run->results, error) &&
           results_commit(run->results, error);
}

/* Records the work in run.json, even if the run failed, and tells the user of it. Returns whether
 * the run is `done` and has been recorded. */
static bool record_attempt(struct run *run, struct attempt attempt, bool done,
                           struct error *error) {
    attempt.is_complete = done;
    attempt.played = run->played;
    attempt.reused = run->reused;
    attempt.reused_from_earlier = run->reused_from_earlier;
    attempt.capped = run->capped;
    attempt.shard = run->shard;
    attempt.wanted_kernel = run->devices.options.kernel_kind;
    attempt.workers = scheduler_workers(run->scheduler);

    if (error->status == STATUS_CHECK && run->has_wrong_total) {
        char *label = workers_label(attempt.workers);
        text_append(&error->message, "; it was played on %s", label);
        free(label);
    }

    struct error later = {0}; /* The first failure is the one that the user sees. */
    if (run->aim != AIM_EXACT && (done || attempt.played > 0))
        done = history_write(run->folder, &attempt, run->shard_attempts, done ? error : &later) &&
               done;
    error_clear(&later);
    if (done)
        history_tell(&attempt, run->observer);
    return done;
}

bool run_study(struct run *run, struct error *error) {
    struct attempt attempt = {.started = clock_date()};
    double began = clock_now();
    struct dispatch *dispatch = set_up(run);

    bool done = open_files(run, error);
    done = done && run_batches(run, dispatch, error);
    done = done && commit_results(run, error);

    attempt.seconds = clock_now() - began;
    done = record_attempt(run, attempt, done, error);
    if (done)
        cache_file_drop_scratch(run->cache_file);
    tear_down(run, dispatch);
    return done;
}

static void copy_point(void *source, size_t index, struct point *point) {
    (void)index;
    *point = *(const struct point *)source;
}

static struct settings no_settings(void *source, const struct point *point) {
    (void)source, (void)point;
    return (struct settings){0};
}

bool run_training(struct run *run, const struct point *point, const char *folder,
                  struct error *error) {
    struct point only = *point;
    only.against = NO_POINT;
    run->aim = AIM_POLICY;
    run->study = (struct study){.card = scorecard_of(point->rules.kind, 0),
                                .points = 1,
                                .source = &only,
                                .point_at = copy_point,
                                .settings_of = no_settings};
    struct dispatch *dispatch = set_up(run);

    run->checkpoint = checkpoint_open_to_read(folder, run->observer, error);
    bool done = run->checkpoint && use_cache_file(run, cache_file_open_to_read(folder, error));
    done = done && run_batches(run, dispatch, error);

    if (done && run->played > 0)
        observer_tell(run->observer, URGENCY_NOTE,
                      "Trained the policy, which no run has stored in the result folder.");
    tear_down(run, dispatch);
    return done;
}
