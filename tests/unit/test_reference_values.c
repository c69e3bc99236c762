/* Published figures, and exact ones that were computed apart from this code. */
#include "config_text.h"

#include "engine/sim/graph.h"
#include "model/game/pick15.h"
#include "model/solve/advice.h"
#include "model/solve/mistakes.h"

#include <math.h>

/* The first point of a config, or for two seats that of its first two strategies. */
PRINTF_LIKE(2) static void open_text(struct drawn_case *sample, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct config *config = load_valid(text_vformat(format, arguments));
    va_end(arguments);
    struct point point;
    config_point(config, config->kind->seats > 1 && config->strategies > 1, &point);
    sample_open(sample, point.rules, point.lineup, point.seed);
    config_destroy(config);
}

static void chips_means_and_clear_rates(void **state) {
    (void)state;
    static const struct {
        const char *rules, *strategy;
        bool is_clear_rate;
        double exact;
    } ROWS[] = {
        {"{}", "optimal", false, 16.6457213617},
        {"{}", "worst", false, 32.4511088885},
        {"{}", "optimal-clear", true, 0.0404380299},
        {"{}", "fewest", true, 0.0390935820},
        {"{}", "{prefer: [fewest], ties: random}", false, 17.3962933957},
        {"{}", "{prefer: [fewest], ties: low}", false, 17.8536235448},
        /* durangobill.com/ShutTheBoxExtra/STBstats.txt gives 0.071432 and 0.097614. */
        {"{chips: 9}", "optimal-clear", true, 0.0714316223},
        {"{chips: 9, one_die: {when: sum, at_most: 6}}", "optimal-clear", true, 0.0976137162},
        /* karlleswing.com/2020/12/30/Shut-The-Box.html */
        {"{chips: 9}", "optimal", false, 11.157508444202621},
        {"{chips: 9, one_die: {when: highest, at_most: 6, optional: false}}", "optimal-clear", true,
         0.0742227526},
        {"{chips: 9, one_die: {when: highest, at_most: 6, optional: true}}", "optimal-clear", true,
         0.0976137162},
        {"{chips: 8, dice: 3d4, score: count, max_flip: 3}", "highmax", false, 1.8086865264},
        {"{chips: 8, score: digits}", "optimal", false, 1552.8631652257},
        {"{}", "{prefer: [survive]}", false, 16.7796030223},
        {"{}", "{prefer: ['-flips(1) - flips(2)', fewest]}", false, 17.5349127179},
        /* github.com/mike-french/jackpot gives 0.047706. */
        {"{chips: 9, flip: one}", "highmax", true, 0.0477057935},
        {"{chips: 9, flip: one}", "random", true, 0.0282025030},
        /* github.com/evanlin23/niche gives 0.0051. */
        {"{chips: 9, flip: total-or-dice}", "optimal-clear", true, 0.0051038243},
        {"{chips: 9, totals: [sum, difference]}", "optimal", false, 9.298833796},
        {"{chips: 9, totals: [sum, difference]}", "fewest", false, 12.345188692},
        {"{chips: 9, totals: [sum, difference, product, quotient]}", "optimal", false, 2.701568783},
        {"{chips: 9, totals: [sum, difference, product, quotient]}", "optimal-clear", true,
         0.469732609},
        /* These two rules are from nrich.maths.org/6074. */
        {"{chips: 12, totals: [product]}", "optimal", false, 18.660684274},
        {"{chips: 12, flip: total-or-dice, totals: [sum, difference]}", "optimal", false,
         38.907409479},
        {"{chips: [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]}", "optimal", false, 3.7608372496},
        {"{chips: [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]}", "random", false, 12.0102914261},
        /* danthemanhathaway.com/ProgProjects/ShutTheBox gives 19.427. */
        {"{chips: 9, back_row: {chips: [9, 8, 7, 6, 5, 4, 3, 2, 1], front_counts: 2}, one_die: "
         "{when: sum, at_most: 6, optional: true}}",
         "optimal", false, 19.4272236119},
    };
    EACH_CASE(i, LENGTH(ROWS)) {
        struct drawn_case sample;
        open_text(&sample, "{rules: %s, strategies: [%s]}", ROWS[i].rules, ROWS[i].strategy);
        const struct exact *exact = sample.exact;
        assert_near(ROWS[i].is_clear_rate ? exact->chances[0] : exact->mean, ROWS[i].exact,
                    strstr(ROWS[i].rules, "totals") ? 1e-9 : 1e-10); /* Those have nine decimals. */
        sample_close(&sample);
    }
}

/* Fewest and Random take a pub's one die once 6 or less is open. The figures have nine decimals. */
static void the_one_die_is_taken_when_low(void **state) {
    (void)state;
    static const struct {
        const char *strategy;
        double exact;
    } ROWS[] = {{"fewest", 11.188298253}, {"random", 20.404295435}};
    EACH_CASE(i, LENGTH(ROWS)) {
        struct drawn_case sample;
        open_text(&sample,
                  "{rules: {chips: 9, one_die: {when: highest, at_most: 6, optional: true}}, "
                  "strategies: [%s]}",
                  ROWS[i].strategy);
        assert_near(sample.exact->mean, ROWS[i].exact, 1e-9);
        sample_close(&sample);
    }
}

static void shares_of_matches(void **state) {
    (void)state;
    static const struct {
        const char *rules, *match;
        double shares[3];
    } ROWS[] = {
        /* zoo.cs.yale.edu/classes/cs474/f2019/Assignments/shut_the_box.html gives 0.502810. */
        {"{chips: 9, one_die: {when: sum, at_most: 6}}",
         "{seats: [optimal-win, optimal-win]}",
         {0.5028103544, 1 - 0.5028103544}},
        {"{chips: 9}",
         "{seats: [optimal, optimal-win], shut_wins: false}",
         {0.4977597487, 1 - 0.4977597487}},
        {"{chips: 9}",
         "{seats: [optimal-win, optimal-win, optimal-win], shut_wins: false}",
         {0.3315582879, 0.3331908161, 0.3352508960}},
    };
    EACH_CASE(i, LENGTH(ROWS)) {
        struct config *config =
            load_valid(text_format("{rules: %s, match: %s, strategies: [optimal, optimal-win]}",
                                   ROWS[i].rules, ROWS[i].match));
        struct cache *cache = cache_create(USUAL_CACHE_BYTES);
        struct point point;
        config_point(config, 0, &point);
        const struct exact *exact =
            match_exact_hold(cache, &point.match, &point.rules, &point.lineup);
        for (unsigned seat = 0; seat < point.match.players; seat++)
            assert_near(share_of(exact, point.match.players, seat), ROWS[i].shares[seat], 1e-10);
        cache_release(cache, exact);
        cache_destroy(cache);
        config_destroy(config);
    }
}

/* joeganley.com/code/chips.html, from a billion games a row. */
static void ganleys_table(void **state) {
    (void)state;
    static const struct {
        const char *strategy;
        double exact, published;
    } ROWS[] = {
        {"fewest", 16.8636350561, 16.8644},  {"most", 32.3552191118, 32.3546},
        {"highmax", 16.8772794444, 16.8781}, {"lowmax", 32.2288478228, 32.2283},
        {"random", 28.3974452905, 28.3982},
    };
    EACH_CASE(i, LENGTH(ROWS)) {
        struct drawn_case sample;
        open_text(&sample, "strategies: [%s]", ROWS[i].strategy);
        assert_near(sample.exact->mean, ROWS[i].exact, 1e-10);
        assert_near(sample.exact->mean, ROWS[i].published, 0.001);
        sample_close(&sample);
    }
}

static void rolls_that_can_flip_each_chip(void **state) {
    (void)state;
    static const double ROLLS_OF_36[] = {35, 33, 35, 33, 30, 26, 21, 15, 10, 6};
    double chances[MAX_CHIPS];
    struct drawn_case sample;
    open_text(&sample, "strategies: [fewest]");
    chips_first_roll_chances(sample.game, chances);
    for (size_t i = 0; i < LENGTH(ROLLS_OF_36); i++)
        assert_near(36 * chances[i], ROLLS_OF_36[i], 1e-12);
    sample_close(&sample);
}

static double cost_of_mistakes(const char *rules, const char *strategy) {
    struct drawn_case sample;
    open_text(&sample, "{rules: %s, strategies: [%s]}", rules, strategy);
    struct review review = mistakes_review(sample.policy, WORTH_SCORE, 100000);
    double listed = 0;
    for (size_t i = 0; i < review.listed; i++)
        listed += review.costliest[i].frequency * review.costliest[i].regret;
    assert_near(listed, sample.exact->mean - review.optimal_mean, 1e-11);
    assert_near(review.total_cost, listed, 1e-11);
    free(review.costliest);
    sample_close(&sample);
    return listed;
}

static void mistakes_add_up_to_the_gap(void **state) {
    (void)state;
    const char *pub = "{chips: 9, one_die: {when: highest, at_most: 6, optional: true}}";
    assert_near(cost_of_mistakes("{}", "highmax"), 0.231558, 5e-7);
    assert_near(cost_of_mistakes(pub, "optimal"), 0, 0);
    assert_true(cost_of_mistakes(pub, "random") > cost_of_mistakes(pub, "fewest"));
}

static void pick15_rates(void **state) {
    (void)state;
    static const struct {
        const char *pair;
        unsigned outcome;
        double exact;
    } ROWS[] = {
        /* math.stackexchange.com/questions/4045893 */
        {"random", FIRST_WINS, 737.0 / 1260},
        {"random", DRAW, 8.0 / 63},
        {"perfect", DRAW, 1},
        {"exploit", DRAW, 1},
        {"perfect, three-step", FIRST_WINS, 10039.0 / 12960},
        {"three-step, random", FIRST_WINS, 20311.0 / 22680},
        /* kexue.fm/archives/1973 shows that it is at least 7/8. */
        {"exploit, three-step", FIRST_WINS, 89.0 / 96},
    };
    EACH_CASE(i, LENGTH(ROWS)) {
        struct drawn_case sample;
        open_text(&sample, "{game: pick15, strategies: [%s]}", ROWS[i].pair);
        assert_near(sample.exact->chances[ROWS[i].outcome], ROWS[i].exact, 1e-13);
        sample_close(&sample);
    }
}

static size_t count_complete_games(const struct game *game, position_t position) {
    move_t moves[PICK15_NUMBERS];
    size_t count = game->kind->moves(game, position, game->rolls->item, moves);
    size_t games = !count;
    while (count)
        games += count_complete_games(game, position ^ moves[--count]);
    return games;
}

/* OpenSpiel's tic-tac-toe has 5,478 positions. */
static void pick15_size(void **state) {
    (void)state;
    struct drawn_case sample;
    open_text(&sample, "{game: pick15, strategies: [random]}");
    struct graph *graph = graph_create(sample.policy);
    assert_int_equal(graph->nodes - graph->outcomes, 5478);
    assert_int_equal(count_complete_games(sample.game, sample.game->start), 255168);
    graph_destroy(graph);
    sample_close(&sample);
}

static const char *verdict_after(const struct game *game, struct numbers picks) {
    position_t position;
    assert_true(game->kind->read(game, &picks, &position));
    struct advice advice =
        advice_for(game, (struct objective){0}, position, game->rolls->item, NULL);
    free(advice.moves);
    return game->kind->verdicts[0][lround(advice.rolling->worth[WORTH_SCORE])];
}

/* kexue.fm/archives/1973 has 48 and 80. Minimax must agree that each one wins. */
static void pick15_traps(void **state) {
    (void)state;
    static const int BY_OPENING[2][PICK15_NUMBERS] = {{3, 12, 4, 11, 20, 11, 4, 12, 3},
                                                      {2, 8, 2, 8, 8, 8, 2, 8, 2}};
    int found[2][PICK15_NUMBERS] = {{0}};
    struct trap *traps = NEW_ARRAY(struct trap, MAX_TRAPS);
    struct drawn_case sample;
    open_text(&sample, "{game: pick15, strategies: [random]}");
    for (size_t i = traps_find(traps); i--;) {
        struct numbers picks = {.count = TRAP_PICKS};
        for (int pick = 0; pick < TRAP_PICKS; pick++)
            picks.item[pick] = (uint8_t)traps[i].picks[pick];
        assert_string_equal(verdict_after(sample.game, picks), "win");
        found[traps[i].forced][traps[i].picks[0] - 1]++;
    }
    assert_memory_equal(found, BY_OPENING, sizeof found);
    free(traps);
    sample_close(&sample);
}

static void pick15_claims_of_the_article(void **state) {
    (void)state;
    struct drawn_case sample;
    open_text(&sample, "{game: pick15, strategies: [random]}");
    assert_string_equal(verdict_after(sample.game, (struct numbers){0}), "draw");
    for (uint8_t opening = 2; opening <= 8; opening += 2)
        for (uint8_t reply = 1; reply <= 9; reply++)
            if (reply != opening)
                assert_string_equal(
                    verdict_after(sample.game, (struct numbers){2, .item = {opening, reply}}),
                    reply == 5 ? "draw" : "win");
    sample_close(&sample);
}

/* The first player holds 4, 8 and 5, so 6 wins with 4 and 5, and 2 with 8 and 5. */
static void pick15_example_game(void **state) {
    (void)state;
    struct drawn_case sample;
    position_t position;
    open_text(&sample, "{game: pick15, strategies: [random]}");
    assert_true(PICK15.read(sample.game, &(struct numbers){5, .item = {4, 7, 8, 3, 5}}, &position));
    assert_true(pick15_completes(position, 0, 1 << (6 - 1)));
    assert_true(pick15_completes(position, 0, 1 << (2 - 1)));
    assert_false(pick15_completes(position, 0, 1 << (1 - 1)));
    assert_false(pick15_completes(position, 0, 1 << (9 - 1)));
    sample_close(&sample);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chips_means_and_clear_rates),
        cmocka_unit_test(ganleys_table),
        cmocka_unit_test(the_one_die_is_taken_when_low),
        cmocka_unit_test(shares_of_matches),
        cmocka_unit_test(rolls_that_can_flip_each_chip),
        cmocka_unit_test(mistakes_add_up_to_the_gap),
        cmocka_unit_test(pick15_rates),
        cmocka_unit_test(pick15_size),
        cmocka_unit_test(pick15_traps),
        cmocka_unit_test(pick15_claims_of_the_article),
        cmocka_unit_test(pick15_example_game),
    };
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
