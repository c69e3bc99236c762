#include "engine/engine.h"

#include "base/clock.h"
#include "base/memory.h"
#include "engine/launch.h"
#include "engine/reference.h"

#include <math.h>
#include <string.h>

const char *const SHAPE_NAMES[SHAPES] = {"cpu", "gpu", "direct", "auto", "reference"};

enum {
    SAMPLE_GAMES = 2 * CPU_BLOCK + 77, /* A whole block, and two ragged ends. */
    SLICE_GAMES = 64,
    PROBE_GAMES = PHILOX_PROBE_QUADS * QUAD,
    PROBE_ITEMS = 256, /* A multiple that suits any work-group size that a driver would pick. */
};

static const double SAMPLE_INTERVAL = 5, SAMPLE_SECONDS = 0.02, SLICE_SECONDS = 0.01;

struct entry {
    struct job job;
    struct range range;
    double queued_at;
    struct launch launch;  /* On the device, if it has tables; otherwise... */
    struct counts on_host; /* ...the games before range.first. */
};

struct engine {
    const struct device *device;
    struct engine_options options;
    struct launcher *launcher;
    struct entry queue[ENGINE_QUEUE];
    unsigned oldest;
    unsigned queued;
    struct launch sample;
    bool tested[VARIANTS][2]; /* By whether the tables were composed. */
    double sampled_at;
    double free_since;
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
    for (unsigned i = 0; i < ENGINE_QUEUE; i++) {
        launch_release(&engine->queue[i].launch);
        counts_free(&engine->queue[i].on_host);
    }
    launch_release(&engine->sample);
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
    bool passed = launch_start(&engine->sample, engine->launcher, plan, job->stream, range, error);
    for (double since = clock_now(); passed && !found.value;) {
        passed = launch_collect(&engine->sample, false, &found, error);
        if (!found.value)
            clock_back_off(since);
    }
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

bool engine_submit(struct engine *engine, const struct job *job, struct range range,
                   struct error *error) {
    unsigned place = (engine->oldest + engine->queued) % ENGINE_QUEUE;
    struct entry *entry = &engine->queue[place];
    bool is_new_job = job->id != engine->queue[(place + ENGINE_QUEUE - 1) % ENGINE_QUEUE].job.id;
    struct plan plan = {0};
    if (engine->device)
        plan = plan_job(job, engine->device, engine->options.shape);
    if (plan.tables) {
        if (!verify(engine, job, &plan, range, is_new_job, error))
            return false;
        if (is_new_job)
            launcher_begin_job(engine->launcher, &plan);
        if (!launch_start(&entry->launch, engine->launcher, &plan, job->stream, range, error))
            return false;
    } else {
        entry->on_host = counts_create(job->walk->layout.counters);
    }
    entry->job = *job;
    entry->range = range;
    entry->queued_at = clock_now();
    engine->queued++;
    return true;
}

bool engine_plays_on_host(const struct engine *engine) {
    return engine->queued &&
           (engine->queue[engine->oldest].on_host.value || engine->device->borrows_caller);
}

bool engine_collect(struct engine *engine, struct batch *batch, struct error *error) {
    struct entry *entry = &engine->queue[engine->oldest];
    bool on_host = entry->on_host.value != NULL;
    *batch = (struct batch){.kernel = SHAPE_REFERENCE};
    if (!engine->queued)
        return true;
    if (on_host) {
        entry->range = play_on_host(&entry->job, entry->range, SLICE_SECONDS, &entry->on_host);
        if (entry->range.first == entry->range.end) {
            batch->counts = entry->on_host;
            entry->on_host = (struct counts){0};
        }
    } else if (!launch_collect(&entry->launch, engine->device->borrows_caller, &batch->counts,
                               error)) {
        return false;
    }
    if (!batch->counts.value)
        return true;

    double now = clock_now();
    batch->seconds = now - fmax(entry->queued_at, engine->free_since);
    if (!on_host) {
        unsigned variant = entry->launch.plan.variant;
        batch->kernel = variant & VARIANT_CPU      ? SHAPE_CPU
                        : variant & VARIANT_DIRECT ? SHAPE_DIRECT
                                                   : SHAPE_GPU;
        launcher_record(engine->launcher, &entry->launch, batch->seconds);
    }
    engine->free_since = now;
    engine->oldest = (engine->oldest + 1) % ENGINE_QUEUE;
    engine->queued--;
    return true;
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
