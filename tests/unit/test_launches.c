/* The pace, the plan and the tuner together, against models of GPUs. Time is the model's, so
 * nothing here depends on this machine's speed. */
#include "support.h"

#include "engine/device/plan.h"
#include "engine/schedule/pace.h"

#include <math.h>

enum { RESIDENT_ITEMS = 2048 };

struct model {
    unsigned units;
    size_t limit, best;  /* Work-group sizes. */
    double quad_seconds; /* For one work-item's four games, while the device is not over-full. */
};

struct outcome {
    double items, seconds; /* Of the last launch. */
    size_t work_group;
};

static struct plan *plan_launch(const struct launch *launch, struct cache *cache) {
    const struct tables *tables = tables_hold(
        cache, launch->chunks->job, (struct table_options){false, KERNEL_GPU, 1, 30000, 0});
    struct plan *plan = plan_create(launch->chunks, &tables, (uint32_t[]){0}, 1);
    cache_release(cache, tables);
    return plan;
}

static struct outcome settle(struct model model) {
    struct backend backend = {.info = {.type = "gpu", .units = model.units}};
    struct drawn_case sample;
    struct pace *pace = NEW(struct pace);
    struct tuner tuner = tuner_create(model.limit);
    struct outcome last = {0};
    sample_open(&sample, USUAL_RULES, named(&CHIPS, "fewest"), 1);
    struct cost cost = pace_cost(sample.job);
    pace_fit(pace, &backend.info);
    for (int turn = 0; turn < 60; turn++) {
        struct launch launch = {0};
        launch_add(&launch, sample.job,
                   pace_cut(pace, &cost, (struct range){0, UINT64_C(1) << 50}, 1), NULL);
        struct plan *plan = plan_launch(&launch, sample.cache);
        struct planned_call *call = &plan->calls[VARIANT_TWO_D6 | VARIANT_LOCAL_TABLES];
        size_t trial =
            plan_fills_device(call, &backend) ? tuner_next_trial(&tuner, sample.job->key) : 0;
        last.work_group = trial ? trial : tuner_best(&tuner);
        assert_in_range(last.work_group, 1, model.limit);
        plan_spread(plan, call, last.work_group, &backend);

        last.items = (double)(call->kernel.groups * last.work_group);
        double quads = call->games / (double)QUAD;
        double resident = (double)model.units * (double)RESIDENT_ITEMS;
        assert_true(last.items >= fmin(quads, resident));
        launch.seconds = last.seconds = model.quad_seconds * fmax(quads / resident, 1) *
                                        (last.work_group == model.best ? 1 : 1.2);
        if (trial)
            tuner_record(&tuner, trial, call->games, launch.seconds);
        pace_record(pace, &launch, (const struct cost *[]){&cost});
        plan_destroy(plan);
        launch_free(&launch);
    }
    sample_close(&sample);
    free(pace);
    return last;
}

static void a_wide_gpu_is_filled_whatever_its_latency(void **state) {
    (void)state;
    static const double QUAD_SECONDS[] = {1e-4, 0.015, 0.15, 0.4};
    EACH_CASE(i, LENGTH(QUAD_SECONDS)) {
        struct outcome last = settle((struct model){132, 1024, 512, QUAD_SECONDS[i]});
        assert_true(last.items >= 132 * RESIDENT_ITEMS);
        assert_true(last.seconds > 0.09 && last.seconds < fmax(0.11, 2.5 * QUAD_SECONDS[i]));
        assert_int_equal(last.work_group, 512);
    }
}

static void the_tuner_keeps_the_fastest_size_within_the_limit(void **state) {
    (void)state;
    static const size_t LIMITS_AND_BEST[][2] = {{1024, 128}, {384, 384}, {256, 256},
                                                {256, 128},  {100, 100}, {1, 1}};
    EACH_CASE(i, LENGTH(LIMITS_AND_BEST)) {
        struct model model = {40, LIMITS_AND_BEST[i][0], LIMITS_AND_BEST[i][1], 1e-4};
        assert_int_equal(settle(model).work_group, model.best);
    }
}

static void another_job_restarts_only_an_unfinished_search(void **state) {
    (void)state;
    struct tuner tuner = tuner_create(256);
    struct digest first = {{1}};
    struct digest second = {{2}};
    EACH_CASE(trial, 3)
        tuner_record(&tuner, tuner_next_trial(&tuner, first), 1e12, 0.1);
    for (size_t size; (size = tuner_next_trial(&tuner, second));)
        tuner_record(&tuner, size, 1e9, size == 128 ? 0.09 : 0.1);
    assert_int_equal(tuner_next_trial(&tuner, first), 0);
    assert_int_equal(tuner_best(&tuner), 128);
}

static void loops_stay_short_where_the_driver_limits_them(void **state) {
    (void)state;
    struct backend backend = {.info = {.units = 8}, .traits = {.limits_loops = true}};
    struct drawn_case sample;
    struct launch launch = {0};
    sample_open(&sample, USUAL_RULES, named(&CHIPS, "fewest"), 1);
    launch_add(&launch, sample.job, (struct range){3, 1000000000}, NULL);
    struct plan *plan = plan_launch(&launch, sample.cache);
    plan_spread(plan, &plan->calls[VARIANT_TWO_D6 | VARIANT_LOCAL_TABLES], 256, &backend);
    assert_in_range(1000000000 / QUAD / (plan->tasks->groups * 256), 1, 8);
    plan_destroy(plan);
    launch_free(&launch);
    sample_close(&sample);
}

/* Returns how many launches a job's first `games` take, each of one chunk. A launch lasts `fixed`
 * seconds, and `each` more for every game. */
static unsigned count_launches(const struct job *job, struct device_info device, uint64_t games,
                               double fixed, double each) {
    struct pace *pace = NEW(struct pace);
    struct cost cost = pace_cost(job);
    unsigned launches = 0;
    pace_fit(pace, &device);
    for (struct range left = {0, games}; range_games(left); launches++) {
        struct game_chunk chunk = {.range = pace_cut(pace, &cost, left, 1)};
        struct launch launch = {&chunk, 1,
                                .seconds = fixed + each * (double)range_games(chunk.range)};
        assert_true(launch.seconds < 1.2);
        pace_record(pace, &launch, (const struct cost *[]){&cost});
        left.first = chunk.range.end;
    }
    free(pace);
    return launches;
}

/* Each chunk sends its tallies to rank 0, so a tenth of a second's games must be one chunk. */
static void a_fast_gpu_trains_in_whole_launches(void **state) {
    (void)state;
    struct drawn_case sample;
    sample_open(&sample, USUAL_RULES, learning(&CHIPS, 1, 0, CREDIT_POSITION), 1);
    struct device_info gpu = {.type = "gpu", .units = 132};
    assert_in_range(count_launches(sample.job, gpu, 400000000000, 1e-4, 1 / 4e10), 100, 110);
    sample_close(&sample);
}

static void a_cpu_fills_its_blocks_with_long_tournaments(void **state) {
    (void)state;
    struct lineup lineup = all_play(*strategy_builtin(&CHIPS, "fewest"), 6);
    struct job *job = job_create(&(struct job){
        board(40, 7, 6), {0}, &lineup, 1, .match = {6, .rounds = 200}, .games = 1000});
    struct device_info cpu = {.type = "cpu", .units = 2};
    assert_in_range(count_launches(job, cpu, 1000, 0.12, 1e-4), 1, 5);
    assert_in_range(count_launches(job, cpu, 1000, 0, 0.05), 50, 60);
    job_release(job);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wide_gpu_is_filled_whatever_its_latency),
        cmocka_unit_test(a_fast_gpu_trains_in_whole_launches),
        cmocka_unit_test(a_cpu_fills_its_blocks_with_long_tournaments),
        cmocka_unit_test(the_tuner_keeps_the_fastest_size_within_the_limit),
        cmocka_unit_test(another_job_restarts_only_an_unfinished_search),
        cmocka_unit_test(loops_stay_short_where_the_driver_limits_them)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
