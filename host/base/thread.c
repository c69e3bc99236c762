#include "base/thread.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <time.h>

pthread_t thread_start(void *(*run)(void *), void *argument) {
    pthread_t thread;
    allocated(pthread_create(&thread, NULL, run, argument) == 0 ? &thread : NULL);
    return thread;
}

/* This is a global, because it describes the whole process. */
static atomic_bool any_abandoned;

void thread_abandon(pthread_t thread) {
    pthread_detach(thread);
    any_abandoned = true;
}

bool thread_any_abandoned(void) {
    return any_abandoned;
}

void thread_await_wakeup(sem_t *wakeup, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    long nanoseconds = until.tv_nsec + (long)(seconds * 1e9);
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    sem_clockwait(wakeup, CLOCK_MONOTONIC, &until);
    while (sem_trywait(wakeup) == 0)
        continue;
}
