/* Everything that plays for a run: this process's engines, and the other ranks. All look alike
 * here. */
#ifndef CHIPS_RUN_TEAM_H
#define CHIPS_RUN_TEAM_H

#include "base/observer.h"
#include "schedule/cluster.h"
#include "schedule/crew.h"
#include "schedule/pace.h"
#include "schedule/runner.h"
#include "study/experiment.h"

/* A range that was handed out. `owner` is the caller's. */
struct task {
    void *owner;
    uint64_t job;
    struct range range;
};

struct worker {
    struct runner *runner; /* NULL for another rank. */
    int rank;
    json_t *device;
    bool is_ready;

    struct task tasks[RUNNER_QUEUE]; /* Oldest first. */
    unsigned queued;
    uint64_t job; /* The last that it was given. */
    struct pace pace;

    double games; /* Confirmed. */
    double seconds;
    uint64_t launches;
    unsigned kernels; /* A bit for each shape that it has used. */
};

struct team {
    struct worker *workers;
    size_t count;
    size_t ready;
    struct crew crew;
    struct cluster *cluster;
    const struct observer *observer;
    size_t next_polled;
    int worst_status; /* Among the workers that were dropped. */
};

/* What a worker has to say: the batch of its oldest task, or why it has failed. */
struct report {
    struct worker *worker;
    struct batch batch;
    struct error failure;
};

/* `team` starts zeroed, and needs team_close() even after a failure. `cluster` may be NULL. */
bool team_open(struct team *team, struct crew_request request, struct cluster *cluster,
               const struct config *config, const struct observer *observer, struct error *error);
void team_close(struct team *team);

/* Gives the worker the start of `wanted`, as much as suits its pace, and returns its new task. */
struct task team_assign(struct team *team, struct worker *worker, struct experiment *experiment,
                        const struct job *job, struct task wanted);

/* Returns whether there is a report. */
bool team_poll(struct team *team, struct report *report);

/* Accepts the oldest task's batch. */
void team_confirm(struct worker *worker, const struct batch *batch);

/* Stops using a worker, whose tasks the caller has taken back. Warns, or fails if it was the last.
 */
bool team_drop(struct team *team, struct worker *worker, struct error *failure,
               struct error *error);

/* The workers that have played, for a message. The caller frees it. */
char *team_label(const struct team *team);

/* Each device and its share, for run.json. */
json_t *team_describe(const struct team *team);

#endif
