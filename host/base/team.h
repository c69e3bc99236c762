/* A "team" is the OpenMP threads that help one thread with a loop. Every thread that starts a team
 * keeps its own, and a sweep has a thread for each core. If they all had teams, the threads would
 * grow with the square of the cores. So only a few may have one at a time, and the others work
 * alone. */
#ifndef CHIPS_BASE_TEAM_H
#define CHIPS_BASE_TEAM_H

#include <stdbool.h>

/* Returns the `num_threads` for a parallel loop: 1 unless the loop `is_large` and this thread may
 * have a team. */
unsigned team_size(bool is_large);

/* Ends this thread's team, if it has one, so that another thread may have a team. */
void team_dismiss(void);

/* Lets this thread keep a team for good, beside those few. */
void team_keep(void);

#endif
