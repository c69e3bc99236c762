/* A roll is a class of throws that all allow the same moves. Usually that is those with one total.
 * Where the rules read each die, it is those with the same faces in any order. */
#ifndef CHIPS_GAME_ROLLS_H
#define CHIPS_GAME_ROLLS_H

#include "game/rules.h"

/* For rules that read each die. */
enum { MAX_THROWS = 1 << 16, MAX_ROLLS = 4000 };

/* A game without dice has one, with a total of 0. */
struct roll {
    unsigned total;
    unsigned id;   /* Its total or, if it has faces, MAX_TOTAL + 1 + its place among the rolls. */
    double chance; /* It can be 0. */
    unsigned dice; /* How many faces follow: none where only the total matters. */
    uint8_t faces[MAX_DICE]; /* Falling. */
};

/* The rolls of all the dice, or of the one die, by rising total. */
struct rolls {
    unsigned count;
    struct roll *item;
};

#define EACH_ROLL(roll, rolls)                                                                     \
    for (const struct roll *(roll) = (rolls)->item; (roll) < (rolls)->item + (rolls)->count;       \
         (roll)++)                                                                                 \
        if ((roll)->chance > 0)

bool rules_read_each_die(const struct rules *rules);

/* A throw's number has a digit for each die, the first lowest: how far it is above its lowest face.
 */
double dice_count_throws(const struct dice *dice);
/* Writes a throw's faces, and returns the ways in which they can fall. */
double dice_throw(const struct dice *dice, unsigned number, unsigned faces[MAX_DICE]);

/* Of all the dice, or a little more. */
double rules_count_rolls(const struct rules *rules);

/* By whether only one die counts. The one die never has more rolls, and its array is as long. The
 * caller frees both. */
void rolls_create(const struct rules *rules, struct rolls rolls[2]);

/* The roll that these faces make, or NULL if none does. */
const struct roll *rolls_of_throw(const struct rolls *rolls, const unsigned *faces, unsigned dice);

struct roll_text {
    char text[sizeof "64+" * MAX_DICE];
};
/* "7", or with faces "3+4". */
struct roll_text roll_text(const struct roll *roll);

#endif
