#include "opencl/device.h"

#include "base/clock.h"
#include "base/memory.h"
#include "opencl/launch.h"
#include "sim/reference.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLE_GAMES = 2 * CPU_BLOCK + 77, /* A whole block, and two ragged ends. */
    MOST_LOCAL_BYTES = 48 << 10,       /* More would leave too few work-groups on a compute unit. */
    MANY_COUNTERS = 1 << 19,
    LOCAL_RESERVE = 256, /* Drivers keep a little for themselves. */
};

static const double SAMPLE_INTERVAL = 5, SAMPLE_SECONDS = 0.02;

struct opencl_device {
    struct device device;
    struct adapter adapter;
    struct wishes wishes;
    size_t work_group;
    struct launcher *launcher;
    uint64_t tested_paths[VARIANTS];
    struct job *sampled_job;
    double sampled_at;
};

/* A launch, and after its parts the samples that ride along with them. */
struct sampled_launch {
    struct part *parts;
    const struct tables **tables;
    struct counts *expected; /* Of the samples. */
    size_t count;
};

static bool check_sample(const struct part *sample, const struct counts *expected,
                         struct error *error) {
    return memcmp(sample->counts.value, expected->value,
                  expected->size * sizeof *expected->value) == 0 ||
           FAIL(error, STATUS_CHECK,
                "its counts for games %.0f to %.0f differ from the reference engine's",
                (double)sample->range.first, (double)sample->range.end - 1);
}

static bool test_new_paths(struct opencl_device *self, struct job *job, const struct tables *tables,
                           struct error *error) {
    bool is_new = false;
    for (const struct pass *pass = tables->passes; pass < tables->passes + tables->pass_count;
         pass++) {
        is_new |= (pass->paths & ~self->tested_paths[pass->variant]) != 0;
        self->tested_paths[pass->variant] |= pass->paths;
    }
    if (!is_new)
        return true;
    /* These games lie across the point where a quad's number outgrows 32 bits. */
    uint64_t first = ((uint64_t)QUAD << 32) - CPU_BLOCK - 41;
    struct part sample = {.job = job, .range = {first, first + SAMPLE_GAMES}};
    double began = clock_now();
    struct counts expected =
        reference_play(self->device.cache, job, &sample.range, 10 * SAMPLE_SECONDS);
    bool passed = launcher_play(self->launcher, &sample, &tables, 1, error) &&
                  check_sample(&sample, &expected, error);
    counts_free(&expected);
    counts_free(&sample.counts);
    self->device.setup_seconds += clock_now() - began;
    return passed;
}

static void add_sample_if_due(struct opencl_device *self, struct sampled_launch *all,
                              size_t index) {
    struct part sample = all->parts[index];
    if (!sample.job->needs_samples ||
        (sample.job == self->sampled_job && clock_now() < self->sampled_at + SAMPLE_INTERVAL))
        return;
    uint64_t games = range_games(sample.range) / 256 + 1;
    sample.range.end = sample.range.first + (games < SAMPLE_GAMES ? games : SAMPLE_GAMES);
    all->expected[all->count] =
        reference_play(self->device.cache, sample.job, &sample.range, SAMPLE_SECONDS);
    all->tables[all->count] = all->tables[index];
    all->parts[all->count++] = sample;
    job_retain(sample.job);
    job_release(self->sampled_job);
    self->sampled_job = sample.job;
    self->sampled_at = clock_now();
}

static bool play_parts(struct opencl_device *self, struct launch *launch,
                       struct sampled_launch *all, struct error *error) {
    for (size_t i = 0; i < launch->count; i++) {
        if (!test_new_paths(self, all->parts[i].job, all->tables[i], error))
            return false;
        add_sample_if_due(self, all, i);
    }
    double began = clock_now(), kernel_began = launcher_kernel_seconds(self->launcher);
    bool passed = launcher_play(self->launcher, all->parts, all->tables, all->count, error);
    for (size_t i = 0; passed && i < launch->count; i++)
        for (size_t pass = 0; pass < all->tables[i]->pass_count; pass++)
            launch->shapes |= all->tables[i]->passes[pass].shapes;
    launch->seconds = clock_now() - began;
    /* Many counters take as long to clear and read after one game as after a million. If that time
     * counted, launches would shrink without end. */
    for (size_t i = 0; i < launch->count; i++)
        if (all->tables[i]->counters >= MANY_COUNTERS)
            launch->seconds = launcher_kernel_seconds(self->launcher) - kernel_began;
    for (size_t i = launch->count; passed && i < all->count; i++)
        passed = check_sample(&all->parts[i], &all->expected[i], error);
    return passed;
}

static bool is_open(struct opencl_device *self, struct error *error) {
    return self->launcher ||
           (self->launcher = launcher_create(&self->adapter, self->work_group, error));
}

static const void *prepare(const struct device *device, const struct job *job) {
    return tables_hold(device->cache, job, ((const struct opencl_device *)device)->wishes);
}

static bool play(struct device *device, struct launch *launch, struct error *error) {
    struct opencl_device *self = (struct opencl_device *)device;
    size_t room = 2 * launch->count;
    struct sampled_launch all = {NEW_ARRAY(struct part, room),
                                 NEW_ARRAY(const struct tables *, room),
                                 NEW_ARRAY(struct counts, room), launch->count};
    for (size_t i = 0; i < launch->count; i++) {
        all.parts[i] = (struct part){.job = launch->parts[i].job, .range = launch->parts[i].range};
        all.tables[i] = prepare(device, all.parts[i].job);
    }
    bool played = is_open(self, error) && play_parts(self, launch, &all, error);
    for (size_t i = 0; i < launch->count; i++) {
        launch->parts[i].counts = all.parts[i].counts;
        cache_release(device->cache, all.tables[i]);
    }
    for (size_t i = launch->count; i < all.count; i++) {
        counts_free(&all.parts[i].counts);
        counts_free(&all.expected[i]);
    }
    free(all.parts);
    free(all.tables);
    free(all.expected);
    return played;
}

static bool probe(struct device *device, uint64_t seed, size_t items, uint32_t *sums,
                  struct error *error) {
    struct opencl_device *self = (struct opencl_device *)device;
    return is_open(self, error) &&
           launcher_probe(self->launcher, self->wishes.is_for_cpu, seed, items, sums, error);
}

static void destroy(struct device *device) {
    launcher_destroy(((struct opencl_device *)device)->launcher);
    job_release(((struct opencl_device *)device)->sampled_job);
    free(device);
}

struct device *opencl_open(const struct adapter *adapter, struct device_options options,
                           struct cache *cache) {
    struct opencl_device *self = NEW(struct opencl_device);
    self->device = (struct device){adapter->info, cache, 0, prepare, play, probe, destroy};
    self->adapter = *adapter;
    self->work_group = options.work_group;
    bool is_for_cpu = options.shape == SHAPE_CPU ||
                      (options.shape != SHAPE_GPU && adapter->is_cpu && !options.work_group);
    double local_bytes =
        fmax(fmin((double)adapter->info.local_memory, MOST_LOCAL_BYTES) - LOCAL_RESERVE, 0);
    self->wishes =
        (struct wishes){is_for_cpu, options.shape, adapter->info.units, (uint32_t)local_bytes};
    return &self->device;
}
