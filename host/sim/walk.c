#include "sim/walk.h"

#include "base/memory.h"
#include "sim/tables.h"

#include <math.h>

/* The two limits below are part of the stream's definition. */

/* A word holds as many rolls as keep the chance of its rejection below 1/64. */
static const double MOST_SPAN = 0x1p26;

/* Choices are not rejected, so each way through the moves of a 64-bit word is up to 2^-64 too
 * likely. With this many ways in a game at most, no event's chance is off by more than 2^-28, which
 * is a quarter of a standard error at 1e15 games. */
static const double MOST_CHOICE_WAYS = 0x1p37;

enum { MOST_ROLLS_PER_WORD = 16 };

static struct dice_batch batch_for(const struct dice *dice) {
    double ways = dice_ways(dice), span = ways;
    uint32_t rolls = 1;
    for (; rolls < MOST_ROLLS_PER_WORD && span * ways <= MOST_SPAN; rolls++)
        span *= ways;
    return (struct dice_batch){rolls, (uint32_t)span, (uint32_t)fmod(0x1p32, span)};
}

static uint32_t choice_steps_for(const struct game *game) {
    uint32_t steps = 1;
    for (double ways = (double)game->max_moves; steps < game->max_steps; steps++) {
        uint32_t words = (game->max_steps + steps) / (steps + 1);
        ways *= (double)game->max_moves;
        if (ways * words > MOST_CHOICE_WAYS)
            break;
    }
    return steps;
}

static struct layout layout_for(const struct game *game, const struct training *training) {
    const struct dice *dice = &game->rules.dice;
    struct layout layout = {
        .batch = batch_for(dice),
        .dice = dice->count,
        .outcomes = game->outcomes,
        .rolls = game->rolls[false].count,
        .max_steps = game->max_steps,
        .choice_steps = choice_steps_for(game),
        .credit = training->credit,
        .has_policy = training->greedy != NULL,
        .explore = training->explore,
        .first_tally = game->outcomes,
        .counters = game->outcomes,
    };
    for (unsigned die = 0; die < dice->count; die++) {
        layout.sides[die] = die_sides(dice, die);
        for (unsigned number = die_lowest(dice, die), top = die_highest(dice, die); number <= top;
             number++)
            layout.weighted |= dice->faces[die][number] != 1;
    }
    layout.two_d6 = dice->count == 2 && layout.sides[0] == 6 && layout.sides[1] == 6 &&
                    !layout.weighted && game->rules.one_die.when == ONE_DIE_NEVER;
    if (training->graph) {
        size_t keys = graph_keys(training->graph, training->credit);
        layout.first_tally += game->outcomes % 2; /* The CPU shape adds to a tally as one vector. */
        layout.counters = layout.first_tally + 2 * (uint32_t)keys;
    }
    return layout;
}

struct walk *walk_create(const struct policy *policy, const struct training *training) {
    struct walk *walk = NEW(struct walk);
    walk->policy = policy;
    pthread_mutex_init(&walk->lock, NULL);
    if (training)
        walk->training = *training;
    walk->layout = layout_for(policy->game, &walk->training);
    return walk;
}

void walk_destroy(struct walk *walk) {
    if (walk)
        tables_destroy(walk->tables);
    free(walk);
}

struct expectation walk_expectation(const struct walk *walk, const double *per_game) {
    const struct game *game = walk->policy->game;
    return (struct expectation){per_game, game->outcomes, walk->layout.first_tally,
                                (double)game->scores[game->outcomes - 1]};
}
