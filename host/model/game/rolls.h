/* The rolls that the dice can give, and their chances. A "throw" is the number that each die shows.
 * A "roll" is a class of throws that all allow the same moves: usually, those with one total. Where
 * the rules read each die, it is the throws with the same faces in any order. */
#ifndef CHIPS_MODEL_GAME_ROLLS_H
#define CHIPS_MODEL_GAME_ROLLS_H

#include "model/game/rules.h"

/* The most throws and rolls that are allowed under rules that read each die. */
enum { MAX_THROWS = 1 << 16, MAX_ROLLS = 4000 };

/* A game without dice has a single roll, with a total of 0. */
struct roll {
    unsigned total; /* The sum of the dice. */
    unsigned id;    /* Its total or, if it has faces, MAX_TOTAL + 1 + its index among the rolls. */
    double chance;  /* This is 0 if the dice cannot give the roll. */
    unsigned dice;  /* The number of `faces`, or 0 where only the total matters. */
    uint8_t faces[MAX_DICE]; /* In falling order. */
    uint64_t totals;         /* If it has faces: the total_bit() of each total that they give. */
};

/* The rolls of all the dice, or of the one die, by rising total. */
struct rolls {
    unsigned count;
    struct roll *item;
};

/* Loops over the rolls that have a chance above 0. */
#define EACH_ROLL(roll, rolls)                                                                     \
    for (const struct roll *(roll) = (rolls)->item; (roll) < (rolls)->item + (rolls)->count;       \
         (roll)++)                                                                                 \
        if ((roll)->chance > 0)

/* A total of 0 is no total, and has no bit. */
static inline uint64_t total_bit(unsigned total) {
    return total ? UINT64_C(1) << (total - 1) : 0;
}

/* The totals that a player may choose from, each as its total_bit(). */
static inline uint64_t roll_totals(const struct roll *roll) {
    return roll->dice ? roll->totals : total_bit(roll->total);
}

/* Whether the legal moves depend on each die's face, and not just on the total. */
bool rules_read_each_die(const struct rules *rules);

/* Throws are numbered from 0 in mixed radix. Each die gives a digit, the first die the lowest: the
 * number that it shows, less its lowest number. This returns how many throws there are. */
double dice_count_throws(const struct dice *dice);
/* Writes the faces of the throw with this number, and returns in how many ways the dice can show
 * them. */
double dice_throw(const struct dice *dice, unsigned number, unsigned faces[MAX_DICE]);

/* The number of rolls of all the dice. It may be an overestimate. */
double rules_count_rolls(const struct rules *rules);

/* Lists the rolls of all the dice in rolls[0], and those of the first die in rolls[1]. The second
 * array is padded with zeros to the length of the first. The caller frees both. */
void rolls_create(const struct rules *rules, struct rolls rolls[2]);

/* The roll that these faces make, or NULL if none does. */
const struct roll *rolls_of_throw(const struct rolls *rolls, const unsigned *faces, unsigned dice);

struct roll_text {
    char text[sizeof "64+" * MAX_DICE];
};
/* Formats a roll as "7" or, if it has faces, as "3+4". */
struct roll_text roll_text(const struct roll *roll);

#endif
