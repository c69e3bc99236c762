#include "study/run.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/version.h"
#include "study/scheduler.h"

#include <string.h>

enum { RUN_FORMAT = 1 };

json_t *run_history(const char *folder) {
    struct error ignored = {0}; /* A folder need not have a history. */
    char *path = text_format("%s/run.json", folder);
    json_t *last = file_read_json(path, STATUS_FAILURE, &ignored), *history = json_array();
    json_array_extend(history, json_object_get(last, "earlier"));
    json_object_del(last, "earlier");
    if (json_number_value(json_object_get(last, "games_played")) > 0)
        json_array_append(history, last);
    json_decref(last);
    error_clear(&ignored);
    free(path);
    return history;
}

static json_t *gather_history(const struct run_request *request) {
    json_t *history = run_history(request->folder->path), *entry;
    size_t known = json_array_size(history), i;
    json_array_foreach(request->earlier, i, entry) {
        size_t at = 0;
        while (at < known && !json_equal(entry, json_array_get(history, at)))
            at++;
        if (at == known)
            json_array_append(history, entry);
    }
    return history;
}

static bool write_run_file(const struct scheduler *scheduler, struct date started, double seconds,
                           bool is_complete, struct error *error) {
    const struct run_request *request = scheduler->request;
    json_t *json = json_pack("{ss si ss ss si ss ss sf sb sI sI so so}", "kind", "chips-run",
                             "format", RUN_FORMAT, "version", CHIPS_VERSION, "commit", CHIPS_COMMIT,
                             "stream", STREAM_VERSION, "started", started.text, "ended",
                             clock_date().text, "seconds", seconds, "complete", is_complete,
                             "games_played", (json_int_t)scheduler->headway.played, "games_reused",
                             (json_int_t)scheduler->headway.reused, "devices",
                             team_describe(&scheduler->team), "earlier", gather_history(request));
    if (request->shard.count)
        json_object_set_new(json, "shard",
                            json_sprintf("%u/%u", request->shard.index, request->shard.count));
    bool written = folder_write_json(request->folder, "run.json", json, error);
    json_decref(json);
    return written;
}

static void tell_of_other_kernels(const struct scheduler *scheduler) {
    const struct run_request *request = scheduler->request;
    enum shape wanted = request->crew.options.shape;
    unsigned others = 0;
    for (size_t i = 0; i < scheduler->team.count; i++)
        if (json_object_get(scheduler->team.workers[i].device, "index"))
            others |= scheduler->team.workers[i].kernels & ~(1U << wanted);
    if (others >> SHAPE_REFERENCE & 1)
        observer_tell(
            &request->observer, URGENCY_WARNING,
            "some points have too many moves for a device's tables, so the reference engine "
            "played them");
    else if (others && wanted != SHAPE_AUTO)
        observer_tell(
            &request->observer, URGENCY_NOTE,
            "The %s kernel cannot play some of these points, so another did. The results are "
            "the same.",
            SHAPE_NAMES[wanted]);
}

static void tell_of_work(const struct scheduler *scheduler, double seconds) {
    const struct observer *observer = &scheduler->request->observer;
    struct headway headway = scheduler->headway;
    if (headway.reused > 0)
        observer_tell(observer, URGENCY_NOTE, "Reused %s games from stored results%s.",
                      text_grouped(headway.reused).text,
                      headway.played > 0 ? "" : ", and played none");
    if (headway.played == 0)
        return;
    char *label = team_label(&scheduler->team);
    observer_tell(observer, URGENCY_NOTE, "Played %s games in %.1f s (%s a second) on %s.",
                  text_grouped(headway.played).text, seconds,
                  text_grouped(headway.played / seconds).text, label);
    free(label);
    tell_of_other_kernels(scheduler);
}

static struct results *begin_results(const struct run_request *request, struct error *error) {
    json_t *described = config_describe(request->config);
    struct results *results =
        results_begin(request->folder, request->config->kind, described, error);
    json_decref(described);
    return results;
}

static bool begin_output(struct scheduler *scheduler, struct error *error) {
    const struct run_request *request = scheduler->request;
    if (request->shard.count)
        return shard_write(request->folder, request->shard, request->config, false, error);
    scheduler->results = begin_results(request, error);
    return scheduler->results != NULL;
}

static bool end_output(struct scheduler *scheduler, struct error *error) {
    const struct run_request *request = scheduler->request;
    if (request->shard.count)
        return shard_write(request->folder, request->shard, request->config, true, error);
    return results_commit(scheduler->results, error);
}

bool run_simulate(const struct run_request *request, struct error *error) {
    struct date started = clock_date();
    double began = clock_now();
    struct scheduler scheduler = {.request = request};
    struct error later = {
        0}; /* After a failure, what can be saved is, but the first cause stands. */
    request->stop->is_heard = true;
    scheduler.store = store_open(request->folder, &request->observer, error);
    bool done =
        scheduler.store && begin_output(&scheduler, error) && scheduler_run(&scheduler, error);
    if (scheduler.store && !scheduler_save(&scheduler, done ? error : &later))
        done = false;
    done = done && end_output(&scheduler, error);
    double seconds = clock_now() - began;
    if ((done || scheduler.headway.played > 0) &&
        !write_run_file(&scheduler, started, seconds, done, done ? error : &later))
        done = false;
    if (done)
        tell_of_work(&scheduler, seconds);
    error_clear(&later);
    scheduler_free(&scheduler);
    results_destroy(scheduler.results);
    store_close(scheduler.store);
    return done;
}

static bool solve_point(const struct run_request *request, const struct point *point,
                        struct setups *setups, struct results *results, struct error *error) {
    struct experiment *experiment = experiment_create(point, setups);
    struct result *record =
        experiment_conclude(experiment, request->config, NULL, request->folder, error);
    table_add(request->table, record);
    bool added = results_add(results, record, error);
    result_destroy(record);
    experiment_destroy(experiment);
    return added;
}

bool run_solve(const struct run_request *request, struct error *error) {
    struct config *config = request->config;
    struct results *results = begin_results(request, error);
    struct setups setups = {0};
    bool done = results != NULL;
    for (size_t index = 0; done && index < config->points; index++) {
        struct point point;
        config_point(config, index, &point);
        const struct strategy *last = &point.strategies[config->kind->seats - 1];
        if (!point_learning(&point))
            done = solve_point(request, &point, &setups, results, error);
        else if (index < config->strategies && last->method == METHOD_LEARNED)
            observer_tell(
                &request->observer, URGENCY_WARNING,
                "'%s' is left out: a learned strategy needs training games, so use 'chips run'",
                last->name);
    }
    done = done && results_commit(results, error);
    setups_free(&setups);
    results_destroy(results);
    return done;
}
