#include "study/runner.h"

#include "base/clock.h"
#include "base/text.h"
#include "results/history.h"
#include "study/dispatch.h"
#include "study/status.h"

#include <stdlib.h>

/* After Ctrl-C, a run saves its counts and ends within a second. */
static const double GRACE_SECONDS = 0.7;

static struct dispatch *begin(struct run *run) {
    run->wakeup = bell_new();
    run->cache = cache_create(USUAL_CACHE_BYTES);
    run->scheduler =
        scheduler_create(run->devices, run->cluster, run->cache, run->wakeup, run->observer);
    run->stop->grace_seconds = GRACE_SECONDS;
    return dispatch_create(run);
}

static void end(struct run *run, struct dispatch *dispatch) {
    dispatch_destroy(dispatch);
    results_destroy(run->results);
    scheduler_destroy(run->scheduler);
    checkpoint_close(run->checkpoint);
    bell_free(run->wakeup);
    cache_destroy(run->cache);
    cache_file_close(run->cache_file);
}

static void tell_of_other_kernels(const struct run *run, const struct workers *workers) {
    enum kernel_kind wanted = run->devices.options.kernel_kind;
    unsigned others = 0;
    for (size_t i = 0; i < workers->count; i++)
        if (workers->item[i].info.index != NO_INDEX)
            others |= workers->item[i].kernel_kinds & ~(1U << wanted | 1U << KERNEL_DIRECT);
    if (others && wanted != KERNEL_AUTO)
        observer_tell(
            run->observer, URGENCY_NOTE,
            "The %s kernel cannot play some of these points, so another did. The results are "
            "the same.",
            KERNEL_NAMES[wanted]);
}

static void tell_of_moved_games(const struct run *run, const struct workers *workers) {
    for (int misfit = 0; misfit < MISFITS; misfit++) {
        double games = 0;
        for (size_t i = 0; i < workers->count; i++)
            games += workers->item[i].moved[misfit];
        if (games > 0)
            observer_tell(run->observer, URGENCY_NOTE,
                          "The CPU played %s of those games, since %s. The results are the same.",
                          text_grouped(games).text, MISFIT_REASONS[misfit]);
    }
}

static void tell_of_work(const struct run *run, const struct attempt *attempt) {
    size_t capped = run->capped;
    if (capped)
        observer_tell(
            run->observer, URGENCY_WARNING,
            "the cap on games came before the precision in %s point%s; raise 'games' to go on",
            text_grouped((double)capped).text, capped == 1 ? "" : "s");
    if (run->recalled > 0)
        observer_tell(run->observer, URGENCY_NOTE, "Reused %s games from stored results%s.",
                      text_grouped(run->recalled).text,
                      attempt->played > 0 ? "" : ", and played none");
    if (attempt->played == 0)
        return;
    char *label = workers_label(attempt->workers);
    observer_tell(run->observer, URGENCY_NOTE, "Played %s games in %.1f s (%s a second) on %s.",
                  text_grouped(attempt->played).text, attempt->seconds,
                  text_grouped(attempt->played / attempt->seconds).text, label);
    free(label);
    tell_of_moved_games(run, attempt->workers);
    tell_of_other_kernels(run, attempt->workers);
}

static bool take_cache_file(struct run *run, struct cache_file *cache_file) {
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

/* A solver that is at work when a signal comes saves its progress before the process ends. */
static bool work(struct run *run, struct dispatch *dispatch, struct error *error) {
    struct disk_cache *disk_cache = cache_file_interface(run->cache_file);
    if (dispatch_run(dispatch, error))
        return true;
    disk_cache->is_closing = run->stop->signal != 0;
    if (disk_cache->is_closing && disk_cache->shown)
        observer_tell(run->observer, URGENCY_NOTE,
                      "Stopping; run the same command again to resume.");
    return false;
}

static bool open_files(struct run *run, struct error *error) {
    run->checkpoint = run->aim == AIM_EXACT
                          ? checkpoint_open_to_read(run->folder->path, run->observer, error)
                          : checkpoint_open(run->folder, run->observer, error);
    if (!run->checkpoint || !take_cache_file(run, cache_file_open(run->folder, error)))
        return false;
    if (run->aim == AIM_RESULTS)
        status_store_config(cache_file_interface(run->cache_file), &run->packed_config);
    return (run->aim == AIM_COUNTS ||
            (run->results = results_begin(run->folder, &run->study.card, run->study.extras,
                                          run->described_config, error)));
}

bool run_study(struct run *run, struct error *error) {
    struct attempt attempt = {.started = clock_date(), .shard = run->shard};
    struct error later = {0};
    double began = clock_now();
    struct dispatch *dispatch = begin(run);
    bool done =
        open_files(run, error) && work(run, dispatch, error) &&
        (!run->results || (run->listener.finish(run->listener.context, run->results, error) &&
                           results_commit(run->results, error)));
    attempt.seconds = clock_now() - began;
    attempt.is_complete = done;
    attempt.played = run->played;
    attempt.reused = run->reused;
    attempt.workers = scheduler_workers(run->scheduler);
    if (error->status == STATUS_CHECK && run->has_wrong_total) {
        char *label = workers_label(attempt.workers);
        text_append(&error->message, "; it was played on %s", label);
        free(label);
    }
    if (run->aim != AIM_EXACT && (done || attempt.played > 0))
        done = history_write(run->folder, &attempt, run->earlier, done ? error : &later) && done;
    if (done) {
        cache_file_drop_scratch(run->cache_file);
        tell_of_work(run, &attempt);
    }
    error_clear(&later);
    end(run, dispatch);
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
    run->study =
        (struct study){scorecard_of(point->rules.kind, 0), 1, &only, copy_point, no_settings, 0};
    run->aim = AIM_POLICY;
    struct dispatch *dispatch = begin(run);
    bool done = (run->checkpoint = checkpoint_open_to_read(folder, run->observer, error)) &&
                take_cache_file(run, cache_file_open_to_read(folder, error)) &&
                work(run, dispatch, error);
    if (done && run->played > 0)
        observer_tell(run->observer, URGENCY_NOTE,
                      "Trained the policy, which no run has stored in the result folder.");
    end(run, dispatch);
    return done;
}
