#include "engine/schedule/serve.h"

#include "base/memory.h"
#include "base/os.h"
#include "engine/schedule/cluster.h"
#include "engine/schedule/device_thread.h"

struct server {
    struct cluster *cluster;
    struct device_request request;
    struct cache *cache;
    struct devices devices;
    struct device_thread *thread; /* NULL before the device is open, and after a failure. */
    struct bell *wakeup;
    struct launch queue[LAUNCH_QUEUE];
    size_t received, answered;
    struct job *last_job;
};

static void give_up(struct server *server, struct error *failure) {
    if (failure->status == STATUS_CHECK)
        devices_distrust();
    cluster_send(server->cluster, 0, message_failed(failure));
    error_clear(failure);
    device_thread_destroy(server->thread);
    server->thread = NULL;
}

static void open_device(struct server *server) {
    struct error failure = {0};
    if (!devices_open(&server->devices, server->request, server->cache, &(struct observer){0},
                      &failure)) {
        give_up(server, &failure);
        return;
    }
    struct bytes message = message_begin(MESSAGE_HELLO);
    bytes_put(&message, &server->devices.item[0]->info, sizeof(struct device_info));
    cluster_send(server->cluster, 0, message);
    server->thread = device_thread_create(server->devices.item[0], server->wakeup);
}

static enum message take_message(struct server *server, struct bytes message) {
    struct reader reader = {message.data, message.size, false};
    enum message type = reader_small(&reader);
    if (type == MESSAGE_OPEN)
        open_device(server);
    if (type == MESSAGE_LAUNCH && server->thread) {
        struct launch *launch = &server->queue[server->received++ % LAUNCH_QUEUE];
        message_read_launch(&reader, launch, &server->last_job);
        device_thread_submit(server->thread, launch);
    }
    free(message.data);
    return type;
}

static bool answer(struct server *server) {
    struct error failure = {0};
    enum launch_event event =
        server->thread ? device_thread_collect(server->thread, &failure) : LAUNCH_PENDING;
    if (event == LAUNCH_FAILED)
        give_up(server, &failure);
    if (event == LAUNCH_BUILDING)
        cluster_send(server->cluster, 0, message_begin(MESSAGE_BUILDING));
    if (event == LAUNCH_PLAYED) {
        struct launch *launch = &server->queue[server->answered++ % LAUNCH_QUEUE];
        cluster_send(server->cluster, 0, message_played(launch));
        launch_free(launch);
    }
    return event != LAUNCH_PENDING;
}

void serve(struct cluster *cluster, struct device_request request) {
    struct server server = {
        .cluster = cluster, .request = request, .cache = cache_create(USUAL_CACHE_BYTES)};
    server.wakeup = bell_new();
    for (bool is_wanted = true; is_wanted;) {
        struct bytes message;
        int rank;
        if (cluster_receive(cluster, &rank, &message))
            is_wanted = take_message(&server, message) != MESSAGE_STOP;
        else if (!answer(&server))
            bell_wait(server.wakeup, 1, CLUSTER_POLL_SECONDS);
    }

    cluster_send(cluster, 0, message_begin(MESSAGE_BYE));
    device_thread_destroy(server.thread);
    for (size_t i = 0; i < LAUNCH_QUEUE; i++)
        launch_free(&server.queue[i]);
    job_release(server.last_job);
    devices_close(&server.devices);
    cache_destroy(server.cache);
    bell_free(server.wakeup);
}

void serve_dismiss(struct cluster *cluster) {
    for (int rank = 1; rank < cluster->size; rank++)
        cluster_send(cluster, rank, message_begin(MESSAGE_STOP));
    for (int left = cluster->size - 1; left;) {
        struct bytes message;
        int rank;
        if (cluster_receive(cluster, &rank, &message)) {
            left -= message.data[0] == MESSAGE_BYE;
            free(message.data);
        } else {
            os_sleep(CLUSTER_POLL_SECONDS);
        }
    }
}
