/* The game of Chips, or Shut the Box. Bit i of a position is set while the i-th lowest chip is
 * open. */
#ifndef CHIPS_MODEL_GAME_CHIPS_H
#define CHIPS_MODEL_GAME_CHIPS_H

#include "model/game/game.h"

extern const struct game_kind CHIPS;

/* Whether the board is plain, and every set of open chips that adds up to the roll is a move. The
 * solver then takes a faster way, which never lists the moves. */
static inline bool chips_allows_any_sum(const struct game *game) {
    return game->board.is_plain && !game->allow && !game->rules.max_flip;
}

/* Each writes the legal moves, largest first, and returns how many there are. The second gives
 * those that a kernel finds in its lists, so it ignores an `allow` that reads the position. The
 * third also ignores the rule that a front chip covers the chip behind it. */
size_t chips_moves(const struct game *game, position_t position, const struct roll *roll,
                   move_t *moves);
size_t chips_moves_listed(const struct game *game, position_t position, const struct roll *roll,
                          move_t *moves);
size_t chips_moves_ignoring_cover(const struct game *game, position_t open, const struct roll *roll,
                                  move_t *moves);

/* For each chip, by its bit: the chance that the first roll allows a move that flips it. */
void chips_first_roll_chances(const struct game *game, double chances[MAX_CHIPS]);

#endif
