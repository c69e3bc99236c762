/* A thin layer over MPI: joining the ranks of a job, and sending messages between them.
 * cluster_mpi.c implements it, or cluster_none.c in a build without MPI. */
#ifndef CHIPS_SCHEDULE_CLUSTER_H
#define CHIPS_SCHEDULE_CLUSTER_H

#include "base/bytes.h"
#include "base/error.h"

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

#endif
