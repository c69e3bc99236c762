/* The ranks of an MPI job, and messages between them. cluster_mpi.c implements it, or
 * cluster_none.c in a build without MPI. */
#ifndef CHIPS_SCHEDULE_CLUSTER_H
#define CHIPS_SCHEDULE_CLUSTER_H

#include "base/bytes.h"
#include "base/error.h"

/* MPI cannot ring a bell, so it is asked this often. */
#define CLUSTER_POLL_SECONDS 0.001

struct cluster {
    int rank;
    int size;
    int local_rank; /* Among the ranks on this machine. */
    struct parcel *unsent;
};

/* How many ranks a launcher says that it started; 1 if there is none, or if this process only
 * inherited the variables of an interactive step. This does not start MPI. */
int cluster_launched_size(void);

bool cluster_join(struct cluster *cluster, struct error *error);

/* Waits for every rank to leave too. */
void cluster_leave(struct cluster *cluster);

/* Does not block, and takes over the message. Messages from one rank arrive in order. */
void cluster_send(struct cluster *cluster, int rank, struct bytes message);

/* Takes a message if one has come; the caller frees its data. */
bool cluster_receive(struct cluster *cluster, int *rank, struct bytes *message);

#endif
