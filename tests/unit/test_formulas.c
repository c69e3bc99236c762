/* Formulas, against values worked out by hand and against the preferences that they can spell. */
#include "support.h"

#include "model/policy/formulas.h"
#include "model/solve/picks.h"
#include "model/solve/seating.h"

#include <math.h>
#include <string.h>

static struct strategy with_formula(const char *text, enum ties ties) {
    struct error error = {0};
    struct formula *formula = formula_create(text, &(struct param_names){1, {"a"}}, &error);
    assert_ok(formula, &error);
    return (struct strategy){.method = formula->reads_position ? METHOD_RULE : METHOD_RANKED,
                             .ties = ties,
                             .preferences = 1,
                             .formulas = {formula},
                             .has_formulas = true,
                             .params = {0.25}};
}

/* With 1, 2, 2, 3 and 6 open, a roll of 7 flips 2, 2 and 3. That leaves a move for 6 and 7. */
static void values_by_hand(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
    } CASES[] = {
        {"count", 3},
        {"top", 3},
        {"bottom", 2},
        {"roll", 7},
        {"flips(2)", 2},
        {"flips(1) + flips(2.5) + flips(-1) + flips(1e99)", 0},
        {"left(1) + 10 * left(2) + 100 * left(top * 2)", 101},
        {"left_count", 2},
        {"left_top", 6},
        {"left_score", 7},
        {"survive", 0.305556},
        {"1 + 2 * 3 - -count / 2", 8.5},
        {"a * Count", 0.75},
        {"top >= 3 && bottom != 2 || roll < 7 ? 1 : 2", 2},
        {"MAX (1, count, 2) - min(a,\t4) + abs(-top)", 5.75},
        {"0.5 && a", 1},
        {"0.5 || 0", 1},
        {"0.0000004", 0},
        {"2 / 3", 0.666667},
        /* Regrouped as count + (1e16 - 1e16), this would be 3. */
        {"count + 1e16 - 1e16", 4},
    };
    struct rules rules = board(6, 2, 6);
    rules.chips = (struct numbers){6, .item = {1, 2, 2, 3, 6, 9}};
    struct game *game = game_create(&rules);
    EACH_CASE(i, LENGTH(CASES)) {
        struct strategy strategy = with_formula(CASES[i].text, TIES_HIGH);
        double *survival = survival_create(&strategy, game);
        struct situation situation = {game, 0x1f, &game->rolls[false].item[5],
                                      .survival = survival};
        double value;
        strategy_rate(&strategy, 0, &situation, &(move_t){0xe}, 1, &value);
        assert_near(value, round(CASES[i].value * 1e6), 0);
        free(survival);
        strategy_release_formulas(&strategy);
    }
    game_destroy(game);
}

static void formulas_spell_the_preferences(void **state) {
    (void)state;
    static const char *const SAME[][2] = {{"-count", "fewest"},
                                          {"left_count", "fewest"},
                                          {"count * a", "most"},
                                          {"top + 0 * survive", "highmax"},
                                          {"roll - top", "lowmax"}};
    uint64_t seed = 31;
    EACH_CASE(trial, 90) {
        unsigned chips = 1 + (unsigned)draw(&seed, 9);
        struct rules rules = trial % 2 ? draw_house_rules(&seed, chips) : draw_rules(&seed, chips);
        struct lineup lineups[] = {all_play(with_formula(SAME[trial % 5][0], trial % 3), 1),
                                   named(&CHIPS, SAME[trial % 5][1])};
        lineups[1].seats->ties = trial % 3;
        struct drawn_case samples[2];
        struct counts counts[2];
        for (size_t i = 0; i < 2; i++) {
            struct strategy *strategy = lineups[i].seats;
            if (trial % 4 == 0) /* A second entry, for the ties. */
                strategy->prefer[strategy->preferences++] = PREFER_LOWMAX;
            sample_open(&samples[i], rules, lineups[i], 1);
            counts[i] = sample_play(&samples[i], (struct range){0, 200});
        }
        assert_memory_equal(samples[0].exact->chances, samples[1].exact->chances,
                            samples->game->outcomes * sizeof(double));
        assert_memory_equal(counts[0].value, counts[1].value, counts->size * sizeof *counts->value);
        for (size_t i = 0; i < 2; i++) {
            counts_free(&counts[i]);
            sample_close(&samples[i]);
        }
        lineup_release(lineups);
    }
}

/* The picks, which are found by sums or move by move, against the moves that the rules list. */
static void picks_are_the_best_rated_moves(void **state) {
    (void)state;
    static const char *const TEXTS[] = {"survive * (12 - left_top)", "left_count",
                                        "survive - count * a + roll", "left_score / (1 + flips(2))",
                                        "left(1) - left(3)"};
    uint64_t seed = 33;
    EACH_CASE(trial, 120) {
        struct rules rules = draw_rules(&seed, 3 + (unsigned)draw(&seed, 8));
        struct lineup lineup =
            all_play(with_formula(TEXTS[trial % 5], trial % 4 == 1 ? TIES_LOW : TIES_HIGH), 1);
        if (trial % 3 == 2)
            lineup.seats->prefer[lineup.seats->preferences++] = PREFER_LOWMAX;
        struct policy *quick = policy_create(&rules, &lineup, NULL);
        struct policy *slow = policy_create(&rules, &lineup, NULL);
        const struct game *game = quick->game;
        values_free(&slow->players->values); /* So that it works out the formula for each move. */
        picks_prepare(quick);
        move_t *own = game_new_moves(game);
        move_t *other = game_new_moves(game);
        for (size_t index = 0; index < game->positions; index++) {
            position_t position = game_position(game, index);
            double survival = 0;
            if (!game->kind->can_follow(game, position, game->start))
                continue;
            EACH_ROLL(roll, policy_rolls(slow, position)) {
                size_t count = policy_moves(slow, position, roll, other);
                assert_int_equal(policy_moves_quickly(quick, position, roll, own), count);
                assert_memory_equal(own, other, count * sizeof *own);
                survival += count ? roll->chance : 0;
            }
            if (quick->players->survival && position)
                assert_near(quick->players->survival[index], survival, 0);
        }
        free(own);
        free(other);
        policy_destroy(quick);
        policy_destroy(slow);
        lineup_release(&lineup);
    }
}

static void only_doubtful_formulas_are_tried(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "survive - top / 10", "abs(a) * left_score", "1 / count", "top / (2)", "1 / 0",
        "1e200 * 1e200",      "1 / 1e-320"};
    EACH_CASE(i, LENGTH(TEXTS)) {
        struct strategy strategy = with_formula(TEXTS[i], TIES_HIGH);
        assert_int_equal(strategy.formulas[0]->is_always_finite, i < 2);
        strategy_release_formulas(&strategy);
    }
}

/* Whatever is typed, it is a formula that gives a value, or it is refused. */
static void random_texts(void **state) {
    (void)state;
    static const char *const PARTS[] = {
        "count", "a", "1", "0.5", "1e", ".", "0x1", "min(", "flips(", "(", ")", ")",  ",",
        "-",     "+", "*", "/",   "?",  ":", "<",   "&&",   "=",      "!", " ", "\"", "_"};
    struct game *game =
        game_create(&(struct rules){&CHIPS, numbers_up_to(4), .dice = dice_plain(1, 6)});
    uint64_t seed = 32;
    unsigned valid = 0;
    EACH_CASE(trial, 3000) {
        char *text = text_copy("");
        struct error error = {0};
        for (uint64_t parts = 1 + draw(&seed, 5); parts--;)
            text_append(&text, "%s", PARTS[draw(&seed, LENGTH(PARTS))]);
        struct formula *formula = formula_create(text, &(struct param_names){1, {"a"}}, &error);
        assert_int_equal(error.status, formula ? STATUS_DONE : STATUS_USAGE);
        if (formula && formula->is_always_finite) {
            struct situation situation = {game, game->start, .roll = game->rolls[false].item};
            double value;
            formula_rate_moves(formula, &(double){2}, &situation, &(move_t){1}, 1, &value);
            assert_true(isfinite(value));
            valid++;
        }
        formula_release(formula);
        error_clear(&error);
        free(text);
    }
    assert_in_range(valid, 100, 1000);
    game_destroy(game);
}

/* Returns the value of `before` repeated, a 1, and `after` repeated. NaN if that is refused. */
static double nested(const char *before, const char *after, unsigned depth) {
    char *text = text_copy("");
    for (unsigned i = 0; i <= 2 * depth; i++)
        text_append(&text, "%s", i < depth ? before : i == depth ? "1" : after);
    struct error error = {0};
    struct formula *formula = formula_create(text, &(struct param_names){0}, &error);
    double values[300] = {[299] = NAN};
    if (formula)
        formula_rate_moves(formula, NULL, &(struct situation){0}, (move_t[300]){0}, 300, values);
    else
        assert_non_null(strstr(error.message, "nests more"));
    formula_release(formula);
    error_clear(&error);
    free(text);
    return values[299] / 1e6;
}

static void nesting_is_limited(void **state) {
    (void)state;
    assert_near(nested("(", ")", MAX_FORMULA_NESTING), 1, 0);
    assert_near(nested("1+(", ")", MAX_FORMULA_NESTING), MAX_FORMULA_NESTING + 1, 0);
    assert_near(nested("0?2:", "", MAX_FORMULA_NESTING), 1, 0);
    assert_true(isnan(nested("(", ")", MAX_FORMULA_NESTING + 1)));
    assert_true(isnan(nested("abs(", ")", MAX_FORMULA_NESTING + 1)));
    assert_true(isnan(nested("0?2:", "", MAX_FORMULA_NESTING + 1)));
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(values_by_hand),
                                       cmocka_unit_test(picks_are_the_best_rated_moves),
                                       cmocka_unit_test(formulas_spell_the_preferences),
                                       cmocka_unit_test(only_doubtful_formulas_are_tried),
                                       cmocka_unit_test(random_texts),
                                       cmocka_unit_test(nesting_is_limited)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
