/* The places of a board of chips, and how large its game is.
 *
 * Places form stacks, which are flipped from the top down: a front chip on its back chip or, in one
 * row, all the chips of one value. A position's index has a digit for each stack, which says how
 * many of its chips are open. */
#ifndef CHIPS_GAME_BOARD_H
#define CHIPS_GAME_BOARD_H

#include "game/bits.h"
#include "game/rolls.h"

enum {
    MAX_POSITIONS = 1 << MAX_TABLE_CHIPS, /* In a game with tables. */
    MAX_SLOTS = 1 << 27 /* Positions times rolls, in a game with tables. */,
    MAX_ROLL_MOVES = UINT16_MAX
};

/* The places of a game of Chips, by bit. */
struct board {
    bool is_stacked; /* Some chips can only be flipped after others. */
    bool is_plain;   /* It is not stacked, and a move is any chips that add up to the total. */
    position_t back;
    position_t
        alike[MAX_CHIPS]; /* The places that a move does not tell from this one, and itself. */
    position_t cover[MAX_CHIPS]; /* The chip in front of it. */
    uint32_t stride[MAX_CHIPS];  /* What it adds to an index, where there are tables. */
    uint16_t worth[MAX_CHIPS];   /* What it adds to a sum or a count. */
    uint16_t sum_up_to[MAX_CHIPS];
    uint8_t mark[MAX_CHIPS];  /* As short as can be. */
    uint8_t order[MAX_CHIPS]; /* The places by falling stride, each stack from its bottom up. */
};

struct board board_create(const struct rules *rules);

/* Those of `chips` that lie behind one of `open`. */
static inline position_t board_covered(const struct board *board, position_t chips,
                                       position_t open) {
    position_t covered = 0;
    for (chips &= board->back; chips; chips &= chips - 1)
        covered |= open & board->cover[__builtin_ctzll(chips)] ? chips & -chips : 0;
    return covered;
}

/* The chips that lie in front of these. */
position_t board_covers(const struct board *board, position_t chips);

/* Counting only the stacks whose top chips are at most this high. */
double board_count_positions(const struct rules *rules, unsigned highest);
bool board_has_tables(const struct rules *rules);

/* Each is an upper bound: on the scores, the moves of one roll, and those of all positions
 * together. */
double board_count_scores(const struct rules *rules);
double board_count_roll_moves(const struct rules *rules);
double board_count_moves(const struct rules *rules);

/* The digits in the score of a full board, under SCORE_DIGITS. */
unsigned board_score_digits(const struct rules *rules);

#endif
