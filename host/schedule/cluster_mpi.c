/* MPI's default error handler ends the whole job, so its calls return only success. */
#include "schedule/cluster.h"

#include "base/memory.h"

#include <mpi.h>

/* A message that MPI may still be reading. */
struct parcel {
    MPI_Request request;
    uint8_t *data;
    struct parcel *next;
};

bool cluster_join(struct cluster *cluster, struct error *error) {
    int provided;
    MPI_Comm machine;
    *cluster = (struct cluster){0};
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &cluster->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &cluster->size);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, cluster->rank, MPI_INFO_NULL,
                        &machine);
    MPI_Comm_rank(machine, &cluster->local_rank);
    MPI_Comm_free(&machine);
    if (cluster->size == cluster_launched_size())
        return true;
    MPI_Finalize();
    return FAIL(
        error, STATUS_USAGE,
        "%d ranks were launched, but MPI joined %d; use the mpirun of the MPI that chips was "
        "built with, or srun --mpi=pmix, or split the run with --shard",
        cluster_launched_size(), cluster->size);
}

static void free_sent(struct cluster *cluster) {
    for (struct parcel **link = &cluster->unsent; *link;) {
        struct parcel *parcel = *link;
        int is_sent;
        MPI_Test(&parcel->request, &is_sent, MPI_STATUS_IGNORE);
        if (!is_sent) {
            link = &parcel->next;
            continue;
        }
        *link = parcel->next;
        free(parcel->data);
        free(parcel);
    }
}

void cluster_leave(struct cluster *cluster) {
    while (cluster->unsent)
        free_sent(cluster);
    MPI_Finalize();
}

void cluster_send(struct cluster *cluster, int rank, struct bytes message) {
    struct parcel *parcel = NEW(struct parcel);
    parcel->data = message.data;
    parcel->next = cluster->unsent;
    cluster->unsent = parcel;
    MPI_Isend(message.data, (int)message.size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &parcel->request);
} /* NOLINT(clang-analyzer-optin.mpi.MPI-Checker): free_sent() completes the request. */

bool cluster_receive(struct cluster *cluster, int *rank, struct bytes *message) {
    MPI_Status status;
    int has_come, size;
    free_sent(cluster);
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_come, &status);
    if (!has_come)
        return false;
    MPI_Get_count(&status, MPI_BYTE, &size);
    *rank = status.MPI_SOURCE;
    *message = (struct bytes){allocate((size_t)size, 1), (size_t)size, (size_t)size};
    MPI_Recv(message->data, size, MPI_BYTE, *rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return true;
}
