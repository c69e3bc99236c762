/* Results have the right statistics, and come back from their files as they went in. */
#include "support.h"

#include "model/game/chips.h"
#include "model/game/pick15.h"
#include "study/results/columns.h"
#include "study/results/fields.h"
#include "study/results/files.h"

#include "base/json.h"
#include "base/text.h"

#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define assert_close(value, wanted) assert_near(value, wanted, 1e-12)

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
    struct scorecard card = scorecard_of(kind, 0);
    struct result *result = summarize(&(struct result_source){
        .card = &card,
        .game = game,
        .seed = 7,
        .games = 4,
        .settings = &settings,
        .own = {strategies, &(struct counts){.size = game->outcomes, .value = games},
                &(struct exact){.chances = chances, .mean = 1, .deviation = sqrt(0.5)}},
        .rounds = &(struct round_result){1, 100, 3, 1.5, 1.25, 0.25, NAN, NAN},
        .round_count = 1});
    settings_free(&settings);
    json_decref(swept);
    game_destroy(game);
    return result;
}

struct reading_back {
    const char *path;
    unsigned seen;
};

static void check_chips(void *context, json_t *config, struct result *result) {
    (void)config;
    struct reading_back *back = context;
    back->seen++;
    result_complete(result, (struct bounds[MAX_MEASURES]){{0, 55}, {0, 1}});
    assert_close(result->figures[0].played, 0.75);
    assert_close(result->figures[0].std_error, sqrt(2.75 / 3 / 4));
    assert_close(result->z, -sqrt(0.5));
    assert_close(result->figures[1].played, 0.5);
    assert_close(result->figures[1].std_error, sqrt(1.0 / 3 / 4));
    assert_close(result->figures[1].exact, 0.25);
    assert_int_equal(result->score_count, 3);
    assert_int_equal(result->scores[0].games, 2);
    assert_close(result->rounds[0].training_games, 100);
    char *text = settings_text(&result->settings);
    assert_string_equal(text, "seed=7 rules.dice=2d6");
    free(text);
}

static void a_game_with_endings_is_judged_by_its_rates(void **state) {
    (void)state;
    struct result *result = four_games(&PICK15);
    assert_close(result->figures[0].played, 0.5);
    assert_close(result->figures[0].std_error, sqrt(1.0 / 3 / 4));
    assert_close(result->figures[2].exact, 0.5);
    struct columns *columns = columns_create(&result->card, 0);
    struct text_builder builder;
    columns_write_csv(columns, RECORD_POINT, NULL, &(struct csv){.file = text_begin(&builder)});
    char *header = text_end(&builder);
    assert_non_null(strstr(header,
                           "games,first_win_rate,second_win_rate,draw_rate,exact_first_win_rate,"
                           "exact_second_win_rate,exact_draw_rate,checksum"));
    free(header);
    free(columns);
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
    struct folder *folder = folder_open(place, &(struct observer){0}, &error);
    json_t *config = json_pack("{ss}", "game", "chips");
    struct result *result = four_games(&CHIPS);
    struct results *results = results_begin(folder, &result->card, EXTRA_SCORE, config, &error);
    char *path = text_format("%s/results.json", place);
    struct reading_back back = {path, 0};
    check_chips(&back, NULL, result);
    char *json = results_json_text(results, result);
    assert_true(results_add(results, result, json, &error) &&
                results_add(results, result, json, &error) && results_commit(results, &error));
    free(json);
    assert_true(results_read(path, true, check_chips, &back, &error));
    assert_int_equal(back.seen, 3);

    static const char *const FIELDS[] = {"strategy", "swept",  "rules",  "games",
                                         "mean",     "scores", "counts", NULL};
    json_t *file = json_load_file(path, 0, NULL);
    for (const char *const *subset = FIELDS; *subset; subset++) {
        json_t *edited = json_deep_copy(file);
        json_object_set_new(json_array_get(json_object_get(edited, "points"), 1), *subset,
                            json_true());
        assert_true(folder_write_json(folder, "results.json", edited, &error));
        assert_false(results_read(path, true, check_chips, &back, &error));
        assert_non_null(strstr(error.message, "at sweep point 1 the file is damaged"));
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

/* The exact share of samples whose interval holds a rate, summed over the binomial distribution. */
static void intervals_hold_any_rate(void **state) {
    (void)state;
    for (unsigned games = 100; games <= 1600; games *= 2)
        for (int step = 0; step < 170; step++) {
            double rate = 0.5 * pow(0.95, step);
            double held = 0;
            double n = games;
            for (unsigned hits = 0; hits <= games; hits++) {
                double k = hits;
                double seen = k / n;
                struct interval interval =
                    interval_95(seen, seen * (1 - seen) / (n - 1), n, (struct bounds){0, 1});
                if (interval.low <= rate && rate <= interval.high)
                    held += exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(rate) +
                                (n - k) * log1p(-rate));
            }
            assert_true(held >= 0.935);
        }
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_with_endings_is_judged_by_its_rates),
        cmocka_unit_test(results_are_read_back_unless_damaged),
        cmocka_unit_test(intervals_hold_any_rate),
        cmocka_unit_test(printed_json_cannot_steer_a_terminal),
    };
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
