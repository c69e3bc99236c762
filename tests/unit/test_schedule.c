/* The pace of launches, the scheduler on the reference engine, and jobs on their way to a rank. */
#include "support.h"

#include "engine/device/plan.h"
#include "engine/schedule/cluster.h"
#include "engine/schedule/scheduler.h"

/* Plays launches on a device that takes `seconds` a game, and returns the games of the last. */
static uint64_t settle(struct pace *pace, struct job *job, double seconds, int launches) {
    struct cost cost = pace_cost(job);
    uint64_t games = 0;
    while (launches--) {
        struct launch launch = {0};
        launch_add(&launch, job, pace_cut(pace, &cost, (struct range){0, UINT64_C(1) << 50}, 1),
                   NULL);
        games = range_games(launch.chunks->range);
        launch.seconds = 1e-4 + seconds * (double)games;
        pace_record(pace, &launch, (const struct cost *[]){&cost});
        launch_free(&launch);
    }
    return games;
}

static void launches_settle_at_a_tenth_of_a_second(void **state) {
    (void)state;
    struct drawn_case fewest;
    struct drawn_case most;
    struct drawn_case large;
    struct pace *pace = NEW(struct pace);
    sample_open(&fewest, USUAL_RULES, named(&CHIPS, "fewest"), 1);
    sample_open(&most, USUAL_RULES, named(&CHIPS, "most"), 2);
    sample_open(&large, board(40, 7, 6), named(&CHIPS, "most"), 2);
    assert_in_range(settle(pace, fewest.job, 1e-9, 8), 9e7, 1e8);
    assert_in_range(settle(pace, most.job, 1e-9, 1), 9e7, 1e8);
    assert_in_range(settle(pace, large.job, 1e-9, 1), 1, 1e4);
    assert_in_range(settle(pace, fewest.job, 1e-7, 2), 9e5, 1e6);
    free(pace);
    sample_close(&fewest);
    sample_close(&most);
    sample_close(&large);
}

/* The largest launch of a job is played whole, in a few hundred tasks of `most` games. */
static void assert_tasks(struct pace *pace, const struct drawn_case *sample, bool is_for_cpu,
                         uint64_t most) {
    struct game_chunk chunk = {sample->job, {0, settle(pace, sample->job, 0, 30)}, {0}, NULL};
    const struct tables *tables = tables_hold(
        sample->cache, sample->job, (struct table_options){is_for_cpu, KERNEL_AUTO, 1, 0, 0});
    struct plan *plan = plan_create(&chunk, &tables, (uint32_t[]){0}, 1);
    uint64_t next = 0;
    assert_in_range(plan->count, 2, 256);
    assert_int_equal(plan->tasks->games, most);
    for (const struct task *task = plan->tasks; task < plan->tasks + plan->count; task++) {
        assert_true(task->first == next && task->games <= most);
        next += task->games;
    }
    assert_int_equal(next, chunk.range.end);
    plan_destroy(plan);
    cache_release(sample->cache, tables);
}

static void tasks_end_before_a_counter_can_wrap(void **state) {
    (void)state;
    struct drawn_case sample;
    struct pace *pace = NEW(struct pace);
    struct rules digits = board(12, 2, 6);
    digits.scoring = SCORE_DIGITS;
    sample_open(&sample, digits, learning(&CHIPS, 1, 0, CREDIT_POSITION), 1);
    assert_tasks(pace, &sample, false, UINT64_MAX / 123456789101112);
    sample_close(&sample);
    sample_open(&sample, USUAL_RULES, learning(&CHIPS, 1, 0, CREDIT_POSITION), 1);
    assert_tasks(pace, &sample, true, MAX_TRAINING_GAMES);
    sample_close(&sample);
    sample_open(&sample, USUAL_RULES, named(&CHIPS, "fewest"), 1);
    assert_tasks(pace, &sample, false, UINT64_C(1) << 31);
    sample_close(&sample);
    free(pace);
}

struct customer {
    struct scheduler *scheduler;
    struct play_request request;
    struct counts counts;
    bool refuses, is_served;
    atomic_bool has_left;
};

static bool take(void *context, const struct game_chunk *chunk, struct error *error) {
    struct customer *customer = context;
    counts_add(&customer->counts, &chunk->counts);
    return !customer->refuses || FAIL(error, STATUS_CHECK, "not these");
}

static void await_request(void *argument) {
    struct customer *customer = argument;
    scheduler_submit(customer->scheduler, &customer->request);
    customer->is_served = scheduler_await(customer->scheduler, &customer->request);
    customer->has_left = true;
}

/* Returns the launches that it took. */
static uint64_t serve_customers(struct drawn_case *sample, size_t count, bool refuse,
                                struct error *error) {
    struct bell *wakeup;
    struct observer observer = {0};
    struct customer *customers = NEW_ARRAY(struct customer, count);
    struct thread **threads = NEW_ARRAY(struct thread *, count);
    wakeup = bell_new();
    struct scheduler *scheduler =
        scheduler_create((struct device_request){"reference", {KERNEL_AUTO, 0}, -1}, NULL,
                         sample->cache, wakeup, &observer);
    for (size_t i = 0; i < count; i++) {
        customers[i] =
            (struct customer){scheduler,
                              {sample->job, {i * 50, i * 50 + 77}, i, &customers[i], .take = take},
                              counts_create(sample->game->outcomes, 0),
                              .refuses = refuse};
        threads[i] = thread_start(await_request, &customers[i]);
    }
    while (!scheduler_workers(scheduler)->count && scheduler_step(scheduler, true, error))
        bell_wait(wakeup, 1, 0.01);
    while (scheduler_waiting(scheduler) < count && !error->status && !customers->has_left)
        bell_wait(wakeup, 1, 0.01);
    while (!error->status && scheduler_waiting(scheduler) &&
           scheduler_step(scheduler, false, error))
        bell_wait(wakeup, 1, 0.01);
    scheduler_stop(scheduler);
    for (size_t i = 0; i < count; i++) {
        thread_join(threads[i]);
        struct counts expected = sample_play(sample, customers[i].request.games);
        assert_int_equal(customers[i].is_served, !refuse);
        assert_memory_equal(customers[i].counts.value, expected.value,
                            expected.size * sizeof(wide_t));
        counts_free(&expected);
        counts_free(&customers[i].counts);
    }
    uint64_t launches = scheduler_workers(scheduler)->item->launches;
    scheduler_destroy(scheduler);
    free(customers);
    free(threads);
    bell_free(wakeup);
    return launches;
}

static void small_requests_share_a_launch(void **state) {
    (void)state;
    struct drawn_case sample;
    struct error error = {0};
    sample_open(&sample, USUAL_RULES, named(&CHIPS, "random"), 1);
    assert_int_equal(serve_customers(&sample, 40, false, &error), 1);
    assert_int_equal(serve_customers(&sample, 1, true, &error), 0);
    assert_string_equal(error.message, "the reference engine failed its check: not these");
    error_clear(&error);
    sample_close(&sample);
}

static void assert_survives_sending(struct rules rules, struct lineup lineup) {
    struct drawn_case sample;
    struct range range = {5, 700};
    sample_open(&sample, rules, lineup, UINT64_MAX);
    for (bool has_stage = true; has_stage;) {
        struct launch sent = {0};
        struct launch received = {0};
        struct job *last_sent = NULL;
        struct job *last_received = NULL;
        struct cache *elsewhere = cache_create(0);
        launch_add(&sent, sample.job, range, NULL);
        launch_add(&sent, sample.job, range, NULL);
        struct bytes message = message_launch(&sent, &last_sent);
        message_read_launch(&(struct reader){message.data + 1, message.size - 1, false}, &received,
                            &last_received);
        assert_int_equal(received.count, 2);
        struct counts found =
            reference_play(elsewhere, received.chunks[1].job, &received.chunks[1].range, 1e9);
        struct counts expected = sample_play(&sample, range);
        assert_memory_equal(found.value, expected.value, expected.size * sizeof(wide_t));
        has_stage = sample_advance(&sample, &expected);
        counts_free(&found);
        counts_free(&expected);
        launch_free(&sent);
        launch_free(&received);
        job_release(last_sent);
        job_release(last_received);
        cache_destroy(elsewhere);
        free(message.data);
    }
    sample_close(&sample);
}

static void jobs_survive_sending(void **state) {
    (void)state;
    uint64_t seed = 8;
    EACH_CASE(trial, 20) {
        struct rules rules = draw_rules(&seed, 7);
        assert_survives_sending(rules, trial % 4 ? draw_ranked(&seed)
                                                 : learning(&CHIPS, 2, 0.3, CREDIT_MOVE));
    }
    struct lineup pair = named(&PICK15, "exploit");
    pair.seats[1] = *strategy_builtin(&PICK15, "three-step");
    assert_survives_sending(PICK15.default_rules(), pair);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(launches_settle_at_a_tenth_of_a_second),
                                       cmocka_unit_test(tasks_end_before_a_counter_can_wrap),
                                       cmocka_unit_test(small_requests_share_a_launch),
                                       cmocka_unit_test(jobs_survive_sending)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
