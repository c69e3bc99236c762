#include "cli/bench/bench.h"

#include "base/memory.h"
#include "base/system.h"
#include "cli/bench/bench_file.h"
#include "cli/bench/workload.h"
#include "study/results/history.h"

#include <math.h>

enum { LEAST_ROUNDS = 3, USUAL_ROUNDS = 5 };

static const double LONGEST_TURN = 1, LONGEST_WARM_UP = 0.1;

/* These are shares of the score, for the width of its interval, and of the whole processor. */
static const double WANTED_DOUBT = 0.03, MOST_DOUBT = 0.08, MOST_OTHER_WORK = 0.05;

struct bench {
    struct bench_request request;
    struct workload workloads[WORKLOADS]; /* One that is not wanted has no kind. */
    json_t *rounds;
    double began, turn_seconds;
    /* The time in which this process was watched, and the seconds that others used a core then. */
    double watched_seconds, other_seconds;
    bool is_cut_short;
};

static bool must_stop(struct bench *bench) {
    return bench->is_cut_short = bench->request.stop->signal != 0;
}

static json_t *describe_workload(const struct workload *workload, const json_t *rounds) {
    struct rates rates = rates_of(rounds, workload->kind->name);
    bool has_ceiling =
        workload->kind->way <= WAY_TRAINING && (!workload->job || workload->job->count == 1);
    json_t *json =
        json_pack("{ss ss sI so* so* so*}", "what", workload->kind->what, "kernel",
                  workload->kernel, "games", (json_int_t)workload->games, "times_baseline",
                  json_real(rates.median / rates_of(rounds, "baseline").median), "threads",
                  workload->kind->way == WAY_BASELINE ? json_integer(workload->threads) : NULL,
                  "share_of_ceiling",
                  has_ceiling ? json_real(rates.median / rates_of(rounds, "philox").median) : NULL);
    json_object_update_new(json, rates_describe(rates));
    return json;
}

static json_t *list_doubts(const struct bench *bench) {
    double other = bench->other_seconds / bench->watched_seconds;
    double doubt = rates_doubt(rates_of_score(bench->rounds));
    json_t *doubts = json_array();
    if (other > MOST_OTHER_WORK)
        json_array_append_new(doubts,
                              json_sprintf("other work used %.0f%% of the processor", 100 * other));
    if (doubt > MOST_DOUBT)
        json_array_append_new(doubts, json_sprintf("the rates were unsteady, so the score's 95%% "
                                                   "interval is %.0f%% as wide as the score",
                                                   100 * doubt));
    if (bench->is_cut_short)
        json_array_append_new(doubts, json_sprintf("it was cut short after round %u",
                                                   (unsigned)json_array_size(bench->rounds)));
    return doubts;
}

static json_t *describe_entry(const struct bench *bench) {
    const struct device *device = bench->request.device;
    json_t *described = json_object();
    json_t *doubts = list_doubts(bench);
    for (const struct workload *at = bench->workloads; at < bench->workloads + WORKLOADS; at++)
        if (at->kind && !at->skipped)
            json_object_set_new(described, at->kind->name, describe_workload(at, bench->rounds));

    struct rates score = rates_of_score(bench->rounds);
    unsigned threads = device_threads(&device->info);
    return json_pack(
        "{so so* so* so* so* sb so so* sf ss* so sO}", "device", describe_device(&device->info),
        "threads", threads ? json_integer(threads) : NULL, "score", json_real(score.median / 1e6),
        "score_low", json_real(score.low / 1e6), "score_high", json_real(score.high / 1e6), "valid",
        !json_array_size(doubts), "doubts", doubts, "cut_short",
        bench->is_cut_short ? json_true() : NULL, "compile_seconds", device->setup_seconds,
        "no_baseline", bench->workloads[WORKLOADS - 1].skipped, "workloads", described, "rounds",
        bench->rounds);
}

/* Builds the kernel, lets the launches grow and the clocks rise, and finds the rate. It goes on for
 * as long as the turns help the device to tune its work-group size. */
static bool warm_up(struct bench *bench, struct workload *workload, double seconds,
                    struct error *error) {
    bool is_warm = false;
    for (int turn = 0; !is_warm && !workload->skipped && !must_stop(bench); turn++) {
        uint64_t trials = workload->device->tuning_trials;
        if (!workload_take_turn(workload, seconds, error))
            return false;
        is_warm = turn > 0 && workload->last_seconds >= seconds / 2 &&
                  workload->device->tuning_trials == trials;
    }
    return true;
}

/* The baseline is another process, so its turn is not watched for other work. A round that is
 * interrupted by a request to stop is dropped. */
static bool take_round(struct bench *bench, bool is_extra, struct error *error) {
    struct workload *baseline = &bench->workloads[WORKLOADS - 1];
    double watched_seconds = -clock_now();
    double other_seconds = -system_other_work();
    bool had_baseline = !baseline->skipped;
    bool passed = true;
    json_t *rates = json_object();
    for (struct workload *at = bench->workloads; passed && at <= baseline && !must_stop(bench);
         at++) {
        if (at == baseline) {
            watched_seconds += clock_now();
            other_seconds += system_other_work();
        }
        if (!at->kind || at->skipped || (is_extra && !at->kind->is_scored))
            continue;
        passed = workload_take_turn(at, bench->turn_seconds, error);
        double lineups = at->job ? (double)at->job->count : 1; /* A game counts once for each. */
        json_object_set_new(rates, at->kind->name, json_real(round(at->rate * lineups)));
    }

    if (!passed || must_stop(bench)) {
        if (had_baseline) { /* Ctrl-C ends that process too, which is no fault of the baseline. */
            free(baseline->skipped);
            baseline->skipped = NULL;
        }
        json_decref(rates);
        return passed;
    }

    bench->watched_seconds += watched_seconds;
    bench->other_seconds += other_seconds;
    json_array_append_new(bench->rounds, rates);
    json_object_set_new(rates, "seconds",
                        json_real(round((clock_now() - bench->began) * 100) / 100));
    if (bench->request.on_round)
        bench->request.on_round(rates);
    return true;
}

/* Only from six rounds on can an interval of the median have a level of 95%. */
static bool is_in_doubt(const json_t *rounds) {
    double doubt = rates_doubt(rates_of_score(rounds));
    return doubt > (json_array_size(rounds) < 6 ? 0 : WANTED_DOUBT);
}

static bool take_rounds(struct bench *bench, struct error *error) {
    const struct bench_request *request = &bench->request;
    double count = count_bits(request->workloads);
    bench->turn_seconds = fmin(request->seconds / (USUAL_ROUNDS + 1) / count, LONGEST_TURN);
    bool passed = true;
    for (struct workload *at = bench->workloads; passed && at < bench->workloads + WORKLOADS; at++)
        passed = !at->kind || warm_up(bench, at, fmin(bench->turn_seconds, LONGEST_WARM_UP), error);
    request->device->stops_tuning = true;
    bench->began = clock_now();

    double end = bench->began + request->seconds - 1.5 * bench->turn_seconds * count;
    while (passed && (json_array_size(bench->rounds) < LEAST_ROUNDS || clock_now() < end) &&
           !must_stop(bench))
        passed = take_round(bench, false, error);
    end = clock_now() + request->extra_seconds;
    while (passed && clock_now() < end && is_in_doubt(bench->rounds) && !must_stop(bench))
        passed = take_round(bench, true, error);
    return passed;
}

json_t *bench_device(struct bench_request request, struct error *error) {
    struct bench bench = {request, .rounds = json_array()};
    bool ready = true;
    for (size_t i = 0; ready && i < WORKLOADS; i++)
        ready = !(request.workloads >> i & 1) ||
                workload_prepare(&bench.workloads[i], &WORKLOAD_KINDS[i], request.device, error);

    bool passed = ready && take_rounds(&bench, error);
    json_t *entry = passed && json_array_size(bench.rounds) ? describe_entry(&bench) : NULL;
    char *label = device_label(&request.device->info);
    if (!passed)
        error_prefix(error, "%s", label);
    free(label);
    for (size_t i = 0; i < WORKLOADS; i++)
        workload_free(&bench.workloads[i]);
    json_decref(bench.rounds);
    return entry;
}
