#include "study/scheduler.h"

#include "base/clock.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

/* A checkpoint that is slow to write is written less often, so that it takes at most a twentieth.
 */
static const double SAVE_SECONDS = 2, SAVE_SHARE = 0.05;

static bool write_finished(struct scheduler *scheduler, size_t point, struct result *record,
                           struct error *error) {
    scheduler->window[point % SCHEDULER_WINDOW] = (struct finished){true, record};
    for (bool written = true; written; scheduler->next_written++) {
        struct finished *next = &scheduler->window[scheduler->next_written % SCHEDULER_WINDOW];
        if (!next->is_finished)
            return true;
        if (next->result) {
            table_add(scheduler->request->table, next->result);
            written = results_add(scheduler->results, next->result, error);
        }
        result_destroy(next->result);
        *next = (struct finished){0};
    }
    return false;
}

static bool close_point(struct scheduler *scheduler, size_t at, struct error *error) {
    const struct run_request *request = scheduler->request;
    struct stage *stage = scheduler->open[at];
    size_t point = stage->experiment->point.index;
    struct result *record =
        scheduler->results ? experiment_conclude(stage->experiment, request->config,
                                                 &stage->progress.counts, request->folder, error)
                           : NULL;
    memmove(scheduler->open + at, scheduler->open + at + 1,
            (--scheduler->open_count - at) * sizeof(struct stage *));
    stage_free(stage);
    free(stage);
    return (record || !scheduler->results) && write_finished(scheduler, point, record, error);
}

/* A stage waits for one with the same key, and then finds its games in the store. */
static bool must_wait(const struct scheduler *scheduler, const struct stage *stage) {
    for (size_t i = 0; i < scheduler->open_count; i++)
        if (scheduler->open[i]->is_begun &&
            digest_compare(&scheduler->open[i]->progress.key, &stage->progress.key) == 0)
            return true;
    return false;
}

static bool check_total(struct scheduler *scheduler, struct stage *stage, struct error *error) {
    if (!stage->is_unsaved || stage_check_total(stage, error))
        return true;
    char *label = team_label(&scheduler->team);
    error_prefix(error, "point %zu ('%s') failed its check on %s", stage->experiment->point.index,
                 stage->experiment->point.strategies[0].name, label);
    free(label);
    return false;
}

/* Takes one step with the first open point that can: begins its stage, or ends it. */
static bool advance(struct scheduler *scheduler, bool *is_busy, struct error *error) {
    for (size_t at = 0; at < scheduler->open_count; at++) {
        struct stage *stage = scheduler->open[at];
        if (stage->is_begun ? !progress_is_complete(&stage->progress) : must_wait(scheduler, stage))
            continue;
        *is_busy = true;
        if (!stage->is_begun) {
            bool begun = stage_begin(stage, ++scheduler->jobs, scheduler->store,
                                     &scheduler->request->observer, error);
            scheduler->headway.reused += (double)ranges_games(&stage->progress.done);
            return begun;
        }
        if (!check_total(scheduler, stage, error) || !stage_save(stage, scheduler->store, error))
            return false;
        if (!experiment_round(stage->experiment))
            return close_point(scheduler, at, error);
        experiment_end_round(stage->experiment, &stage->progress.counts,
                             scheduler->results != NULL);
        stage_aim(stage);
        return true;
    }
    return true;
}

static struct range next_slice(const struct scheduler *scheduler, size_t index, wide_t *before,
                               struct point *point) {
    const struct run_request *request = scheduler->request;
    config_point(request->config, index, point);
    *before += point->games;
    return shard_slice(request->shard, request->config, *before - point->games, point->games);
}

static double count_games(const struct scheduler *scheduler) {
    const struct config *config = scheduler->request->config;
    wide_t before = 0, games = 0;
    if (!scheduler->request->shard.count)
        return (double)(config->games + config->training_games);
    for (size_t index = 0; index < config->points; index++) {
        struct point point;
        struct range slice = next_slice(scheduler, index, &before, &point);
        const struct learning *learning = slice.first < slice.end ? point_learning(&point) : NULL;
        games +=
            slice.end - slice.first + (learning ? (wide_t)learning->games * learning->rounds : 0);
    }
    return (double)games;
}

static bool can_open(const struct scheduler *scheduler) {
    return scheduler->next_point < scheduler->request->config->points &&
           scheduler->next_point < scheduler->next_written + SCHEDULER_WINDOW &&
           scheduler->open_count <= RUNNER_QUEUE * scheduler->team.ready;
}

static bool open_point(struct scheduler *scheduler, struct error *error) {
    struct point point;
    struct range slice =
        next_slice(scheduler, scheduler->next_point++, &scheduler->games_before, &point);
    if (slice.first == slice.end)
        return write_finished(scheduler, point.index, NULL, error);

    struct stage *stage = NEW(struct stage);
    *stage =
        (struct stage){.experiment = experiment_create(&point, &scheduler->setups), .slice = slice};
    stage_aim(stage);
    RESERVE(scheduler->open, scheduler->open_capacity, scheduler->open_count + 1);
    scheduler->open[scheduler->open_count++] = stage;
    return true;
}

static bool drop_worker(struct scheduler *scheduler, struct worker *worker, struct error *failure,
                        struct error *error) {
    for (unsigned i = 0; i < worker->queued; i++)
        ranges_add(&((struct stage *)worker->tasks[i].owner)->unassigned, worker->tasks[i].range);
    return team_drop(&scheduler->team, worker, failure, error);
}

static struct worker *find_free_worker(const struct team *team) {
    struct worker *freest = NULL;
    for (size_t i = 0; i < team->count; i++) {
        struct worker *worker = &team->workers[i];
        if (worker->is_ready && worker->queued < (freest ? freest->queued : RUNNER_QUEUE))
            freest = worker;
    }
    return freest;
}

static bool open_team(struct scheduler *scheduler, struct error *error) {
    const struct run_request *request = scheduler->request;
    if (!request->crew.spec)
        return FAIL(error, STATUS_CHECK,
                    "the stored counts are not all usable; run their shards again");
    return team_open(&scheduler->team, request->crew, request->cluster, request->config,
                     &request->observer, error);
}

/* Gives one free worker a range, or opens a point so that there will be one. */
static bool hand_out(struct scheduler *scheduler, bool *is_busy, struct error *error) {
    struct worker *worker = find_free_worker(&scheduler->team);
    struct stage *stage = NULL;
    if (!worker && scheduler->team.count)
        return true;
    for (size_t at = scheduler->open_count; at--;)
        stage = scheduler->open[at]->unassigned.count ? scheduler->open[at] : stage;
    if (!stage && (*is_busy || !can_open(scheduler)))
        return true;
    *is_busy = true;
    if (!stage)
        return open_point(scheduler, error);
    if (!worker)
        return open_team(scheduler, error);

    struct task wanted = {stage, stage->job.id, stage->unassigned.item[0]};
    struct task task =
        team_assign(&scheduler->team, worker, stage->experiment, &stage->job, wanted);
    ranges_drop_start(&stage->unassigned, task.range.end);
    return true;
}

static bool take_report(struct scheduler *scheduler, bool *is_busy, struct error *error) {
    struct report report;
    if (!team_poll(&scheduler->team, &report))
        return true;
    *is_busy = true;
    struct task task = report.worker->tasks[0];
    bool accepted = !report.failure.message &&
                    stage_accept(task.owner, task.range, &report.batch.counts, &report.failure);
    counts_free(&report.batch.counts);
    if (!accepted)
        return drop_worker(scheduler, report.worker, &report.failure, error);
    team_confirm(report.worker, &report.batch);
    scheduler->headway.played += (double)(task.range.end - task.range.first);
    return true;
}

bool scheduler_save(struct scheduler *scheduler, struct error *error) {
    for (size_t i = 0; i < scheduler->open_count; i++)
        if (!stage_save(scheduler->open[i], scheduler->store, error))
            return false;
    return store_sync(scheduler->store, error);
}

static bool save_if_due(struct scheduler *scheduler, double *due, struct error *error) {
    double began = clock_now();
    if (began < *due)
        return true;
    for (size_t i = 0; i < scheduler->open_count; i++)
        if (!check_total(scheduler, scheduler->open[i], error))
            return false;
    bool saved = scheduler_save(scheduler, error);
    *due = clock_now() + fmax(SAVE_SECONDS, (clock_now() - began) / SAVE_SHARE);
    return saved;
}

bool scheduler_run(struct scheduler *scheduler, struct error *error) {
    const struct run_request *request = scheduler->request;
    double idle_since = clock_now(), save_due = idle_since + SAVE_SECONDS;
    scheduler->window = NEW_ARRAY(struct finished, SCHEDULER_WINDOW);
    scheduler->headway.total = count_games(scheduler);
    while (scheduler->next_written < request->config->points) {
        if (request->stop->signal)
            return FAIL(error, STATUS_SIGNAL + request->stop->signal,
                        "stopped; run the same command again to resume");
        bool is_busy = false;
        if (!advance(scheduler, &is_busy, error) || !hand_out(scheduler, &is_busy, error) ||
            !take_report(scheduler, &is_busy, error) || !save_if_due(scheduler, &save_due, error))
            return false;
        if (request->observer.advance)
            request->observer.advance(request->observer.context, scheduler->headway);
        if (is_busy)
            idle_since = clock_now();
        else
            clock_back_off(idle_since);
    }
    return true;
}

void scheduler_free(struct scheduler *scheduler) {
    team_close(&scheduler->team);
    for (size_t i = 0; i < scheduler->open_count; i++) {
        stage_free(scheduler->open[i]);
        free(scheduler->open[i]);
    }
    for (size_t i = 0; scheduler->window && i < SCHEDULER_WINDOW; i++)
        result_destroy(scheduler->window[i].result);
    free(scheduler->open);
    free(scheduler->window);
    setups_free(&scheduler->setups);
}
