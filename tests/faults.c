/* A faulty OpenCL device, for LD_PRELOAD. CHIPS_FAULT says what goes wrong:
 *
 *   build     every program has a syntax error
 *   philox    the known answers come back wrong
 *   launch    a launch fails
 *   count     a launch's counters have a wrong bit
 *   bias      one game in 500 moves from score 10 to 11, which is too few to show in a small launch
 *
 * The last three start after CHIPS_FAULT_AFTER launches. Only the first device that is used is hit.
 */
#include "engine/opencl.h"
#include "layout.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

static bool is_fault(const char *name) {
    const char *fault = getenv("CHIPS_FAULT");
    return fault && strcmp(fault, name) == 0;
}

static bool strikes(cl_command_queue queue) {
    static cl_command_queue victim;
    static long launches;
    const char *after = getenv("CHIPS_FAULT_AFTER");
    victim = victim ? victim : queue;
    return queue == victim && launches++ >= strtol(after ? after : "0", NULL, 10);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *code) {
    const char *broken = "kernel void play(void) { an_injected_fault; }";
    return REAL(clCreateProgramWithSource)(context, count, is_fault("build") ? &broken : strings,
                                           lengths, code);
}

/* Only the reading of a launch's counters asks for an event. The tests use the CPU shape. */
cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, void *to, cl_uint waits, const cl_event *wait_list,
                           cl_event *event) {
    bool is_hit = event && strikes(queue);
    if (is_hit && is_fault("launch"))
        return CL_OUT_OF_RESOURCES;
    cl_int code = REAL(clEnqueueReadBuffer)(queue, buffer, blocks || is_hit, offset, size, to,
                                            waits, wait_list, event);
    uint64_t *counters = (uint64_t *)to + (event ? CPU_TICKET_BYTES / sizeof *counters : 0);
    if ((is_hit && is_fault("count")) || (!event && is_fault("philox")))
        counters[0] ^= 1;
    if (is_hit && is_fault("bias")) {
        counters[11] += counters[10] / 500;
        counters[10] -= counters[10] / 500;
    }
    return code;
}
