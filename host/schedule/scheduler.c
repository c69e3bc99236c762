#include "schedule/scheduler.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { MOST_PARTS = 1024 };

/* A launch that is less than FULL_ENOUGH may wait up to HOLD_SECONDS for more orders. */
static const double FULL_ENOUGH = 0.9, HOLD_SECONDS = 0.02, IDLE_SECONDS = 0.1;

struct scheduler {
    struct device_request request;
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
    struct order **orders; /* Sorted by priority. */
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
    workers_close(&scheduler->workers);
    lock_destroy(scheduler->lock);
    free(scheduler->orders);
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

static bool place(struct scheduler *scheduler, struct order *order) {
    lock_take(scheduler->lock);
    bool is_placed = !scheduler->has_stopped;
    if (is_placed) {
        RESERVE(scheduler->orders, scheduler->capacity, scheduler->count + 1);
        size_t at = scheduler->count++;
        for (; at && scheduler->orders[at - 1]->priority > order->priority; at--)
            scheduler->orders[at] = scheduler->orders[at - 1];
        scheduler->orders[at] = order;
    }
    lock_release(scheduler->lock);
    bell_ring(scheduler->wakeup);
    return is_placed;
}

void scheduler_place(struct scheduler *scheduler, struct order *order) {
    const struct device *device = await_device(scheduler);
    order->prepared = device ? device->prepare(device, order->job) : NULL;
    order->cost = pace_cost(order->job);
    order->games_left = range_games(order->games);
    order->is_over = semaphore_new();
    ranges_add(&order->unassigned, order->games);
    if (!place(scheduler, order))
        semaphore_post(order->is_over);
}

bool scheduler_await(struct scheduler *scheduler, struct order *order) {
    semaphore_take(order->is_over);
    semaphore_free(order->is_over);
    ranges_free(&order->unassigned);
    cache_release(scheduler->cache, order->prepared);
    return order->games_left == 0;
}

static void close_finished(struct scheduler *scheduler) {
    size_t kept = 0;
    for (size_t i = 0; i < scheduler->count; i++)
        if (scheduler->orders[i]->games_left && !scheduler->has_stopped)
            scheduler->orders[kept++] = scheduler->orders[i];
        else
            semaphore_post(scheduler->orders[i]->is_over);
    scheduler->count = kept;
}

/* Returns the worker's unconfirmed games to their orders. Any counts that it still gives for them
 * are ignored. */
static void take_back(struct worker *worker) {
    for (size_t i = worker->confirmed; i < worker->submitted; i++) {
        struct launch *launch = &worker->queue[i % LAUNCH_QUEUE];
        for (struct part *part = launch->parts; part < launch->parts + launch->count; part++) {
            if (part->owner)
                ranges_add(&((struct order *)part->owner)->unassigned, part->range);
            part->owner = NULL;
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
    const struct cost *costs[MOST_PARTS];
    bool was_taken_back = !launch->parts->owner;
    for (size_t i = 0; !was_taken_back && i < launch->count; i++) {
        struct part *part = &launch->parts[i];
        struct order *order = part->owner;
        if (!order->take(order->context, part, failure))
            return false;
        costs[i] = &order->cost;
        order->games_left -= range_games(part->range);
        worker->games += (double)range_games(part->range) * (double)part->job->count;
        part->owner = NULL;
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
        launches += pace_share(&worker->pace, &scheduler->orders[i]->cost,
                               ranges_games(&scheduler->orders[i]->unassigned));
    return launches;
}

static void fill(struct scheduler *scheduler, const struct worker *worker, struct launch *launch) {
    double filled = 0;
    for (size_t i = 0; i < scheduler->count; i++) {
        struct order *order = scheduler->orders[i];
        while (order->unassigned.count && filled < FULL_ENOUGH && launch->count < MOST_PARTS) {
            struct range range =
                pace_cut(&worker->pace, &order->cost, order->unassigned.item[0], 1 - filled);
            ranges_drop_start(&order->unassigned, range.end);
            launch_add(launch, order->job, range, order);
            filled += pace_share(&worker->pace, &order->cost, range_games(range));
        }
    }
}

/* Idle workers are served before those that only lack their second launch. */
static void hand_out(struct scheduler *scheduler, bool expects_orders) {
    double now = clock_now(), since = scheduler->holding_since > 0 ? scheduler->holding_since : now;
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
            if (launches < FULL_ENOUGH && expects_orders &&
                (queued || now < since + HOLD_SECONDS)) {
                scheduler->holding_since = since;
                return;
            }
            fill(scheduler, worker, launch);
            workers_submit(&scheduler->workers, worker);
            since = now;
        }
}

static bool open_workers(struct scheduler *scheduler, struct error *error) {
    if (!scheduler->request.spec)
        return FAIL(error, STATUS_CHECK,
                    "the stored counts are not all usable; run their shards again");
    lock_wake_all(scheduler->lock);
    return workers_open(&scheduler->workers, scheduler->request, scheduler->cluster,
                        scheduler->cache, scheduler->wakeup, scheduler->observer, error);
}

bool scheduler_step(struct scheduler *scheduler, bool expects_orders, struct error *error) {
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
        hand_out(scheduler, expects_orders || scheduler->count < before);
    lock_release(scheduler->lock);
    return is_sound;
}

double scheduler_patience(const struct scheduler *scheduler) {
    return scheduler->cluster             ? CLUSTER_POLL_SECONDS
           : scheduler->holding_since > 0 ? HOLD_SECONDS / 4
                                          : IDLE_SECONDS;
}

bool scheduler_wants_orders(struct scheduler *scheduler) {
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
        const struct order *order = scheduler->orders[i];
        saved = order->save(order->context, saved ? error : &later) && saved;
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
