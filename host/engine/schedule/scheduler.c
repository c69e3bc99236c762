#include "engine/schedule/scheduler.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/text.h"

#include <assert.h>
#include <string.h>

enum { MOST_CHUNKS = 1024 };

/* A launch that is less than FULL_ENOUGH may wait up to HOLD_SECONDS for more requests. */
static const double FULL_ENOUGH = 0.9, HOLD_SECONDS = 0.02, IDLE_SECONDS = 0.1;

struct scheduler {
    struct device_request devices;
    struct cluster *cluster;
    struct cache *cache;
    struct bell *wakeup;
    const struct observer *observer;
    struct workers workers;
    size_t dropped;
    int worst_status; /* The highest exit status among the dropped workers. */
    double holding_since;

    struct lock *lock; /* Guards the members below, and the opening of the workers. */
    bool needs_workers;
    bool has_stopped;
    struct play_request **requests; /* Sorted by priority. */
    size_t count, capacity;
};

struct scheduler *scheduler_create(struct device_request request, struct cluster *cluster,
                                   struct cache *cache, struct bell *wakeup,
                                   const struct observer *observer) {
    struct scheduler *scheduler = NEW(struct scheduler);
    *scheduler =
        (struct scheduler){request, cluster, cache, wakeup, observer, .lock = lock_create()};
    return scheduler;
}

void scheduler_destroy(struct scheduler *scheduler) {
    assert(!scheduler->count); /* No thread is still waiting for a request. */
    workers_close(&scheduler->workers);
    lock_destroy(scheduler->lock);
    free(scheduler->requests);
    free(scheduler);
}

/* Waits for the main thread to open the workers. Returns a working device of this process, or NULL
 * if there is none. */
static const struct device *await_device(struct scheduler *scheduler) {
    lock_take(scheduler->lock);
    scheduler->needs_workers = true;
    while (!scheduler->workers.count && !scheduler->has_stopped) {
        bell_ring(scheduler->wakeup);
        lock_wait(scheduler->lock);
    }
    const struct workers *workers = &scheduler->workers;
    const struct device *device = NULL;
    for (size_t i = 0; !device && !scheduler->has_stopped && i < workers->count; i++)
        device = workers->item[i].dropped ? NULL : workers->item[i].device;
    lock_release(scheduler->lock);
    return device;
}

static bool enqueue(struct scheduler *scheduler, struct play_request *request) {
    lock_take(scheduler->lock);
    bool is_accepted = !scheduler->has_stopped;
    if (is_accepted) {
        RESERVE(scheduler->requests, scheduler->capacity, scheduler->count + 1);
        size_t at = scheduler->count++;
        for (; at && scheduler->requests[at - 1]->priority > request->priority; at--)
            scheduler->requests[at] = scheduler->requests[at - 1];
        scheduler->requests[at] = request;
    }
    lock_release(scheduler->lock);
    bell_ring(scheduler->wakeup);
    return is_accepted;
}

void scheduler_submit(struct scheduler *scheduler, struct play_request *request) {
    assert(request->job && !request->is_over && !request->unassigned.count);
    const struct device *device = await_device(scheduler);
    request->prepared = device ? device->prepare(device, request->job) : NULL;
    request->cost = pace_cost(request->job);
    request->games_left = range_games(request->games);
    request->is_over = semaphore_new();
    ranges_add(&request->unassigned, request->games);
    if (!enqueue(scheduler, request))
        semaphore_post(request->is_over);
}

bool scheduler_await(struct scheduler *scheduler, struct play_request *request) {
    semaphore_take(request->is_over);
    semaphore_free(request->is_over);
    ranges_free(&request->unassigned);
    cache_release(scheduler->cache, request->prepared);
    return request->games_left == 0;
}

static void close_finished(struct scheduler *scheduler) {
    size_t kept = 0;
    for (size_t i = 0; i < scheduler->count; i++)
        if (scheduler->requests[i]->games_left && !scheduler->has_stopped)
            scheduler->requests[kept++] = scheduler->requests[i];
        else
            semaphore_post(scheduler->requests[i]->is_over);
    scheduler->count = kept;
}

/* Returns the worker's unconfirmed games to their requests. Any counts that it still gives for them
 * are ignored. */
static void take_back(struct worker *worker) {
    for (size_t i = worker->confirmed; i < worker->submitted; i++) {
        struct launch *launch = &worker->queue[i % LAUNCH_QUEUE];
        for (struct game_chunk *chunk = launch->chunks; chunk < launch->chunks + launch->count;
             chunk++) {
            if (chunk->owner)
                ranges_add(&((struct play_request *)chunk->owner)->unassigned, chunk->range);
            chunk->owner = NULL;
        }
    }
}

/* Warns that a worker has failed, or fails if no other is left to play its games. */
static bool drop(struct scheduler *scheduler, struct worker *worker, struct error *failure,
                 struct error *error) {
    take_back(worker);
    if (failure->status == STATUS_CHECK)
        devices_distrust();
    char *label = worker_label(worker);
    worker->dropped = text_copy(failure->message);
    worker->is_building = false;
    scheduler->worst_status =
        failure->status > scheduler->worst_status ? failure->status : scheduler->worst_status;
    error_prefix(failure, "%s %s", label,
                 failure->status == STATUS_CHECK ? "failed its check" : "failed");

    bool has_others = ++scheduler->dropped < scheduler->workers.count;
    bool falls_back = !has_others && workers_fall_back(&scheduler->workers, scheduler->wakeup);
    if (has_others || falls_back)
        observer_tell(
            scheduler->observer, URGENCY_WARNING, "%s; it is dropped, and %s", failure->message,
            falls_back ? "the run goes on with the CPU" : "its games are played elsewhere");
    else
        error_set(error, scheduler->worst_status, "%s", failure->message);
    free(label);
    error_clear(failure);
    return has_others || falls_back;
}

/* A build can take longer than the whole run, so no games wait for one while another worker could
 * play them. */
static void relieve_builders(struct scheduler *scheduler) {
    for (size_t i = 0; i < scheduler->workers.count; i++)
        if (scheduler->workers.item[i].is_building &&
            scheduler->workers.count - scheduler->dropped > 1)
            take_back(&scheduler->workers.item[i]);
}

static bool take_launch(struct worker *worker, struct error *failure) {
    struct launch *launch = &worker->queue[worker->confirmed % LAUNCH_QUEUE];
    const struct cost *costs[MOST_CHUNKS];
    assert(worker->confirmed < worker->submitted && launch->count <= MOST_CHUNKS);
    bool was_taken_back = !launch->chunks->owner;
    for (size_t i = 0; !was_taken_back && i < launch->count; i++) {
        struct game_chunk *chunk = &launch->chunks[i];
        struct play_request *request = chunk->owner;
        assert(range_games(chunk->range) <= request->games_left);
        if (!request->take(request->context, chunk, failure))
            return false;
        costs[i] = &request->cost;
        request->games_left -= range_games(chunk->range);
        worker->games += (double)range_games(chunk->range) * (double)chunk->job->count;
        chunk->owner = NULL;
    }

    if (!was_taken_back)
        pace_record(&worker->pace, launch, costs);
    worker_confirm(worker);
    return true;
}

/* How many of the worker's launches the unassigned games would fill. */
static double count_launches(const struct scheduler *scheduler, const struct worker *worker) {
    double launches = 0;
    for (size_t i = 0; i < scheduler->count; i++)
        launches += pace_share(&worker->pace, &scheduler->requests[i]->cost,
                               ranges_games(&scheduler->requests[i]->unassigned));
    return launches;
}

static void fill(struct scheduler *scheduler, const struct worker *worker, struct launch *launch) {
    double filled = 0;
    for (size_t i = 0; i < scheduler->count; i++) {
        struct play_request *request = scheduler->requests[i];
        while (request->unassigned.count && filled < FULL_ENOUGH && launch->count < MOST_CHUNKS) {
            struct range range =
                pace_cut(&worker->pace, &request->cost, request->unassigned.item[0], 1 - filled);
            ranges_drop_start(&request->unassigned, range.end);
            launch_add(launch, request->job, range, request);
            filled += pace_share(&worker->pace, &request->cost, range_games(range));
        }
    }
}

/* Idle workers are served before those that only lack their second launch. */
static void hand_out(struct scheduler *scheduler, bool expects_requests) {
    double now = clock_now();
    double since = scheduler->holding_since > 0 ? scheduler->holding_since : now;
    scheduler->holding_since = 0;
    for (size_t queued = 0; queued < LAUNCH_QUEUE; queued++)
        for (size_t i = 0; i < scheduler->workers.count; i++) {
            struct worker *worker = &scheduler->workers.item[i];
            struct launch *launch = worker_next_launch(worker);
            if (!launch || worker->submitted - worker->confirmed != queued)
                continue;
            double launches = count_launches(scheduler, worker);
            if (launches == 0)
                return;
            if (launches < FULL_ENOUGH && expects_requests &&
                (queued || now < since + HOLD_SECONDS)) {
                scheduler->holding_since = since;
                return;
            }
            fill(scheduler, worker, launch);
            workers_submit(&scheduler->workers, worker);
            since = now;
        }
}

/* A merge has no device, so there a need for one means that stored counts are unusable. */
static bool open_workers(struct scheduler *scheduler, struct error *error) {
    if (!scheduler->devices.spec)
        return FAIL(error, STATUS_CHECK,
                    "the stored counts are not all usable; run their shards again");
    lock_wake_all(scheduler->lock);
    return workers_open(&scheduler->workers, scheduler->devices, scheduler->cluster,
                        scheduler->cache, scheduler->wakeup, scheduler->observer, error);
}

bool scheduler_step(struct scheduler *scheduler, bool expects_requests, struct error *error) {
    struct error failure = {0};
    lock_take(scheduler->lock);
    bool is_sound =
        !scheduler->needs_workers || scheduler->workers.count || open_workers(scheduler, error);
    for (struct worker *worker; is_sound && (worker = workers_poll(&scheduler->workers, &failure));)
        if (failure.message || !take_launch(worker, &failure))
            is_sound = drop(scheduler, worker, &failure, error);
    relieve_builders(scheduler);

    size_t before = scheduler->count;
    close_finished(scheduler);
    if (is_sound)
        hand_out(scheduler, expects_requests || scheduler->count < before);
    lock_release(scheduler->lock);
    return is_sound;
}

double scheduler_patience(const struct scheduler *scheduler) {
    return scheduler->cluster             ? CLUSTER_POLL_SECONDS
           : scheduler->holding_since > 0 ? HOLD_SECONDS / 4
                                          : IDLE_SECONDS;
}

bool scheduler_wants_requests(struct scheduler *scheduler) {
    lock_take(scheduler->lock);
    double share = 0; /* The share of the unassigned games that one launch per worker would take. */
    for (size_t i = 0; i < scheduler->workers.count && share < 1; i++)
        if (!scheduler->workers.item[i].dropped)
            share += 1 / (count_launches(scheduler, &scheduler->workers.item[i]) + 1e-9);
    lock_release(scheduler->lock);
    return share >= 1 || !scheduler->workers.count;
}

bool scheduler_is_building(const struct scheduler *scheduler) {
    for (size_t i = 0; i < scheduler->workers.count; i++)
        if (scheduler->workers.item[i].is_building)
            return true;
    return false;
}

size_t scheduler_waiting(struct scheduler *scheduler) {
    lock_take(scheduler->lock);
    size_t count = scheduler->count;
    lock_release(scheduler->lock);
    return count;
}

bool scheduler_save(struct scheduler *scheduler, struct error *error) {
    struct error later = {0};
    bool saved = true;
    lock_take(scheduler->lock);
    for (size_t i = 0; i < scheduler->count; i++) {
        const struct play_request *request = scheduler->requests[i];
        saved = request->save(request->context, saved ? error : &later) && saved;
    }
    lock_release(scheduler->lock);
    error_clear(&later);
    return saved;
}

void scheduler_stop(struct scheduler *scheduler) {
    lock_take(scheduler->lock);
    scheduler->has_stopped = true;
    close_finished(scheduler);
    lock_wake_all(scheduler->lock);
    lock_release(scheduler->lock);
}

const struct workers *scheduler_workers(const struct scheduler *scheduler) {
    return &scheduler->workers;
}
