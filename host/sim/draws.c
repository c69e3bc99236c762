#include "sim/draws.h"

#include <math.h>

/* A word holds as many rolls as keep the chance of its rejection below 1/64. */
static const double MOST_SPAN = 0x1p26;

/* Choices use no rejection sampling, so each sequence of picks from a 64-bit word is up to 2^-64
 * too likely. With at most this many sequences in a game, no event's chance is off by more than
 * 2^-28, which is a quarter of a standard error at 1e15 games. */
static const double MOST_CHOICE_WAYS = 0x1p37;

struct dice_batch draws_dice_batch(const struct dice *dice) {
    double ways = dice_ways(dice), span = ways;
    uint32_t rolls = 1;
    for (; rolls < MAX_ROLLS_PER_WORD && span * ways <= MOST_SPAN; rolls++)
        span *= ways;
    return (struct dice_batch){rolls, (uint32_t)span, (uint32_t)fmod(0x1p32, span)};
}

uint32_t draws_choice_steps(const struct game *game) {
    uint32_t steps = 1;
    for (double ways = (double)game->max_moves; steps < game->max_steps; steps++) {
        uint32_t words = (game->max_steps + steps) / (steps + 1);
        ways *= (double)game->max_moves;
        if (ways * words > MOST_CHOICE_WAYS)
            break;
    }
    return steps;
}
