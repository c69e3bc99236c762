/* The estimate that chooses between tables and direct play. */
#include "support.h"

#include "engine/sim/graph.h"
#include "model/solve/seating.h"

static void tables_are_built_only_if_they_repay(void **state) {
    static const struct {
        const char *strategy;
        unsigned chips, dice;
        double games;
        bool is_direct;
    } CASES[] = {{"fewest", 10, 2, 1e5, false}, {"fewest", 10, 2, 1, true},
                 {"fewest", 16, 3, 1e3, true},  {"fewest", 15, 3, 1e9, false},
                 {"fewest", 17, 4, 1e12, true}, {"most", 18, 3, 1e9, false},
                 {"random", 15, 3, 1e3, true},  {"random", 15, 3, 1e9, false}};
    (void)state;
    struct cache *cache = cache_create(USUAL_CACHE_BYTES);
    EACH_CASE(i, LENGTH(CASES)) {
        struct rules rules = board(CASES[i].chips, CASES[i].dice, 6);
        struct lineup lineup = named(&CHIPS, CASES[i].strategy);
        const struct policy *policy = policy_hold(cache, &rules, &lineup);
        assert_int_equal(form_direct_is_faster(policy, CASES[i].games / 2, true),
                         CASES[i].is_direct);
        cache_release(cache, policy);
    }
    cache_destroy(cache);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(tables_are_built_only_if_they_repay)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
