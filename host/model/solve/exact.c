#include "model/solve/exact.h"

#include "base/memory.h"
#include "base/system.h"
#include "model/solve/seating.h"

#include <math.h>

static struct exact *solve(const struct policy *policy, struct digest key) {
    const struct game *game = policy->game;
    if (!game->positions)
        return NULL;
    struct exact *exact = NEW(struct exact);
    free(exact_follow(policy, key, exact, false));

    /* Where one outcome is certain, rounding must not suggest that there is any doubt. */
    double total = 0;
    double variance = 0;
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++)
        total += exact->chances[outcome];
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++) {
        exact->chances[outcome] /= total;
        exact->mean += exact->chances[outcome] * (double)game->scores[outcome];
    }

    for (unsigned outcome = 0; outcome < game->outcomes; outcome++) {
        double distance = (double)game->scores[outcome] - exact->mean;
        variance += exact->chances[outcome] * distance * distance;
    }
    exact->deviation = sqrt(variance);
    return exact;
}

struct exact *exact_create(const struct policy *policy) {
    return solve(policy, (struct digest){0});
}

void exact_destroy(struct exact *exact) {
    if (exact)
        free(exact->chances);
    free(exact);
}

static void destroy_exact(void *exact) {
    exact_destroy(exact);
}

/* A cached result holds the struct's bytes from `mean` on, and then the chances.
 * A change to the struct needs a new name in the key of its cached result, as "exact 2" is. */
enum {
    CACHED_FROM = offsetof(struct exact, mean),
    CACHED_SIZE = sizeof(struct exact) - CACHED_FROM
};

const struct exact *exact_recall(struct cache *cache, struct digest key) {
    struct exact *exact = cache_hold(cache, key);
    struct bytes cached;
    if (exact || !disk_cache_read(cache_disk(cache), key, &cached))
        return exact;
    exact = NEW(struct exact);
    struct reader reader = {cached.data, cached.size, false};
    reader_take(&reader, (char *)exact + CACHED_FROM, CACHED_SIZE);
    exact->chances = reader.left ? duplicate(reader.data, reader.left, 1) : NULL;
    cache_put(cache, key, exact, sizeof *exact + reader.left, destroy_exact);
    free(cached.data);
    return exact;
}

/* A large cached result is kept only if it saves time in proportion. */
enum { SMALL_RESULT = 4 << 10, CACHED_BYTES_A_SECOND = 1 << 20 };

const struct exact *exact_keep(struct cache *cache, struct digest key, struct exact *exact,
                               size_t outcomes, double seconds) {
    struct bytes cached = {0};
    bytes_put(&cached, (char *)exact + CACHED_FROM, CACHED_SIZE);
    if (outcomes)
        bytes_put(&cached, exact->chances, outcomes * sizeof(double));
    bool is_worth_it =
        (double)cached.size <= (double)SMALL_RESULT + seconds * (double)CACHED_BYTES_A_SECOND;
    disk_cache_write(is_worth_it ? cache_disk(cache) : NULL, key, &cached);
    cache_put(cache, key, exact, sizeof *exact + outcomes * sizeof(double), destroy_exact);
    return exact;
}

const struct exact *exact_hold(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup) {
    struct digest key = lineup_key("exact 2", rules, lineup);
    const struct exact *exact = exact_recall(cache, key);
    if (exact)
        return exact;
    double began = clock_now();
    const struct policy *policy = policy_hold(cache, rules, lineup);
    struct exact *solved = solve(policy, lineup_key("visits", rules, lineup));
    exact = exact_keep(cache, key, solved, policy->game->outcomes, clock_now() - began);
    cache_release(cache, policy);
    return exact;
}

double *exact_visits(const struct policy *policy) {
    struct exact exact = {0};
    double *visits = exact_follow(policy, (struct digest){0}, &exact, true);
    free(exact.chances);
    return visits;
}
