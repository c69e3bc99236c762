/* Runs a study: opens the checkpoint and the result files, plays what is missing, and writes the
 * results. The commands `run`, `solve` and `merge` all come here. */
#ifndef CHIPS_STUDY_RUN_H
#define CHIPS_STUDY_RUN_H

#include "analysis/analysis.h"
#include "study/dispatch.h"

struct run_request {
    struct study study;
    enum aim aim;
    struct shard shard;
    struct folder *folder;
    json_t *described_config;  /* The resolved config, for the head of results.json. */
    json_t *packed_config;     /* The packed config, which is stored for `chips status`. */
    json_t *earlier;           /* More entries for run.json, or NULL. */
    struct analysis *analysis; /* Every result is also added to this. */

    struct device_request devices; /* If its `spec` is NULL, every game must be stored already. */
    struct cluster *cluster;       /* NULL without MPI. */
    struct observer observer;
    struct stop *stop;
};

/* Plays whatever the folder's checkpoint lacks, and writes the files that the aim calls for. On a
 * signal it fails with STATUS_SIGNAL plus the signal's number. */
bool run_study(const struct run_request *request, struct error *error);

/* Trains a point's learner, and sets `trained` to the resulting line-up, for the caller to release.
 * Rounds that a run stored in `folder` are read from there, and nothing is written. Set only the
 * request's `devices`, `cluster`, `observer` and `stop`. */
bool run_training(struct run_request request, const struct point *point, const char *folder,
                  struct lineup *trained, struct error *error);

#endif
