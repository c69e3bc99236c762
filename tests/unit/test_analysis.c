/* Pooling, ranking and findings, on results whose figures are given here. */
#include "support.h"

#include "base/json.h"
#include "report/analysis/summary.h"

#include <math.h>
#include <string.h>

enum { PAYOUT = 2 }; /* Its place among the measures of Chips. */

static const struct figure UNKNOWN = {NAN, NAN, .exact = NAN};

static struct figure exactly(double value) {
    return (struct figure){NAN, NAN, .exact = value};
}

static struct figure played(double value, double std_error) {
    return (struct figure){value, std_error, NAN, {0, 55}};
}

/* `swept` is JSON, with ' for ". */
static struct result *result_of(const char *swept, const char *name, struct figure mean) {
    char *text = text_copy(swept);
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    json_t *settings = json_loads(text, 0, NULL);
    json_t *seed = json_object_get(settings, "seed");
    struct result *result = NEW(struct result);
    *result = (struct result){.card = scorecard_of(&CHIPS, 0),
                              .names = {text_copy(name)},
                              .seats = 1,
                              .settings = settings_from_json(settings),
                              .seed = json_compact(seed ? seed : json_null()),
                              .solved_for = strcmp(name, "optimal") == 0,
                              .is_solved = !isnan(mean.exact),
                              .games = isnan(mean.played) ? 0 : 1000000,
                              .figures = {mean, UNKNOWN, UNKNOWN},
                              .published = NAN,
                              .precision_reached = NAN};
    json_decref(settings);
    free(text);
    return result;
}

static void add_result(struct analysis *analysis, struct result *result) {
    analysis_add(analysis, result);
    result_destroy(result);
}

static void add(struct analysis *analysis, const char *swept, const char *name,
                struct figure mean) {
    add_result(analysis, result_of(swept, name, mean));
}

/* Frees the analysis. */
static void assert_finding(struct analysis *analysis, const char *expected) {
    struct text_builder builder;
    summary_print(analysis, text_begin(&builder));
    char *printed = text_end(&builder);
    char *finding = printed;
    for (char *gap; (gap = strstr(finding, "\n\n"));)
        finding = gap + 2;
    finding[strlen(finding) - 1] = '\0';
    assert_string_equal(finding, expected);
    free(printed);
    analysis_free(analysis);
}

static void seeds_are_pooled(void **state) {
    (void)state;
    struct analysis analysis = {0};
    add(&analysis, "{'seed': 1, 'rules.chips': 9}", "a", played(10, 0.3));
    add(&analysis, "{'seed': 1, 'rules.chips': 8}", "a", played(7, 0.3));
    add(&analysis, "{'seed': 2, 'rules.chips': 9}", "a", played(12, 0.4));
    assert_int_equal(analysis.pools.count, 2);
    add(&analysis, "{'seed': 2, 'rules.chips': 9}", "a", played(12, 0.4));
    assert_int_equal(analysis.pools.item[0].sample.seeds, 2); /* The same games count once. */
    assert_near(pool_estimate(&analysis.pools, 0, 0).value, 11, 1e-12);
    assert_near(pool_estimate(&analysis.pools, 0, 0).margin, 1.96 * 0.25, 1e-3);
    assert_near(moments_deviation(pool_figure(&analysis.pools, 0, 0).played, 2), sqrt(2), 1e-12);
    analysis_free(&analysis);
}

static void values_with_the_same_words_stay_apart(void **state) {
    (void)state;
    struct analysis analysis = {0};
    add(&analysis, "{'rules': {'chips': 5, 'dice': '2d6'}}", "a", exactly(1));
    add(&analysis, "{'rules': {'chips': [5], 'dice': '2d6'}}", "a", exactly(2));
    add(&analysis, "{'rules': {'dice': '2d6', 'chips': 5}}", "a", exactly(1));
    assert_int_equal(analysis.pools.count, 2);
    assert_string_not_equal(pool_level(&analysis.pools, 0, 0).label,
                            pool_level(&analysis.pools, 1, 0).label);
    analysis_free(&analysis);
}

/* Frees the analysis. */
static struct verdict_figures only_verdict(struct analysis *analysis, uint32_t best,
                                           uint32_t runner_up) {
    struct verdicts verdicts = verdicts_create(&analysis->pools);
    assert_int_equal(verdicts.count, 1);
    assert_int_equal(verdicts.item->best, best);
    assert_int_equal(verdicts.item->runner_up, runner_up);
    struct verdict_figures figures = verdict_figures(&analysis->pools, verdicts.item);
    verdicts_free(&verdicts);
    analysis_free(analysis);
    return figures;
}

/* The figures are from table 26.10 of Abramowitz and Stegun. */
static void students_quantiles_are_the_published_ones(void **state) {
    (void)state;
    assert_near(student_95(1), 12.706, 1e-3);
    assert_near(student_95(4), 2.776, 1e-3);
    assert_near(student_quantile(0.001, 7), 5.408, 1e-3);
    assert_near(student_quantile(0.01, 120), 2.617, 1e-3);
    assert_near(student_quantile(0.001, 0), 3.291, 1e-3);
}

static void noise_is_not_ranked(void **state) {
    (void)state;
    struct analysis analysis = {0};
    add(&analysis, "{}", "far", played(20, 0.1));
    add(&analysis, "{}", "near", played(10.1, 0.1));
    add(&analysis, "{}", "best", played(10, 0.1));
    assert_false(gap_is_clear(only_verdict(&analysis, 2, 1).lead));
}

static void rounding_is_no_lead(void **state) {
    (void)state;
    struct analysis analysis = {0};
    add(&analysis, "{}", "a", exactly(0.3));
    add(&analysis, "{}", "b", exactly(0.1 + 0.2));
    assert_finding(&analysis,
                   "a and b tie for the best mean score, 0.3000. These values are exact.");
}

static void paired_games_decide_what_means_cannot(void **state) {
    (void)state;
    struct analysis analysis = {0};
    struct result *held = result_of("{}", "b", played(10.05, 0.1));
    held->comparison = (struct comparison){text_copy("a"), {0.05, 0.01, NAN, {-55, 55}}, 0.1, 0.2};
    add(&analysis, "{}", "a", played(10, 0.1));
    add_result(&analysis, held);
    struct estimate lead = only_verdict(&analysis, 0, 1).lead;
    assert_near(lead.value, 0.05, 1e-12);
    assert_true(lead.basis == BASIS_PAIRED && gap_is_clear(lead));
}

static void a_learner_wins_only_beyond_its_spread_over_seeds(void **state) {
    (void)state;
    /* Student's t for 10 degrees of freedom, times the standard error of 0, 1 ... 10, which is 1.
     */
    const double margin = 2.228;
    for (int is_clear = 0; is_clear < 2; is_clear++) {
        struct analysis analysis = {0};
        for (int seed = 0; seed <= 10; seed++) {
            char *swept = text_format("{'seed': %d}", seed);
            struct result *learner = result_of(swept, "learner", exactly(seed));
            learner->round_count = 1;
            add(&analysis, swept, "fixed", exactly(5 + margin + (is_clear ? 0.01 : -0.01)));
            add_result(&analysis, learner);
            free(swept);
        }
        assert_int_equal(gap_is_clear(only_verdict(&analysis, 1, 0).lead), is_clear);
    }
}

static void wins_are_counted_by_case(void **state) {
    (void)state;
    struct analysis analysis = {0};
    static const double MEANS[][2] = {{1, 2}, {5, 3}, {4, 4}, {9, 6}};
    EACH_CASE(i, LENGTH(MEANS)) {
        char *swept = text_format("{'k': %u}", i);
        add(&analysis, swept, "a", exactly(MEANS[i][0]));
        add(&analysis, swept, "b", exactly(MEANS[i][1]));
        free(swept);
    }
    assert_finding(&analysis, "b has the best mean score in 2 of the 4 cases, with a lead of "
                              "2.0000 to 3.0000. a is best in 1. a and "
                              "b tie for first place in 1 of the 4 cases. These values are exact.");
}

static void an_optional_measure_ranks_the_points_that_have_it(void **state) {
    (void)state;
    struct analysis analysis = {0};
    for (int pays = 0; pays < 2; pays++)
        for (int i = 0; i < 2; i++) {
            struct result *result =
                result_of(pays ? "{'k': 1}" : "{'k': 0}", i ? "b" : "a", exactly(1 + i));
            result->figures[PAYOUT] = pays ? exactly(3 + i) : UNKNOWN;
            add_result(&analysis, result);
        }
    assert_finding(
        &analysis,
        "a has the best mean score in both cases, with a lead of 1.0000. These values are exact.\n"
        "With k=1, b has the best mean payout, 4.0000, and is 1.0000 ahead of a. These "
        "values are exact.");
}

static void the_others_are_ranked_apart_from_optimal(void **state) {
    (void)state;
    struct analysis analysis = {0};
    add(&analysis, "{'k': 1}", "a", exactly(3));
    add(&analysis, "{'k': 1}", "b", exactly(4));
    add(&analysis, "{'k': 1}", "optimal", exactly(2.5));
    add(&analysis, "{'k': 2}", "a", played(30, 0.1));
    add(&analysis, "{'k': 2}", "b", played(32, 0.1));
    assert_finding(
        &analysis,
        "optimal has the lowest possible mean score in 1 of the 2 cases. a is 0.5000 "
        "behind it. Leaving optimal aside, a has the best mean score in both cases, with a lead of "
        "1.0000 to 2.0000. These values are estimates from simulation.");
}

static void a_case_that_was_not_played_is_not_lost(void **state) {
    (void)state;
    struct analysis analysis = {0};
    for (int i = 0; i < 3; i++) {
        char *swept = text_format("{'k': %d}", i);
        add(&analysis, swept, "a", exactly(3));
        add(&analysis, swept, "b", exactly(4));
        if (i)
            add(&analysis, swept, "c", exactly(2));
        free(swept);
    }
    assert_finding(
        &analysis,
        "c has the best mean score in 2 of the 3 cases, with a lead of 1.0000. a is best "
        "in 1. These values are exact.");
}

static void a_swept_value_is_best_only_if_its_lead_is_clear(void **state) {
    (void)state;
    for (int is_clear = 0; is_clear < 2; is_clear++) {
        /* The margin of a difference is 1.96 * 0.1 * sqrt(2), which is 0.277. */
        struct analysis analysis = {0};
        add(&analysis, "{'strategies.a.n': 1}", "a", played(is_clear ? 10.29 : 10.27, 0.1));
        add(&analysis, "{'strategies.a.n': 2}", "a", played(10, 0.1));
        add(&analysis, "{'strategies.a.n': 3}", "a", played(20, 0.1));
        assert_finding(
            &analysis,
            is_clear ? "a has its best mean score, 10.0000, at strategies.a.n=2. Its worst "
                       "in the 3 cases is 20.0000. These values are estimates from simulation."
                     : "No single setting is clearly the best for a. Its mean score is about "
                       "10.0000 for strategies.a.n=1 and 2, which cannot be told apart. Its worst "
                       "in the 3 cases is 20.0000. These values are estimates from simulation.");
    }
}

static double draw_normal(uint64_t *seed) {
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += (double)draw(seed, 1 << 20) / (1 << 20);
    return sum;
}

/* Judged one by one, 40 cases of equal strategies would name a winner in 87 runs of 100. */
static void winners_hold_together(void **state) {
    (void)state;
    enum { RUNS = 200, CASES = 40 };
    uint64_t seed = 1;
    unsigned false_runs = 0;
    for (int run = 0; run < RUNS; run++) {
        struct analysis analysis = {0};
        for (int i = 0; i <= CASES; i++) {
            char *swept = text_format("{'k': %d}", i);
            add(&analysis, swept, "a", played(20 + 0.1 * draw_normal(&seed), 0.1));
            add(&analysis, swept, "b",
                played(20 + 0.1 * draw_normal(&seed) + (i == CASES) * 2, 0.1));
            free(swept);
        }
        struct verdicts verdicts = verdicts_create(&analysis.pools);
        unsigned clear = 0;
        EACH_VERDICT(row, &verdicts)
            clear += gap_is_clear(verdict_figures(&analysis.pools, row).lead);
        assert_true(clear > 0); /* The one true lead is always found. */
        false_runs += clear > 1;
        verdicts_free(&verdicts);
        analysis_free(&analysis);
    }
    assert_in_range(false_runs, 1, RUNS * 8 / 100);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_are_pooled),
        cmocka_unit_test(values_with_the_same_words_stay_apart),
        cmocka_unit_test(students_quantiles_are_the_published_ones),
        cmocka_unit_test(noise_is_not_ranked),
        cmocka_unit_test(rounding_is_no_lead),
        cmocka_unit_test(paired_games_decide_what_means_cannot),
        cmocka_unit_test(a_learner_wins_only_beyond_its_spread_over_seeds),
        cmocka_unit_test(the_others_are_ranked_apart_from_optimal),
        cmocka_unit_test(a_case_that_was_not_played_is_not_lost),
        cmocka_unit_test(winners_hold_together),
        cmocka_unit_test(a_swept_value_is_best_only_if_its_lead_is_clear),
        cmocka_unit_test(wins_are_counted_by_case),
        cmocka_unit_test(an_optional_measure_ranks_the_points_that_have_it),
    };
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
