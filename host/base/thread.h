/* Threads, and a wakeup by which any of them wakes the main one. */
#ifndef CHIPS_BASE_THREAD_H
#define CHIPS_BASE_THREAD_H

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>

/* Cannot fail, as allocation cannot. */
pthread_t thread_start(void *(*run)(void *), void *argument);

/* Gives up on a thread that is busy inside another library. That library's clean-up at exit could
 * crash under it, so once thread_any_abandoned() is true the process must end with _Exit(). */
void thread_abandon(pthread_t thread);
bool thread_any_abandoned(void);

/* The processors that this process may use. */
unsigned thread_cores(void);

/* Returns once the wakeup has been rung with sem_post() since the last wait, or after `seconds`. */
void thread_await_wakeup(sem_t *wakeup, double seconds);

#endif
