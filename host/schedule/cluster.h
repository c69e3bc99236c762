/* The ranks of an MPI job, and messages between them. cluster_mpi.c implements it, or
 * cluster_none.c in a build without MPI. */
#ifndef CHIPS_SCHEDULE_CLUSTER_H
#define CHIPS_SCHEDULE_CLUSTER_H

#include "base/bytes.h"
#include "base/error.h"

/* MPI cannot ring a wakeup, so it is asked this often. */
#define CLUSTER_POLL_SECONDS 0.001

struct cluster {
    int rank;
    int size;
    int local_rank; /* Among the ranks on this machine. */
    struct parcel *unsent;
};

/* What a launcher's variables say of this process. */
struct launched {
    int least_size; /* The ranks that it started; if it gives only a rank, the fewest there can be.
                     */
    bool may_have_peers;
};

/* A process that only inherited the variables of an interactive step counts as alone. This does not
 * start MPI. */
struct launched cluster_launched(void);

/* Fails if fewer ranks join than were launched. The cluster may turn out to have only this rank. */
bool cluster_join(struct cluster *cluster, struct error *error);

/* Waits for every rank to leave too. */
void cluster_leave(struct cluster *cluster);

/* Does not block, and takes over the message. Messages from one rank arrive in order. */
void cluster_send(struct cluster *cluster, int rank, struct bytes message);

/* Takes a message if one has come; the caller frees its data. */
bool cluster_receive(struct cluster *cluster, int *rank, struct bytes *message);

#endif
