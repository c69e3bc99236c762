#include "engine/sim/check.h"

#include <math.h>

/* "Surprise" is games * KL(q, p). At this limit, a false alarm has a chance of 2 exp(-40), or
 * 8.5e-18. Even a million distributions of 4,096 outcomes make only 1e10 comparisons. */
static const double MOST_SURPRISE = 40;

/* One of the two terms of games * KL(q, p), in a form that stays precise when q is close to p. */
static double surprise_of(double found, double expected) {
    if (found <= 0 || expected <= 0)
        return found <= 0 ? expected : INFINITY;
    return found * log1p((found - expected) / expected) - (found - expected);
}

static bool is_plausible(double found, double games, double chance) {
    /* The surprise is never above the chi-square statistic, which needs no logarithm. */
    double excess = found - games * chance;
    if (found <= games && excess * excess <= MOST_SURPRISE * games * chance * (1 - chance))
        return true;
    /* For a chance near 1, rounding has swamped 1 - chance, so that gets a floor. */
    double rest = fmax(1 - chance, 1e-13);
    double missed = fmax(games - found, 0);
    double missed_surprise =
        rest < 1e-9 && missed < games * rest ? 0 : surprise_of(missed, games * rest);
    return found <= games * (1 + 1e-12) &&
           surprise_of(found, games * chance) + missed_surprise <= MOST_SURPRISE;
}

/* Testing each outcome catches one wrong counter. Testing the cumulative counts catches a slight
 * shift in all of them. */
static bool check_outcomes(const struct counts *counts, double games,
                           const struct expectation *expected, struct error *error) {
    double found_so_far = 0;
    double chance_so_far = 0;
    for (size_t i = 0; i < expected->outcomes; i++) {
        double found = (double)counts->value[i];
        double chance = expected->per_game[i];
        found_so_far += found;
        chance_so_far += chance;
        if (!is_plausible(found, games, chance))
            return FAIL(error, STATUS_CHECK,
                        "%.0f of %.0f games had outcome %zu, where the exact solver expects %.1f",
                        found, games, i, games * chance);
        if (!is_plausible(found_so_far, games, chance_so_far))
            return FAIL(error, STATUS_CHECK,
                        "%.0f of %.0f games had an outcome up to %zu, where the exact solver "
                        "expects %.1f",
                        found_so_far, games, i, games * chance_so_far);
    }
    return true;
}

static bool check_tally(const char *what, double found, double most, double games, double per_game,
                        struct error *error) {
    return is_plausible(found / most, games, per_game / most) ||
           FAIL(error, STATUS_CHECK,
                "a training tally has %s of %.0f in %.0f games, where %.1f is expected", what,
                found, games, games * per_game);
}

static bool check_tallies(const struct counts *counts, double games,
                          const struct expectation *expected, struct error *error) {
    const double *per_game = expected->per_game + counts_first_tally(expected->outcomes);
    for (size_t key = 0, next = 0; key < counts->keys; key++, per_game += 2) {
        bool is_listed = next < counts->listed && counts->tallies[next].key == key;
        /* Most tallies are rightly empty. */
        if (!is_listed && games * per_game[0] < 0.5)
            continue;
        struct tally tally = is_listed ? counts->tallies[next++] : (struct tally){0};
        if (!check_tally("a count", (double)tally.visits, 1, games, per_game[0], error) ||
            !check_tally("a total score", (double)tally.total, expected->top_score, games,
                         per_game[1], error))
            return false;
    }
    return true;
}

struct expectation expectation_of(struct outcomes outcomes, const double *per_game) {
    return (struct expectation){per_game, outcomes.count,
                                (double)outcome_score(outcomes, outcomes.count - 1)};
}

bool check_counts(const struct counts *counts, uint64_t games, const struct expectation *expected,
                  struct error *error) {
    wide_t counted = 0;
    for (size_t i = 0; i < expected->outcomes; i++)
        counted += counts->value[i];
    if (counted != games)
        return FAIL(error, STATUS_CHECK, "%.0f games were counted, but %.0f were played",
                    (double)counted, (double)games);

    for (size_t i = 0; i < counts->listed; i++) {
        const struct tally *tally = &counts->tallies[i];
        if (tally->visits > games ||
            tally->total > (wide_t)tally->visits * (uint64_t)expected->top_score)
            return FAIL(error, STATUS_CHECK,
                        "a training tally has a total score of %.0f from %.0f visits in %.0f "
                        "games, which is impossible",
                        (double)tally->total, (double)tally->visits, (double)games);
    }
    return !expected->per_game || (check_outcomes(counts, (double)games, expected, error) &&
                                   check_tallies(counts, (double)games, expected, error));
}
