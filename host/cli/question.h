/* Reads the question that `chips advise` is asked: a position, perhaps a roll, and what to play
 * for. */
#ifndef CHIPS_CLI_QUESTION_H
#define CHIPS_CLI_QUESTION_H

#include "cli/command.h"
#include "model/solve/advice.h"

struct question {
    const struct game *game; /* In a match, the game of one player's turn. */
    struct numbers numbers;
    position_t position;
    const struct roll *roll; /* NULL before the roll. */
    struct objective objective;
    bool is_match_over; /* An earlier player has already won the match by clearing the board. */
};

/* Fills in a question whose `game` is already set. The caller frees the objective's `shares`. */
bool question_read(struct question *question, struct invocation *invocation,
                   const struct point *point);

#endif
