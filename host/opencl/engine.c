#include "opencl/engine.h"

#include "base/clock.h"
#include "base/memory.h"
#include "opencl/crash.h"
#include "opencl/launch.h"
#include "sim/reference.h"

#include <string.h>

const char *const SHAPE_NAMES[SHAPES] = {"cpu", "gpu", "direct", "auto", "reference"};

enum {
    SAMPLE_GAMES = 2 * CPU_BLOCK + 77, /* A whole block, and two ragged ends. */
    SLICE_GAMES = 64,
    PROBE_GAMES = PHILOX_PROBE_QUADS * QUAD,
    PROBE_ITEMS = 256, /* A multiple that suits any work-group size that a driver would pick. */
};

static const double SAMPLE_INTERVAL = 5, SAMPLE_SECONDS = 0.02;

struct engine {
    const struct device *device;
    struct engine_options options;
    struct launcher *launcher;
    uint64_t last_job;
    bool tested[VARIANTS][2]; /* By whether the tables were composed. */
    double sampled_at;
    double setup_seconds;
};

struct engine *engine_create(const struct device *device, struct engine_options options,
                             struct error *error) {
    struct launcher *launcher = device ? launcher_create(device, options.work_group, error) : NULL;
    if (device && !launcher)
        return NULL;
    struct engine *engine = NEW(struct engine);
    *engine = (struct engine){.device = device, .options = options, .launcher = launcher};
    return engine;
}

void engine_destroy(struct engine *engine) {
    if (!engine)
        return;
    launcher_destroy(engine->launcher);
    free(engine);
}

/* Plays from the start of `range` for about `seconds`, and returns the games that are left. */
static struct range play_on_host(const struct job *job, struct range range, double seconds,
                                 struct counts *counts) {
    double deadline = clock_now() + seconds;
    do {
        uint64_t end =
            range.end - range.first > SLICE_GAMES ? range.first + SLICE_GAMES : range.end;
        reference_play(job->walk, job->stream, (struct range){range.first, end}, counts);
        range.first = end;
    } while (range.first < range.end && clock_now() < deadline);
    return range;
}

static bool check_sample(struct engine *engine, const struct job *job, const struct plan *plan,
                         struct range range, double seconds, struct error *error) {
    struct counts expected = counts_create(job->walk->layout.counters), found = {0};
    range.end = play_on_host(job, range, seconds, &expected).first;
    bool passed = launcher_play(engine->launcher, plan, job->stream, range, &found, error);
    if (passed && memcmp(found.value, expected.value, found.size * sizeof *found.value) != 0)
        passed = FAIL(error, STATUS_CHECK,
                      "its counts for games %.0f to %.0f differ from the reference engine's",
                      (double)range.first, (double)range.end - 1);
    counts_free(&expected);
    counts_free(&found);
    engine->sampled_at = clock_now();
    return passed;
}

static bool verify(struct engine *engine, const struct job *job, const struct plan *plan,
                   struct range range, bool is_new_job, struct error *error) {
    bool *tested = &engine->tested[plan->variant][plan->tables->form == FORM_COMPOSED];
    if (!*tested) {
        /* These games lie across the point where a quad's number outgrows 32 bits. */
        uint64_t first = ((uint64_t)QUAD << 32) - CPU_BLOCK - 41;
        double began = clock_now();
        *tested = check_sample(engine, job, plan, (struct range){first, first + SAMPLE_GAMES},
                               10 * SAMPLE_SECONDS, error);
        engine->setup_seconds += clock_now() - began;
        if (!*tested)
            return false;
    }
    if (!job->needs_samples || (!is_new_job && clock_now() < engine->sampled_at + SAMPLE_INTERVAL))
        return true;
    uint64_t games = (range.end - range.first) / 256 + 1;
    range.end = range.first + (games < SAMPLE_GAMES ? games : SAMPLE_GAMES);
    return check_sample(engine, job, plan, range, SAMPLE_SECONDS, error);
}

static bool play_on_device(struct engine *engine, const struct job *job, const struct plan *plan,
                           struct range range, struct batch *batch, struct error *error) {
    bool is_new_job = job->id != engine->last_job;
    engine->last_job = job->id;
    if (!verify(engine, job, plan, range, is_new_job, error))
        return false;
    if (is_new_job)
        launcher_begin_job(engine->launcher, plan);
    double began = clock_now();
    if (!launcher_play(engine->launcher, plan, job->stream, range, &batch->counts, error))
        return false;
    batch->seconds = clock_now() - began;
    launcher_record(engine->launcher, plan, range.end - range.first, batch->seconds);
    return true;
}

bool engine_play(struct engine *engine, const struct job *job, struct range range,
                 struct batch *batch, struct error *error) {
    struct plan plan = {0};
    *batch = (struct batch){.kernel = SHAPE_REFERENCE};
    if (engine->device)
        plan = plan_job(job, engine->device, engine->options.shape);
    if (!plan.tables) {
        double began = clock_now();
        batch->counts = counts_create(job->walk->layout.counters);
        reference_play(job->walk, job->stream, range, &batch->counts);
        batch->seconds = clock_now() - began;
        return true;
    }
    batch->kernel = plan.variant & VARIANT_CPU      ? SHAPE_CPU
                    : plan.variant & VARIANT_DIRECT ? SHAPE_DIRECT
                                                    : SHAPE_GPU;
    struct crash_note *note = crash_begin(engine->device, SHAPE_NAMES[batch->kernel]);
    bool played = play_on_device(engine, job, &plan, range, batch, error);
    crash_end(note);
    return played;
}

double engine_setup_seconds(const struct engine *engine) {
    return engine->setup_seconds;
}

static uint32_t probe_on_host(uint64_t seed, size_t item) {
    uint32_t sum = 0;
    for (uint32_t word = 0; word < 2; word++)
        for (uint64_t quad = 0; quad < PHILOX_PROBE_QUADS; quad++) {
            philox4x32_ctr_t words =
                stream_quad((struct stream){seed, 0}, item * PHILOX_PROBE_QUADS + quad, word);
            sum += words.v[0] + words.v[1] + words.v[2] + words.v[3];
        }
    return sum;
}

bool engine_probe(struct engine *engine, uint64_t seed, uint64_t *games, double *seconds,
                  struct error *error) {
    size_t items = (*games / PROBE_GAMES / PROBE_ITEMS + 1) * PROBE_ITEMS;
    uint32_t *sums = NEW_ARRAY(uint32_t, items);
    bool passed = true;
    double began = clock_now();
    if (engine->device)
        passed = launcher_probe(engine->launcher, engine->options.shape, seed, items, sums, error);
    for (size_t item = 0; !engine->device && item < items; item++)
        sums[item] = probe_on_host(seed, item);
    *seconds = clock_now() - began;
    *games = items * PROBE_GAMES;
    for (size_t item = items - 1; passed && item; item /= 3)
        if (sums[item] != probe_on_host(seed, item))
            passed = FAIL(error, STATUS_CHECK, "its Philox words differ from the host's");
    free(sums);
    return passed;
}
