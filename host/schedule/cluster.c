#include "schedule/cluster.h"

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
