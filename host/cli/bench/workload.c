#include "cli/bench/workload.h"

#include "base/fs.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/process.h"
#include "base/system.h"
#include "base/text.h"
#include "engine/sim/reference.h"
#include "study/config/load.h"
#include "study/config/points.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define LARGE_BOARD                                                                                \
    { "strategies=fewest", "rules={chips: 24, dice: 4d6}" }

/* clang-format off */
const struct workload_kind WORKLOAD_KINDS[WORKLOADS] = {
    {"philox", "only the random numbers of a game", WAY_PHILOX, false, 0, {NULL}},
    {"fewest", "a fixed policy", WAY_PLAY, true, 0, {"strategies=fewest"}},
    {"joint", "six fixed policies on the same dice", WAY_PLAY, false, 0,
     {"strategies=[fewest, most, highmax, lowmax, optimal, optimal-clear]"}},
    {"random", "random moves", WAY_PLAY, true, 0, {"strategies=random"}},
    {"training", "the first round of training", WAY_TRAINING, true, 1, {"strategies=learn"}},
    {"exploring", "a later round of training", WAY_TRAINING, false, 2, {"strategies={learn: {rounds: 2}}"}},
    {"pick15", "Pick 15 at random", WAY_PLAY, false, 0, {"strategies=random", "game=pick15"}},
    {"large", "fewest on 24 chips with 4d6", WAY_PLAY, false, 0, LARGE_BOARD},
    {"large-reference", "the same in the reference engine", WAY_REFERENCE, false, 0, LARGE_BOARD},
    {"baseline", "fewest in a plain C loop", WAY_BASELINE, false, 0, {NULL}},
};
/* clang-format on */

enum {
    FIRST_GAMES = 1 << 14,
    POLICY_GAMES = 1 << 20,
    PROBE_GAMES = PHILOX_PROBE_QUADS * QUAD,
    PROBE_ITEMS = 256, /* A multiple that suits any work-group size that a driver would pick. */
};

static const double MOST_GROWTH = 32;

static bool check(const struct workload *workload, const struct counts *counts, uint64_t games,
                  struct error *error) {
    size_t size = counts->size / workload->job->count;
    struct counts own = *counts;
    own.size = size;
    for (size_t i = 0; i < workload->job->count; i++, own.value += size)
        if (!check_counts(&own, games, &workload->expected[i], error))
            return false;
    return true;
}

/* Adds a range of games to the workload's counts, and checks each launch. */
static bool play_range(struct workload *workload, struct range range, struct error *error) {
    bool passed = true;
    while (passed && range_games(range)) {
        struct launch launch = {0};
        launch_add(&launch, workload->job, pace_cut(&workload->pace, &workload->cost, range, 1),
                   NULL);
        const struct game_chunk *chunk = launch.chunks;
        passed = workload->device->play(workload->device, &launch, error) &&
                 check(workload, &chunk->counts, range_games(chunk->range), error);
        if (passed) {
            counts_add(&workload->counts, &chunk->counts);
            pace_record(&workload->pace, &launch, (const struct cost *[]){&workload->cost});
            workload->kernel = KERNEL_NAMES[highest_bit(launch.kernel_kinds)];
        }
        range.first = chunk->range.end;
        launch_free(&launch);
    }
    return passed;
}

static void take_up(struct workload *workload, const struct job *draft, size_t counters,
                    size_t keys) {
    job_release(workload->job);
    cache_release(workload->device->cache, workload->prepared);
    counts_free(&workload->counts);
    workload->job = job_create(draft);
    workload->prepared = workload->device->prepare(workload->device, workload->job);
    workload->cost = pace_cost(workload->job);
    workload->counts = counts_create(counters, keys);
}

static bool prepare_training(struct workload *workload, const struct point *point,
                             struct error *error) {
    workload->learner =
        learner_create(workload->device->cache, &point->rules, &point->lineup, point->seed);
    for (unsigned round = 1;; round++) {
        struct proposal proposal = learner_propose(workload->learner);
        proposal.job.stream = (struct stream){point->seed, round, 0};
        workload->expected[0] = proposal.expected;
        take_up(workload, &proposal.job, proposal.expected.outcomes, proposal.keys);
        if (round == workload->kind->round)
            return true;
        if (!play_range(workload, (struct range){0, POLICY_GAMES}, error))
            return false;
        learner_take(workload->learner, &workload->counts);
    }
}

static void prepare_play(struct workload *workload, struct config *config, struct point point) {
    struct lineup lineups[MOST_LINEUPS];
    struct game *game = game_create(&point.rules);
    for (size_t i = 0; i < config->points; i++) {
        config_point(config, i, &point);
        lineups[i] = point.lineup;
        workload->exact[i] = board_is_small(&point.rules)
                                 ? exact_hold(workload->device->cache, &point.rules, &lineups[i])
                                 : NULL;
        workload->expected[i] = expectation_of(
            game_outcomes(game), workload->exact[i] ? workload->exact[i]->chances : NULL);
    }

    take_up(workload,
            &(struct job){point.rules,
                          {.seed = point.seed},
                          lineups,
                          config->points,
                          .games = point.games,
                          .needs_samples = !board_is_small(&point.rules)},
            config->points * game->outcomes, 0);
    game_destroy(game);
}

bool workload_prepare(struct workload *workload, const struct workload_kind *kind,
                      struct device *device, struct error *error) {
    const char *settings[LENGTH(kind->settings) + 1] = {"games=1e15"};
    struct config_request request = {NULL, settings, 1, .needs = NEEDS_STRATEGIES};
    workload->kind = kind;
    workload->kernel = "";
    workload->device = kind->way == WAY_REFERENCE ? reference_open(device->cache) : device;
    workload->threads =
        device_threads(&device->info) ? device_threads(&device->info) : system_threads();
    pace_fit(&workload->pace, &workload->device->info);
    if (!kind->settings[0])
        return true;

    for (size_t i = 0; i < LENGTH(kind->settings) && kind->settings[i]; i++)
        settings[request.setting_count++] = kind->settings[i];
    struct config *config = config_load(request, error);
    if (!config)
        return false;

    struct point point;
    config_point(config, 0, &point);
    if (!kind->round)
        prepare_play(workload, config, point);
    bool prepared = !kind->round || prepare_training(workload, &point, error);
    config_destroy(config);
    return prepared;
}

/* Draws the random words of about `*games` games, sets `*games` to the actual number, and checks a
 * sample. */
static bool run_philox(struct workload *workload, uint64_t *games, struct error *error) {
    size_t items = (*games / PROBE_GAMES / PROBE_ITEMS + 1) * PROBE_ITEMS;
    uint32_t *sums = NEW_ARRAY(uint32_t, items);
    uint64_t seed = workload->games;
    double began = clock_now();
    bool passed = workload->device->probe(workload->device, seed, items, sums, error);
    workload->last_seconds = clock_now() - began;
    *games = items * PROBE_GAMES;
    for (size_t item = items - 1; passed && item; item /= 3)
        if (sums[item] != device_probe_sum(seed, item))
            passed = FAIL(error, STATUS_CHECK, "its Philox words differ from the host's");
    free(sums);
    return passed;
}

/* Returns the path of the baseline program, for the caller to free. A build tree has one that is
 * compiled for the native processor, and a package has a generic one instead. */
static char *find_baseline(struct workload *workload) {
    char *native = process_own_file("chips-baseline" OS_PROGRAM_SUFFIX);
    char *generic = process_own_file("../libexec/chips/chips-baseline-generic" OS_PROGRAM_SUFFIX);
    bool is_generic = !fs_exists(native) && fs_exists(generic);
    workload->kernel = is_generic ? "generic" : "native";
    free(is_generic ? native : generic);
    return is_generic ? generic : native;
}

/* The baseline says nothing about the device, so a failure only skips it. */
static void run_baseline(struct workload *workload, uint64_t games) {
    struct error failure = {0};
    char *program = find_baseline(workload);
    char *count = text_format("%" PRIu64, games);
    char *threads = text_format("%u", workload->threads);
    char *output = process_run((const char *const[]){program, count, threads, NULL}, "", &failure);
    const char *rate = output ? strrchr(output, ' ') : NULL;
    if (rate && strtod(rate, NULL) > 0)
        workload->last_seconds = (double)games / strtod(rate, NULL);
    else if (output)
        error_set(&failure, STATUS_FAILURE, "%s gave no rate", program);
    workload->skipped = failure.message ? text_printable(failure.message, "") : NULL;

    error_clear(&failure);
    free(output);
    free(threads);
    free(count);
    free(program);
}

static bool play(struct workload *workload, uint64_t games, struct error *error) {
    struct range range = {workload->games, workload->games + games};
    double began = clock_now();
    bool passed = play_range(workload, range, error);
    workload->last_seconds = clock_now() - began;
    return passed && check(workload, &workload->counts, range.end, error);
}

bool workload_take_turn(struct workload *workload, double seconds, struct error *error) {
    double wanted = workload->rate * fmin(seconds, workload->last_seconds * MOST_GROWTH);
    uint64_t games = workload->games ? (uint64_t)wanted + 1 : FIRST_GAMES;
    enum way way = workload->kind->way;
    bool passed = true;
    if (way == WAY_BASELINE)
        run_baseline(workload, games);
    else
        passed =
            way == WAY_PHILOX ? run_philox(workload, &games, error) : play(workload, games, error);

    if (!passed)
        error_prefix(error, "the %s workload", workload->kind->name);
    workload->games += games;
    workload->rate = (double)games / workload->last_seconds;
    return passed;
}

void workload_free(struct workload *workload) {
    if (!workload->device)
        return;
    struct cache *cache = workload->device->cache;
    free(workload->skipped);
    for (size_t i = 0; i < MOST_LINEUPS; i++)
        cache_release(cache, workload->exact[i]);
    cache_release(cache, workload->prepared);
    counts_free(&workload->counts);
    job_release(workload->job);
    learner_destroy(workload->learner);
    if (workload->kind->way == WAY_REFERENCE)
        workload->device->destroy(workload->device);
}
