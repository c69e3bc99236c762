/* Sets the environment variables that drivers read when they start. */
#ifndef CHIPS_OPENCL_ENVIRONMENT_H
#define CHIPS_OPENCL_ENVIRONMENT_H

/* Gives PoCL a cache that it can write to and that no other MPI rank shares, and shows the OpenCL
 * loader any GPU driver that has no .icd file. Variables that the user has set are left alone. Call
 * it before any thread starts. `local_rank` is -1 outside MPI. */
void environment_prepare(int local_rank);

#endif
