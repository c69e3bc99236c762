#include "engine/device/checked.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"
#include "engine/device/launch.h"
#include "engine/sim/reference.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLE_GAMES = 2 * CPU_BLOCK + 77, /* A whole block, and a partial one at each end. */
    MANY_COUNTERS = 1 << 19,

    /* Local memory limits occupancy: with too few work-groups on a compute unit, the unit cannot
     * hide the latency of their lookups. So automata share a pass only while that leaves room for
     * four groups. One automaton alone may leave room for only two, to keep its table out of global
     * memory. */
    GROUPS_WITH_SEVERAL_AUTOMATA = 4,
    GROUPS_WITH_ONE_AUTOMATON = 2,
    LOCAL_RESERVE = 256, /* Drivers keep a little local memory for themselves. */
};

static const double SAMPLE_INTERVAL = 5, SAMPLE_SECONDS = 0.02;

struct checked_device {
    struct device device;
    struct table_options table_options;
    struct launcher launcher;
    uint64_t tested_paths[VARIANTS];
    struct job *sampled_job;
    double sampled_at;
    struct stand_in *stand_in; /* It may be NULL. */
};

/* A launch's chunks, followed by the samples that are played along with them. */
struct sampled_launch {
    struct game_chunk *chunks;
    const struct tables **tables;
    struct counts *expected; /* The reference engine's counts of the samples. */
    size_t count;
};

static bool check_sample(const struct game_chunk *sample, const struct counts *expected,
                         struct error *error) {
    return counts_equal(&sample->counts, expected) ||
           FAIL(error, STATUS_CHECK,
                "its counts for games %.0f to %.0f differ from the reference engine's",
                (double)sample->range.first, (double)sample->range.end - 1);
}

static void tell_of_build(const struct device *device, bool begins) {
    if (device->on_build && !device_is_builtin(&device->info))
        device->on_build(device->context, begins);
}

static const void *prepare(const struct device *device, const struct job *job) {
    return tables_hold(device->cache, job, ((const struct checked_device *)device)->table_options);
}

/* Marks the variants that a launch needs, and those of the jobs that are to follow it. The CPU
 * kernel has only one. */
static void foresee_variants(struct checked_device *self, const struct sampled_launch *all,
                             bool is_needed[VARIANTS]) {
    for (size_t i = 0; i < all->count; i++) {
        tables_mark_variants(all->tables[i], is_needed);
        const struct job *next = all->chunks[i].job->next;
        if (!next || self->table_options.is_for_cpu)
            continue;
        const struct tables *tables = prepare(&self->device, next);
        tables_mark_variants(tables, is_needed);
        cache_release(self->device.cache, tables);
    }
}

/* Plays a sample of one chunk, if its job takes a path that has not been tested. The first use of a
 * variant also builds all that are foreseen. Some drivers do most of their compiling at a kernel's
 * first call, so the sample then counts as part of the build. */
static bool test_new_paths(struct checked_device *self, struct launch *launch,
                           const struct sampled_launch *all, size_t index, struct error *error) {
    const struct tables *tables = all->tables[index];
    const struct pass *end = tables->passes + tables->pass_count;
    bool is_new = false;
    bool builds = false;
    for (const struct pass *pass = tables->passes; pass < end; pass++) {
        builds |= !self->tested_paths[pass->variant];
        is_new |= (pass->paths & ~self->tested_paths[pass->variant]) != 0;
    }
    if (!is_new)
        return true;

    /* These games straddle the point where a quad's number outgrows 32 bits. */
    uint64_t first = ((uint64_t)QUAD << 32) - CPU_BLOCK - 41;
    struct game_chunk sample = {.job = job_retain(all->chunks[index].job),
                                .range = {first, first + SAMPLE_GAMES}};
    double began = clock_now();
    struct counts expected =
        reference_play(self->device.cache, sample.job, &sample.range, 10 * SAMPLE_SECONDS);
    bool is_needed[VARIANTS] = {false};
    if (builds) {
        foresee_variants(self, all, is_needed);
        tell_of_build(&self->device, true);
    }

    bool passed = launcher_build(&self->launcher, is_needed, error);
    for (const struct pass *pass = tables->passes; passed && pass < end; pass++) {
        passed = self->tested_paths[pass->variant] ||
                 launcher_test(&self->launcher, pass->variant, error);
        self->tested_paths[pass->variant] |= pass->paths;
    }

    passed = passed && launcher_play(&self->launcher, &sample, &tables, 1, false, error);
    if (builds)
        tell_of_build(&self->device, false);
    passed = passed && check_sample(&sample, &expected, error);
    for (size_t i = 0; passed && self->launcher.backend->keep && i < tables->pass_count; i++)
        self->launcher.backend->keep(self->launcher.backend, tables->passes[i].variant);

    counts_free(&expected);
    counts_free(&sample.counts);
    job_release(sample.job);
    self->device.setup_seconds += clock_now() - began;
    launch->slowest_build = fmax(launch->slowest_build, clock_now() - began);
    return passed;
}

/* Code that an earlier run saved may come from a faulty compiler that has been mended since. So if
 * it fails a check here, everything is built once more from source. */
static bool test_launch(struct checked_device *self, struct launch *launch,
                        const struct sampled_launch *all, struct error *error) {
    bool passed = true;
    for (size_t i = 0; passed && i < launch->count; i++)
        passed = test_new_paths(self, launch, all, i, error);
    if (passed || error->status != STATUS_CHECK || !launcher_distrust(&self->launcher))
        return passed;
    error_clear(error);
    memset(self->tested_paths, 0, sizeof self->tested_paths);
    return test_launch(self, launch, all, error);
}

static void add_sample_if_due(struct checked_device *self, struct sampled_launch *all,
                              size_t index) {
    struct game_chunk sample = all->chunks[index];
    if (!sample.job->needs_samples ||
        (sample.job == self->sampled_job && clock_now() < self->sampled_at + SAMPLE_INTERVAL))
        return;

    uint64_t games = range_games(sample.range) / 256 + 1;
    sample.range.end = sample.range.first + (games < SAMPLE_GAMES ? games : SAMPLE_GAMES);
    all->expected[all->count] =
        reference_play(self->device.cache, sample.job, &sample.range, SAMPLE_SECONDS);
    all->tables[all->count] = all->tables[index];
    all->chunks[all->count++] = sample;
    job_retain(sample.job);
    job_release(self->sampled_job);
    self->sampled_job = sample.job;
    self->sampled_at = clock_now();
}

static bool play_chunks(struct checked_device *self, struct launch *launch,
                        struct sampled_launch *all, struct error *error) {
    struct launcher *launcher = &self->launcher;
    if (!test_launch(self, launch, all, error))
        return false;
    for (size_t i = 0; i < launch->count; i++)
        add_sample_if_due(self, all, i);
    double began = clock_now();
    double kernel_began = launcher->kernel_seconds;
    bool passed = launcher_play(launcher, all->chunks, all->tables, all->count,
                                !self->device.stops_tuning, error);
    for (size_t i = 0; passed && i < launch->count; i++)
        for (size_t pass = 0; pass < all->tables[i]->pass_count; pass++)
            launch->kernel_kinds |= all->tables[i]->passes[pass].kernel_kinds;
    launch->seconds = clock_now() - began;
    self->device.tuning_trials = launcher->trials;

    /* Many counters take as long to clear and read after one game as after a million. If that time
     * counted, launches would shrink without end. */
    for (size_t i = 0; i < launch->count; i++)
        if (all->tables[i]->counters + 2 * all->tables[i]->keys >= MANY_COUNTERS)
            launch->seconds = launcher->kernel_seconds - kernel_began;
    for (size_t i = launch->count; passed && i < all->count; i++)
        passed = check_sample(&all->chunks[i], &all->expected[i], error);
    return passed;
}

/* Plays chunks whose tables and counters fit in the device together. */
static bool play_together(struct device *device, struct launch *launch, struct error *error) {
    struct checked_device *self = (struct checked_device *)device;
    size_t room = 2 * launch->count;
    struct sampled_launch all = {NEW_ARRAY(struct game_chunk, room),
                                 NEW_ARRAY(const struct tables *, room),
                                 NEW_ARRAY(struct counts, room), launch->count};
    for (size_t i = 0; i < launch->count; i++) {
        all.chunks[i] =
            (struct game_chunk){.job = launch->chunks[i].job, .range = launch->chunks[i].range};
        all.tables[i] = prepare(device, all.chunks[i].job);
    }

    bool played = play_chunks(self, launch, &all, error);
    for (size_t i = 0; i < launch->count; i++) {
        launch->chunks[i].counts = all.chunks[i].counts;
        cache_release(device->cache, all.tables[i]);
    }

    for (size_t i = launch->count; i < all.count; i++) {
        counts_free(&all.chunks[i].counts);
        counts_free(&all.expected[i]);
    }
    free(all.chunks);
    free(all.tables);
    free(all.expected);
    return played;
}

/* The most bytes of counters that a chunk needs, with its sample. */
static double counter_bytes(const struct tables *tables, const struct game_chunk *chunk) {
    uint64_t tasks = range_games(chunk->range) / tables->task_games + 1 + chunk->job->needs_samples;
    double counters = 0;
    for (size_t i = 0; i < tables->pass_count; i++)
        counters += (double)tables->passes[i].task.counters * tables->passes[i].task.copies;
    return counters * (double)tasks * sizeof(uint64_t);
}

/* Returns how many chunks from `first` on can be played together. They are all for the device
 * itself, or else the first alone has the `misfit`. */
static size_t count_together(struct checked_device *self, const struct launch *launch, size_t first,
                             enum misfit *misfit) {
    uint64_t limit = self->launcher.backend->traits.largest_buffer;
    double room = limit ? (double)limit : INFINITY;
    double table_bytes = 0;
    double counters = 0;
    struct digest last = {0};
    size_t count = 0;
    for (*misfit = FITS; first + count < launch->count; count++) {
        const struct game_chunk *chunk = &launch->chunks[first + count];
        const struct tables *tables = prepare(&self->device, chunk->job);
        table_bytes += digest_compare(&last, &tables->key) ? (double)tables->buffer.size : 0;
        counters += counter_bytes(tables, chunk);
        last = tables->key;
        bool is_too_long = tables->may_trip_watchdog && self->device.info.has_watchdog;
        bool is_too_large = table_bytes > room || counters > room;
        cache_release(self->device.cache, tables);

        if (!is_too_long && !is_too_large)
            continue;
        if (count) /* The chunk gets another chance, at the head of the next lot. */
            return count;
        *misfit = is_too_long ? TOO_LONG : TOO_LARGE;
        return 1;
    }
    return count;
}

static bool play_elsewhere(struct checked_device *self, struct launch *launch, enum misfit misfit,
                           struct error *error) {
    if (!self->stand_in)
        return FAIL(error, STATUS_FAILURE,
                    "it cannot play some of these games, since %s; use --device builtin, or "
                    "--device auto on a machine with a GPU",
                    MISFIT_REASONS[misfit]);
    lock_take(self->stand_in->lock);
    bool played = self->stand_in->device->play(self->stand_in->device, launch, error);
    lock_release(self->stand_in->lock);
    return played;
}

static bool play(struct device *device, struct launch *launch, struct error *error) {
    struct checked_device *self = (struct checked_device *)device;
    for (size_t first = 0; first < launch->count;) {
        enum misfit misfit;
        struct launch some = {launch->chunks + first,
                              .count = count_together(self, launch, first, &misfit)};
        if (!(misfit ? play_elsewhere(self, &some, misfit, error)
                     : play_together(device, &some, error)))
            return false;
        if (misfit)
            launch->moved[misfit] += range_games(some.chunks->range) * some.chunks->job->count;
        launch->seconds += some.seconds;
        launch->slowest_build = fmax(launch->slowest_build, some.slowest_build);
        launch->kernel_kinds |= some.kernel_kinds;
        first += some.count;
    }
    return true;
}

static bool probe(struct device *device, uint64_t seed, size_t items, uint32_t *sums,
                  struct error *error) {
    struct checked_device *self = (struct checked_device *)device;
    struct backend *backend = self->launcher.backend;
    const uint32_t key[] = {(uint32_t)seed, (uint32_t)(seed >> 32)};
    unsigned variant =
        self->table_options.is_for_cpu ? VARIANT_CPU : VARIANT_TWO_D6 | VARIANT_LOCAL_TABLES;
    struct test_call call = {variant, "philox_probe", items, key, LENGTH(key), sums, items};
    double began = clock_now();
    bool is_needed[VARIANTS] = {false};
    is_needed[variant] = true;

    bool is_built = self->launcher.max_work_group[variant] ||
                    (launcher_build(&self->launcher, is_needed, error) &&
                     launcher_test(&self->launcher, variant, error));
    device->setup_seconds += clock_now() - began;
    return is_built && backend->test(backend, &call, error);
}

static void destroy(struct device *device) {
    struct checked_device *self = (struct checked_device *)device;
    self->launcher.backend->destroy(self->launcher.backend);
    launcher_free(&self->launcher);
    job_release(self->sampled_job);
    free(self);
}

static uint32_t local_bytes_of_a_group(const struct backend *backend, unsigned groups) {
    double share = (double)backend->traits.unit_local_memory / groups;
    double limit = fmin((double)backend->info.local_memory, MOST_LOCAL_BYTES);
    return (uint32_t)fmax(fmin(share, limit) - (double)LOCAL_RESERVE, 0);
}

struct device *checked_open(struct backend *backend, struct device_options options,
                            struct stand_in *stand_in, struct cache *cache) {
    struct checked_device *self = NEW(struct checked_device);
    self->device = (struct device){.info = backend->info,
                                   .cache = cache,
                                   .prepare = prepare,
                                   .play = play,
                                   .probe = probe,
                                   .destroy = destroy};
    self->stand_in = stand_in;
    self->launcher = (struct launcher){.backend = backend, .forced_work_group = options.work_group};

    bool is_for_cpu =
        options.kernel_kind == KERNEL_CPU ||
        (options.kernel_kind != KERNEL_GPU && backend->traits.is_cpu && !options.work_group);
    self->table_options =
        (struct table_options){is_for_cpu, options.kernel_kind, backend->info.units,
                               local_bytes_of_a_group(backend, GROUPS_WITH_ONE_AUTOMATON),
                               local_bytes_of_a_group(backend, GROUPS_WITH_SEVERAL_AUTOMATA)};
    return &self->device;
}
