#include "engine/schedule/cluster.h"

#include "base/fs.h"
#include "base/memory.h"
#include "base/text.h"

#include <unistd.h>

static int read_number(const char *variable, int otherwise) {
    const char *value = getenv(variable);
    return value ? (int)strtol(value, NULL, 10) : otherwise;
}

/* Slurm feeds a task through a pipe, unless --pty gives it a terminal. */
static bool reads_a_pipe(int process) {
    char *path = text_format("/proc/%d/fd/0", process);
    bool is_pipe = fs_type(path) == FS_PIPE;
    free(path);
    return is_pipe;
}

/* The highest rank that any launcher's variable gives this process, or -1 if there is none. */
static int read_rank(void) {
    static const char *const VARIABLES[] = {"PMIX_RANK", "PMI_RANK", "PMI_ID", "PALS_RANKID",
                                            "MV2_COMM_WORLD_RANK"};
    int highest = -1;
    for (size_t i = 0; i < LENGTH(VARIABLES); i++) {
        int rank = read_number(VARIABLES[i], -1);
        highest = rank > highest ? rank : highest;
    }
    return highest;
}

/* Whatever is typed into `srun -n4 --pty bash` inherits the variables of task 0 of 4, and would
 * wait in MPI_Init for three ranks that never come. A second srun from that shell passes
 * SLURM_PTY_PORT on to real ranks, so that variable alone does not tell them apart. */
static bool is_alone_in_step(void) {
    int task = read_number("SLURM_TASK_PID", 0);
    if (read_number("SLURM_PROCID", 0) > 0 || task == getpid())
        return false;
    if (getenv("SLURM_PTY_PORT"))
        return !reads_a_pipe(task);
    return !getenv("PMI_SIZE") && read_rank() < 0;
}

static struct launched exactly(int size) {
    return (struct launched){size, size > 1};
}

struct launched cluster_launched(void) {
    /* These come from the mpirun of Open MPI, MVAPICH and MPICH. They are tested first, since
     * mpirun may itself be started within a Slurm step. */
    if (getenv("OMPI_COMM_WORLD_SIZE"))
        return exactly(read_number("OMPI_COMM_WORLD_SIZE", 1));
    if (getenv("MV2_COMM_WORLD_SIZE"))
        return exactly(read_number("MV2_COMM_WORLD_SIZE", 1));
    if (getenv("MPI_LOCALNRANKS") && getenv("PMI_SIZE"))
        return exactly(read_number("PMI_SIZE", 1));
    if (read_rank() <= 0 && is_alone_in_step())
        return exactly(1);

    int size = read_number("PMI_SIZE", read_number("SLURM_STEP_NUM_TASKS", 0));
    if (size > read_rank() && size > 0)
        return exactly(size);
    /* Some launchers give only a rank, and leave it to MPI to find the others. */
    return (struct launched){read_rank() < 0 ? 1 : read_rank() + 1, read_rank() >= 0};
}

struct bytes message_begin(enum message type) {
    struct bytes message = {0};
    bytes_put_number(&message, type);
    return message;
}

struct bytes message_launch(const struct launch *launch, struct job **last) {
    struct bytes message = message_begin(MESSAGE_LAUNCH);
    for (const struct game_chunk *chunk = launch->chunks; chunk < launch->chunks + launch->count;
         chunk++) {
        range_encode(chunk->range, &message);
        bytes_put_number(&message, chunk->job != *last);
        if (chunk->job == *last)
            continue;
        job_encode(chunk->job, &message);
        job_release(*last);
        *last = job_retain(chunk->job);
    }
    return message;
}

void message_read_launch(struct reader *reader, struct launch *launch, struct job **last) {
    while (reader->left) {
        struct range range = range_decode(reader);
        if (reader_number(reader)) {
            job_release(*last);
            *last = job_decode(reader);
        }
        launch_add(launch, *last, range, NULL);
    }
}

struct bytes message_played(const struct launch *launch) {
    struct bytes message = message_begin(MESSAGE_PLAYED);
    bytes_put_number(&message, (uint64_t)(launch->seconds * 1e6));
    bytes_put_number(&message, (uint64_t)(launch->slowest_build * 1e6));
    bytes_put_number(&message, launch->kernel_kinds);
    bytes_put(&message, launch->moved, sizeof launch->moved);
    for (size_t i = 0; i < launch->count; i++) {
        const struct counts *counts = &launch->chunks[i].counts;
        bytes_put_number(&message, counts->size);
        bytes_put_number(&message, counts->keys);
        counts_encode(counts, &message);
    }
    return message;
}

void message_read_played(struct reader *reader, struct launch *launch) {
    launch->seconds = (double)reader_number(reader) * 1e-6;
    launch->slowest_build = (double)reader_number(reader) * 1e-6;
    launch->kernel_kinds = reader_small(reader);
    reader_take(reader, launch->moved, sizeof launch->moved);
    for (size_t i = 0; i < launch->count; i++) {
        size_t size = reader_number(reader);
        launch->chunks[i].counts = counts_create(size, reader_number(reader));
        counts_add_encoded(&launch->chunks[i].counts, reader);
    }
}

struct bytes message_failed(const struct error *failure) {
    struct bytes message = message_begin(MESSAGE_FAILED);
    bytes_put_number(&message, (unsigned)failure->status);
    bytes_put_text(&message, failure->message);
    return message;
}

void message_read_failed(struct reader *reader, struct error *failure) {
    failure->status = (int)reader_number(reader);
    failure->message = reader_text(reader);
}
