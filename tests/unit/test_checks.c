/* The check against exact values catches wrong counts, and lets right ones through. */
#include "support.h"

#include <math.h>

#define MAX_GAMES UINT64_C(1000000000000000)

static bool passes(const struct counts *counts, uint64_t games,
                   const struct expectation *expected) {
    struct error error = {0};
    bool passed = check_counts(counts, games, expected, &error);
    assert_int_equal(error.status, passed ? 0 : STATUS_CHECK);
    error_clear(&error);
    return passed;
}

/* What `games` games would give with no luck either way. */
static struct counts ideal_counts(const struct expectation *expected, uint64_t games) {
    struct counts counts = counts_create(expected->outcomes);
    counts.value[20] = games;
    for (size_t i = 0; i < counts.size; i++)
        if (i != 20) {
            counts.value[i] = (uint64_t)llround(expected->per_game[i] * (double)games);
            counts.value[20] -= counts.value[i];
        }
    return counts;
}

static void corrupted_outcomes(void **state) {
    (void)state;
    static const uint64_t SIZES[] = {1000000, 1000000000, MAX_GAMES};
    struct drawn_case sample;
    sample_open(&sample, USUAL_RULES, named(&CHIPS, "fewest"), 1);
    struct expectation expected = sample.expected;
    for (size_t size = 0; size < LENGTH(SIZES); size++) {
        uint64_t games = SIZES[size];
        struct counts counts = ideal_counts(&expected, games);
        wide_t *value = counts.value;
        uint64_t deviation = (uint64_t)sqrt((double)value[10]);
        assert_true(passes(&counts, games, &expected));
        assert_false(passes(&counts, games + 1, &expected));

        value[55]++, value[10]--; /* No game ends with every chip open. */
        assert_false(passes(&counts, games, &expected));
        value[55]--, value[10]++;

        value[10] += 6 * (wide_t)deviation,
            value[11] -= 6 * (wide_t)deviation; /* A large sweep sees this much. */
        assert_true(passes(&counts, games, &expected));
        value[10] += 6 * (wide_t)deviation, value[11] -= 6 * (wide_t)deviation;
        assert_false(passes(&counts, games, &expected));
        value[10] -= 12 * (wide_t)deviation, value[11] += 12 * (wide_t)deviation;

        for (size_t i = 5; i < 15; i++) /* No one count stands out, but the mean has moved. */
            value[i] += 3 * (wide_t)deviation, value[i + 11] -= 3 * (wide_t)deviation;
        assert_false(passes(&counts, games, &expected));
        counts_free(&counts);
    }
    sample_close(&sample);
}

static void certain_outcome(void **state) {
    (void)state;
    struct drawn_case sample;
    sample_open(&sample, PICK15.default_rules(), named(&PICK15, "perfect"), 1);
    struct expectation expected = sample.expected;
    wide_t value[PICK15_OUTCOMES] = {[DRAW] = MAX_GAMES};
    struct counts counts = {PICK15_OUTCOMES, value};
    assert_true(passes(&counts, MAX_GAMES, &expected));
    value[DRAW]--, value[FIRST_WINS]++;
    assert_false(passes(&counts, MAX_GAMES, &expected));
    sample_close(&sample);
}

static void corrupted_tallies(void **state) {
    (void)state;
    struct drawn_case sample;
    enum { GAMES = 100000 };
    sample_open(&sample, USUAL_RULES, learning(&CHIPS, 2, 0.2, CREDIT_POSITION), 1);
    while (sample.round) {
        struct expectation expected = sample.expected;
        struct counts counts = sample_play(&sample, (struct range){0, GAMES});
        assert_true(passes(&counts, GAMES, &expected));
        size_t busiest = counts_first_tally(expected.outcomes);
        for (size_t i = busiest; i < counts.size; i += 2)
            busiest = counts.value[i] > counts.value[busiest] ? i : busiest;
        for (size_t i = busiest; i < busiest + 2; i++) {
            wide_t excess = counts.value[busiest] * (i == busiest ? 1 : 20);
            counts.value[i] += excess;
            assert_false(passes(&counts, GAMES, &expected));
            counts.value[i] -= excess;
        }
        sample_advance(&sample, &counts);
        counts_free(&counts);
    }
    sample_close(&sample);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(corrupted_outcomes),
                                       cmocka_unit_test(certain_outcome),
                                       cmocka_unit_test(corrupted_tallies)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
