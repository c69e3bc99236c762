/* A walk: a job with one line-up, as the kernels play it. */
#ifndef CHIPS_SIM_WALK_H
#define CHIPS_SIM_WALK_H

#include "sim/graph.h"
#include "sim/job.h"

#include <pthread.h>

struct walk {
    struct cache *cache;
    struct job *job;
    const struct policy *policy;
    const struct graph *graph; /* Once it is needed. */
    struct layout layout;      /* All but the parts that describe tables. */
    struct tables *tables;     /* What devices have needed so far. */
    pthread_mutex_t lock;      /* Of `graph` and `tables`. */
};

/* Made once and shared. Give it back with cache_release(). */
struct walk *walk_take(struct cache *cache, const struct job *job);

#endif
