#include "bench/bench.h"

#include "base/clock.h"
#include "base/memory.h"
#include "bench/workload.h"
#include "results/history.h"

#include <math.h>
#include <string.h>

enum { LEAST_ROUNDS = 3, USUAL_ROUNDS = 5 };

static const double LONGEST_TURN = 1, LONGEST_WARM_UP = 0.1;

static int compare_rates(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static struct rates rates_of(const json_t *rounds, const char *name) {
    size_t count = json_array_size(rounds);
    double *rates = NEW_ARRAY(double, count);
    for (size_t i = 0; i < count; i++)
        rates[i] = json_number_value(json_object_get(json_array_get(rounds, i), name));
    qsort(rates, count, sizeof *rates, compare_rates);
    struct rates summary = {(rates[(count - 1) / 2] + rates[count / 2]) / 2, rates[0],
                            rates[count - 1]};
    free(rates);
    return summary;
}

/* A baseline of NaN leaves the ratio out. */
static json_t *describe_workload(const struct workload *workload, const json_t *rounds,
                                 double baseline) {
    struct rates rates = rates_of(rounds, workload->kind->name);
    json_t *json = json_pack(
        "{ss ss sf sf sf sf so* sI}", "what", workload->kind->what, "kernel", workload->kernel,
        "games_per_second", round(rates.median), "lowest", round(rates.lowest), "highest",
        round(rates.highest), "spread", (rates.highest - rates.lowest) / rates.median,
        "times_baseline", json_real(rates.median / baseline), "games", (json_int_t)workload->games);
    if (workload->kind->way == WAY_BASELINE)
        json_object_set_new(json, "threads", json_integer(workload->threads));
    if (workload->kind->way <= WAY_TRAINING && (!workload->job || workload->job->count == 1))
        json_object_set_new(json, "share_of_ceiling",
                            json_real(rates.median / rates_of(rounds, "philox").median));
    return json;
}

static json_t *describe_entry(const struct bench_request *request, const struct workload *workloads,
                              json_t *rounds, double compile_seconds) {
    json_t *described = json_object();
    const char *no_baseline = workloads[WORKLOADS - 1].skipped;
    double logs = 0, scored = 0, baseline = no_baseline ? NAN : rates_of(rounds, "baseline").median;
    for (const struct workload *workload = workloads; workload < workloads + WORKLOADS;
         workload++) {
        if (workload->skipped)
            continue;
        json_object_set_new(described, workload->kind->name,
                            describe_workload(workload, rounds, baseline));
        scored += workload->kind->is_scored;
        logs += workload->kind->is_scored ? log(rates_of(rounds, workload->kind->name).median) : 0;
    }
    const struct device_info *info = &request->device->info;
    return json_pack("{so so* sf sf ss* so sO}", "device", describe_device(info), "threads",
                     device_threads(info) ? json_integer(device_threads(info)) : NULL, "score",
                     exp(logs / scored) / 1e6, "compile_seconds", compile_seconds, "no_baseline",
                     no_baseline, "workloads", described, "rounds", rounds);
}

/* Builds the kernel, lets the launches grow and the clocks rise, and finds the rate. It goes on for
 * as long as the turns help the device to tune its work-group size. */
static bool warm_up(struct workload *workload, double seconds, struct error *error) {
    bool is_warm = false;
    for (int turn = 0; !is_warm && !workload->skipped; turn++) {
        uint64_t trials = workload->device->tuning_trials;
        if (!workload_take_turn(workload, seconds, error))
            return false;
        is_warm = turn > 0 && workload->last_seconds >= seconds / 2 &&
                  workload->device->tuning_trials == trials;
    }
    return true;
}

static bool take_rounds(const struct bench_request *request, struct workload *workloads,
                        json_t *rounds, struct error *error) {
    double turn = fmin(request->seconds / (USUAL_ROUNDS + 1) / (double)WORKLOADS, LONGEST_TURN);
    for (size_t i = 0; i < WORKLOADS; i++)
        if (!warm_up(&workloads[i], fmin(turn, LONGEST_WARM_UP), error))
            return false;
    request->device->stops_tuning = true;
    double began = clock_now(), planned = request->seconds - 1.5 * turn * (double)WORKLOADS;
    while (json_array_size(rounds) < LEAST_ROUNDS || clock_now() - began < planned) {
        json_t *rates = json_object();
        json_array_append_new(rounds, rates);
        for (size_t i = 0; i < WORKLOADS; i++) {
            if (workloads[i].skipped)
                continue;
            if (!workload_take_turn(&workloads[i], turn, error))
                return false;
            json_object_set_new(rates, workloads[i].kind->name,
                                json_real(round(workload_scored_rate(&workloads[i]))));
        }
        json_object_set_new(rates, "seconds", json_real(round((clock_now() - began) * 100) / 100));
        if (request->on_round)
            request->on_round(request->context, rates);
    }
    return true;
}

json_t *bench_device(struct bench_request request, struct error *error) {
    struct workload workloads[WORKLOADS] = {{0}};
    json_t *rounds = json_array(), *entry = NULL;
    bool ready = true;
    for (size_t i = 0; ready && i < WORKLOADS; i++)
        ready = workload_prepare(&workloads[i], &WORKLOAD_KINDS[i], request.device, error);
    if (ready && take_rounds(&request, workloads, rounds, error))
        entry = describe_entry(&request, workloads, rounds, request.device->setup_seconds);
    char *label = device_label(&request.device->info);
    if (!entry)
        error_prefix(error, "%s", label);
    free(label);
    for (size_t i = 0; i < WORKLOADS; i++)
        workload_free(&workloads[i]);
    json_decref(rounds);
    return entry;
}
