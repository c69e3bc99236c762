#include "study/run.h"
#include "store/notebook.h"
#include "study/status.h"

#include "analysis/replicates.h"
#include "base/clock.h"
#include "base/text.h"
#include "results/files.h"
#include "results/history.h"

#include <stdlib.h>

struct run {
    const struct run_request *request;
    struct shared shared;
    struct semaphore *wakeup;
    struct slice *slices;
    struct dispatch *dispatch;
    struct notebook *notebook;
    struct results *results;
    struct lineup *trained;
};

static void prepare(void *context, struct member *member) {
    const struct run *run = context;
    if (run->results)
        member->json = results_spell(run->results, member->result);
}

static bool deliver(void *context, const struct member *member, struct error *error) {
    struct run *run = context;
    if (run->trained) {
        *run->trained = member->lineup;
        lineup_retain(run->trained);
    }
    if (!run->results)
        return true;
    analysis_add(run->request->analysis, member->result);
    return results_add(run->results, member->result, member->json, error);
}

static void begin(struct run *run) {
    const struct run_request *request = run->request;
    struct shared *shared = &run->shared;
    size_t slice_count = 0;
    if (request->shard.count) {
        struct split *split = split_create(&request->study, request->shard);
        run->slices = split_slices(split, request->shard.index, &slice_count);
        split_destroy(split);
    }
    run->wakeup = semaphore_new();
    shared->observer = &request->observer;
    shared->cache = cache_create(USUAL_CACHE_BYTES);
    shared->scheduler = scheduler_create(request->devices, request->cluster, shared->cache,
                                         run->wakeup, shared->observer);
    run->dispatch = dispatch_create((struct dispatch_request){
        &request->study, run->slices, slice_count, request->aim, shared, request->folder,
        run->wakeup, request->stop, run, prepare, deliver});
    request->stop->is_heard = true;
}

static void end(struct run *run) {
    dispatch_destroy(run->dispatch);
    results_destroy(run->results);
    scheduler_destroy(run->shared.scheduler);
    checkpoint_close(run->shared.checkpoint);
    semaphore_free(run->wakeup);
    cache_destroy(run->shared.cache);
    notebook_close(run->notebook);
    free(run->slices);
}

static void tell_of_other_shapes(const struct run *run, const struct workers *workers) {
    enum shape wanted = run->request->devices.options.shape;
    unsigned others = 0;
    for (size_t i = 0; i < workers->count; i++)
        if (workers->item[i].info.index != NO_INDEX)
            others |= workers->item[i].shapes & ~(1U << wanted | 1U << SHAPE_DIRECT);
    if (others && wanted != SHAPE_AUTO)
        observer_tell(
            run->shared.observer, URGENCY_NOTE,
            "The %s kernel cannot play some of these points, so another did. The results are "
            "the same.",
            SHAPE_NAMES[wanted]);
}

static void tell_of_work(const struct run *run, const struct attempt *attempt) {
    size_t capped = run->request->analysis->capped;
    if (capped)
        observer_tell(
            run->shared.observer, URGENCY_WARNING,
            "the cap on games came before the precision in %s point%s; raise 'games' to go on",
            text_grouped((double)capped).text, capped == 1 ? "" : "s");
    if (run->shared.recalled > 0)
        observer_tell(run->shared.observer, URGENCY_NOTE, "Reused %s games from stored results%s.",
                      text_grouped(run->shared.recalled).text,
                      attempt->played > 0 ? "" : ", and played none");
    if (attempt->played == 0)
        return;
    char *label = workers_label(attempt->workers);
    observer_tell(run->shared.observer, URGENCY_NOTE,
                  "Played %s games in %.1f s (%s a second) on %s.",
                  text_grouped(attempt->played).text, attempt->seconds,
                  text_grouped(attempt->played / attempt->seconds).text, label);
    free(label);
    tell_of_other_shapes(run, attempt->workers);
}

static bool take_notebook(struct run *run, struct notebook *notebook) {
    run->notebook = notebook;
    if (!notebook)
        return false;
    struct notes *notes = notebook_notes(notebook);
    notes->observer = run->shared.observer;
    if (run->request->aim == AIM_RESULTS || run->request->aim == AIM_COUNTS)
        notes->hint =
            "The exact values take a while. 'exact: false' in the config leaves them out.";
    cache_set_notes(run->shared.cache, notes);
    return true;
}

/* A solver that is at work when a signal comes saves its progress before the process ends. */
static bool work(struct run *run, struct error *error) {
    struct notes *notes = notebook_notes(run->notebook);
    if (dispatch_run(run->dispatch, error))
        return true;
    notes->is_closing = run->request->stop->signal != 0;
    if (notes->is_closing && notes->shown)
        observer_tell(run->shared.observer, URGENCY_NOTE,
                      "Stopping; run the same command again to resume.");
    return false;
}

static bool open_files(struct run *run, struct error *error) {
    const struct run_request *request = run->request;
    run->shared.checkpoint =
        request->aim == AIM_EXACT
            ? checkpoint_open_to_read(request->folder->path, &request->observer, error)
            : checkpoint_open(request->folder, &request->observer, error);
    if (!run->shared.checkpoint || !take_notebook(run, notebook_open(request->folder, error)))
        return false;
    if (request->aim == AIM_RESULTS)
        status_note_config(notebook_notes(run->notebook), request->packed_config);
    return (
        request->aim == AIM_COUNTS ||
        (run->results = results_begin(request->folder, &request->study.card, request->study.extras,
                                      request->described_config, error)));
}

bool run_study(const struct run_request *request, struct error *error) {
    struct run run = {.request = request};
    struct attempt attempt = {.started = clock_date(), .shard = request->shard};
    struct error later = {0};
    double began = clock_now();
    begin(&run);
    bool done = open_files(&run, error) && work(&run, error) &&
                (!run.results || (replicates_write(&request->analysis->pools, run.results, error) &&
                                  results_commit(run.results, error)));
    attempt.seconds = clock_now() - began;
    attempt.is_complete = done;
    attempt.played = run.shared.played;
    attempt.reused = run.shared.reused;
    attempt.workers = scheduler_workers(run.shared.scheduler);
    if (error->status == STATUS_CHECK && run.shared.has_wrong_total) {
        char *label = workers_label(attempt.workers);
        text_append(&error->message, "; it was played on %s", label);
        free(label);
    }
    if (request->aim != AIM_EXACT && (done || attempt.played > 0))
        done = history_write(request->folder, &attempt, request->earlier, done ? error : &later) &&
               done;
    if (done) {
        notebook_drop_scratch(run.notebook);
        tell_of_work(&run, &attempt);
    }
    error_clear(&later);
    end(&run);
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

bool run_training(struct run_request request, const struct point *point, const char *folder,
                  struct lineup *trained, struct error *error) {
    struct point only = *point;
    only.against = NO_POINT;
    struct run run = {.request = &request, .trained = trained};
    request.study =
        (struct study){scorecard_of(point->rules.kind, 0), 1, &only, copy_point, no_settings, 0};
    request.aim = AIM_POLICY;
    begin(&run);
    bool done =
        (run.shared.checkpoint = checkpoint_open_to_read(folder, &request.observer, error)) &&
        take_notebook(&run, notebook_open_to_read(folder, error)) && work(&run, error);
    if (done && run.shared.played > 0)
        observer_tell(&request.observer, URGENCY_NOTE,
                      "Trained the policy, which no run has stored in the result folder.");
    end(&run);
    return done;
}
