#include "base/thread.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/system.h"

#include <omp.h>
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

struct semaphore {
    uv_sem_t handle;
};

struct bell {
    struct lock *lock;
    size_t rings;
    size_t wanted; /* Its waiter is not woken for fewer rings. */
};

/* This is a global, because it describes the whole process. */
static atomic_bool any_abandoned;

static uv_thread_t start(void (*run)(void *argument), void *argument) {
    uv_thread_t handle;
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_BYTES};
    if (uv_thread_create_ex(&handle, &options, run, argument) != 0)
        end_for_lack_of(os_address_limit() == UINT64_MAX
                            ? "threads; raise the limit on processes (ulimit -u)"
                            : "threads or of memory for their stacks; raise the limits on "
                              "processes (ulimit -u) and on memory (ulimit -v)");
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
    return allocated(uv_sem_init(&semaphore->handle, 0) ? NULL : semaphore);
}

void semaphore_free(struct semaphore *semaphore) {
    uv_sem_destroy(&semaphore->handle);
    free(semaphore);
}

void semaphore_post(struct semaphore *semaphore) {
    uv_sem_post(&semaphore->handle);
}

void semaphore_take(struct semaphore *semaphore) {
    uv_sem_wait(&semaphore->handle);
}

struct bell *bell_new(void) {
    struct bell *bell = NEW(struct bell);
    bell->lock = lock_create();
    return bell;
}

void bell_free(struct bell *bell) {
    lock_destroy(bell->lock);
    free(bell);
}

/* The waiter may destroy the bell as soon as it has heard it, so it is woken under the lock. */
void bell_ring(struct bell *bell) {
    lock_take(bell->lock);
    if (++bell->rings == bell->wanted)
        uv_cond_signal(&bell->lock->condition);
    lock_release(bell->lock);
}

void bell_wait(struct bell *bell, size_t rings, double seconds) {
    struct lock *lock = bell->lock;
    lock_take(lock);
    bell->wanted = rings;
    if (bell->rings < rings)
        uv_cond_timedwait(&lock->condition, &lock->mutex, (uint64_t)(seconds * 1e9));
    bell->rings = 0;
    lock_release(lock);
}

enum { MOST_TEAMS = 3 };

/* These are globals, because the cores belong to the whole process. */
static atomic_uint teams;
static _Thread_local enum { HAS_NONE, HAS_ONE, KEEPS_ONE } own;

unsigned team_size(bool is_large) {
    if (!is_large || omp_in_parallel())
        return 1;
    for (unsigned seen = teams; own == HAS_NONE && seen < MOST_TEAMS;)
        if (atomic_compare_exchange_weak(&teams, &seen, seen + 1))
            own = HAS_ONE;
    return own == HAS_NONE ? 1 : system_threads();
}

void team_dismiss(void) {
    if (own != HAS_ONE)
        return;
    omp_pause_resource_all(omp_pause_soft);
    own = HAS_NONE;
    teams--;
}

void team_keep(void) {
    teams -= own == HAS_ONE;
    own = KEEPS_ONE;
}
