#include "study/stage.h"

#include <string.h>

static void forget_counts(struct stage *stage) {
    struct counts *counts = &stage->progress.counts;
    ranges_free(&stage->progress.done);
    memset(counts->value, 0, counts->size * sizeof *counts->value);
}

void stage_aim(struct stage *stage) {
    const struct point *point = &stage->experiment->point;
    unsigned round = experiment_round(stage->experiment);
    progress_free(&stage->progress);
    ranges_free(&stage->unassigned);
    stage->is_begun = stage->is_unsaved = false;
    stage->progress.key = point_key(point, round);
    stage->progress.wanted = round ? (struct range){0, point_learning(point)->games} : stage->slice;
}

bool stage_begin(struct stage *stage, uint64_t job_id, struct store *store,
                 const struct observer *observer, struct error *error) {
    struct progress *progress = &stage->progress;
    stage->expected = experiment_expectation(stage->experiment);
    stage->job = experiment_job(stage->experiment);
    stage->job.id = job_id;
    stage->is_begun = true;
    progress->counts = counts_create(stage->job.walk->layout.counters);
    if (!store_load(store, progress, error))
        return false;
    struct error failure = {0};
    if (progress->done.count && !stage_check_total(stage, &failure))
        observer_tell(observer, URGENCY_WARNING,
                      "stored counts failed their check, and will not be used: %s",
                      failure.message);
    error_clear(&failure);
    stage->unassigned = ranges_missing(&progress->done, progress->wanted);
    return true;
}

bool stage_accept(struct stage *stage, struct range range, const struct counts *counts,
                  struct error *error) {
    if (!check_counts(counts, range.end - range.first, &stage->expected, error))
        return false;
    counts_add(&stage->progress.counts, counts);
    ranges_add(&stage->progress.done, range);
    return stage->is_unsaved = true;
}

bool stage_check_total(struct stage *stage, struct error *error) {
    if (check_counts(&stage->progress.counts, ranges_games(&stage->progress.done), &stage->expected,
                     error))
        return true;
    forget_counts(stage);
    stage->is_unsaved = true;
    return false;
}

bool stage_save(struct stage *stage, struct store *store, struct error *error) {
    if (stage->is_unsaved && !store_save(store, &stage->progress, error))
        return false;
    stage->is_unsaved = false;
    return true;
}

void stage_free(struct stage *stage) {
    progress_free(&stage->progress);
    ranges_free(&stage->unassigned);
    experiment_destroy(stage->experiment);
}
