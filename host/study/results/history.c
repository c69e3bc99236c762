#include "study/results/history.h"

#include "base/text.h"
#include "base/version.h"

#include <stdlib.h>

enum { RUN_FORMAT = 1 };

static json_t *read_last(const char *folder) {
    struct error ignored = {0}; /* A folder need not have a history. */
    char *path = text_format("%s/run.json", folder);
    json_t *last = file_read_json(path, STATUS_FAILURE, &ignored);
    error_clear(&ignored);
    free(path);
    return last;
}

bool history_is_complete(const char *folder) {
    json_t *last = read_last(folder);
    bool is_complete = json_is_true(json_object_get(last, "complete"));
    json_decref(last);
    return is_complete;
}

bool history_is_unfinished(const char *folder) {
    json_t *last = read_last(folder);
    bool is_unfinished = json_is_false(json_object_get(last, "complete"));
    json_decref(last);
    return is_unfinished;
}

json_t *history_read(const char *folder) {
    json_t *last = read_last(folder);
    json_t *history = json_array();
    json_array_extend(history, json_object_get(last, "earlier"));
    json_object_del(last, "earlier");
    if (json_number_value(json_object_get(last, "games_played")) > 0)
        json_array_append(history, last);
    json_decref(last);
    return history;
}

static json_t *gather_earlier(const char *folder, json_t *more) {
    json_t *history = history_read(folder);
    json_t *entry;
    size_t known = json_array_size(history);
    size_t i;
    json_array_foreach(more, i, entry) {
        size_t at = 0;
        while (at < known && !json_equal(entry, json_array_get(history, at)))
            at++;
        if (at == known)
            json_array_append(history, entry);
    }
    return history;
}

json_t *describe_device(const struct device_info *info) {
    if (!*info->platform)
        return json_pack("{ss ss}", "name", info->name, "type", info->type);
    return json_pack("{so* ss ss ss ss ss si sI sI sI so}", "index",
                     info->index == NO_INDEX ? NULL : json_integer(info->index), "name", info->name,
                     "type", info->type, "platform", info->platform, "driver", info->driver,
                     "version", info->version, "compute_units", (int)info->units, "memory_bytes",
                     (json_int_t)info->memory, "local_memory_bytes", (json_int_t)info->local_memory,
                     "max_work_group", (json_int_t)info->max_work_group, "same_as",
                     info->same_as == NO_INDEX ? json_null() : json_integer(info->same_as));
}

static json_t *describe_worker(const struct worker *worker, double all_games) {
    json_t *json = *worker->info.name ? describe_device(&worker->info) : json_object();
    json_t *kernel_kinds = json_array();
    for (int kernel_kind = 0; kernel_kind < KERNEL_KINDS; kernel_kind++)
        if (worker->kernel_kinds >> kernel_kind & 1)
            json_array_append_new(kernel_kinds, json_string(KERNEL_NAMES[kernel_kind]));
    json_object_update_new(json, json_pack("{so* ss* so sI sf sf sf sI}", "rank",
                                           worker->rank < 0 ? NULL : json_integer(worker->rank),
                                           "dropped", worker->dropped, "kernels", kernel_kinds,
                                           "games", (json_int_t)worker->games, "share",
                                           all_games > 0 ? worker->games / all_games : 0, "seconds",
                                           worker->seconds, "slowest_build_seconds",
                                           worker->slowest_build, "launches",
                                           (json_int_t)worker->launches));
    if (worker_moved(worker) > 0)
        json_object_set_new(json, "games_moved_to_cpu",
                            json_integer((json_int_t)worker_moved(worker)));
    return json;
}

bool history_write(struct folder *folder, const struct attempt *attempt, json_t *more,
                   struct error *error) {
    json_t *devices = json_array();
    for (size_t i = 0; i < attempt->workers->count; i++)
        json_array_append_new(devices,
                              describe_worker(&attempt->workers->item[i], attempt->played));

    json_t *json =
        json_pack("{ss si ss ss si ss ss sf sb sI sI so so}", "kind", "chips-run", "format",
                  RUN_FORMAT, "version", CHIPS_VERSION, "commit", CHIPS_COMMIT, "stream",
                  STREAM_VERSION, "started", attempt->started.text, "ended", clock_date().text,
                  "seconds", attempt->seconds, "complete", attempt->is_complete, "games_played",
                  (json_int_t)attempt->played, "games_reused", (json_int_t)attempt->reused,
                  "devices", devices, "earlier", gather_earlier(folder->path, more));
    if (attempt->shard.count)
        json_object_set_new(json, "shard",
                            json_sprintf("%u/%u", attempt->shard.index, attempt->shard.count));
    bool written = folder_write_json(folder, "run.json", json, error);
    json_decref(json);
    return written;
}

static void tell_of_other_kernels(const struct attempt *attempt, const struct observer *observer) {
    const struct workers *workers = attempt->workers;
    enum kernel_kind wanted = attempt->wanted_kernel;
    unsigned others = 0;
    for (size_t i = 0; i < workers->count; i++)
        if (workers->item[i].info.index != NO_INDEX)
            others |= workers->item[i].kernel_kinds & ~(1U << wanted | 1U << KERNEL_DIRECT);
    if (others && wanted != KERNEL_AUTO)
        observer_tell(
            observer, URGENCY_NOTE,
            "The %s kernel cannot play some of these games, so another kernel did. The results are "
            "the same.",
            KERNEL_NAMES[wanted]);
}

static void tell_of_moved_games(const struct attempt *attempt, const struct observer *observer) {
    const struct workers *workers = attempt->workers;
    for (int misfit = 0; misfit < MISFITS; misfit++) {
        double games = 0;
        for (size_t i = 0; i < workers->count; i++)
            games += workers->item[i].moved[misfit];
        if (games > 0)
            observer_tell(observer, URGENCY_NOTE,
                          "The CPU played %s of those games, since %s. The results are the same.",
                          text_grouped(games).text, MISFIT_REASONS[misfit]);
    }
}

void history_tell(const struct attempt *attempt, const struct observer *observer) {
    size_t capped = attempt->capped;
    if (capped)
        observer_tell(observer, URGENCY_WARNING,
                      "%s sweep point%s ran out of games before reaching the precision; raise "
                      "'games' to go on",
                      text_grouped((double)capped).text, capped == 1 ? "" : "s");

    if (attempt->reused_from_earlier > 0)
        observer_tell(observer, URGENCY_NOTE, "Reused %s games from stored results%s.",
                      text_grouped(attempt->reused_from_earlier).text,
                      attempt->played > 0 ? "" : ", and played none");
    if (attempt->played == 0)
        return;

    char *label = workers_label(attempt->workers);
    observer_tell(observer, URGENCY_NOTE, "Played %s games in %.1f s (%s a second) on %s.",
                  text_grouped(attempt->played).text, attempt->seconds,
                  text_grouped(attempt->played / attempt->seconds).text, label);
    free(label);
    tell_of_moved_games(attempt, observer);
    tell_of_other_kernels(attempt, observer);
}
