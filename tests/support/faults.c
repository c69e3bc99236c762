/* A faulty OpenCL device, for LD_PRELOAD. CHIPS_FAULT says what goes wrong:
 *
 *   build     every program has a syntax error
 *   philox    the known answers come back wrong
 *   launch    a launch fails
 *   count     a launch's counters have a wrong bit
 *   bias      one game in 500 moves from score 10 to 11, which is too few to show in a small launch
 *   slip      the last counter that has any games gives one to its neighbour
 *   crash     a launch ends in a segmentation fault
 *   block     the reading of a launch's counters blocks for 20 ms, whatever it was asked
 *   hang      it never returns
 *
 * All but the first two start after CHIPS_FAULT_AFTER launches. Only the first device that is used
 * is hit.
 *
 * With CHIPS_MEET=N, each device's third launch waits until N devices have got that far, and fails
 * after a minute. They count themselves in the file `meeting`, so they may be in several processes.
 * The first two launches would not do: their games go elsewhere while the kernel is built.
 *
 * The disk is full under any path that starts with CHIPS_FULL. With CHIPS_FAULT=thread, no thread
 * can be started. If CHIPS_SYNC_LOG names a file, each sync adds a line to it. */
#include "engine/opencl/opencl.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statfs.h>
#include <unistd.h>

#define REAL(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

static _Thread_local bool is_playing, is_hit;

static bool is_fault(const char *name) {
    const char *fault = getenv("CHIPS_FAULT");
    return fault && strcmp(fault, name) == 0;
}

static bool strikes(cl_command_queue queue) {
    static _Atomic(cl_command_queue) victim;
    static long launches;
    const char *after = getenv("CHIPS_FAULT_AFTER");
    atomic_compare_exchange_strong(&victim, &(cl_command_queue){NULL}, queue);
    return queue == victim && launches++ >= strtol(after ? after : "0", NULL, 10);
}

static bool meets_the_others(void) {
    static _Thread_local int launches;
    const char *devices = getenv("CHIPS_MEET");
    if (!devices || ++launches != 3)
        return true;
    int file = open("meeting", O_WRONLY | O_CREAT | O_APPEND, 0600);
    bool is_counted = write(file, "+", 1) == 1, have_met = false;
    for (int wait = 0; is_counted && !have_met && wait < 6000; wait++, usleep(10000))
        have_met = lseek(file, 0, SEEK_END) == strtol(devices, NULL, 10);
    close(file);
    return have_met;
}

/* libuv calls this for the room on a disk. */
int statfs64(const char *file, struct statfs64 *buf) {
    const char *full = getenv("CHIPS_FULL");
    int code = REAL(statfs64)(file, buf);
    if (full && strncmp(file, full, strlen(full)) == 0)
        buf->f_bavail = 0;
    return code;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *code) {
    const char *broken = "kernel void play(void) { an_injected_fault; }";
    return REAL(clCreateProgramWithSource)(context, count, is_fault("build") ? &broken : strings,
                                           lengths, code);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *items, const size_t *work_group,
                              cl_uint waits, const cl_event *wait_list, cl_event *event) {
    char name[64] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    is_playing = strcmp(name, "play") == 0;
    is_hit = is_playing && strikes(queue);
    if (is_hit && is_fault("crash"))
        raise(SIGSEGV);
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, items, work_group, waits,
                                        wait_list, event);
}

/* The tests use the CPU kernel. */
cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, void *to, cl_uint waits, const cl_event *wait_list,
                           cl_event *event) {
    if ((is_playing && !meets_the_others()) || (is_hit && is_fault("launch")))
        return CL_OUT_OF_RESOURCES;
    while (is_hit && is_fault("hang"))
        pause();
    if (is_hit && is_fault("block"))
        usleep(20000);
    cl_int code = REAL(clEnqueueReadBuffer)(queue, buffer, blocks || is_hit, offset, size, to,
                                            waits, wait_list, event);
    uint64_t *counters = to;
    if ((is_hit && is_fault("count")) || (!is_playing && is_fault("philox")))
        counters[0] ^= 1;
    size_t last = size / sizeof *counters - 1;
    while (is_hit && last && !counters[last])
        last--;
    if (is_hit && last && is_fault("slip")) {
        counters[last]--;
        counters[last - 1]++;
    }
    if (is_hit && is_fault("bias")) {
        counters[11] += counters[10] / 500;
        counters[10] -= counters[10] / 500;
    }
    return code;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
    return is_fault("thread") ? EAGAIN : REAL(pthread_create)(thread, attributes, run, argument);
}

static void log_sync(const char *line) {
    const char *path = getenv("CHIPS_SYNC_LOG");
    int file = path ? open(path, O_WRONLY | O_CREAT | O_APPEND, 0600) : -1;
    if (file >= 0 && (write(file, line, strlen(line)) < 0 || close(file) != 0))
        abort();
}

int fsync(int file) {
    log_sync("one\n");
    return REAL(fsync)(file);
}

int syncfs(int file) {
    log_sync("all\n");
    return REAL(syncfs)(file);
}
