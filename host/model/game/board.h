/* The layout of a board of chips, and estimates of how large its game is. A "place" is where a chip
 * lies: one bit of a position.
 *
 * Places form "stacks", which are flipped from the top down: a front chip and the back chip behind
 * it or, on a board of one row, all the chips of one value. A position's index (game.h) is a
 * mixed-radix number with a digit for each stack: how many of its chips are open. */
#ifndef CHIPS_MODEL_GAME_BOARD_H
#define CHIPS_MODEL_GAME_BOARD_H

#include "model/game/bits.h"
#include "model/game/rolls.h"

enum {
    MAX_SMALL_POSITIONS = 1 << 20, /* Up to here, a run solves the game unasked. */
    MAX_POSITIONS = 1 << 24,       /* The most positions in a game that has tables. */
    MAX_PLAIN_POSITIONS = 1 << 28, /* The most on a plain board that is only to be solved. */
    /* The most positions times rolls in a game that has tables, if its rules read each die. */
    MAX_SLOTS = 1 << 27,
    MAX_ROLL_MOVES = UINT16_MAX /* The most moves that rules may allow for one roll. */
};

/* The places of a game of Chips. Every array but `order` is indexed by place. */
struct board {
    bool is_stacked; /* Some chips can only be flipped after others. */
    /* It is not stacked, a move is chips that add up to the total, and whether a move is legal
     * depends on no other chip. */
    bool is_plain;
    position_t back; /* The places of the back row. */
    /* The places that are interchangeable with this one in a move, including itself. */
    position_t alike[MAX_CHIPS];
    position_t cover[MAX_CHIPS];   /* The place in front of this one, as a mask, or 0. */
    uint32_t stride[MAX_CHIPS];    /* What an open chip here adds to a position's index. */
    uint16_t worth[MAX_CHIPS];     /* What an open chip here adds to a score by sum or by count. */
    uint16_t sum_up_to[MAX_CHIPS]; /* The sum of the values of this chip and all before it. */
    uint8_t mark[MAX_CHIPS];       /* The shortest mark (numbers.h) that identifies the chip. */
    uint8_t order[MAX_CHIPS]; /* The places by falling stride, each stack from its bottom up. */
};

struct board board_create(const struct rules *rules);

/* Returns those of `chips` that lie behind a chip of `open`. */
static inline position_t board_covered(const struct board *board, position_t chips,
                                       position_t open) {
    position_t covered = 0;
    for (chips &= board->back; chips; chips &= chips - 1)
        covered |= open & board->cover[__builtin_ctzll(chips)] ? chips & -chips : 0;
    return covered;
}

/* Returns the chips that lie in front of `chips`. */
position_t board_covers(const struct board *board, position_t chips);

/* The number of positions, counting only the stacks whose top chip's value is at most `highest`. */
double board_count_positions(const struct rules *rules, unsigned highest);
/* Whether the game has few enough positions: to be solved unasked; to have any kind of array with
 * an entry for each; and to be solved at all. */
bool board_is_small(const struct rules *rules);
bool board_has_tables(const struct rules *rules);
bool board_is_solvable(const struct rules *rules);

/* Upper bounds on the number of distinct scores, of moves for one roll, and of moves in all
 * positions together. */
double board_count_scores(const struct rules *rules);
double board_count_roll_moves(const struct rules *rules);
double board_count_moves(const struct rules *rules);

/* Whether the one-die rule applies in some position whose uncovered open chips add up to more than
 * `sum`. It counts positions that no game reaches, too. */
bool board_offers_one_die_above(const struct rules *rules, unsigned sum);

/* The number of digits in the score of a full board, under SCORE_DIGITS. */
unsigned board_score_digits(const struct rules *rules);

/* The score of a board on which every chip is open. No game can score more. */
uint64_t board_top_score(const struct rules *rules);

#endif
