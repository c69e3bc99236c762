#include "schedule/device_thread.h"

#include "base/memory.h"

struct device_thread {
    struct device *device;
    sem_t *bell;
    sem_t has_work;
    pthread_t thread;
    struct launch *queue[LAUNCH_QUEUE];
    size_t submitted, collected;
    atomic_size_t played;
    struct error failure;
    atomic_bool has_failed, is_closing;
};

static void *play_launches(void *argument) {
    struct device_thread *thread = argument;
    while (!thread->has_failed) {
        if (sem_wait(&thread->has_work) != 0)
            continue;
        if (thread->is_closing)
            break;
        if (thread->device->play(thread->device, thread->queue[thread->played % LAUNCH_QUEUE],
                                 &thread->failure))
            thread->played++;
        else
            thread->has_failed = true;
        sem_post(thread->bell);
    }
    return NULL;
}

struct device_thread *device_thread_create(struct device *device, sem_t *bell) {
    struct device_thread *thread = NEW(struct device_thread);
    thread->device = device;
    thread->bell = bell;
    sem_init(&thread->has_work, 0, 0);
    thread->thread = thread_start(play_launches, thread);
    return thread;
}

void device_thread_destroy(struct device_thread *thread) {
    if (!thread)
        return;
    thread->is_closing = true;
    sem_post(&thread->has_work);
    pthread_join(thread->thread, NULL);
    error_clear(&thread->failure);
    free(thread);
}

void device_thread_submit(struct device_thread *thread, struct launch *launch) {
    thread->queue[thread->submitted++ % LAUNCH_QUEUE] = launch;
    sem_post(&thread->has_work);
}

bool device_thread_collect(struct device_thread *thread, struct error *failure) {
    bool has_failed = thread->has_failed; /* Read first: all that was played came before it. */
    if (thread->collected < thread->played) {
        thread->collected++;
        return true;
    }
    if (has_failed)
        error_set(failure, thread->failure.status, "%s", thread->failure.message);
    return has_failed;
}
