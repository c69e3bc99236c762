/* Threads, locks and semaphores, through libuv, and teams of OpenMP threads. If a thread or a
 * lock cannot be made, the process ends, as it does when memory runs out. */
#ifndef CHIPS_BASE_THREAD_H
#define CHIPS_BASE_THREAD_H

#include <stdbool.h>
#include <stddef.h>

struct thread;

struct thread *thread_start(void (*run)(void *argument), void *argument);
void thread_join(struct thread *thread); /* Also frees it. It may be NULL. */

/* Starts a thread that lasts as long as the process. */
void thread_start_for_good(void (*run)(void *argument), void *argument);

/* Notes that a thread is left busy inside another library. That library's clean-up at exit could
 * crash under it, so once thread_any_abandoned() is true the process must end with _Exit(). */
void thread_abandon(void);
bool thread_any_abandoned(void);

/* A mutex with one condition variable. */
struct lock;

struct lock *lock_create(void);
void lock_destroy(struct lock *lock);
void lock_take(struct lock *lock);
void lock_release(struct lock *lock);
/* Releases the lock until lock_wake_all(), or until a spurious wakeup. */
void lock_wait(struct lock *lock);
void lock_wake_all(struct lock *lock);

/* macOS has functions called semaphore_create, semaphore_destroy and semaphore_wait. */
struct semaphore;

struct semaphore *semaphore_new(void);
void semaphore_free(struct semaphore *semaphore);
void semaphore_post(struct semaphore *semaphore);
void semaphore_take(struct semaphore *semaphore);

/* A bell tells one waiting thread that something has happened. */
struct bell;

struct bell *bell_new(void);
void bell_free(struct bell *bell);
void bell_ring(struct bell *bell);
/* Waits until the bell has rung so many times since the last wait, or for at most `seconds`. */
void bell_wait(struct bell *bell, size_t rings, double seconds);

/* ---- Teams ---- */

/* A "team" is the OpenMP threads that help one thread with a loop. Every thread that starts a team
 * keeps its own, and a sweep has a thread for each core. If they all had teams, the threads would
 * grow with the square of the cores. So only a few may have one at a time, and the others work
 * alone. */

/* Returns the `num_threads` for a parallel loop: 1 unless the loop `is_large` and this thread may
 * have a team. */
unsigned team_size(bool is_large);

/* Ends this thread's team, if it has one, so that another thread may have a team. */
void team_dismiss(void);

/* Lets this thread keep a team for good, beside those few. */
void team_keep(void);

#endif
