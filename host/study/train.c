#include "study/train.h"

#include "schedule/drive.h"
#include "study/stage.h"

struct trainer {
    struct crew_request request;
    struct crew crew;
    struct engine *engine;
    const struct observer *observer;
};

static bool start_engine(struct trainer *trainer, struct error *error) {
    observer_tell(trainer->observer, URGENCY_NOTE,
                  "Training the policy, which no run has stored in the result folder.");
    if (!crew_find(&trainer->crew, trainer->request, error))
        return false;
    crew_warn(&trainer->crew, trainer->observer);
    trainer->engine =
        engine_create(crew_device(&trainer->crew, 0), trainer->request.options, error);
    return trainer->engine || crew_blame(crew_device(&trainer->crew, 0), error);
}

static bool play_rest(struct trainer *trainer, struct stage *stage, struct error *error) {
    for (size_t i = 0; i < stage->unassigned.count; i++) {
        if (!trainer->engine && !start_engine(trainer, error))
            return false;
        struct drive drive = {trainer->engine, stage->job, pace_begin(stage->job.walk),
                              stage->expected, 0};
        if (!drive_play(&drive, stage->unassigned.item[i], &stage->progress.counts, error))
            return crew_blame(crew_device(&trainer->crew, 0), error);
    }
    return true;
}

bool train_experiment(struct experiment *experiment, const char *folder,
                      struct crew_request request, const struct observer *observer,
                      struct error *error) {
    if (!experiment_round(experiment))
        return true;
    struct trainer trainer = {.request = request, .observer = observer};
    struct store *store = store_open_to_read(folder, observer, error);
    struct stage stage = {.experiment = experiment};
    bool trained = store != NULL;
    for (unsigned round; trained && (round = experiment_round(experiment));) {
        stage_aim(&stage);
        trained = stage_begin(&stage, round, store, observer, error) &&
                  play_rest(&trainer, &stage, error);
        if (trained)
            experiment_end_round(experiment, &stage.progress.counts, false);
    }
    engine_destroy(trainer.engine);
    crew_free(&trainer.crew);
    store_close(store);
    stage.experiment = NULL;
    stage_free(&stage);
    return trained;
}
