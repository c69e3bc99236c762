#include "engine/schedule/device_thread.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/thread.h"

#include <stdatomic.h>

static const double JOIN_POLL_SECONDS = 0.0005;

enum activity { NOT_BUILDING, BUILDING, ABANDONED, ENDED };

struct device_thread {
    struct device *device;
    struct bell *wakeup;
    struct semaphore *has_work;
    struct thread *thread;
    struct launch *queue[LAUNCH_QUEUE];
    size_t submitted, collected;
    atomic_size_t played;
    /* The last launch that has needed a build, and the last for which that was reported. Both
     * count from 1. */
    atomic_size_t last_building;
    size_t last_reported;
    atomic_int activity;
    struct error failure;
    atomic_bool has_failed, is_closing;
};

/* Rings the bell before it sets BUILDING, because from then on the thread can be abandoned and
 * the bell destroyed. */
static void on_build(void *context, bool begins) {
    struct device_thread *thread = context;
    if (begins) {
        thread->last_building = thread->played + 1;
        bell_ring(thread->wakeup);
        thread->activity = BUILDING;
    } else if (atomic_exchange(&thread->activity, NOT_BUILDING) == ABANDONED) {
        for (;;) /* Its launch is gone, and the process is about to end. */
            os_sleep(1);
    }
}

static void play_launches(void *argument) {
    struct device_thread *thread = argument;
    while (!thread->has_failed) {
        semaphore_take(thread->has_work);
        if (thread->is_closing)
            break;
        if (thread->device->play(thread->device, thread->queue[thread->played % LAUNCH_QUEUE],
                                 &thread->failure))
            thread->played++;
        else
            thread->has_failed = true;
        team_dismiss();
        bell_ring(thread->wakeup);
    }
    thread->activity = ENDED;
}

struct device_thread *device_thread_create(struct device *device, struct bell *wakeup) {
    struct device_thread *thread = NEW(struct device_thread);
    thread->device = device;
    thread->wakeup = wakeup;
    device->on_build = on_build;
    device->context = thread;
    thread->has_work = semaphore_new();
    thread->thread = thread_start(play_launches, thread);
    return thread;
}

void device_thread_destroy(struct device_thread *thread) {
    if (!thread)
        return;
    thread->is_closing = true;
    semaphore_post(thread->has_work);
    while (thread->activity != ENDED) {
        if (atomic_compare_exchange_strong(&thread->activity, &(int){BUILDING}, ABANDONED)) {
            thread->device->is_abandoned = true;
            thread_abandon();
            return;
        }
        os_sleep(JOIN_POLL_SECONDS);
    }

    thread_join(thread->thread);
    semaphore_free(thread->has_work);
    error_clear(&thread->failure);
    free(thread);
}

void device_thread_submit(struct device_thread *thread, struct launch *launch) {
    thread->queue[thread->submitted++ % LAUNCH_QUEUE] = launch;
    semaphore_post(thread->has_work);
}

enum launch_event device_thread_collect(struct device_thread *thread, struct error *failure) {
    /* Read this before `played`, so that no launch that came before the failure is missed. */
    bool has_failed = thread->has_failed;
    if (thread->collected < thread->played) {
        thread->collected++;
        return LAUNCH_PLAYED;
    }
    if (has_failed) {
        error_set(failure, thread->failure.status, "%s", thread->failure.message);
        return LAUNCH_FAILED;
    }

    size_t oldest = thread->collected + 1;
    if (thread->last_building != oldest || thread->last_reported == oldest)
        return LAUNCH_PENDING;
    thread->last_reported = oldest;
    return LAUNCH_BUILDING;
}
