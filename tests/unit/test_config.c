/* Configs as people type them: the same result as a clean one, or a message with the location and
 * the cause. */
#include "config_text.h"

#include "base/json.h"

#include <string.h>

#define FEWEST "strategies: [fewest]\n"

static json_t *describe(const char *text, size_t size) {
    struct error error = {0};
    struct config *config = load_text(text, size, &error);
    assert_ok(config, &error);
    json_t *described = config_describe(config);
    json_object_del(described, "name");
    config_destroy(config);
    return described;
}

static void assert_same(const char *clean, const char *typed, size_t typed_size) {
    json_t *wanted = describe(clean, strlen(clean));
    json_t *found = describe(typed, typed_size);
    if (!json_equal(wanted, found))
        fail_msg("%s\ngives %s", typed, json_dumps(found, 0));
    json_decref(wanted);
    json_decref(found);
}

static void spellings_that_mean_the_same(void **state) {
    (void)state;
    static const char *const PAIRS[][2] = {
        {FEWEST "games: 1000000000", FEWEST "games: 1e9"},
        {FEWEST "games: 1000000000", FEWEST "games: 1E+9"},
        {FEWEST "games: 25000000", FEWEST "games: 2.5e7"},
        {FEWEST "games: 1000000", FEWEST "games: 1_000_000"},
        {FEWEST "games: 1000", FEWEST "games: \"1000\""},
        {FEWEST "games: 1000", FEWEST "Games: +1000.000"},
        {FEWEST "seed: 9007199254740993", FEWEST "seed: 9.007199254740993e15"},
        {FEWEST "seed: 18446744073709551615", FEWEST "seed: 0xFFFFFFFFFFFFFFFF"},
        {"strategies: [fewest, highmax]", "strategies:\r\n  - Fewest # mine\r\n  - HIGHMAX\r\n"},
        {FEWEST, "\xef\xbb\xbf---\nstrategies: fewest\nrules:\n...\n"},
        {FEWEST, "strategies: [{name: fewest, prefer: fewest, ties: HIGH}]\n---\n"},
        {FEWEST,
         FEWEST "rules: {dice: 2D6, chips: [10,9,8,7,6,5,4,3,2,1], max_flip: ~, one_die: never}"},
        {FEWEST, FEWEST "rules: {dice: [[6,5,4,3,2,1], [1,2,3,4,5,6]], score: Sum}"},
        {FEWEST "rules: {one_die: {when: sum, at_most: 6, optional: true}}",
         FEWEST "rules: {one_die: {when: SUM, at_most: 6, optional: Yes}}"},
        {FEWEST "rules: {one_die: {when: sum, at_most: 6}}",
         FEWEST "rules: {one_die: {when: sum, at_most: 6, optional: off}}"},
        {FEWEST "rules: {chips: 9, dice: 3d4}",
         "x-a: &a {chips: 8, dice: 3d4}\nx-b: &b {dice: 1d6}\n" FEWEST
         "rules: {<<: [*a, *b], chips: 9}"},
        {"strategies: [{weights: {10: 1000.123457}}]",
         "strategies: [{weights: {10: 1_000.1234567891}}]"},
        {"strategies: [{name: 'null', builtin: most}]",
         "strategies: !!seq [!!map {name: !!str null, builtin: most}]"},
        {FEWEST, FEWEST "exact: yes\nseed: !!int 1\nrules: !!null"},
        {FEWEST "sweep: {grid: {games: [1000], rules.dice: [2d6]}}",
         FEWEST "sweep: {grid: {games: [1e3], rules.dice: [2D6]}}"},
    };
    for (size_t i = 0; i < LENGTH(PAIRS); i++)
        assert_same(PAIRS[i][0], PAIRS[i][1], strlen(PAIRS[i][1]));

    char utf16[2 * sizeof FEWEST] = "\xff\xfe";
    for (size_t i = 0; i < strlen(FEWEST); i++)
        utf16[2 + 2 * i] = FEWEST[i];
    assert_same(FEWEST, utf16, sizeof utf16);
}

static void assert_refused(const char *text, const char *location, const char *cause) {
    struct error error = {0};
    if (load_text(text, strlen(text), &error))
        fail_msg("%.200s\nis accepted", text);
    assert_int_equal(error.status, STATUS_USAGE);
    if (!strstr(error.message, location) || !strstr(error.message, cause))
        fail_msg("%.200s\ngives %s", text, error.message);
    error_clear(&error);
}

static void mistakes_in_house_rules_matches_and_formulas(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {FEWEST "rules: {chips: 3, back_row: {chips: [2, 1]}}", ":2:37: ", "one behind each"},
        {FEWEST "rules: {chips: 33, back_row: {chips: 33}}", ":2:38: ", "limit is 64"},
        {FEWEST "rules: {chips: 32, back_row: {chips: 32}, dice: 8d8}",
         ":2:16: ", "limit is 65535"},
        {FEWEST "rules: {chips: 3, back_row: {chips: 3}, score: digits}", ":2:48: ", "two rows"},
        {FEWEST "rules: {flip: one, dice: 7d6}", ":2:15: ", "reads each die"},
        {FEWEST "rules: {payout: {1-5: 2, 4: 1}}", ":2:26: ", "4 has two payouts"},
        {FEWEST "rules: {payout: {1-5: 2, 5-9: 1}}", ":2:26: ", "5 has two payouts"},
        {FEWEST "rules: {payout: {5-9: 2, 1-5: 1}}", ":2:26: ", "5 has two payouts"},
        {FEWEST "rules: {payout: {5-1: 2}}", ":2:18: ", "rising range"},
        {"strategies: [optimal]\nrules: {chips: 16, back_row: {chips: 16}}",
         ":1:14: ", "43,046,721"},
        {"strategies: [optimal-payout]", ":1:14: ", "payout: "},
        {"strategies: [optimal-win]", ":1:14: ", "match: "},
        {"strategies: [{builtin: optimal, one_die: never}]", ":1:42: ", "chooses its dice"},
        {"strategies: [learn]\nmatch: {}", ":1:14: ", "trains alone"},
        {"strategies: [optimal-win]\nmatch: {}\nrules: {chips: 17}", ":1:13: ", "4,000,000"},
        {"strategies: [{prefer: [fewest, 'top - cont']}]", ":1:32: ", "did you mean 'count'"},
        {"strategies: [{prefer: [survve]}]", ":1:24: ", "did you mean 'survive'"},
        {"strategies: [{prefer: ['top +']}]", ":1:24: ", "cannot be read"},
        {"strategies: [{prefer: [min(top, 3)]}]", ":1:24: ", "in quotes"},
        {"strategies: [{prefer: ['top * 0,5']}]", ":1:24: ", "comma"},
        {"strategies: [{prefer: ['top = 3']}]", ":1:24: ", "compare with =="},
        {"strategies: [{prefer: ['top ^ 2']}]", ":1:24: ", "as a product"},
        {"strategies: [{prefer: ['rnd() + sin(1)']}]", ":1:24: ", "unknown name 'rnd'"},
        {"strategies: [{prefer: [top, '1 / (count - 4)']}]", ":1:29: ", "flipping 1 2 3 4 on"},
        {"strategies: [{prefer: ['1 / left_count']}]", ":1:24: ", "no finite value"},
        {"strategies: [{name: s, prefer: ['top / a']}]\nsweep: {grid: {strategies.s.params.a: [1, "
         "0]}}",
         ":1:33: ", "no finite value"},
        {"strategies: [{prefer: [top], params: {a: 1}}]", ":1:39: ", "no formula uses"},
        {"strategies: [{prefer: [top], params: {top: 1}}]", ":1:39: ", "already has a meaning"},
        {"strategies: [{name: s, prefer: [survive]}]\nrules: {chips: 25}",
         ":1:21: ", "read the position"},
        {"strategies: [{learn: {backup: next, credit: move}}]", ":1:31: ", "not of moves"},
        {"strategies: [{tune: {games: 31}}]", ":1:29: ", "from 32"},
        {"strategies: [tune]\nmatch: {}", ":1:14: ", "plays alone"},
        {FEWEST "match: {players: 7}", ":2:18: ", "2 to 6"},
        {FEWEST "match: {players: 3, seats: [[fewest, fewest]]}", ":2:29: ", "make them agree"},
        {FEWEST "match: {seats: [[fewest, most]]}", ":2:26: ", "add it to 'strategies'"},
        {"game: pick15\nstrategies: [random]\nmatch: {}", ":3:8: ", "already has 2 players"},
    };
    EACH_CASE(i, LENGTH(CASES))
        assert_refused(CASES[i][0], CASES[i][1], CASES[i][2]);
}

static void mistakes_name_their_location_and_cause(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {FEWEST "games: 010", ":2:8: ", "leading zero"},
        {FEWEST "games: 1.5", ":2:8: ", "not a whole number"},
        {FEWEST "games: -1", ":2:8: ", "negative"},
        {FEWEST "games: 1,000,000", ":2:8: ", "comma"},
        {FEWEST "sweep: {grid: {games: [1,000,000]}}", ":2:26: ", "comma"},
        {"{strategies: [fewest], games: 1,000,000}", ":1:33: ", "comma"},
        {FEWEST "games: 1000000000000001", ":2:8: ", "1e15"},
        {FEWEST "games: 1e999999999999", ":2:8: ", "limit"},
        {FEWEST "seed: 18446744073709551616", ":2:7: ", "limit"},
        {"games: 1\n" FEWEST "games: 2", ":3:1: ", "on line 1 and on line 3"},
        {FEWEST "gmaes: 1", ":2:1: ", "did you mean 'games'"},
        {"strategies: [fewst]", ":1:14: ", "did you mean 'fewest'"},
        {"{games:5, strategies: [fewest]}", ":1:2: ", "'games: 5'"},
        {FEWEST "rules:\n\tchips: 9", ":3:1: ", "tab"},
        {"```yaml\n" FEWEST "```", ":1:1: ", "Markdown"},
        {"games:\u00a0 5\n" FEWEST, ":2:11: ", "non-breaking"},
        {"# a\u00a0b\nstrategies: [fewest\n", ":3:1: did not find expected ',' or ']'", "line 2"},
        {"{\n\t\"games\": \"1\"\n\t\"seed\": 1\n}", ":3:2: did not find expected ',' or '}'",
         "tab"},
        {FEWEST "name: !important one", ":2:7: ", "tag '!important'"},
        {FEWEST "rules: !mine {chips: 9}", ":2:8: ", "tag '!mine'"},
        {FEWEST "name: \"\\ud83c\\udfb2\"", ":2:10: ", "surrogate"},
        {FEWEST "exact: maybe", ":2:8: ", "true or false"},
        {FEWEST "sweep: {grid: {seed: {from: 2, to: 9, times: 1.5}}}", ":2:46: ", "'times' is 1.5"},
        {FEWEST "sweep: {grid: {seed: {from: 2, to: 9, times: 0}}}", ":2:46: ", "'times' is 0"},
        {FEWEST "sweep: {grid: {seed: [1]}, exclude: [{strategy: fewest}]}", ":2:37: ", "empty"},
        {FEWEST "sweep: {grid: {seed: [1]}, exclude: [{strategy: [[a]]}]}", ":2:50: ", "name"},
        {"# nothing\n", ":1:1: ", "empty"},
        {FEWEST "---\n" FEWEST, ":2:1: ", "second document"},
        {FEWEST "name: \"a\\0b\"", ":2:7: ", "NUL"},
        {FEWEST "name: caf\xe9 \n", ":2:", "UTF-8"},
        {FEWEST "rules: &a {chips: *a}", ":2:19: ", "cycle"},
        {FEWEST "rules: *nowhere", ":2:8: ", "no anchor"},
        {"strategies: [fewest, Fewest]", ":1:", "also named"},
        {"strategies: []", ":1:13: ", "no strategies"},
        {"strategies: [{name: a, prefer: [most], weights: {1: 1}}]", ":1:49: ", "both"},
        {"strategies: [perfect]", ":1:14: ", "unknown strategy"},
        {"game: pick15\nstrategies: [random]\nrules: {chips: 9}", ":3:8: ", "no rules"},
        {FEWEST "rules: {chips: 65}", ":2:16: ", "64"},
        {FEWEST "rules: {dice: 9d2}", ":2:15: ", "1 to 8"},
        {FEWEST "rules: {dice: 5d13}", ":2:15: ", "64"},
        {FEWEST "rules: {dice: [1, 2]}", ":2:16: ", "list of faces"},
        {FEWEST "rules: {chips: 13, score: digits}", ":2:27: ", "15"},
        {FEWEST "rules: {one_die: {when: sum}}", ":2:18: ", "at_most"},
        {"strategies: [optimal]\nrules: {chips: 29}", ":1:14: ", "limit of 28"},
        {"strategies: [optimal]\nrules: {chips: 25, flip: one}", ":1:14: ", "limit of 24"},
        {"strategies: [{builtin: optimal, ties: random}]\nrules: {chips: 25}",
         ":1:14: ", "random ties have a limit of 24"},
        {"strategies: [learn]\nrules: {chips: 24, dice: 8d8}", ":1:14: ", "limit of 2^32 moves"},
        {"strategies: [most]\nexact: often", ":2:8: ", "true or false, or always"},
        {"strategies: [learn]\nsweep: {grid: {rules.chips: [9, 25]}}", ":1:14: ", "25"},
        {"strategies: [{learn: {credit: move}}]\nrules: {chips: 20, dice: 4d6}",
         ":1:22: ", "'credit: move'"},
        {FEWEST "sweep: {grid: {rules.chps: [9]}}", ":2:16: ", "did you mean 'chips'"},
        {FEWEST "sweep: {grid: {sede: [9]}}", ":2:16: ", "did you mean 'seed'"},
        {FEWEST "sweep: {grid: {strategies.fewst.ties: [low]}}",
         ":2:16: ", "did you mean 'fewest'"},
        {FEWEST "sweep: {grid: {seed: []}}", ":2:22: ", "empty"},
        {FEWEST "sweep: {grid: {seed: {from: 2, to: 1}}}", ":2:22: ", "empty"},
        {FEWEST "sweep: {grid: {seed: {from: 1, to: 2, step: 0}}}", ":2:45: ", "never ends"},
        {FEWEST "sweep: {grid: {seed: [1]}, exclude: [{seed: 1}]}", ":2:37: ", "empty"},
        {FEWEST "sweep: {zip: {seed: [1, 2], games: [1]}}", ":2:36: ", "same number"},
        {FEWEST "sweep: {grid: {rules: [{}], rules.chips: [9]}}", ":2:29: ", "already swept"},
        {FEWEST "sweep: {grid: {seed: {from: 0, to: 1e6}}}", ":2:8: ", "1,000,000"},
        {FEWEST "sweep: {grid: {seed: {from: 1, to: 1e19}, games: {from: 1, to: 1e15}}}",
         ":2:8: ", "1,000,000"},
    };
    EACH_CASE(i, LENGTH(CASES))
        assert_refused(CASES[i][0], CASES[i][1], CASES[i][2]);
}

static void sizes_past_the_limits(void **state) {
    (void)state;
    char *text = text_copy("x-0: &a0 [1, 1, 1, 1, 1, 1, 1, 1]\n");
    for (int i = 0; i < 20; i++)
        text_append(&text, "x-%d: &a%d [*a%d, *a%d, *a%d, *a%d]\n", i + 1, i + 1, i, i, i, i);
    assert_refused(text, ":10:", "1,000,000 nodes");
    free(text);

    text = allocate(MAX_CONFIG_BYTES + 2, 1);
    assert_refused(memset(text, '[', 100000), ":1:33: ", "32 deep");
    assert_refused(memset(text, '#', MAX_CONFIG_BYTES + 1), ":1:1: ", "16 MiB");
    free(text);
}

static void assert_points(const char *sweep, const char *expected) {
    char *found = text_copy("");
    struct config *config =
        load_valid(text_format("games: 1\nstrategies: [{name: a.b, learn: {}}]\nsweep: %s", sweep));
    for (size_t i = 0; i < config->points; i++) {
        struct point point;
        config_point(config, i, &point);
        text_append(&found, "%u/%u/%u/%g ", (unsigned)point.seed, (unsigned)point.games,
                    point.rules.chips.count, point.lineup.seats[0].learning.explore);
    }
    assert_string_equal(found, expected);
    free(found);
    config_destroy(config);
}

static void sweeps_expand_in_order(void **state) {
    (void)state;
    assert_points("{grid: {rules.chips: {from: 6, to: 7}}, zip: {seed: [1, 2], games: [10, 20]}}",
                  "1/10/6/0.2 2/20/6/0.2 1/10/7/0.2 2/20/7/0.2 ");
    assert_points("{grid: {games: {from: 1, to: 1e3, times: 10}}, exclude: [{games: 1e2}]}",
                  "1/1/10/0.2 1/10/10/0.2 1/1000/10/0.2 ");
    assert_points("{grid: {seed: {from: 3, to: 1, step: -2}, rules.chips: [5, 6]}, "
                  "exclude: [{seed: 3, rules.chips: 6}, {seed: 7}]}",
                  "3/1/5/0.2 1/1/5/0.2 1/1/6/0.2 ");
    assert_points("{grid: {strategies.a.b.learn.explore: {from: 0.1, to: 0.3, step: 0.1}}}",
                  "1/1/10/0.1 1/1/10/0.2 1/1/10/0.3 ");
}

static void a_sweep_leaves_aliases_alone(void **state) {
    (void)state;
    struct point point;
    struct config *config = load_valid(
        text_copy("games: 1\nstrategies: [{name: a, learn: &l {rounds: 2}}, {name: b, learn: *l}]\n"
                  "sweep: {grid: {strategies.a.learn.rounds: [5]}}"));
    config_point(config, 0, &point);
    assert_int_equal(point.lineup.seats[0].learning.rounds, 5);
    config_point(config, 1, &point);
    assert_int_equal(point.lineup.seats[0].learning.rounds, 2);
    config_destroy(config);
}

static void assert_lineups(const char *text, const char *expected) {
    char *found = text_copy("");
    struct config *config = load_valid(text_copy(text));
    for (size_t i = 0; i < config->points; i++) {
        struct point point;
        config_point(config, i, &point);
        text_append(&found, "%zu:%u", point.combination, (unsigned)point.seed);
        for (unsigned seat = 0; seat < config->kind->seats; seat++)
            text_append(&found, "%c", point.lineup.seats[seat].name[0]);
        text_append(&found, "%s ", point.exact == EXACT_NEVER ? "-" : "");
    }
    assert_string_equal(found, expected);
    free(found);
    config_destroy(config);
}

static void single_points_are_excluded(void **state) {
    (void)state;
    assert_lineups(
        "strategies: [optimal, most]\nsweep: {zip: {seed: [1, 2, 3], rules.chips: [22, 65, 9]}, "
        "exclude: [{strategy: Optimal, rules.chips: 22}, {seed: 2, strategy: most}, {seed: 2, "
        "strategy: optimal}]}",
        "0:1m 1:3o 1:3m ");
    assert_lineups("game: pick15\nstrategies: [random, perfect, exploit]\n"
                   "sweep: {grid: {seed: [1, 2]}, exclude: [{strategy: random}, {seed: 2, "
                   "strategy: exploit}]}",
                   "0:1pp 0:1pe 0:1ep 0:1ee 1:2pp ");
    assert_lineups("strategies: [fewest, most]\nsweep: {grid: {exact: [on, off]}, exclude: {exact: "
                   "false, strategy: most}}",
                   "0:1f 0:1m 1:1f- ");
}

static void assert_described(const char *text, const char *part) {
    json_t *described = describe(text, strlen(text));
    char *found = json_compact(described);
    if (!strstr(found, part))
        fail_msg("%s\ngives %s", text, found);
    free(found);
    json_decref(described);
}

static void descriptions_keep_their_bytes(void **state) {
    (void)state;
    assert_described(FEWEST "exact: true", "\"games\":0,\"rules\"");
    assert_described(FEWEST "exact: no", "\"exact\":false");
    assert_described(FEWEST "sweep: {grid: {exact: [yes, no]}}", "\"exact\":true");
    assert_described("strategies: [optimal, most]\nsweep: {grid: {rules.chips: [22, 9]}, "
                     "exclude: [{rules.chips: 22, strategy: optimal}]}",
                     "[{\"name\":\"optimal\",\"builtin\":\"optimal\"");
    assert_described(
        "strategies: [{name: '\"1000000000000000.0', builtin: most, published: -1e15}]",
        "\"\\\"1000000000000000.0\",\"prefer\":[\"most\"],\"ties\":\"high\",\"published\":-1e15}");
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_that_mean_the_same),
        cmocka_unit_test(mistakes_in_house_rules_matches_and_formulas),
        cmocka_unit_test(mistakes_name_their_location_and_cause),
        cmocka_unit_test(sizes_past_the_limits),
        cmocka_unit_test(sweeps_expand_in_order),
        cmocka_unit_test(single_points_are_excluded),
        cmocka_unit_test(descriptions_keep_their_bytes),
        cmocka_unit_test(a_sweep_leaves_aliases_alone)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
