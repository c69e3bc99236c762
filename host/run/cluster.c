#include "run/cluster.h"

#include "base/memory.h"

int cluster_launched_size(void) {
    /* Open MPI, MPICH, and srun. */
    static const char *const VARIABLES[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE",
                                            "SLURM_STEP_NUM_TASKS"};
    for (size_t i = 0; i < LENGTH(VARIABLES); i++) {
        const char *size = getenv(VARIABLES[i]);
        if (size)
            return (int)strtol(size, NULL, 10);
    }
    return 1;
}
