/* Whose turn it is in a match, and who wins. */
#include "support.h"

static void turns_go_in_and_winners_come_out(void **state) {
    (void)state;
    static const struct {
        struct match_rules rules;
        const char *seats; /* Of the turns, in order. */
        uint64_t scores[8];
        unsigned winners, rounds;
    } CASES[] = {
        {{3, .shut_wins = true}, "012", {5, 3, 3}, 6, 1},
        {{3, .shut_wins = true}, "01", {5, 0}, 2, 1},
        {{3, .shut_wins = false}, "012", {5, 0, 0}, 6, 1},
        {{2, .rounds = 2}, "0101", {1, 2, 9, 7}, 2, 2},
        {{2, true, .rounds = 9}, "0101", {1, 40, 1, 0}, 2, 2},
        {{3, .rounds = 2, .rotate = true}, "012120", {1, 2, 3, 9, 1, 9}, 4, 2},
        {{2, .rounds = 9, .until = 10}, "0101", {4, 9, 6, 2}, 1, 2},
        {{3, .rounds = 9, .out_at = 10}, "01202", {4, 10, 9, 9, 0}, 4, 2},
        {{3, .rounds = 9, .out_at = 10, .rotate = true}, "01220", {4, 10, 9, 5, 7}, 1, 2},
        {{3, .rounds = 2, .out_at = 10}, "01202", {4, 10, 3, 1, 2}, 5, 2},
    };
    EACH_CASE(i, LENGTH(CASES)) {
        struct referee referee = referee_begin(&CASES[i].rules);
        for (size_t turn = 0; CASES[i].seats[turn]; turn++) {
            assert_int_equal(referee.winners, 0);
            assert_int_equal(referee.seat, CASES[i].seats[turn] - '0');
            referee_take_turn(&referee, CASES[i].scores[turn]);
        }
        assert_int_equal(referee.winners, CASES[i].winners);
        assert_int_equal(referee.round + 1, CASES[i].rounds);
    }
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(turns_go_in_and_winners_come_out)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
