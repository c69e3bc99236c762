#include "bench/workload.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#define LARGE_BOARD                                                                                \
    { "strategies=fewest", "rules={chips: 24, dice: 4d6}" }

/* clang-format off */
const struct workload_kind WORKLOAD_KINDS[WORKLOADS] = {
    {"philox", "Philox alone, two words a game", WAY_PHILOX, false, 0, {NULL}},
    {"fewest", "a fixed policy", WAY_PLAY, true, 0, {"strategies=fewest"}},
    {"random", "random moves", WAY_PLAY, true, 0, {"strategies=random"}},
    {"training", "Learn's first round", WAY_TRAINING, true, 1, {"strategies=learn"}},
    {"exploring", "a later round of Learn", WAY_TRAINING, false, 2, {"strategies={learn: {rounds: 2}}"}},
    {"pick15", "Pick 15 at random", WAY_PLAY, false, 0, {"strategies=random", "game=pick15"}},
    {"large", "Fewest on 24 chips with 4d6", WAY_PLAY, false, 0, LARGE_BOARD},
    {"large-reference", "the same in the reference engine", WAY_REFERENCE, false, 0, LARGE_BOARD},
    {"baseline", "Fewest in plain C on all cores", WAY_BASELINE, false, 0, {NULL}},
};
/* clang-format on */

enum { FIRST_GAMES = 1 << 14, POLICY_GAMES = 1 << 20 };

static const double MOST_GROWTH = 32;

static void aim(struct workload *workload, uint64_t job_id) {
    struct drive *drive = &workload->drive;
    drive->expected = experiment_expectation(workload->experiment);
    drive->job = experiment_job(workload->experiment);
    drive->job.id = job_id;
    drive->pace = pace_begin(drive->job.walk);
    counts_free(&workload->counts);
    workload->counts = counts_create(drive->job.walk->layout.counters);
}

bool workload_prepare(struct workload *workload, const struct workload_kind *kind,
                      struct engine *engine, struct error *error) {
    const char *settings[LENGTH(kind->settings) + 1] = {"games=1e15"};
    struct config_request request = {NULL, settings, 1, NEEDS_STRATEGIES};
    workload->kind = kind;
    workload->kernel = "";
    if (kind->way == WAY_REFERENCE)
        engine = workload->reference =
            engine_create(NULL, (struct engine_options){SHAPE_AUTO, 0}, error);
    workload->drive.engine = engine;
    if (!kind->settings[0])
        return true;
    for (size_t i = 0; i < LENGTH(kind->settings) && kind->settings[i]; i++)
        settings[request.setting_count++] = kind->settings[i];
    if (!(workload->config = config_load(request, error)))
        return false;
    struct point point;
    config_point(workload->config, 0, &point);
    workload->experiment = experiment_create(&point, &workload->setups);
    uint64_t job_id = 2 * (uint64_t)(kind - WORKLOAD_KINDS) + 1;
    aim(workload, job_id);
    if (kind->round < 2)
        return true;
    if (!drive_play(&workload->drive, (struct range){0, POLICY_GAMES}, &workload->counts, error))
        return false;
    experiment_end_round(workload->experiment, &workload->counts, false);
    aim(workload, job_id + 1);
    return true;
}

/* A build tree has the baseline as its definition asks, for this very processor. A package cannot.
 */
static bool run_baseline(struct workload *workload, uint64_t games, struct error *error) {
    char *program = process_own_file("chips-baseline"), *count = text_format("%" PRIu64, games);
    workload->kernel = "native";
    if (access(program, X_OK) != 0) {
        free(program);
        program = process_own_file("../libexec/chips/chips-baseline-generic");
        workload->kernel = "generic";
    }
    char *output = process_run((const char *const[]){program, count, NULL}, "", error);
    const char *rate = output ? strrchr(output, ' ') : NULL;
    if (rate)
        workload->last_seconds = (double)games / strtod(rate, NULL);
    else if (output)
        error_set(error, STATUS_FAILURE, "%s gave no rate; build or install chips again", program);
    free(output);
    free(count);
    free(program);
    return rate != NULL;
}

static bool play(struct workload *workload, uint64_t games, struct error *error) {
    struct drive *drive = &workload->drive;
    struct range range = {workload->games, workload->games + games};
    double began = clock_now();
    bool passed = drive_play(drive, range, &workload->counts, error);
    workload->last_seconds = clock_now() - began;
    workload->kernel = SHAPE_NAMES[drive->kernel];
    return passed && check_counts(&workload->counts, range.end, &drive->expected, error);
}

bool workload_take_turn(struct workload *workload, double seconds, struct error *error) {
    double wanted = workload->rate * fmin(seconds, workload->last_seconds * MOST_GROWTH);
    uint64_t games = workload->games ? (uint64_t)wanted + 1 : FIRST_GAMES;
    enum way way = workload->kind->way;
    bool passed = way == WAY_BASELINE ? run_baseline(workload, games, error)
                  : way == WAY_PHILOX ? engine_probe(workload->drive.engine, workload->games,
                                                     &games, &workload->last_seconds, error)
                                      : play(workload, games, error);
    if (!passed)
        error_prefix(error, "the %s workload", workload->kind->name);
    workload->games += games;
    workload->rate = (double)games / workload->last_seconds;
    return passed;
}

void workload_free(struct workload *workload) {
    engine_destroy(workload->reference);
    counts_free(&workload->counts);
    experiment_destroy(workload->experiment);
    setups_free(&workload->setups);
    config_destroy(workload->config);
}
