/* A build without MPI. Joining fails, so nothing else here is ever called. */
#include "schedule/cluster.h"

#include <stdlib.h>

bool cluster_join(struct cluster *cluster, struct error *error) {
    (void)cluster;
    return FAIL(
        error, STATUS_USAGE,
        "this is one of %d ranks, but it was built without MPI; install MPI and build again, "
        "or split the run with --shard",
        cluster_launched_size());
}

void cluster_leave(struct cluster *cluster) {
    (void)cluster;
}

void cluster_send(struct cluster *cluster, int rank, struct bytes message) {
    (void)cluster, (void)rank;
    free(message.data);
}

bool cluster_receive(struct cluster *cluster, int *rank, struct bytes *message) {
    (void)cluster;
    *rank = 0;
    *message = (struct bytes){0};
    return false;
}
