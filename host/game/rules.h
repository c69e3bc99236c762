/* The rules of one game, as a config resolves them. */
#ifndef CHIPS_GAME_RULES_H
#define CHIPS_GAME_RULES_H

#include "game/numbers.h"
#include "layout.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_FRONT_COUNTS = 10,
    MAX_PAYOUTS = 64,
    MAX_SCORE_DIGITS = 15,
    MAX_SIDES = 10000,
    MAX_DICE_WAYS = 1 << 30, /* Keeps the chance that a word is rejected below 1/4. */
};

struct dice {
    unsigned count;
    uint16_t faces[MAX_DICE][MAX_TOTAL + 1]; /* How many of each die's faces show each number. */
};

struct one_die {
    enum one_die_when when;
    unsigned at_most;
    bool optional;
};

enum flip { FLIP_SUM, FLIP_ONE, FLIP_TOTAL_OR_DICE };

/* What a final score pays. Its ranges rise, and do not overlap. */
struct payout {
    bool is_set;
    unsigned count;
    struct payout_range {
        uint64_t from, to;
        double amount;
    } item[MAX_PAYOUTS];
    double other;
};

struct rules {
    const struct game_kind *kind;
    struct numbers
        chips; /* A chip is a place with a value. They are sorted, and in two rows fully marked. */
    struct dice dice;
    unsigned max_flip; /* 0 for no limit. */
    struct one_die one_die;
    enum scoring scoring;
    enum flip flip;
    unsigned front_counts; /* 0 without a back row. */
    struct payout payout;
};

/* As configs spell them, in the order of the enums; each list ends in NULL. */
extern const char *const SCORING_NAMES[];
extern const char *const ONE_DIE_NAMES[];
extern const char *const FLIP_NAMES[];

struct dice dice_plain(unsigned count, unsigned sides);
unsigned die_sides(const struct dice *dice, unsigned die);
unsigned die_lowest(const struct dice *dice, unsigned die);
unsigned die_highest(const struct dice *dice, unsigned die);

/* The number on a die's face, with the faces in rising order. */
unsigned die_face(const struct dice *dice, unsigned die, unsigned face);

unsigned dice_highest(const struct dice *dice);

/* The number of ways in which all the dice can fall. */
double dice_ways(const struct dice *dice);

/* Whether all the dice are alike and show 1 to n once each. */
bool dice_are_plain(const struct dice *dice);

double payout_for(const struct payout *payout, uint64_t score);

#endif
