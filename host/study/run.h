/* A run: from a config to a folder of results. */
#ifndef CHIPS_RUN_RUN_H
#define CHIPS_RUN_RUN_H

#include "base/observer.h"
#include "base/stop.h"
#include "results/table.h"
#include "schedule/cluster.h"
#include "schedule/crew.h"
#include "schedule/shard.h"

struct run_request {
    struct config *config;
    struct folder *folder;
    struct table *table; /* Gets each record too. */
    struct observer observer;

    struct crew_request crew; /* With no spec, every game must be stored already. */
    struct cluster *cluster;  /* NULL without MPI. */
    struct shard shard;       /* A shard writes its checkpoint, and no results. */
    struct stop *stop;
    json_t *earlier; /* More entries for run.json, or NULL. */
};

/* Plays whatever the folder's checkpoint lacks. A signal ends it with STATUS_SIGNAL and its number.
 */
bool run_simulate(const struct run_request *request, struct error *error);

/* Exact values only. Points that learn are left out. */
bool run_solve(const struct run_request *request, struct error *error);

/* The entries of a folder's run.json in which games were played, oldest first. */
json_t *run_history(const char *folder);

#endif
