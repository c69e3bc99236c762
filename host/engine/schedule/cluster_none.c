/* A build without MPI. It can only be a cluster of one rank, which sends no messages. */
#include "engine/schedule/cluster.h"

#include <stdlib.h>

bool cluster_join(struct cluster *cluster, struct error *error) {
    *cluster = (struct cluster){.size = 1};
    return cluster_launched().least_size == 1 ||
           FAIL(error, STATUS_USAGE,
                "this is one of %d ranks or more, but it was built without MPI; split the run "
                "with --shard, or use a build for Linux with MPI installed",
                cluster_launched().least_size);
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
