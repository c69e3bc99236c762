/* The check against exact values catches wrong counts, and lets right ones through. */
#include "support.h"

#include <stdlib.h>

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
    struct counts counts = counts_create(expected->outcomes, 0);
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
    struct counts counts = {PICK15_OUTCOMES, .value = value};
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
        struct tally *busiest = counts.tallies;
        for (size_t i = 0; i < counts.listed; i++)
            busiest = counts.tallies[i].visits > busiest->visits ? &counts.tallies[i] : busiest;
        const struct tally right = *busiest;
        busiest->visits *= 2;
        assert_false(passes(&counts, GAMES, &expected));
        *busiest = (struct tally){right.key, right.visits, right.total + 20 * right.visits};
        assert_false(passes(&counts, GAMES, &expected));

        /* With no audit, only a tally that is impossible can be told. */
        struct expectation unaudited = expectation_of(game_outcomes(sample.game), NULL);
        assert_true(passes(&counts, GAMES, &unaudited));
        busiest->total = 55 * right.visits + 1;
        assert_false(passes(&counts, GAMES, &unaudited));
        *busiest = (struct tally){right.key, GAMES + 1, right.total};
        assert_false(passes(&counts, GAMES, &unaudited));
        *busiest = right;

        size_t listed = counts.listed; /* The tallies from the busiest on are lost. */
        counts.listed = (size_t)(busiest - counts.tallies);
        assert_false(passes(&counts, GAMES, &expected));
        counts.listed = listed;
        sample_advance(&sample, &counts);
        counts_free(&counts);
    }
    sample_close(&sample);
}

/* The checkpoint has two counters for each tally, after an even number of others. */
static void tallies_are_stored_as_counters(void **state) {
    (void)state;
    struct tally tallies[] = {{0, 2, 0}, {3, 1, (wide_t)1 << 70}};
    struct counts sparse = {3, (wide_t[]){1, 0, 2}, 5, tallies, 2};
    struct counts dense = {14, .value = (wide_t[14]){1, 0, 2, [4] = 2, [10] = 1, (wide_t)1 << 70}};
    struct counts sum = counts_create(3, 5);
    struct bytes own = {0};
    struct bytes other = {0};
    counts_encode(&sparse, &own);
    counts_encode(&dense, &other);
    assert_int_equal(own.size, other.size);
    assert_memory_equal(own.data, other.data, own.size);
    assert_true(counts_add_encoded(&sum, &(struct reader){own.data, own.size, false}));
    assert_true(counts_equal(&sum, &sparse));
    tallies[0].key = 1;
    assert_false(counts_equal(&sum, &sparse));
    counts_add(&sum, &sparse);
    assert_int_equal(sum.listed, 3);
    assert_true(sum.tallies[2].visits == 2 && sum.tallies[2].total == (wide_t)1 << 71);
    assert_false(counts_add_encoded(&sum, &(struct reader){own.data, own.size - 1, false}));
    counts_free(&sum);
    free(own.data);
    free(other.data);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corrupted_outcomes), cmocka_unit_test(certain_outcome),
        cmocka_unit_test(corrupted_tallies), cmocka_unit_test(tallies_are_stored_as_counters)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
