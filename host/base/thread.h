/* Helpers for threads, and the wait on a "wakeup": a semaphore that any thread posts to wake the
 * one that sleeps on it. */
#ifndef CHIPS_BASE_THREAD_H
#define CHIPS_BASE_THREAD_H

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>

/* Ends the process if the thread cannot start, as running out of memory does. */
pthread_t thread_start(void *(*run)(void *), void *argument);

/* Gives up on a thread that is busy inside another library. That library's clean-up at exit could
 * crash under it, so once thread_any_abandoned() is true the process must end with _Exit(). */
void thread_abandon(pthread_t thread);
bool thread_any_abandoned(void);

/* Sleeps until `wakeup` is posted with sem_post(), or for at most `seconds`. It consumes all
 * pending posts, and returns at once if there are any. */
void thread_await_wakeup(sem_t *wakeup, double seconds);

#endif
