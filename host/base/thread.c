#include "base/thread.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <uv.h>

enum { STACK_BYTES = 8 << 20 }; /* As on Linux. Other systems give less by default. */

struct thread {
    uv_thread_t handle;
};

struct lock {
    uv_mutex_t mutex;
    uv_cond_t condition;
};

/* libuv's own semaphore has no timed wait. */
struct semaphore {
    struct lock *lock;
    size_t posts;
};

/* This is a global, because it describes the whole process. */
static atomic_bool any_abandoned;

static uv_thread_t start(void (*run)(void *argument), void *argument) {
    uv_thread_t handle;
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_BYTES};
    allocated(uv_thread_create_ex(&handle, &options, run, argument) == 0 ? &handle : NULL);
    return handle;
}

struct thread *thread_start(void (*run)(void *argument), void *argument) {
    struct thread *thread = NEW(struct thread);
    thread->handle = start(run, argument);
    return thread;
}

void thread_join(struct thread *thread) {
    if (thread)
        uv_thread_join(&thread->handle);
    free(thread);
}

void thread_start_for_good(void (*run)(void *argument), void *argument) {
    start(run, argument);
}

void thread_abandon(void) {
    any_abandoned = true;
}

bool thread_any_abandoned(void) {
    return any_abandoned;
}

struct lock *lock_create(void) {
    struct lock *lock = NEW(struct lock);
    return allocated(uv_mutex_init(&lock->mutex) || uv_cond_init(&lock->condition) ? NULL : lock);
}

void lock_destroy(struct lock *lock) {
    uv_cond_destroy(&lock->condition);
    uv_mutex_destroy(&lock->mutex);
    free(lock);
}

void lock_take(struct lock *lock) {
    uv_mutex_lock(&lock->mutex);
}

void lock_release(struct lock *lock) {
    uv_mutex_unlock(&lock->mutex);
}

void lock_wait(struct lock *lock) {
    uv_cond_wait(&lock->condition, &lock->mutex);
}

void lock_wake_all(struct lock *lock) {
    uv_cond_broadcast(&lock->condition);
}

struct semaphore *semaphore_new(void) {
    struct semaphore *semaphore = NEW(struct semaphore);
    semaphore->lock = lock_create();
    return semaphore;
}

void semaphore_free(struct semaphore *semaphore) {
    lock_destroy(semaphore->lock);
    free(semaphore);
}

/* The waiter may destroy the semaphore as soon as it has the post, so it is woken under the lock.
 */
void semaphore_post(struct semaphore *semaphore) {
    lock_take(semaphore->lock);
    semaphore->posts++;
    uv_cond_signal(&semaphore->lock->condition);
    lock_release(semaphore->lock);
}

void semaphore_take(struct semaphore *semaphore) {
    lock_take(semaphore->lock);
    while (!semaphore->posts)
        lock_wait(semaphore->lock);
    semaphore->posts--;
    lock_release(semaphore->lock);
}

void semaphore_drain(struct semaphore *semaphore, double seconds) {
    struct lock *lock = semaphore->lock;
    lock_take(lock);
    if (!semaphore->posts)
        uv_cond_timedwait(&lock->condition, &lock->mutex, (uint64_t)(seconds * 1e9));
    semaphore->posts = 0;
    lock_release(lock);
}
