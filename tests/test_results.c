/* Results have the right statistics, and come back from their files as they went in. */
#include "game/chips.h"
#include "game/pick15.h"
#include "results/files.h"
#include "results/rank.h"

#include "base/json.h"
#include "base/text.h"

#include <ftw.h>
#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define assert_near(value, wanted) assert_true(fabs((value) - (wanted)) < 1e-12)

/* Four games, with the outcomes 0, 0, 1 and 2. Those are also their scores. */
static struct result *four_games(const struct game_kind *kind) {
    struct rules rules = kind->default_rules();
    struct game *game = game_create(&rules);
    struct strategy strategies[] = {*strategy_builtin(kind, "random"),
                                    *strategy_builtin(kind, "random")};
    wide_t games[64] = {2, 1, 1};
    double chances[64] = {0.25, 0.5, 0.25};
    json_t *swept = json_pack("{si ss}", "seed", 7, "rules.dice", "2d6");
    struct settings settings = settings_from_json(swept);
    struct result *result = result_create(&(struct result_source){
        .game = game,
        .strategies = strategies,
        .seed = 7,
        .games = 4,
        .settings = &settings,
        .counts = &(struct counts){.size = game->outcomes, .value = games},
        .exact = &(struct exact){.chances = chances, .mean = 1, .deviation = sqrt(0.5)},
        .rounds = &(struct round_result){1, 100, 3, 1.5, 1.25, 0.25, NAN, NAN},
        .round_count = 1});
    settings_free(&settings);
    json_decref(swept);
    game_destroy(game);
    return result;
}

static void check_chips(void *context, const struct results_head *head,
                        const struct result *result) {
    (void)head;
    ++*(unsigned *)context;
    assert_near(result_headline(result), 0.75);
    assert_near(result->figures[FIGURE_STD_ERROR], sqrt(2.75 / 3 / 4));
    assert_near(result->figures[FIGURE_Z], -sqrt(0.5));
    assert_near(result->figures[FIGURE_RATE], 0.5);
    assert_near(result->figures[FIGURE_EXACT_RATE], 0.25);
    assert_int_equal(result->score_count, 3);
    assert_int_equal(result->scores[0].games, 2);
    assert_int_equal(result->rounds[0].training_games, 100);
    char *text = settings_text(&result->settings);
    assert_string_equal(text, "seed=7 rules.dice=2d6");
    free(text);
}

static void a_game_with_endings_is_judged_by_its_rates(void **state) {
    (void)state;
    struct result *result = four_games(&PICK15);
    assert_near(result_headline(result), 0.5);
    assert_near(result_margin(result), 1.959963984540054 / 4);
    assert_near(result->figures[FIGURE_EXACT_RATE + 2], 0.5);
    assert_string_equal(result_column(&PICK15, FIGURE_EXACT_RATE + 2).name, "exact_draw_rate");
    assert_string_equal(result_column(&PICK15, FIGURE_MEAN).name, "");
    result_destroy(result);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *at) {
    (void)status, (void)type, (void)at;
    return remove(path);
}

static void results_are_read_back_unless_damaged(void **state) {
    (void)state;
    char place[] = "results-XXXXXX";
    struct error error = {0};
    assert_non_null(mkdtemp(place));
    struct folder *folder = folder_open(place, &error);
    json_t *config = json_pack("{ss}", "game", "chips");
    struct results *results =
        results_begin(folder, &CHIPS, (struct extra_columns){0}, config, &error);
    struct result *result = four_games(&CHIPS);
    unsigned seen = 0;
    check_chips(&seen, NULL, result);
    assert_true(results_add(results, result, &error) && results_add(results, result, &error) &&
                results_commit(results, &error));
    char *path = text_format("%s/results.json", place);
    assert_true(results_read(path, check_chips, &seen, &error));
    assert_int_equal(seen, 3);

    static const char *const FIELDS[] = {"strategy", "swept",  "rules",  "games",
                                         "mean",     "scores", "counts", NULL};
    json_t *file = json_load_file(path, 0, NULL);
    for (const char *const *field = FIELDS; *field; field++) {
        json_t *edited = json_deep_copy(file);
        json_object_set_new(json_array_get(json_object_get(edited, "points"), 1), *field,
                            json_true());
        assert_true(folder_write_json(folder, "results.json", edited, &error));
        assert_false(results_read(path, check_chips, &seen, &error));
        assert_non_null(strstr(error.message, "at point 1 the file is damaged"));
        error_clear(&error);
        json_decref(edited);
    }
    json_decref(file);
    json_decref(config);
    free(path);
    result_destroy(result);
    results_destroy(results);
    folder_close(folder);
    assert_int_equal(nftw(place, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
}

static void printed_json_cannot_steer_a_terminal(void **state) {
    (void)state;
    json_t *value = json_pack("{ss}", "\xc2\x85", "\x1b \x7f \xc2\x9b \xe2\x80\xae \xc3\xa9\n");
    struct text_builder builder;
    json_print(text_begin(&builder), value);
    char *text = text_end(&builder);
    assert_string_equal(text,
                        "{\n  \"\\u0085\": \"\\u001B \\u007f \\u009b \\u202e \xc3\xa9\\n\"\n}");
    json_t *read = json_loads(text, 0, NULL);
    assert_true(json_equal(read, value));
    json_decref(read);
    json_decref(value);
    free(text);
}

static void add_point(struct pools *pools, int seed, int chips, char *name, double exact_mean) {
    json_t *swept = json_pack("{si si}", "seed", seed, "rules.chips", chips);
    struct result result = {.kind = &CHIPS,
                            .names = {name},
                            .settings = settings_from_json(swept),
                            .rules = "{}",
                            .figures = {[FIGURE_EXACT_MEAN] = exact_mean},
                            .round_count = 1};
    pools_add(pools, &result);
    settings_free(&result.settings);
    json_decref(swept);
}

static void a_learner_wins_only_beyond_its_spread_over_seeds(void **state) {
    (void)state;
    enum { SEEDS = 11, BOARDS = 300 };
    /* Student's t for 10 degrees of freedom, times the standard error of 0, 1 ... 10, which is 1.
     */
    const double margin = 2.228;
    struct pools pools = {0};
    for (int seed = 0; seed < SEEDS; seed++)
        for (int board = 0; board < BOARDS; board++) {
            add_point(&pools, seed, board, "fixed", 5 + margin + (board % 2 ? 0.01 : -0.01));
            add_point(&pools, seed, board, "learner", seed);
        }
    struct partition contests = rank_contests(&pools);
    assert_int_equal(contests.count, BOARDS);
    for (uint32_t board = 0; board < BOARDS; board++) {
        struct ranking ranking = rank_field(&pools, partition_field(&contests, board));
        assert_int_equal(ranking.best, 2 * board + 1);
        assert_int_equal(pools.item[ranking.best].seeds, SEEDS);
        assert_int_equal(ranking.level, board % 2 == 0);
    }
    partition_free(&contests);
    pools_free(&pools);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_with_endings_is_judged_by_its_rates),
        cmocka_unit_test(results_are_read_back_unless_damaged),
        cmocka_unit_test(a_learner_wins_only_beyond_its_spread_over_seeds),
        cmocka_unit_test(printed_json_cannot_steer_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
