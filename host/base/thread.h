/* Threads, and a bell by which any of them wakes the main one. */
#ifndef CHIPS_BASE_THREAD_H
#define CHIPS_BASE_THREAD_H

#include <pthread.h>
#include <semaphore.h>

/* Cannot fail, as allocation cannot. */
pthread_t thread_start(void *(*run)(void *), void *argument);

/* The processors that this process may use. */
unsigned thread_cores(void);

/* Returns once the bell has been rung with sem_post() since the last wait, or after `seconds`. */
void thread_await_bell(sem_t *bell, double seconds);

#endif
