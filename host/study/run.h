/* A run: from a study to a folder of results. */
#ifndef CHIPS_STUDY_RUN_H
#define CHIPS_STUDY_RUN_H

#include "analysis/analysis.h"
#include "study/dispatch.h"

struct run_request {
    struct study study;
    enum aim aim;
    struct shard shard;
    struct folder *folder;
    json_t *described_config;  /* For the head of results.json. */
    json_t *packed_config;     /* For `chips status`. */
    json_t *earlier;           /* More entries for run.json, or NULL. */
    struct analysis *analysis; /* Gets each result too. */

    struct device_request devices; /* With no spec, every game must be stored already. */
    struct cluster *cluster;       /* NULL without MPI. */
    struct observer observer;
    struct stop *stop;
};

/* Plays whatever the folder's checkpoint lacks, and writes the files that the aim calls for. A
 * signal ends it with STATUS_SIGNAL and its number. */
bool run_study(const struct run_request *request, struct error *error);

/* A point's line-up at the end of its training, for the caller to release. Rounds that a run stored
 * in `folder` are read from there, and nothing is written. Only the request's last four fields are
 * used. */
bool run_training(struct run_request request, const struct point *point, const char *folder,
                  struct lineup *trained, struct error *error);

#endif
