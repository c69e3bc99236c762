#include "schedule/cluster.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>
#include <unistd.h>

static int read_number(const char *variable, int otherwise) {
    const char *value = getenv(variable);
    return value ? (int)strtol(value, NULL, 10) : otherwise;
}

/* Slurm feeds a task through a pipe, unless --pty gives it a terminal. */
static bool reads_a_pipe(int process) {
    char input[16] = "", *path = text_format("/proc/%d/fd/0", process);
    bool is_pipe = readlink(path, input, sizeof input - 1) > 0 && strstr(input, "pipe:") == input;
    free(path);
    return is_pipe;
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
    return !getenv("PMI_SIZE") && !getenv("PMI_RANK") && !getenv("PMIX_RANK");
}

int cluster_launched_size(void) {
    /* Open MPI's mpirun, then MPICH's. Either may be started from within a step of Slurm's. */
    if (getenv("OMPI_COMM_WORLD_SIZE"))
        return read_number("OMPI_COMM_WORLD_SIZE", 1);
    if (getenv("MPI_LOCALNRANKS") && getenv("PMI_SIZE"))
        return read_number("PMI_SIZE", 1);
    return is_alone_in_step() ? 1 : read_number("PMI_SIZE", read_number("SLURM_STEP_NUM_TASKS", 1));
}
