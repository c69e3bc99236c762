#include "schedule/runner.h"

#include "base/memory.h"

#include <pthread.h>

struct entry {
    struct job job;
    struct range range;
    struct batch batch;
};

struct runner {
    const struct device *device;
    struct engine_options options;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    struct entry queue[RUNNER_QUEUE];
    size_t submitted, played, collected;
    struct error failure;
    bool is_closing;
};

static struct entry *await_entry(struct runner *runner) {
    pthread_mutex_lock(&runner->lock);
    while (!runner->is_closing && runner->played == runner->submitted)
        pthread_cond_wait(&runner->has_work, &runner->lock);
    struct entry *entry = runner->is_closing ? NULL : &runner->queue[runner->played % RUNNER_QUEUE];
    pthread_mutex_unlock(&runner->lock);
    return entry;
}

static void *run(void *argument) {
    struct runner *runner = argument;
    struct error failure = {0};
    struct engine *engine = engine_create(runner->device, runner->options, &failure);
    for (struct entry *entry; !runner->failure.message && (entry = await_entry(runner));) {
        bool played =
            engine && engine_play(engine, &entry->job, entry->range, &entry->batch, &failure);
        pthread_mutex_lock(&runner->lock);
        runner->played += played;
        runner->failure = failure;
        pthread_mutex_unlock(&runner->lock);
    }
    if (!runner->failure.message)
        error_clear(&failure);
    engine_destroy(engine);
    return NULL;
}

struct runner *runner_create(const struct device *device, struct engine_options options) {
    struct runner *runner = NEW(struct runner);
    *runner = (struct runner){.device = device,
                              .options = options,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .has_work = PTHREAD_COND_INITIALIZER};
    allocated(pthread_create(&runner->thread, NULL, run, runner) ? NULL : runner);
    return runner;
}

void runner_destroy(struct runner *runner) {
    if (!runner)
        return;
    pthread_mutex_lock(&runner->lock);
    runner->is_closing = true;
    pthread_cond_signal(&runner->has_work);
    pthread_mutex_unlock(&runner->lock);
    pthread_join(runner->thread, NULL);
    for (size_t i = 0; i < RUNNER_QUEUE; i++)
        counts_free(&runner->queue[i].batch.counts);
    error_clear(&runner->failure);
    free(runner);
}

void runner_submit(struct runner *runner, const struct job *job, struct range range) {
    pthread_mutex_lock(&runner->lock);
    runner->queue[runner->submitted++ % RUNNER_QUEUE] = (struct entry){.job = *job, .range = range};
    pthread_cond_signal(&runner->has_work);
    pthread_mutex_unlock(&runner->lock);
}

bool runner_collect(struct runner *runner, struct batch *batch, struct error *error) {
    bool is_sound = true;
    *batch = (struct batch){0};
    pthread_mutex_lock(&runner->lock);
    if (runner->collected < runner->played) {
        struct entry *entry = &runner->queue[runner->collected++ % RUNNER_QUEUE];
        *batch = entry->batch;
        entry->batch = (struct batch){0};
    } else if (runner->failure.message) {
        is_sound = FAIL(error, runner->failure.status, "%s", runner->failure.message);
    }
    pthread_mutex_unlock(&runner->lock);
    return is_sound;
}
