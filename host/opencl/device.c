#include "opencl/device.h"

#include "base/clock.h"
#include "base/memory.h"
#include "opencl/crash.h"
#include "opencl/launch.h"
#include "sim/reference.h"

#include <math.h>
#include <string.h>

enum { SAMPLE_GAMES = 2 * CPU_BLOCK + 77 }; /* A whole block, and two ragged ends. */

static const double SAMPLE_INTERVAL = 5, SAMPLE_SECONDS = 0.02;

struct opencl_device {
    struct device device;
    struct adapter adapter;
    struct device_options options;
    struct launcher *launcher;
    struct digest last_job;
    bool tested[VARIANTS][2]; /* By whether the tables were composed. */
    double sampled_at;
};

static bool check_sample(struct opencl_device *self, const struct job *job, const struct plan *plan,
                         struct range range, double seconds, struct error *error) {
    struct counts expected = reference_play(self->device.cache, job, &range, seconds), found = {0};
    bool passed = launcher_play(self->launcher, plan, job->stream, range, &found, error);
    if (passed && memcmp(found.value, expected.value, found.size * sizeof *found.value) != 0)
        passed = FAIL(error, STATUS_CHECK,
                      "its counts for games %.0f to %.0f differ from the reference engine's",
                      (double)range.first, (double)range.end - 1);
    counts_free(&expected);
    counts_free(&found);
    self->sampled_at = clock_now();
    return passed;
}

static bool verify(struct opencl_device *self, const struct job *job, const struct plan *plan,
                   struct range range, bool is_new_job, struct error *error) {
    bool *tested = &self->tested[plan->variant][plan->tables->form == FORM_COMPOSED];
    if (!*tested) {
        /* These games lie across the point where a quad's number outgrows 32 bits. */
        uint64_t first = ((uint64_t)QUAD << 32) - CPU_BLOCK - 41;
        double began = clock_now();
        *tested = check_sample(self, job, plan, (struct range){first, first + SAMPLE_GAMES},
                               10 * SAMPLE_SECONDS, error);
        self->device.setup_seconds += clock_now() - began;
        if (!*tested)
            return false;
    }
    if (!job->needs_samples || (!is_new_job && clock_now() < self->sampled_at + SAMPLE_INTERVAL))
        return true;
    uint64_t games = range_games(range) / 256 + 1;
    range.end = range.first + (games < SAMPLE_GAMES ? games : SAMPLE_GAMES);
    return check_sample(self, job, plan, range, SAMPLE_SECONDS, error);
}

/* Plays a job with one line-up. */
static bool play_alone(struct opencl_device *self, const struct job *job, struct range range,
                       bool is_new_job, struct launch *launch, struct counts *counts,
                       struct error *error) {
    struct walk *walk = walk_take(self->device.cache, job);
    struct plan plan = plan_job(walk, job->games, &self->adapter, self->options.shape);
    enum shape shape = !plan.tables                    ? SHAPE_REFERENCE
                       : plan.variant & VARIANT_CPU    ? SHAPE_CPU
                       : plan.variant & VARIANT_DIRECT ? SHAPE_DIRECT
                                                       : SHAPE_GPU;
    struct crash_note *note = crash_begin(&self->device.info, SHAPE_NAMES[shape]);
    bool played = !plan.tables || verify(self, job, &plan, range, is_new_job, error);
    double began = clock_now();
    if (!plan.tables)
        *counts = reference_play(self->device.cache, job, &range, INFINITY);
    else
        played = played && launcher_play(self->launcher, &plan, job->stream, range, counts, error);
    if (played && plan.tables) {
        if (is_new_job)
            launcher_begin_job(self->launcher, &plan);
        launcher_record(self->launcher, &plan, range_games(range), clock_now() - began);
    }
    crash_end(note);
    launch->seconds += clock_now() - began;
    launch->shapes |= 1U << shape;
    cache_release(self->device.cache, walk);
    return played;
}

static struct job *single_out(const struct job *job, size_t lineup) {
    struct job draft = {job->rules,
                        job->stream,
                        job->lineups + lineup,
                        1,
                        job->training,
                        job->games,
                        job->needs_samples,
                        {{0}},
                        0};
    return job_create(&draft);
}

static bool is_open(struct opencl_device *self, struct error *error) {
    return self->launcher ||
           (self->launcher = launcher_create(&self->adapter, self->options.work_group, error));
}

static bool play(struct device *device, struct launch *launch, struct error *error) {
    struct opencl_device *self = (struct opencl_device *)device;
    bool played = is_open(self, error);
    for (struct part *part = launch->parts; played && part < launch->parts + launch->count;
         part++) {
        bool is_new_job = digest_compare(&self->last_job, &part->job->key) != 0;
        self->last_job = part->job->key;
        for (size_t i = 0; played && i < part->job->count; i++) {
            struct job *alone = single_out(part->job, i);
            struct counts counts = {0};
            played = play_alone(self, alone, part->range, is_new_job, launch, &counts, error);
            if (played && i == 0)
                part->counts = counts_create(counts.size * part->job->count);
            if (played)
                counts_add(&(struct counts){counts.size, part->counts.value + i * counts.size},
                           &counts);
            counts_free(&counts);
            job_release(alone);
        }
    }
    return played;
}

static const void *prepare(const struct device *device, const struct job *job) {
    const struct opencl_device *self = (const struct opencl_device *)device;
    struct job *first = single_out(job, 0);
    struct walk *walk = walk_take(device->cache, first);
    plan_job(walk, job->games, &self->adapter, self->options.shape);
    job_release(first);
    return walk;
}

static bool probe(struct device *device, uint64_t seed, size_t items, uint32_t *sums,
                  struct error *error) {
    struct opencl_device *self = (struct opencl_device *)device;
    return is_open(self, error) &&
           launcher_probe(self->launcher, self->options.shape, seed, items, sums, error);
}

static void destroy(struct device *device) {
    launcher_destroy(((struct opencl_device *)device)->launcher);
    free(device);
}

struct device *opencl_open(const struct adapter *adapter, struct device_options options,
                           struct cache *cache) {
    struct opencl_device *self = NEW(struct opencl_device);
    self->device = (struct device){adapter->info, cache, 0, prepare, play, probe, destroy};
    self->adapter = *adapter;
    self->options = options;
    return &self->device;
}
