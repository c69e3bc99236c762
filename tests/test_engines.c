/* Every kernel's counts equal the reference engine's. */
#include "support.h"

#include "opencl/tuner.h"
#include "schedule/crew.h"
#include "schedule/drive.h"
#include "sim/reference.h"

struct bench {
    struct crew crew;
    struct engine *engines[SHAPE_AUTO];
    uint64_t jobs;
};

static struct engine *open_engine(struct bench *bench, enum shape shape, size_t work_group) {
    struct error error = {0};
    struct engine *engine = engine_create(crew_device(&bench->crew, 0),
                                          (struct engine_options){shape, work_group}, &error);
    assert_ok(engine, &error);
    return engine;
}

static int open_engines(void **state) {
    struct bench *bench = *state = NEW(struct bench);
    struct error error = {0};
    assert_ok(crew_find(&bench->crew, (struct crew_request){"auto", {SHAPE_AUTO, 0}, -1}, &error),
              &error);
    for (enum shape shape = 0; shape < SHAPE_AUTO; shape++)
        bench->engines[shape] = open_engine(bench, shape, 5);
    return 0;
}

static int close_engines(void **state) {
    struct bench *bench = *state;
    for (enum shape shape = 0; shape < SHAPE_AUTO; shape++)
        engine_destroy(bench->engines[shape]);
    crew_free(&bench->crew);
    free(bench);
    return 0;
}

static enum shape assert_plays(struct bench *bench, struct engine *engine,
                               struct experiment *experiment, struct range range,
                               const struct counts *expected) {
    struct drive drive = {.engine = engine, .expected = experiment_expectation(experiment)};
    struct counts found = counts_create(expected->size);
    struct error error = {0};
    drive.job = experiment_job(experiment);
    drive.job.id = ++bench->jobs;
    drive.pace = pace_begin(drive.job.walk);
    assert_ok(drive_play(&drive, range, &found, &error), &error);
    assert_memory_equal(found.value, expected->value, found.size * sizeof *found.value);
    counts_free(&found);
    return drive.kernel;
}

static struct counts play_reference(struct experiment *experiment, struct range range) {
    struct job job = experiment_job(experiment);
    struct counts counts = counts_create(job.walk->layout.counters);
    reference_play(job.walk, job.stream, range, &counts);
    return counts;
}

/* Compares every round of training, and then play. `shapes` has a bit for each shape to try. */
static void assert_shapes_agree(struct bench *bench, struct sample *sample, struct range range,
                                unsigned shapes) {
    for (bool is_training = true; is_training;) {
        struct counts expected = play_reference(sample->experiment, range);
        for (enum shape shape = 0; shape < SHAPE_AUTO; shape++)
            if (shapes >> shape & 1)
                assert_int_equal(assert_plays(bench, bench->engines[shape], sample->experiment,
                                              range, &expected),
                                 shape);
        is_training = experiment_round(sample->experiment) > 0;
        if (is_training)
            experiment_end_round(sample->experiment, &expected, false);
        counts_free(&expected);
    }
    sample_close(sample);
}

enum { TABLES = 1 << SHAPE_CPU | 1 << SHAPE_GPU, DIRECT = 1 << SHAPE_DIRECT };

static void ranges_and_seeds_past_32_bits(void **state) {
    static const uint64_t FIRSTS[] = {0, (UINT64_C(1) << 32) - 1501, (UINT64_C(1) << 34) - 3,
                                      MAX_GAMES - 5003};
    static const char *const SEEDS[] = {"0", "4294967297", "18446744073709551615", "1"};
    for (size_t i = 0; i < 2 * LENGTH(FIRSTS); i++) {
        struct sample sample;
        sample_open(&sample, "{seed: %s, games: 1e15, strategies: [%s]}", SEEDS[i / 2],
                    i % 2 ? "random" : "fewest");
        assert_shapes_agree(*state, &sample, (struct range){FIRSTS[i / 2], FIRSTS[i / 2] + 5003},
                            TABLES | DIRECT);
    }
}

static void tiny_ranges(void **state) {
    for (uint64_t games = 1; games <= 6; games++) {
        struct sample sample;
        sample_open(&sample, "{games: 1e9, strategies: [most]}");
        assert_shapes_agree(*state, &sample, (struct range){1021, 1021 + games}, TABLES | DIRECT);
    }
}

static void any_work_group_size(void **state) {
    static const size_t SIZES[] = {1, 64, 100000};
    struct sample sample;
    struct range range = {3, 20000};
    sample_open(&sample, "{games: 1e9, strategies: [fewest]}");
    struct counts expected = play_reference(sample.experiment, range);
    for (size_t i = 0; i < LENGTH(SIZES); i++) {
        struct engine *engine = open_engine(*state, SHAPE_GPU, SIZES[i]);
        assert_plays(*state, engine, sample.experiment, range, &expected);
        engine_destroy(engine);
    }
    counts_free(&expected);
    sample_close(&sample);
}

static unsigned count_rejections(struct sample *sample, struct range range) {
    struct job job = experiment_job(sample->experiment);
    struct dice_batch batch = job.walk->layout.batch;
    unsigned rejections = 0;
    for (uint64_t game = range.first; game < range.end; game++)
        rejections +=
            stream_word(job.stream, game, stream_place(SEQUENCE_DICE, 0, 0)) * batch.span <
            batch.reject_below;
    return rejections;
}

static void rejected_dice_words(void **state) {
    struct sample sample;
    struct range range = {0, 60000};
    sample_open(&sample, "{games: 1e9, strategies: [fewest]}");
    assert_true(count_rejections(&sample, range) >= 10);
    assert_shapes_agree(*state, &sample, range, TABLES | DIRECT);

    /* 19^7 ways leave a sixth of all words over, so some are rejected several times. */
    range.end = 3000;
    sample_open(&sample, "{games: 1e9, strategies: [random], rules: {chips: 12, dice: "
                         "[&d [1,1,1,1,1,1,1,1,1,1,1,1,1,1,2,2,2,2,3], *d, *d, *d, *d, *d, *d]}}");
    assert_true(count_rejections(&sample, range) >= 300);
    assert_shapes_agree(*state, &sample, range, TABLES | DIRECT);
}

static void random_rules_and_strategies(void **state) {
    static const char *const SOLVED[] = {"optimal", "optimal-clear", "worst",
                                         "{builtin: optimal, ties: random}"};
    uint64_t seed = 1;
    for (unsigned trial = 0; trial < 80; trial++) {
        bool is_ranked = trial % 5;
        char *rules = draw_rules(&seed, 1 + (unsigned)draw(&seed, 13));
        char *strategy = is_ranked ? draw_ranked_strategy(&seed)
                                   : text_copy(SOLVED[draw(&seed, LENGTH(SOLVED))]);
        uint64_t first = draw(&seed, 1 << 30);
        struct sample sample;
        sample_open(&sample, "{seed: %u, games: 1e9, rules: %s, strategies: [%s]}", trial, rules,
                    strategy);
        assert_shapes_agree(*state, &sample, (struct range){first, first + 2500},
                            TABLES | (is_ranked ? DIRECT : 0));
        free(rules);
        free(strategy);
    }
}

static void random_large_boards(void **state) {
    static const unsigned CHIPS[] = {21, 31, 32, 33, 64};
    uint64_t seed = 2;
    for (unsigned trial = 0; trial < 8 * LENGTH(CHIPS); trial++) {
        char *rules = draw_rules(&seed, CHIPS[trial % LENGTH(CHIPS)]),
             *strategy = draw_ranked_strategy(&seed);
        struct sample sample;
        sample_open(&sample, "{seed: %u, games: 1e9, rules: %s, strategies: [%s]}", trial, rules,
                    strategy);
        assert_shapes_agree(*state, &sample, (struct range){7, 300}, DIRECT);
        free(rules);
        free(strategy);
    }
    for (size_t ties = 0; ties < 3; ties++) {
        struct sample sample; /* These rolls reach chip 64. */
        sample_open(&sample,
                    "{games: 1e9, rules: {chips: 64, dice: 1d64}, strategies: [{prefer: [fewest], "
                    "ties: %s}]}",
                    TIES_NAMES[ties]);
        assert_shapes_agree(*state, &sample, (struct range){0, 40}, DIRECT);
    }
}

static void training_under_random_rules(void **state) {
    static const char *const EXPLORE[] = {"0.2", "0", "1", "0.5"};
    uint64_t seed = 3;
    for (unsigned trial = 0; trial < 24; trial++) {
        char *rules = draw_rules(&seed, 1 + (unsigned)draw(&seed, 12));
        struct sample sample;
        sample_open(
            &sample,
            "{games: 3000, rules: %s, strategies: [{learn: {rounds: 3, explore: %s, credit: %s}}]}",
            rules, EXPLORE[trial / 2 % 4], CREDIT_NAMES[trial % 2]);
        assert_shapes_agree(*state, &sample, (struct range){5, 3000}, TABLES);
        free(rules);
    }
}

/* Scores of 15 digits overflow a 32-bit total at once, and a 64-bit one within these games. */
static void training_totals_do_not_wrap(void **state) {
    struct sample sample;
    sample_open(&sample, "{games: 1, strategies: [learn], rules: "
                         "{chips: [1, 58, 59, 60, 61, 62, 63, 64], dice: 1d1, score: digits}}");
    struct range range = {0, 400000};
    struct counts counts = play_reference(sample.experiment, range);
    assert_true(counts.value[counts.size - 1] > UINT64_MAX);
    counts_free(&counts);
    assert_shapes_agree(*state, &sample, range, TABLES);
}

static void pick15(void **state) {
    static const char *const PAIRS[] = {
        "random", "exploit, three-step", "{learn: {rounds: 2}}, three-step",
        "exploit, {learn: {rounds: 2, credit: move}}", "{learn: {rounds: 2}}"};
    for (size_t i = 0; i < LENGTH(PAIRS); i++) {
        struct sample sample;
        sample_open(&sample, "{game: pick15, games: 5000, strategies: [%s]}", PAIRS[i]);
        assert_shapes_agree(*state, &sample, (struct range){1, 5000}, TABLES);
    }
}

static void tables_are_built_only_if_they_repay(void **state) {
    static const struct {
        const char *settings;
        enum shape chosen;
    } CASES[] = {{"games: 1000", SHAPE_CPU},
                 {"games: 1000, rules: {chips: 16, dice: 3d6}", SHAPE_DIRECT},
                 {"games: 1e12, rules: {chips: 16, dice: 3d6}", SHAPE_CPU}};
    struct engine *engine = open_engine(*state, SHAPE_AUTO, 5);
    for (size_t i = 0; i < LENGTH(CASES); i++) {
        struct sample sample;
        sample_open(&sample, "{%s, strategies: [fewest]}", CASES[i].settings);
        struct counts expected = play_reference(sample.experiment, (struct range){0, 1000});
        enum shape chosen =
            assert_plays(*state, engine, sample.experiment, (struct range){0, 1000}, &expected);
        assert_int_equal(chosen == SHAPE_DIRECT, CASES[i].chosen == SHAPE_DIRECT);
        counts_free(&expected);
        sample_close(&sample);
    }
    engine_destroy(engine);
}

static void the_tuner_keeps_the_fastest_size(void **state) {
    (void)state;
    static const size_t LIMITS_AND_BEST[][2] = {
        {1024, 512}, {1024, 128}, {384, 384}, {100, 100}, {1, 1}};
    for (size_t i = 0; i < LENGTH(LIMITS_AND_BEST); i++) {
        struct tuner tuner = tuner_create(LIMITS_AND_BEST[i][0]);
        for (int launch = 0; launch < 10; launch++) {
            size_t size = tuner_size(&tuner);
            assert_in_range(size, 1, LIMITS_AND_BEST[i][0]);
            tuner_record(&tuner, size, 1e9, size == LIMITS_AND_BEST[i][1] ? 0.09 : 0.1);
        }
        tuner_begin_job(&tuner);
        assert_int_equal(tuner_size(&tuner), LIMITS_AND_BEST[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_and_seeds_past_32_bits),
        cmocka_unit_test(tiny_ranges),
        cmocka_unit_test(any_work_group_size),
        cmocka_unit_test(rejected_dice_words),
        cmocka_unit_test(random_rules_and_strategies),
        cmocka_unit_test(random_large_boards),
        cmocka_unit_test(training_under_random_rules),
        cmocka_unit_test(training_totals_do_not_wrap),
        cmocka_unit_test(pick15),
        cmocka_unit_test(tables_are_built_only_if_they_repay),
        cmocka_unit_test(the_tuner_keeps_the_fastest_size),
    };
    return cmocka_run_group_tests(tests, open_engines, close_engines);
}
