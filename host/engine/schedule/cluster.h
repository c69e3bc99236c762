/* A thin layer over MPI: joining the ranks of a job, and sending messages between them.
 * cluster_mpi.c implements it, or cluster_none.c in a build without MPI. */
#ifndef CHIPS_ENGINE_SCHEDULE_CLUSTER_H
#define CHIPS_ENGINE_SCHEDULE_CLUSTER_H

#include "base/bytes.h"
#include "base/error.h"
#include "engine/sim/device.h"

/* An MPI message cannot wake a thread that waits for a bell, so MPI is polled this often. */
#define CLUSTER_POLL_SECONDS 0.001

struct cluster {
    int rank;
    int size;
    int local_rank;        /* This process's rank among those on the same node. */
    struct parcel *unsent; /* Messages whose sending has not finished. */
};

/* What the environment variables of a launcher, such as mpirun or srun, say about this process. */
struct launched {
    /* How many ranks were started. If the launcher gives only this process's rank, a lower
     * bound. */
    int least_size;
    bool may_have_peers;
};

/* Reads those variables without starting MPI. A process that only inherited them from an
 * interactive Slurm step counts as alone. */
struct launched cluster_launched(void);

/* Fails if fewer ranks join than were launched. The cluster may turn out to have only this rank. */
bool cluster_join(struct cluster *cluster, struct error *error);

/* Waits for every rank to leave too. */
void cluster_leave(struct cluster *cluster);

/* Sends without blocking, and takes over the message. Messages from one rank arrive in order. */
void cluster_send(struct cluster *cluster, int rank, struct bytes message);

/* Returns false if no message is waiting. Otherwise the caller frees the message's data. */
bool cluster_receive(struct cluster *cluster, int *rank, struct bytes *message);

/* ---- Messages ---- */

/* Encodes and decodes the MPI messages between rank 0, which hands out the games, and the other
 * ranks, which play them. */

enum message {
    /* Rank 0 sends these. */
    MESSAGE_OPEN,   /* Open your device. Answered by HELLO or FAILED. */
    MESSAGE_LAUNCH, /* Answered by PLAYED or FAILED. */
    MESSAGE_STOP,   /* Answered by BYE. */

    /* The other ranks send these. */
    MESSAGE_HELLO,    /* Carries the rank's struct device_info. */
    MESSAGE_BUILDING, /* The oldest launch waits for a kernel to be built. */
    MESSAGE_PLAYED,
    MESSAGE_FAILED, /* The rank then only waits for STOP. */
    MESSAGE_BYE,
};

/* A message starts with its type. The message_read_ functions expect a reader that is past it. */
struct bytes message_begin(enum message type);

/* A job is left out of the message if it is `*last`, the job that was last sent to that rank. The
 * sender and the receiver each keep their own `last`. */
struct bytes message_launch(const struct launch *launch, struct job **last);
void message_read_launch(struct reader *reader, struct launch *launch, struct job **last);

struct bytes message_played(const struct launch *launch);
void message_read_played(struct reader *reader, struct launch *launch);

struct bytes message_failed(const struct error *failure);
void message_read_failed(struct reader *reader, struct error *failure);

#endif
