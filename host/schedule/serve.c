#include "schedule/serve.h"

#include "base/clock.h"
#include "base/memory.h"
#include "schedule/protocol.h"
#include "schedule/runner.h"
#include "study/experiment.h"

/* Each queued launch can be of another job, and one more job may have been announced. */
enum { KEPT_JOBS = RUNNER_QUEUE + 1 };

struct server {
    struct cluster *cluster;
    struct crew_request request;
    struct crew crew;
    struct runner *runner; /* NULL before the config has come, and after a failure. */
    struct config *config;
    struct setups setups;
    struct experiment *experiments[KEPT_JOBS];
    size_t jobs;
    struct job job;
};

static bool take_config(struct server *server, struct reader *reader, struct error *error) {
    json_t *packed = message_json(reader);
    server->config = config_unpack(packed, "the config from rank 0", error);
    json_decref(packed);
    if (!server->config || !crew_find(&server->crew, server->request, error))
        return false;
    const struct device *device = crew_device(&server->crew, 0);
    server->runner = runner_create(device, server->request.options);
    cluster_send(server->cluster, 0, message_with_json(MESSAGE_HELLO, device_describe(device)));
    return true;
}

static void take_job(struct server *server, struct reader *reader) {
    struct experiment **experiment = &server->experiments[server->jobs++ % KEPT_JOBS];
    struct point point;
    uint64_t id = reader_number(reader);
    config_point(server->config, reader_number(reader), &point);
    experiment_destroy(*experiment);
    *experiment = experiment_create(&point, &server->setups);
    double moves_followed = (double)reader_number(reader);
    if ((*experiment)->learner)
        learner_decode((*experiment)->learner, reader);
    server->job = experiment_job(*experiment);
    server->job.id = id;
    server->job.walk->moves_followed = moves_followed;
}

static bool take_message(struct server *server, enum message type, struct reader *reader,
                         struct error *error) {
    if (type == MESSAGE_CONFIG)
        return take_config(server, reader, error);
    if (server->runner && type == MESSAGE_JOB)
        take_job(server, reader);
    if (!server->runner || type != MESSAGE_RANGE)
        return true;
    uint64_t first = reader_number(reader);
    runner_submit(server->runner, &server->job, (struct range){first, reader_number(reader)});
    return true;
}

static bool send_batch(struct server *server, bool *is_busy, struct error *error) {
    struct batch batch;
    if (!runner_collect(server->runner, &batch, error))
        return false;
    if (!batch.counts.value)
        return true;
    struct bytes message = message_begin(MESSAGE_BATCH);
    bytes_put_number(&message, (uint64_t)(batch.seconds * 1e6));
    bytes_put_number(&message, batch.kernel);
    counts_encode(&batch.counts, &message);
    counts_free(&batch.counts);
    cluster_send(server->cluster, 0, message);
    return *is_busy = true;
}

static void give_up(struct server *server, struct error *error) {
    struct bytes message = message_begin(MESSAGE_FAILED);
    bytes_put_number(&message, (unsigned)error->status);
    bytes_put_text(&message, error->message);
    cluster_send(server->cluster, 0, message);
    error_clear(error);
    runner_destroy(server->runner);
    server->runner = NULL;
}

void serve(struct cluster *cluster, struct crew_request request) {
    struct server server = {.cluster = cluster, .request = request};
    struct error error = {0};
    double idle_since = clock_now();
    for (enum message type = MESSAGE_CONFIG; type != MESSAGE_STOP;) {
        struct bytes message;
        int rank;
        bool is_busy = cluster_receive(cluster, &rank, &message);
        if (is_busy) {
            struct reader reader = {message.data, message.size, false};
            type = (enum message)reader_number(&reader);
            if (!take_message(&server, type, &reader, &error))
                give_up(&server, &error);
            free(message.data);
        }
        if (server.runner && !send_batch(&server, &is_busy, &error))
            give_up(&server, &error);
        if (is_busy)
            idle_since = clock_now();
        else
            clock_back_off(idle_since);
    }
    cluster_send(cluster, 0, message_begin(MESSAGE_BYE));
    runner_destroy(server.runner);
    for (size_t i = 0; i < KEPT_JOBS; i++)
        experiment_destroy(server.experiments[i]);
    setups_free(&server.setups);
    config_destroy(server.config);
    crew_free(&server.crew);
}

void serve_dismiss(struct cluster *cluster) {
    for (int rank = 1; rank < cluster->size; rank++)
        cluster_send(cluster, rank, message_begin(MESSAGE_STOP));
    double since = clock_now();
    for (int left = cluster->size - 1; left;) {
        struct bytes message;
        int rank;
        if (cluster_receive(cluster, &rank, &message)) {
            left -= message.data[0] == MESSAGE_BYE;
            free(message.data);
        } else {
            clock_back_off(since);
        }
    }
}
