#include "engine/builtin/backend.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/text.h"
#include "base/thread.h"

#include <string.h>

/* The kernels of cpu/main.cl, as C sees them. */
typedef void play_kernel(const void *, const void *, const void *, const void *, const void *,
                         struct task *tasks, uint32_t first_task, uint32_t end_task, uint64_t *out,
                         void *blocks, uint32_t cores);
typedef void test_kernel(const uint32_t *given, uint32_t *answers);

struct isa {
    const char *name;
    play_kernel *play;
    test_kernel *known_answers, *philox_probe;
};

#define DECLARE(isa)                                                                               \
    play_kernel play_##isa;                                                                        \
    test_kernel known_answers_##isa, philox_probe_##isa
#define KERNELS(isa) #isa, play_##isa, known_answers_##isa, philox_probe_##isa

/* ISAS goes from the narrowest to the widest, and widest_isa() gives an index into it. */
#if defined(BUILTIN_COMPILER) && defined(__x86_64__)
DECLARE(sse2);
DECLARE(avx2);
DECLARE(avx512);
static const struct isa ISAS[] = {{KERNELS(sse2)}, {KERNELS(avx2)}, {KERNELS(avx512)}};

static int widest_isa(void) {
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        return 0;
    return 1 + (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                __builtin_cpu_supports("avx512vl"));
}
#elif defined(BUILTIN_COMPILER)
DECLARE(neon);
static const struct isa ISAS[] = {{KERNELS(neon)}};
#define widest_isa() 0
#else
static const struct isa ISAS[1];
#define widest_isa() 0
#define BUILTIN_COMPILER ""
#endif

struct builtin_backend {
    struct backend backend;
    const struct isa *isa;
    void *buffers[BUFFERS];
    size_t sizes[BUFFERS];
};

/* This is get_global_id() for the kernels; see kernels/cpu/builtins.h. */
static _Thread_local size_t work_item;
size_t builtin_work_item(void);
size_t builtin_work_item(void) {
    return work_item;
}

static bool reserve_buffer(struct backend *backend, enum buffer_id id, size_t size,
                           struct error *error) {
    (void)error;
    struct builtin_backend *self = (struct builtin_backend *)backend;
    if (size > self->sizes[id]) {
        pages_free(self->buffers[id]);
        self->buffers[id] = pages_allocate(size);
        self->sizes[id] = size;
    }
    return true;
}

static bool upload(struct backend *backend, enum buffer_id id, size_t offset, const void *data,
                   size_t size, struct error *error) {
    (void)error;
    large_copy((char *)((struct builtin_backend *)backend)->buffers[id] + offset, data, size);
    return true;
}

static bool read_buffer(struct backend *backend, enum buffer_id id, void *data, size_t size,
                        struct error *error) {
    (void)error;
    large_copy(data, ((struct builtin_backend *)backend)->buffers[id], size);
    return true;
}

/* Each thread claims blocks of games until none is left, so few games need few threads. */
static bool launch(struct backend *backend, const struct kernel_call *call, struct error *error) {
    (void)error;
    const struct builtin_backend *self = (struct builtin_backend *)backend;
    const void *arena = self->buffers[BUFFER_ARENA];
    struct task *tasks = self->buffers[BUFFER_TASKS];
    uint64_t blocks = 1;
    for (uint32_t i = call->first_task; i < call->end_task; i++)
        blocks += (uint64_t)tasks[i].games * (tasks[i].tournament.rounds + 1) / CPU_BLOCK / 16;

    unsigned threads = blocks < backend->info.units ? (unsigned)blocks : backend->info.units;
    team_keep();
#pragma omp parallel num_threads(threads)
    self->isa->play(arena, arena, arena, arena, arena, tasks, call->first_task, call->end_task,
                    self->buffers[BUFFER_COUNTERS], self->buffers[BUFFER_SCRATCH], threads);
    return true;
}

static bool test(struct backend *backend, const struct test_call *call, struct error *error) {
    (void)error;
    const struct isa *isa = ((struct builtin_backend *)backend)->isa;
    bool is_probe = strcmp(call->kernel, "philox_probe") == 0;
#pragma omp parallel for schedule(dynamic) num_threads(is_probe ? backend->info.units : 1)
    for (size_t item = 0; item < call->items; item++) {
        work_item = item;
        (is_probe ? isa->philox_probe : isa->known_answers)(call->given, call->answers);
    }
    return true;
}

static void destroy(struct backend *backend) {
    for (size_t i = 0; i < BUFFERS; i++)
        pages_free(((struct builtin_backend *)backend)->buffers[i]);
    free(backend);
}

bool builtin_exists(void) {
    return ISAS->play != NULL;
}

bool builtin_list(struct backends *list, struct error *error) {
    static const char *const LIMITS[] = {"sse2", "avx2", "avx512", NULL};
    const char *limit = getenv("CHIPS_ISA");
    int allowed = limit && *limit ? text_find(limit, LIMITS) : widest_isa();
    if (!builtin_exists())
        return true;
    if (allowed < 0)
        return FAIL(error, STATUS_USAGE, "CHIPS_ISA=%s: use sse2, avx2 or avx512", limit);

    struct builtin_backend *self = NEW(struct builtin_backend);
    self->isa = &ISAS[allowed < widest_isa() ? allowed : widest_isa()];
    self->backend = (struct backend){
        {NO_INDEX, NO_INDEX, .platform = BUILTIN_PLATFORM, .version = "OpenCL C 1.2", .type = "cpu",
         .units = system_threads(), .memory = system_memory(), .max_work_group = 1},
        .traits.is_cpu = true,
        .reserve = reserve_buffer,
        .upload = upload,
        .launch = launch,
        .read = read_buffer,
        .test = test,
        .destroy = destroy};

    char *processor = system_processor();
    snprintf(self->backend.info.name, MAX_INFO, "%s", processor);
    snprintf(self->backend.info.driver, MAX_INFO, "%s, %s", self->isa->name, BUILTIN_COMPILER);
    free(processor);
    backends_add(list, &self->backend);
    return true;
}
