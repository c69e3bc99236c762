/* A box is one set of rules for Chips, solved for the coach's page: the legal moves of every
 * position and roll, and what each position is worth. */
#ifndef CHIPS_REPORT_COACH_BOX_H
#define CHIPS_REPORT_COACH_BOX_H

#include "base/catalog.h"
#include "model/solve/advice.h"

/* The goals that the page offers are the first of enum worth. */
enum { BOX_GOALS = WORTH_PAYOUT + 1 };

struct box_roll {
    const struct roll *roll;
    bool is_one_die;
};

struct box {
    struct game *game;
    struct box_roll *rolls; /* Those of all the dice, and then any of the one die. */
    size_t roll_count;

    /* Many positions have the same moves, so each list of moves is kept once. A list is the moves'
     * numbers in `moves`, largest move first, and ends in END_OF_MOVES. */
    struct catalog moves; /* Each is a move_t. */
    struct catalog lists;
    uint32_t *list_of; /* By position index and roll. */
    uint32_t *steps;   /* By move: how far it lowers a position's index. */

    /* By goal and position index: the worth of best play, before the roll. Worths that differ only
     * by rounding are equal. It is NULL for a payout if the rules have none. */
    double *worths[BOX_GOALS];
    /* Likewise, the worth of rolling all the dice and of rolling one, where the player may choose.
     */
    double (*choices[BOX_GOALS])[2];
};

#define END_OF_MOVES UINT32_MAX

/* The rules must be those of a board that has tables. */
struct box box_create(const struct rules *rules);
void box_free(struct box *box);

/* Returns the numbers of the legal moves. */
static inline const uint32_t *box_moves(const struct box *box, size_t index, size_t roll) {
    return catalog_entry(&box->lists, box->list_of[index * box->roll_count + roll]);
}

static inline move_t box_move(const struct box *box, uint32_t number) {
    return *(const move_t *)catalog_entry(&box->moves, number);
}

/* Writes the members of the JSON object that page/coach/box.js describes, apart from the card and
 * the words, with a comma after the last. */
void box_write(const struct box *box, FILE *file);

#endif
