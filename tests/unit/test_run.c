/* A whole run, from a config's text to the results that its listener is given. The reference engine
 * is the device. */
#include "config_text.h"

#include "study/run/run.h"

#include <math.h>
#include <signal.h>

enum { MOST_RESULTS = 64 };

/* A result folder, and what the last run in it did. */
struct trial {
    char path[32];
    struct stop stop;
    struct error error;
    struct result *results[MOST_RESULTS];
    size_t count;
    unsigned finishes;
    double played;
    double reused;
};

static void add_result(void *context, const struct result *result) {
    struct trial *trial = context;
    trial->results[trial->count++] = result_share(result);
}

static bool finish(void *context, struct results *results, struct error *error) {
    (void)results, (void)error;
    ((struct trial *)context)->finishes++;
    return true;
}

static void forget_results(struct trial *trial) {
    while (trial->count)
        result_destroy(trial->results[--trial->count]);
    trial->finishes = 0;
    error_clear(&trial->error);
}

static bool try_run(struct trial *trial, enum aim aim, const char *text) {
    struct config *config = load_valid(text_copy(text));
    struct observer silent = {0};
    forget_results(trial);
    struct run run = {
        .study = config_study(config),
        .aim = aim,
        .folder = folder_open(trial->path, &silent, &trial->error),
        .described_config = config_describe(config),
        .packed_config = config_pack(config),
        .devices = {"reference", {KERNEL_AUTO, 0}, -1},
        .observer = &silent,
        .listener = {trial, add_result, finish},
        .stop = &trial->stop,
    };
    bool done = run_study(&run, &trial->error);
    trial->played = run.played;
    trial->reused = run.reused;

    folder_close(run.folder);
    json_decref(run.described_config);
    free(run.packed_config.data);
    config_destroy(config);
    return done;
}

static void run_config(struct trial *trial, enum aim aim, const char *text) {
    assert_ok(try_run(trial, aim, text), &trial->error);
}

static int open_trial(void **state) {
    struct trial *trial = *state = NEW(struct trial);
    snprintf(trial->path, sizeof trial->path, "/tmp/chips-test-XXXXXX");
    return mkdtemp(trial->path) ? 0 : -1;
}

static int close_trial(void **state) {
    struct trial *trial = *state;
    char *list = text_format("%s/.chips-files", trial->path);
    struct folder *folder = folder_open(trial->path, &(struct observer){0}, &trial->error);
    bool removed = folder_clear(folder, &trial->error);
    unlink(list);
    removed = removed && rmdir(trial->path) == 0;

    folder_close(folder);
    forget_results(trial);
    free(list);
    free(trial);
    return removed ? 0 : -1;
}

/* The mean score of a strategy's first games, played without a run. */
static double mean_score(unsigned chips, const char *strategy, uint64_t seed, uint64_t games) {
    struct drawn_case sample;
    sample_open(&sample, board(chips, 2, 6), named(&CHIPS, strategy), seed);
    struct counts counts = sample_play(&sample, (struct range){0, games});
    double total = 0;
    for (size_t score = 0; score < counts.size; score++)
        total += (double)(score * counts.value[score]);
    counts_free(&counts);
    sample_close(&sample);
    return total / (double)games;
}

/* The largest board comes first, so that later batches are done before it. */
static void results_come_in_the_order_of_the_points(void **state) {
    struct trial *trial = *state;
    static const unsigned CHIPS_SWEPT[] = {12, 3, 6};
    static const char *const STRATEGIES[] = {"random", "fewest"};
    run_config(trial, AIM_RESULTS,
               "{strategies: [random, fewest], games: 3000, seed: 7,"
               " sweep: {grid: {rules.chips: [12, 3, 6]}}}");

    assert_int_equal(trial->count, 6);
    assert_int_equal(trial->finishes, 1);
    EACH_CASE(i, trial->count) {
        const struct result *result = trial->results[i];
        assert_string_equal(result->names[0], STRATEGIES[i % 2]);
        assert_int_equal(result->games, 3000);
        assert_true(result->is_solved);
        assert_near(result->figures[0].played,
                    mean_score(CHIPS_SWEPT[i / 2], STRATEGIES[i % 2], 7, 3000), 1e-12);
    }
    assert_true(folder_has(trial->path, "summary.csv"));
}

static void only_the_missing_games_are_played(void **state) {
    struct trial *trial = *state;
    static const struct {
        const char *config;
        double played, reused;
    } RUNS[] = {
        {"{strategies: [fewest], games: 1000}", 1000, 0},
        {"{strategies: [fewest], games: 1000}", 0, 1000},
        {"{strategies: [fewest, most], games: 2500}", 1500 + 2500, 1000},
        {"{strategies: [fewest], games: 1000, seed: 2}", 1000, 0},
        {"{strategies: [{name: l, learn: {games: 300, rounds: 2}}], games: 50}", 650, 0},
        {"{strategies: [{name: l, learn: {games: 300, rounds: 3}}], games: 50}", 350, 600},
        {"{strategies: [fewest], games: 2500}", 0, 2500},
    };
    EACH_CASE(i, LENGTH(RUNS)) {
        run_config(trial, AIM_RESULTS, RUNS[i].config);
        assert_near(trial->played, RUNS[i].played, 0);
        assert_near(trial->reused, RUNS[i].reused, 0);
    }
    assert_near(trial->results[0]->figures[0].played, mean_score(10, "fewest", 1, 2500), 1e-12);
}

static void a_precision_stops_the_games_once_it_is_reached(void **state) {
    struct trial *trial = *state;
    run_config(trial, AIM_RESULTS, "{strategies: [fewest], games: 1e6, precision: 0.2}");
    double half_width = NORMAL_95 * trial->results[0]->figures[0].std_error;
    assert_near(half_width, 0.185, 0.015);
    assert_near(trial->played, (double)trial->results[0]->games, 0);
}

static void each_aim_does_only_its_own_work(void **state) {
    struct trial *trial = *state;
    run_config(trial, AIM_COUNTS, "{strategies: [optimal], games: 100}");
    assert_near(trial->played, 100, 0);
    assert_int_equal(trial->count, 0);
    assert_false(folder_has(trial->path, "summary.csv"));

    run_config(trial, AIM_EXACT, "{strategies: [learn, optimal], games: 500}");
    assert_near(trial->played, 0, 0);
    assert_int_equal(trial->count, 1);
    assert_string_equal(trial->results[0]->names[0], "optimal");
    assert_int_equal(trial->results[0]->games, 0);
    assert_true(trial->results[0]->is_solved);
}

static void a_stopped_run_writes_no_results(void **state) {
    struct trial *trial = *state;
    trial->stop.signal = SIGINT;
    assert_false(try_run(trial, AIM_RESULTS, "{strategies: [fewest], games: 1000}"));
    assert_int_equal(trial->error.status, STATUS_SIGNAL + SIGINT);
    assert_int_equal(trial->finishes, 0);
    assert_false(folder_has(trial->path, "summary.csv"));
}

#define TRIAL(test) cmocka_unit_test_setup_teardown(test, open_trial, close_trial)

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        TRIAL(results_come_in_the_order_of_the_points),
        TRIAL(only_the_missing_games_are_played),
        TRIAL(a_precision_stops_the_games_once_it_is_reached),
        TRIAL(each_aim_does_only_its_own_work),
        TRIAL(a_stopped_run_writes_no_results),
    };
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
