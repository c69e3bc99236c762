#include "study/run/dispatch.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"

#include <assert.h>
#include <math.h>

enum {
    MOST_BATCH_POINTS = 16, /* A batch of points that are compared with each other may have more. */
    MOST_WORKING = 256,     /* This many batches of small jobs are enough to fill a GPU's launch. */
    WINDOW = 1024,          /* The most batches that may be started but not yet delivered. */

    /* These bound memory, in the units of match_size(). Two batches may run whatever their size. */
    MOST_BATCH_SIZE = 1 << 21,
    MOST_WORKING_SIZE = 1 << 22,
};

/* A slow checkpoint is written less often, so that it takes at most a twentieth of the time. */
static const double SAVE_SECONDS = 2, SAVE_SHARE = 0.05;
static const double QUIET_SECONDS = 0.2; /* A run that is done by then shows no progress. */

/* A "bundle" is the batches that one thread takes together. It is usually a single batch. But where
 * each core ends QUICK_RATE batches a second, waking a thread for each would take as long as the
 * batches do. A bundle then holds MOST_WORKING / (BUNDLES_A_CORE * cores) batches, and the main
 * thread sleeps until it has been woken `bundle_size` times. */
enum { BUNDLES_A_CORE = 4 };
static const double QUICK_RATE = 1000, RATE_SECONDS = 0.02, QUICK_PATIENCE = 0.001;

struct dispatch {
    struct run *run;
    const struct batch_steps *steps;

    struct batch batches[WINDOW]; /* A ring, in the order of the study. */
    size_t started;               /* The number of batches that have been given to a thread, */
    size_t delivered;             /* and of those whose results have been written. */
    size_t working;               /* The batches that are started and not known to have ended, */
    size_t working_size;          /* the sum of their size_of(), */
    double working_bytes;         /* and the sum of their `large_board_bytes`. */

    size_t bundle_size;   /* The most batches in a new bundle. */
    double rated_at;      /* When that was last chosen, */
    size_t rated_batches; /* and how many batches had been delivered by then. */

    /* There is a thread for each working bundle. Each post of `offers` lets one take the next
     * bundle, or end if there is none. `bundles` is a ring with the first batch of each. */
    size_t bundles[WINDOW];
    size_t working_bundles;
    struct thread *threads[MOST_WORKING];
    size_t thread_count;
    struct semaphore *offers;
    atomic_size_t offered, taken;

    struct batch waiting;    /* The next batch to start; it has no points after the last. */
    struct point_state next; /* The first point that is in no batch, if `has_next`. */
    bool has_next;
    size_t next_index;
    struct progress progress; /* Its totals are counted when they are first wanted. */
};

/* Finds the next point, from `index` on, that this run has any part of, and its games. */
static bool find_point(const struct run *run, size_t *index, struct point *point,
                       struct range *games) {
    while (*index < (run->slices.item ? run->slices.count : run->study.points)) {
        const struct slice *slice = run->slices.item ? &run->slices.item[*index] : NULL;
        run->study.point_at(run->study.source, slice ? slice->point : *index, point);
        *games = slice ? slice->games : (struct range){0, point->games};
        ++*index;
        if (run->aim != AIM_EXACT || !lineup_learners(&point->lineup))
            return true;
    }
    return false;
}

/* Moves `next` on to the following point. */
static void advance(struct dispatch *dispatch) {
    struct point point;
    struct range games;
    dispatch->has_next = find_point(dispatch->run, &dispatch->next_index, &point, &games);
    if (dispatch->has_next)
        dispatch->next = point_state_of(&point, games);
}

struct dispatch *dispatch_create(struct run *run, const struct batch_steps *steps) {
    struct dispatch *dispatch = NEW(struct dispatch);
    dispatch->run = run;
    dispatch->steps = steps;
    dispatch->bundle_size = 1;
    dispatch->offers = semaphore_new();
    return dispatch;
}

static void count_work(const struct run *run, struct progress *progress) {
    struct point point;
    struct range games;
    for (size_t index = 0; find_point(run, &index, &point, &games);) {
        progress->points++;
        if (run->aim != AIM_EXACT)
            progress->total += (double)range_games(games) + (double)point_training_games(&point);
    }
}

static void show_progress(const struct run *run, struct progress *progress) {
    if (!progress->points)
        count_work(run, progress);
    progress->played = run->played;
    progress->reused = run->reused + run->spared;
    progress->is_compiling = scheduler_is_building(run->scheduler);
    run->observer->advance(run->observer->context, *progress);
}

static size_t size_of(const struct batch *batch) {
    return batch->count * match_size(&batch->points->point.match, &batch->points->point.rules);
}

/* Whether a working batch stores the same games as the waiting one would. */
static bool must_wait_its_turn(const struct dispatch *dispatch) {
    for (size_t i = dispatch->delivered; i < dispatch->started; i++) {
        const struct batch *batch = &dispatch->batches[i % WINDOW];
        if (batch->is_working && batches_share_key(batch, &dispatch->waiting))
            return true;
    }
    return false;
}

/* Whether the waiting batch can start now. */
static bool can_start(const struct dispatch *dispatch) {
    bool has_slot =
        dispatch->started < dispatch->delivered + WINDOW && dispatch->working < MOST_WORKING;
    bool has_memory = dispatch->working < 2 || dispatch->working_size < MOST_WORKING_SIZE;
    /* One large board is solved at a time, since that alone uses every core. */
    bool is_second_large = dispatch->working_bytes > 0 && dispatch->waiting.large_board_bytes > 0;
    return dispatch->waiting.count && has_slot && has_memory && !is_second_large &&
           !must_wait_its_turn(dispatch);
}

/* Whether the next point can join the batch. */
static bool next_fits(const struct dispatch *dispatch, const struct batch *batch) {
    if (!dispatch->has_next || dispatch->next.point.combination != batch->points->point.combination)
        return false;
    if (dispatch->next.point.against != NO_POINT) /* Compared points share one batch. */
        return true;
    bool repeats = false;
    for (size_t i = 0; i < batch->count; i++)
        repeats |= digest_compare(&batch->points[i].games_key, &dispatch->next.games_key) == 0;
    return batch->count < MOST_BATCH_POINTS && size_of(batch) < MOST_BATCH_SIZE && !repeats &&
           batch->large_board_bytes == 0;
}

/* A batch is gathered whole before it starts, so that all its keys are known. */
static void gather_batch(struct dispatch *dispatch) {
    struct run *run = dispatch->run;
    struct batch *batch = &dispatch->waiting;
    *batch = (struct batch){.run = run};
    if (!dispatch->has_next)
        return;
    batch->settings = run->study.settings_of(run->study.source, &dispatch->next.point);
    do {
        batch_add(batch, &dispatch->next);
        batch->large_board_bytes += point_bytes(&dispatch->next.point, run->aim == AIM_EXACT);
        advance(dispatch);
    } while (next_fits(dispatch, batch));
}

/* This is the whole life of a bundle's thread. */
static void take_bundles(void *argument) {
    struct dispatch *dispatch = argument;
    for (;;) {
        semaphore_take(dispatch->offers);
        size_t number = dispatch->taken++;
        if (number >= dispatch->offered)
            return;
        size_t first = dispatch->bundles[number % WINDOW];
        size_t end = first;
        do
            dispatch->steps->begin(&dispatch->batches[end % WINDOW]);
        while (!dispatch->batches[end++ % WINDOW].ends_bundle);
        for (size_t i = first; i < end; i++) {
            dispatch->steps->finish(&dispatch->batches[i % WINDOW]);
            dispatch->batches[i % WINDOW].has_ended = true;
            bell_ring(dispatch->run->wakeup);
        }
        team_dismiss();
    }
}

/* A batch that requests games time after time would keep the rest of its bundle waiting. */
static bool requests_once(const struct batch *batch) {
    bool is_once = batch->points->point.precision == 0;
    EACH_POINT(state, batch)
        is_once &= !lineup_learners(&state->point.lineup);
    return is_once;
}

static struct batch *start_batch(struct dispatch *dispatch) {
    assert(dispatch->waiting.count && dispatch->started - dispatch->delivered < WINDOW);
    struct batch *batch = &dispatch->batches[dispatch->started++ % WINDOW];
    *batch = dispatch->waiting;
    batch->is_working = true;
    dispatch->working++;
    dispatch->working_bytes += batch->large_board_bytes;
    dispatch->working_size += size_of(batch);
    gather_batch(dispatch);
    return batch;
}

static void start_bundle(struct dispatch *dispatch) {
    size_t first = dispatch->started;
    dispatch->bundles[dispatch->offered % WINDOW] = first;
    struct batch *last = start_batch(dispatch);
    while (dispatch->started - first < dispatch->bundle_size && requests_once(last) &&
           can_start(dispatch) && requests_once(&dispatch->waiting))
        last = start_batch(dispatch);
    last->ends_bundle = true;

    dispatch->offered++;
    dispatch->working_bundles++;
    assert(dispatch->working_bundles <= MOST_WORKING);
    if (dispatch->thread_count < dispatch->working_bundles)
        dispatch->threads[dispatch->thread_count++] = thread_start(take_bundles, dispatch);
    semaphore_post(dispatch->offers);
}

/* Takes back the batches whose threads are done with them, and fails if one of them did. */
static bool join_ended(struct dispatch *dispatch, struct error *error) {
    for (size_t i = dispatch->delivered; i < dispatch->started; i++) {
        struct batch *batch = &dispatch->batches[i % WINDOW];
        if (!batch->is_working || !batch->has_ended)
            continue;
        batch->is_working = false;
        dispatch->working--;
        dispatch->working_bundles -= batch->ends_bundle;
        dispatch->working_bytes -= batch->large_board_bytes;
        dispatch->working_size -= size_of(batch);
        if (batch->error.message)
            return FAIL(error, batch->error.status, "%s", batch->error.message);
    }
    return true;
}

static bool deliver_in_order(struct dispatch *dispatch, struct error *error) {
    for (; dispatch->delivered < dispatch->started; dispatch->delivered++) {
        struct batch *batch = &dispatch->batches[dispatch->delivered % WINDOW];
        if (batch->is_working)
            break;
        assert(batch->has_ended && !batch->error.message);
        if (!dispatch->steps->write(batch, error))
            return false;
        dispatch->progress.points_done += batch->count;
        batch_free(batch);
    }
    return true;
}

/* A batch that is not waiting for the scheduler is using a core. Bundles start until there is one
 * more of those than there are cores, or until the workers have enough requests. */
static bool step(struct dispatch *dispatch, struct error *error) {
    struct scheduler *scheduler = dispatch->run->scheduler;
    if (!join_ended(dispatch, error) || !deliver_in_order(dispatch, error))
        return false;
    while (dispatch->working - scheduler_waiting(scheduler) <=
               system_threads() * dispatch->bundle_size &&
           can_start(dispatch) && scheduler_wants_requests(scheduler))
        start_bundle(dispatch);
    /* If quick batches all waited for one launch, the cores would have nothing to do meanwhile. */
    size_t waiting = scheduler_waiting(scheduler);
    bool has_enough = dispatch->bundle_size > 1 && waiting >= MOST_WORKING / 4;
    return scheduler_step(
        scheduler, !has_enough && (dispatch->working > waiting || can_start(dispatch)), error);
}

static bool save(struct run *run, struct error *error) {
    return scheduler_save(run->scheduler, error) && checkpoint_sync(run->checkpoint, error);
}

/* Chooses the size of bundles by the rate at which batches end, and then sleeps. */
static void await_events(struct dispatch *dispatch, double now) {
    if (now >= dispatch->rated_at + RATE_SECONDS) {
        double rate =
            (double)(dispatch->delivered - dispatch->rated_batches) / (now - dispatch->rated_at);
        size_t cores = system_threads();
        size_t size = MOST_WORKING / BUNDLES_A_CORE / cores;
        dispatch->bundle_size = size && rate >= QUICK_RATE * (double)cores ? size : 1;
        dispatch->rated_at = now;
        dispatch->rated_batches = dispatch->delivered;
    }
    bell_wait(dispatch->run->wakeup, dispatch->bundle_size,
              dispatch->bundle_size > 1 ? QUICK_PATIENCE
                                        : scheduler_patience(dispatch->run->scheduler));
}

static bool loop(struct dispatch *dispatch, struct error *error) {
    struct run *run = dispatch->run;
    double began = clock_now();
    double save_due = began + SAVE_SECONDS;
    advance(dispatch);
    gather_batch(dispatch);
    while (!run->stop->signal) {
        if (!step(dispatch, error))
            return false;
        if (!dispatch->waiting.count && dispatch->delivered == dispatch->started)
            return true;
        double now = clock_now();
        if (now >= save_due) {
            if (!save(run, error))
                return false;
            save_due = clock_now() + fmax(SAVE_SECONDS, (clock_now() - now) / SAVE_SHARE);
        }
        if (run->observer->advance && now > began + QUIET_SECONDS)
            show_progress(run, &dispatch->progress);
        await_events(dispatch, now);
    }
    return FAIL(error, STATUS_SIGNAL + run->stop->signal,
                "stopped; run the same command again to resume");
}

bool dispatch_run(struct dispatch *dispatch, struct error *error) {
    /* After a failure, what can be saved is, but the first cause stands. */
    struct error later = {0};
    bool done = loop(dispatch, error);
    done = save(dispatch->run, done ? error : &later) && done;
    scheduler_stop(dispatch->run->scheduler);
    error_clear(&later);
    return done;
}

void dispatch_destroy(struct dispatch *dispatch) {
    for (size_t i = 0; i < dispatch->thread_count; i++)
        semaphore_post(dispatch->offers);
    for (size_t i = 0; i < dispatch->thread_count; i++)
        thread_join(dispatch->threads[i]);
    semaphore_free(dispatch->offers);
    for (size_t i = dispatch->delivered; i < dispatch->started; i++)
        batch_free(&dispatch->batches[i % WINDOW]);
    batch_free(&dispatch->waiting);
    free(dispatch);
}
