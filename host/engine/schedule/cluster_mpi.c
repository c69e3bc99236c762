/* MPI's default error handler ends the whole job, so its calls return only success. */
#include "engine/schedule/cluster.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/system.h"

#include <mpi.h>

/* MPI counts bytes in an int, so a long message goes in pieces. The tag says which is the last. */
enum { TASK_BYTES = 1 << 30 };
enum { TAG_LAST, TAG_MORE };

/* A message that MPI may still be reading. */
struct parcel {
    MPI_Request *requests;
    int tasks;
    uint8_t *data;
    struct parcel *next;
};

bool cluster_join(struct cluster *cluster, struct error *error) {
    int provided;
    int launched = cluster_launched().least_size; /* MPI may change the variables. */
    int sharers;
    MPI_Comm machine;
    MPI_Comm cores;
    *cluster = (struct cluster){0};
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    if (provided < MPI_THREAD_FUNNELED) {
        MPI_Finalize();
        return FAIL(error, STATUS_FAILURE,
                    "this MPI does not allow threads (MPI_THREAD_FUNNELED); use one that does, or "
                    "split the run with --shard");
    }

    MPI_Comm_rank(MPI_COMM_WORLD, &cluster->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &cluster->size);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, cluster->rank, MPI_INFO_NULL,
                        &machine);
    MPI_Comm_rank(machine, &cluster->local_rank);

    /* A launcher binds ranks to cores, to sockets or not at all, so their sets of cores are equal
     * or apart. */
    MPI_Comm_split(machine, (int)os_first_core(), 0, &cores);
    MPI_Comm_size(cores, &sharers);
    system_share_cores((unsigned)sharers);
    MPI_Comm_free(&cores);
    MPI_Comm_free(&machine);
    if (cluster->size >= launched)
        return true;

    MPI_Finalize();
    return FAIL(error, STATUS_USAGE,
                "at least %d ranks were launched, but MPI joined %d; use the mpirun of the MPI "
                "that chips was built with, or srun --mpi=pmix, or split the run with --shard",
                launched, cluster->size);
}

static void free_sent(struct cluster *cluster) {
    for (struct parcel **link = &cluster->unsent; *link;) {
        struct parcel *parcel = *link;
        int is_sent;
        MPI_Testall(parcel->tasks, parcel->requests, &is_sent, MPI_STATUSES_IGNORE);
        if (!is_sent) {
            link = &parcel->next;
            continue;
        }
        *link = parcel->next;
        free(parcel->requests);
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
    parcel->tasks = (int)(message.size / TASK_BYTES) + 1;
    parcel->requests = NEW_ARRAY(MPI_Request, (size_t)parcel->tasks);
    for (int i = 0; i < parcel->tasks; i++) {
        bool is_last = i + 1 == parcel->tasks;
        MPI_Isend(i ? message.data + (size_t)i * TASK_BYTES : message.data,
                  is_last ? (int)(message.size % TASK_BYTES) : TASK_BYTES, MPI_BYTE, rank,
                  is_last ? TAG_LAST : TAG_MORE, MPI_COMM_WORLD, &parcel->requests[i]);
    }
}

bool cluster_receive(struct cluster *cluster, int *rank, struct bytes *message) {
    MPI_Status status;
    int has_come;
    int size;
    free_sent(cluster);
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, &status);
    if (!has_come)
        return false;

    *rank = status.MPI_SOURCE;
    *message = (struct bytes){0};
    do {
        MPI_Probe(*rank, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
        MPI_Get_count(&status, MPI_BYTE, &size);
        RESERVE(message->data, message->capacity, message->size + (size_t)size + 1);
        MPI_Recv(message->data + message->size, size, MPI_BYTE, *rank, status.MPI_TAG,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        message->size += (size_t)size;
    } while (status.MPI_TAG == TAG_MORE);
    return true;
}
