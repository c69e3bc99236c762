#include "engine/schedule/workers.h"

#include "base/memory.h"
#include "base/text.h"
#include "engine/schedule/cluster.h"

#include <math.h>

enum { MOST_NAMED = 4 };

static void start_worker(struct worker *worker, struct device *device, struct bell *wakeup) {
    worker->info = device->info;
    worker->device = device;
    worker->thread = device_thread_create(device, wakeup);
    pace_fit(&worker->pace, &worker->info);
}

bool workers_open(struct workers *workers, struct device_request request, struct cluster *cluster,
                  struct cache *cache, struct bell *wakeup, const struct observer *observer,
                  struct error *error) {
    size_t others = cluster ? (size_t)cluster->size - 1 : 0;
    for (size_t rank = 1; rank <= others; rank++)
        cluster_send(cluster, (int)rank, message_begin(MESSAGE_OPEN));

    /* Rank 0 can direct the others without a device of its own. */
    struct error failure = {0};
    if (!devices_open(&workers->devices, request, cache, observer, cluster ? &failure : error) &&
        !cluster)
        return false;

    workers->cluster = cluster;
    workers->count = cluster ? 1 + others : workers->devices.count;
    workers->item = NEW_ARRAY(struct worker, workers->count + 1); /* With room for the fallback. */
    for (size_t i = 0; i < workers->count; i++)
        workers->item[i].rank = cluster ? (int)i : -1;
    for (size_t i = 0; i < workers->devices.count; i++)
        start_worker(&workers->item[i], workers->devices.item[i], wakeup);
    workers->item->failure = failure;
    return true;
}

struct worker *workers_fall_back(struct workers *workers, struct bell *wakeup) {
    if (!workers->devices.fallback)
        return NULL;
    struct device *fallback = workers->devices.fallback->device;
    for (size_t i = 0; i < workers->count; i++)
        if (workers->item[i].games > 0 || workers->item[i].device == fallback)
            return NULL;

    /* A dropped GPU's thread could still be using the fallback as its stand-in. */
    for (size_t i = 0; i < workers->count; i++) {
        device_thread_destroy(workers->item[i].thread);
        workers->item[i].thread = NULL;
    }

    struct worker *worker = &workers->item[workers->count++];
    worker->rank = workers->item->rank;
    start_worker(worker, fallback, wakeup);
    return worker;
}

void workers_close(struct workers *workers) {
    for (struct worker *worker = workers->item; worker && worker < workers->item + workers->count;
         worker++) {
        device_thread_destroy(worker->thread);
        for (size_t i = 0; i < LAUNCH_QUEUE; i++)
            launch_free(&worker->queue[i]);
        job_release(worker->last_job);
        error_clear(&worker->failure);
        free(worker->dropped);
    }
    free(workers->item);
    devices_close(&workers->devices);
    *workers = (struct workers){0};
}

struct launch *worker_next_launch(struct worker *worker) {
    bool has_room = !worker->dropped && !worker->failure.message && !worker->is_building &&
                    worker->submitted - worker->confirmed < LAUNCH_QUEUE;
    return has_room ? &worker->queue[worker->submitted % LAUNCH_QUEUE] : NULL;
}

void workers_submit(struct workers *workers, struct worker *worker) {
    struct launch *launch = &worker->queue[worker->submitted++ % LAUNCH_QUEUE];
    if (worker->thread)
        device_thread_submit(worker->thread, launch);
    else
        cluster_send(workers->cluster, worker->rank, message_launch(launch, &worker->last_job));
}

static struct worker *poll_ranks(struct workers *workers, struct error *failure) {
    struct bytes message;
    for (int rank; workers->cluster && cluster_receive(workers->cluster, &rank, &message);) {
        struct worker *worker = &workers->item[rank];
        struct reader reader = {message.data, message.size, false};
        enum message type = worker->dropped ? MESSAGE_BYE : reader_small(&reader);
        if (type == MESSAGE_HELLO) {
            reader_take(&reader, &worker->info, sizeof worker->info);
            pace_fit(&worker->pace, &worker->info);
        }
        worker->is_building |= type == MESSAGE_BUILDING;
        if (type == MESSAGE_PLAYED)
            message_read_played(&reader, &worker->queue[worker->confirmed % LAUNCH_QUEUE]);
        else if (type == MESSAGE_FAILED)
            message_read_failed(&reader, failure);
        free(message.data);
        if (type == MESSAGE_PLAYED || type == MESSAGE_FAILED)
            return worker;
    }
    return NULL;
}

struct worker *workers_poll(struct workers *workers, struct error *failure) {
    for (size_t i = 0; i < workers->count; i++) {
        struct worker *worker = &workers->item[i];
        *failure = worker->failure;
        worker->failure = (struct error){0};
        enum launch_event event = failure->message ? LAUNCH_FAILED
                                  : worker->thread && !worker->dropped
                                      ? device_thread_collect(worker->thread, failure)
                                      : LAUNCH_PENDING;
        worker->is_building |= event == LAUNCH_BUILDING;
        if (event == LAUNCH_PLAYED || event == LAUNCH_FAILED)
            return worker;
    }
    return poll_ranks(workers, failure);
}

void worker_confirm(struct worker *worker) {
    struct launch *launch = &worker->queue[worker->confirmed++ % LAUNCH_QUEUE];
    worker->seconds += launch->seconds;
    worker->slowest_build = fmax(worker->slowest_build, launch->slowest_build);
    worker->is_building = false;
    worker->launches++;
    worker->kernel_kinds |= launch->kernel_kinds;
    for (int misfit = 0; misfit < MISFITS; misfit++)
        worker->moved[misfit] += (double)launch->moved[misfit];
    launch_free(launch);
}

char *worker_label(const struct worker *worker) {
    char *label = *worker->info.name ? device_label(&worker->info) : text_copy("the device");
    if (worker->rank >= 0)
        text_append(&label, " of rank %d", worker->rank);
    return label;
}

char *workers_label(const struct workers *workers) {
    char *text = text_copy("");
    size_t named = 0;
    double moved = 0;
    for (size_t i = 0; i < workers->count; i++) {
        moved += worker_moved(&workers->item[i]);
        if (workers->item[i].games <= worker_moved(&workers->item[i]) || ++named > MOST_NAMED)
            continue;
        char *label = worker_label(&workers->item[i]);
        text_append(&text, "%s%s", named > 1 ? ", " : "", label);
        free(label);
    }

    if (named > MOST_NAMED)
        text_append(&text, " and %zu more", named - MOST_NAMED);
    if (moved > 0)
        text_append(&text, "%sthe CPU", named ? " and " : "");
    return text;
}
