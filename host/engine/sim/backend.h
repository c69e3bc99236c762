/* A "back end" is what a compute API must supply to run the kernels: build, upload, launch and
 * read. opencl/ and builtin/ implement this interface. device/ builds on it, and adds the checks,
 * the planning of launches and the tuning, so that any further API gets them too. */
#ifndef CHIPS_ENGINE_SIM_BACKEND_H
#define CHIPS_ENGINE_SIM_BACKEND_H

#include "engine/sim/device.h"

#include <stdbool.h>

/* ---- Variants ---- */

/* A variant is one compilation of the kernels. The CPU kernel has a single variant. The GPU kernel
 * has one for each combination of features that a job can need, so that the code for the other
 * features costs no registers. kernels/gpu/work_group.cl says what each feature means. */

enum {
    VARIANT_DIRECT = 1 << 0,
    VARIANT_TWO_D6 = 1 << 1,
    VARIANT_CHOICES = 1 << 2,
    VARIANT_TRAINING = 1 << 3,
    VARIANT_LOCAL_TABLES = 1 << 4,
    VARIANT_EDGELESS = 1 << 5,
    VARIANT_PAIRS = 1 << 6,
    VARIANT_MATCH = 1 << 7,
    VARIANT_TOURNAMENT = 1 << 8,
    VARIANT_CPU = 1 << 9,
    VARIANTS,
};

/* Whether any job can need this combination of features. No other is ever built, so the tests that
 * compile all variants offline cannot miss one. */
bool variant_exists(unsigned variant);

/* The compiler options that define the variant's macros. The caller frees them. */
char *variant_options(unsigned variant);

/* ---- Back ends ---- */

/* The device memory that the `play` kernel is given. */
enum buffer_id { BUFFER_ARENA, BUFFER_TASKS, BUFFER_COUNTERS, BUFFER_SCRATCH, BUFFERS };

/* What launch planning needs to know of the hardware, beyond struct device_info. */
struct traits {
    /* Whether the device is a true CPU: a work-group is a loop on one core, and the driver compiles
     * vector code for that core. */
    bool is_cpu;
    /* The local memory that all the work-groups on one compute unit share. */
    uint64_t unit_local_memory;
    /* Whether the driver silently ends a work-item's loops after a fixed number of iterations. */
    bool limits_loops;
    /* Whether the driver crashes if it builds two programs at once, as Oclgrind does. */
    bool builds_in_turn;
    uint64_t largest_buffer; /* In bytes, or 0 if there is no limit. */
};

/* One call of a variant's `play` kernel. */
struct kernel_call {
    unsigned variant;
    enum kernel_kind kernel_kind; /* Only used in the message if the call crashes. */
    uint32_t first_task, end_task;
    size_t groups, work_group; /* The number of work-groups, and the size of each. */
    size_t local_bytes;
};

/* One call of a kernel that tests or measures Philox. Such a kernel takes two arrays of words. */
struct test_call {
    unsigned variant;
    const char *kernel;
    size_t items;
    const uint32_t *given;
    size_t given_count;
    uint32_t *answers;
    size_t answer_count;
};

/* Any call may block. Several threads may build different variants at once, but otherwise only one
 * uses a back end. After a failure, only `destroy` may follow. */
struct backend {
    struct device_info info;
    struct traits traits;
    char *defect; /* Why it cannot run the kernels and what to install, or NULL. */

    /* The next four are NULL in a back end that has VARIANT_CPU compiled in. */

    /* Starts the driver, unless it has started. This is always the first call. */
    bool (*start)(struct backend *backend, struct error *error);

    /* Compiles a variant, and gives the largest work-group that its `play` kernel can have. */
    bool (*build)(struct backend *backend, unsigned variant, size_t *max_work_group,
                  struct error *error);

    /* Saves a variant's compiled code for later runs, now that it has passed its checks. */
    void (*keep)(struct backend *backend, unsigned variant);

    /* Forgets every variant, and builds only from source from now on. Returns whether any had come
     * from saved code. This may follow a failed check. */
    bool (*distrust)(struct backend *backend);

    /* Makes a buffer at least this large. If it has to grow, it loses its contents. */
    bool (*reserve)(struct backend *backend, enum buffer_id id, size_t size, struct error *error);

    /* Queues a copy to the device. `data` must stay valid until `read` returns or any call
     * fails. */
    bool (*upload)(struct backend *backend, enum buffer_id id, size_t offset, const void *data,
                   size_t size, struct error *error);

    /* These three return once the work is done. */
    bool (*launch)(struct backend *backend, const struct kernel_call *call, struct error *error);
    bool (*read)(struct backend *backend, enum buffer_id id, void *data, size_t size,
                 struct error *error);
    bool (*test)(struct backend *backend, const struct test_call *call, struct error *error);

    void (*destroy)(struct backend *backend);
};

/* The back ends that have been found. None is started, so listing one costs little. */
struct backends {
    struct backend **item; /* Whoever takes one over sets its entry to NULL. */
    size_t count, capacity;
    /* If a GPU seems to be present but none can be used, advice on what to do. Otherwise NULL. */
    char *hint;
};

void backends_add(struct backends *list, struct backend *backend);
void backends_free(struct backends *list);

#endif
