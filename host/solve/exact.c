#include "solve/exact.h"

#include "base/memory.h"
#include "base/system.h"
#include "solve/seating.h"

#include <math.h>

/* One thread propagates the chances from position to position, in the order of play, so that they
 * are summed in the same order on every machine. Finding the moves is most of the work, so all
 * threads do that beforehand, for a "stretch" of positions at a time. */
enum { STRETCH_MOVES = 1 << 21, LEAST_STRETCH = 16, MOST_STRETCH = 1 << 12 };

/* The moves that the policy picks among in one position. For each possible roll, `item` has their
 * number and then the index of the position after each. */
struct picks {
    uint32_t *item;
    size_t count, capacity;
};

static void find_picks(const struct policy *policy, uint32_t index, move_t *moves,
                       struct picks *picks) {
    position_t position = game_position(policy->game, index);
    const struct rolls *rolls = policy_rolls(policy, position);
    EACH_ROLL(roll, rolls) {
        size_t count = policy_moves_quickly(policy, position, roll, moves);
        if (picks->count + count >= picks->capacity)
            RESERVE(picks->item, picks->capacity, picks->count + count + 1);
        uint32_t *item = picks->item + picks->count;
        *item++ = (uint32_t)count;
        for (size_t i = 0; i < count; i++)
            item[i] = index - game_index(policy->game, moves[i]);
        picks->count += count + 1;
    }
}

/* Passes a position's chance on to the positions that follow it, or to its outcome. */
static void hand_on(const struct policy *policy, uint32_t index, const uint32_t *picks,
                    double *visits, struct exact *exact) {
    position_t position = game_position(policy->game, index);
    const struct rolls *rolls = policy_rolls(policy, position);
    double ends = 0, reached = visits[index];
    EACH_ROLL(roll, rolls) {
        uint32_t count = *picks++;
        double chance = reached * roll->chance, each = count > 1 ? chance / count : chance;
        for (const uint32_t *end = picks + count; picks < end; picks++)
            visits[*picks] += each;
        ends += count ? 0 : chance;
    }
    exact->chances[policy->game->kind->outcome(policy->game, position)] += ends;
    for (position_t bits = position; bits; bits &= bits - 1)
        exact->set_at_end[__builtin_ctzll(bits)] += ends;
}

static size_t choose_stretch(const struct policy *policy) {
    const struct game *game = policy->game;
    size_t most_moves =
        game->rolls[false].count *
        (policy->players[0].strategy.ties == TIES_RANDOM ? game->max_moves / 4 + 1 : 1);
    size_t stretch = STRETCH_MOVES / most_moves;
    return !game->is_slow_to_solve   ? 1
           : stretch < LEAST_STRETCH ? LEAST_STRETCH
           : stretch > MOST_STRETCH  ? MOST_STRETCH
                                     : stretch;
}

static void find_ahead(const struct policy *policy, size_t top, size_t count, const double *visits,
                       struct picks *picks) {
#pragma omp parallel num_threads(system_threads())
    {
        move_t *moves = game_new_moves(policy->game);
#pragma omp for schedule(dynamic, count / 64 + 1) nowait
        for (size_t i = 0; i < count; i++)
            if (visits[top - i] > 0)
                find_picks(policy, (uint32_t)(top - i), moves, &picks[i]);
        free(moves);
    }
}

static double *follow(const struct policy *policy, struct digest key, struct exact *exact) {
    const struct game *game = policy->game;
    size_t stretch = choose_stretch(policy);
    double *visits = NEW_ARRAY(double, game->positions);
    struct picks *picks = NEW_ARRAY(struct picks, stretch);
    move_t *moves = game_new_moves(game);
    exact->chances = NEW_ARRAY(double, game->outcomes);
    visits[game->positions - 1] = 1;
    size_t left = game->positions;
    struct saved_progress progress = {stretch > 1 ? policy->notes : NULL, key,
                                      .arrays = {{&left, sizeof left},
                                                 {visits, game->positions * sizeof *visits},
                                                 {exact->chances, game->outcomes * sizeof(double)},
                                                 {exact->set_at_end, sizeof exact->set_at_end}}};
    progress_begin(&progress);
    while (left) {
        size_t count = left < stretch ? left : stretch;
        if (count > 1)
            find_ahead(policy, left - 1, count, visits, picks);
        for (size_t i = 0; i < count; i++) {
            uint32_t index = (uint32_t)(left - 1 - i);
            if (visits[index] == 0)
                continue;
            if (!picks[i].count) /* It was first reached from within the stretch. */
                find_picks(policy, index, moves, &picks[i]);
            hand_on(policy, index, picks[i].item, visits, exact);
            picks[i].count = 0;
        }
        left -= count;
        if (progress_is_due(&progress, 1 - (double)left / (double)game->positions))
            progress_save(&progress);
    }
    progress_end(&progress);
    for (size_t i = 0; i < stretch; i++)
        free(picks[i].item);
    free(picks);
    free(moves);
    return visits;
}

static struct exact *solve(const struct policy *policy, struct digest key) {
    const struct game *game = policy->game;
    if (!game->positions)
        return NULL;
    struct exact *exact = NEW(struct exact);
    double *visits = follow(policy, key, exact);
    for (size_t index = game->positions; --index;) /* Nobody rolls for an empty board. */
        exact->mean_rolls += visits[index];
    free(visits);

    /* Where one outcome is certain, rounding must not suggest that there is any doubt. */
    double total = 0, variance = 0;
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

/* A note holds the struct's bytes from `mean` on, and then the chances. */
/* A change to the struct needs a new name in the key of its note, as "exact 2" is. */
enum { NOTED_AT = offsetof(struct exact, mean), NOTED_SIZE = sizeof(struct exact) - NOTED_AT };

const struct exact *exact_recall(struct cache *cache, struct digest key) {
    struct exact *exact = cache_hold(cache, key);
    struct bytes note;
    if (exact || !notes_read(cache_notes(cache), key, &note))
        return exact;
    exact = NEW(struct exact);
    struct reader reader = {note.data, note.size, false};
    reader_take(&reader, (char *)exact + NOTED_AT, NOTED_SIZE);
    exact->chances = reader.left ? duplicate(reader.data, reader.left, 1) : NULL;
    cache_put(cache, key, exact, sizeof *exact + reader.left, destroy_exact);
    free(note.data);
    return exact;
}

const struct exact *exact_keep(struct cache *cache, struct digest key, struct exact *exact,
                               size_t outcomes) {
    struct bytes note = {0};
    bytes_put(&note, (char *)exact + NOTED_AT, NOTED_SIZE);
    if (outcomes)
        bytes_put(&note, exact->chances, outcomes * sizeof(double));
    notes_write(cache_notes(cache), key, &note);
    cache_put(cache, key, exact, sizeof *exact + outcomes * sizeof(double), destroy_exact);
    return exact;
}

const struct exact *exact_hold(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup) {
    struct digest key = lineup_key("exact 2", rules, lineup);
    const struct exact *exact = exact_recall(cache, key);
    if (exact)
        return exact;
    const struct policy *policy = policy_hold(cache, rules, lineup);
    exact = exact_keep(cache, key, solve(policy, lineup_key("visits", rules, lineup)),
                       policy->game->outcomes);
    cache_release(cache, policy);
    return exact;
}

double *exact_visits(const struct policy *policy) {
    struct exact exact = {0};
    double *visits = follow(policy, (struct digest){0}, &exact);
    free(exact.chances);
    return visits;
}
