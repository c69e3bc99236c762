#include "schedule/team.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "schedule/protocol.h"

#include <string.h>

enum { MOST_NAMED = 4 };

static size_t count_local(const struct team *team) {
    return team->count - (team->cluster ? (size_t)team->cluster->size - 1 : 0);
}

bool team_drop(struct team *team, struct worker *worker, struct error *failure,
               struct error *error) {
    char *label = crew_label(worker->device);
    runner_destroy(worker->runner);
    worker->runner = NULL;
    worker->queued = 0;
    worker->is_ready = false;
    json_object_set_new(worker->device, "dropped", json_string(failure->message));
    team->worst_status =
        failure->status > team->worst_status ? failure->status : team->worst_status;
    error_prefix(failure, "%s %s", label,
                 failure->status == STATUS_CHECK ? "failed its check" : "failed");
    if (--team->ready)
        observer_tell(team->observer, URGENCY_WARNING,
                      "%s; it is dropped, and its games are played elsewhere", failure->message);
    else
        error_set(error, team->worst_status, "%s", failure->message);
    free(label);
    error_clear(failure);
    return team->ready > 0;
}

static void read_failure(struct reader *reader, struct error *failure) {
    failure->status = (int)reader_number(reader);
    failure->message = reader_text(reader);
}

static bool receive(struct team *team, struct report *report) {
    struct bytes message;
    int rank;
    if (!team->cluster || !cluster_receive(team->cluster, &rank, &message))
        return false;
    struct reader reader = {message.data, message.size, false};
    enum message type = (enum message)reader_number(&reader);
    *report = (struct report){.worker = &team->workers[count_local(team) + (size_t)rank - 1]};
    bool is_heard = report->worker->is_ready;
    if (is_heard && type == MESSAGE_HELLO) {
        json_object_update_new(report->worker->device, message_json(&reader));
    } else if (is_heard && type == MESSAGE_FAILED) {
        read_failure(&reader, &report->failure);
    } else if (is_heard) {
        report->batch.seconds = (double)reader_number(&reader) * 1e-6;
        report->batch.kernel = (enum shape)reader_number(&reader);
        report->batch.counts = counts_create(counts_encoded_size(reader));
        counts_add_encoded(&report->batch.counts, &reader);
    }
    free(message.data);
    return is_heard;
}

static bool greet_ranks(struct team *team, struct error *error) {
    double since = clock_now();
    for (size_t waiting = team->count - count_local(team); waiting;) {
        struct report report;
        if (!receive(team, &report)) {
            clock_back_off(since);
            continue;
        }
        waiting--;
        if (report.failure.message && !team_drop(team, report.worker, &report.failure, error))
            return false;
    }
    return true;
}

static void add_worker(struct team *team, json_t *device, int rank) {
    if (team->cluster)
        json_object_set_new(device, "rank", json_integer(rank));
    team->workers[team->count++] =
        (struct worker){.rank = rank, .device = device, .is_ready = true};
    team->ready++;
}

bool team_open(struct team *team, struct crew_request request, struct cluster *cluster,
               const struct config *config, const struct observer *observer, struct error *error) {
    size_t ranks = cluster ? (size_t)cluster->size : 1;
    team->cluster = cluster;
    team->observer = observer;
    for (size_t rank = 1; rank < ranks; rank++)
        cluster_send(cluster, (int)rank, message_with_json(MESSAGE_CONFIG, config_pack(config)));

    /* Rank 0 can direct the others without a device of its own. */
    struct error failure = {0};
    bool has_crew = crew_find(&team->crew, request, cluster ? &failure : error);
    if (!has_crew && !cluster)
        return false;
    crew_warn(&team->crew, observer);
    size_t local = has_crew ? team->crew.count : 1;
    team->workers = NEW_ARRAY(struct worker, local + ranks);
    for (size_t i = 0; i < local; i++)
        add_worker(team, has_crew ? device_describe(crew_device(&team->crew, i)) : json_object(),
                   0);
    for (size_t rank = 1; rank < ranks; rank++)
        add_worker(team, json_object(), (int)rank);
    for (size_t i = 0; i < local; i++) {
        if (has_crew)
            team->workers[i].runner = runner_create(crew_device(&team->crew, i), request.options);
        if (!team->workers[i].runner && !team_drop(team, &team->workers[i], &failure, error))
            return false;
    }
    return greet_ranks(team, error);
}

void team_close(struct team *team) {
    for (size_t i = 0; i < team->count; i++) {
        runner_destroy(team->workers[i].runner);
        json_decref(team->workers[i].device);
    }
    free(team->workers);
    crew_free(&team->crew);
    *team = (struct team){0};
}

static void send_job(struct team *team, int rank, const struct experiment *experiment,
                     const struct job *job) {
    struct bytes message = message_begin(MESSAGE_JOB);
    bytes_put_number(&message, job->id);
    bytes_put_number(&message, experiment->point.index);
    bytes_put_number(&message, (uint64_t)job->walk->moves_followed);
    if (experiment->learner)
        learner_encode(experiment->learner, &message);
    cluster_send(team->cluster, rank, message);
}

struct task team_assign(struct team *team, struct worker *worker, struct experiment *experiment,
                        const struct job *job, struct task wanted) {
    if (worker->job != job->id) {
        worker->job = job->id;
        worker->pace = pace_begin(job->walk);
        if (!worker->runner)
            send_job(team, worker->rank, experiment, job);
    }
    wanted.range = pace_cut(&worker->pace, wanted.range);
    worker->tasks[worker->queued++] = wanted;
    if (worker->runner) {
        runner_submit(worker->runner, job, wanted.range);
        return wanted;
    }
    struct bytes message = message_begin(MESSAGE_RANGE);
    bytes_put_number(&message, wanted.range.first);
    bytes_put_number(&message, wanted.range.end);
    cluster_send(team->cluster, worker->rank, message);
    return wanted;
}

bool team_poll(struct team *team, struct report *report) {
    for (size_t left = team->count ? count_local(team) : 0; left--;) {
        struct worker *worker = &team->workers[team->next_polled++ % count_local(team)];
        if (!worker->queued)
            continue;
        *report = (struct report){.worker = worker};
        if (!runner_collect(worker->runner, &report->batch, &report->failure) ||
            report->batch.counts.value)
            return true;
    }
    return receive(team, report);
}

void team_confirm(struct worker *worker, const struct batch *batch) {
    struct task task = worker->tasks[0];
    memmove(worker->tasks, worker->tasks + 1, --worker->queued * sizeof task);
    if (task.job == worker->job)
        pace_record(&worker->pace, task.range.end - task.range.first, batch->seconds);
    worker->games += (double)(task.range.end - task.range.first);
    worker->seconds += batch->seconds;
    worker->launches++;
    worker->kernels |= 1U << batch->kernel;
}

char *team_label(const struct team *team) {
    char *text = text_copy("");
    size_t named = 0;
    for (size_t i = 0; i < team->count; i++) {
        if (team->workers[i].games == 0 || ++named > MOST_NAMED)
            continue;
        char *label = crew_label(team->workers[i].device);
        text_append(&text, "%s%s", named > 1 ? ", " : "", label);
        free(label);
    }
    if (named > MOST_NAMED)
        text_append(&text, " and %zu more", named - MOST_NAMED);
    return text;
}

json_t *team_describe(const struct team *team) {
    json_t *devices = json_array();
    double games = 0;
    for (size_t i = 0; i < team->count; i++)
        games += team->workers[i].games;
    for (const struct worker *worker = team->workers; worker < team->workers + team->count;
         worker++) {
        json_t *device = json_copy(worker->device), *kernels = json_array();
        for (int shape = 0; shape < SHAPES; shape++)
            if (worker->kernels >> shape & 1)
                json_array_append_new(kernels, json_string(SHAPE_NAMES[shape]));
        json_object_update_new(device, json_pack("{so sI sf sf sI}", "kernels", kernels, "games",
                                                 (json_int_t)worker->games, "share",
                                                 games > 0 ? worker->games / games : 0, "seconds",
                                                 worker->seconds, "launches",
                                                 (json_int_t)worker->launches));
        json_array_append_new(devices, device);
    }
    return devices;
}
