/* The rules of one game, as read from a config, and helpers for its dice. */
#ifndef CHIPS_MODEL_GAME_RULES_H
#define CHIPS_MODEL_GAME_RULES_H

#include "layout.h"
#include "model/game/numbers.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_FRONT_COUNTS = 10,
    MAX_FORMULA_BYTES = 1000,
    MAX_PAYOUTS = 64,
    MAX_SCORE_DIGITS = 15,
    MAX_SIDES = 10000,
    MAX_DICE_WAYS = 1 << 30, /* So under 1/4 of random words are rejected. */
};

struct dice {
    unsigned count;
    uint16_t faces[MAX_DICE][MAX_TOTAL + 1]; /* How many of each die's faces show each number. */
};

/* The one-die rule: only the first die is rolled once the sum of the open chips, or the highest of
 * them, is `at_most` or less. If the rule is optional, the player chooses. */
enum one_die_when { ONE_DIE_NEVER, ONE_DIE_SUM, ONE_DIE_HIGHEST };
struct one_die {
    enum one_die_when when;
    unsigned at_most;
    unsigned optional;
};

/* What a move may flip. FLIP_SUM: any chips that add up to the total. FLIP_ONE: one chip, that of a
 * die or of the total. FLIP_TOTAL_OR_DICE: the total's chip, or a chip for each die. */
enum flip { FLIP_SUM, FLIP_ONE, FLIP_TOTAL_OR_DICE };

/* The ways in which a throw can give a total. The player picks any one that the rules list. */
enum total_kind {
    TOTAL_SUM,
    TOTAL_DIFFERENCE,
    TOTAL_PRODUCT,
    TOTAL_QUOTIENT,
    TOTAL_DIE,
    TOTAL_KINDS
};

/* What each final score pays. The ranges of scores rise, and do not overlap. */
struct payout {
    unsigned is_set;
    unsigned count;
    double other; /* The amount for a score that is in no range. */
    struct payout_range {
        uint64_t from, to;
        double amount;
    } item[MAX_PAYOUTS];
};

/* The bytes of this struct are hashed, so it has no `bool`, which would leave padding. A new rule
 * goes between `chips` and `dice`, where rules_encode() includes it. If the rule forbids any move,
 * it must also make chips_allows_any_sum() false. */
struct rules {
    const struct game_kind *kind;
    /* The chip in each place, as numbers_sort() orders them. On a board of two rows, every mark
     * gives both the row and the column. */
    struct numbers chips;
    unsigned max_flip; /* The most chips in one move, or 0 for no limit. */
    struct one_die one_die;
    enum scoring scoring;
    enum flip flip;
    unsigned front_counts; /* How many times an open front chip scores, or 0 with no back row. */
    uint16_t allow_reads_position; /* Derived: whether the formula `allow` reads the position. */
    uint16_t totals; /* A bit for each enum total_kind, or 0 for the usual rule of the sum alone. */

    /* These are long and mostly unused, and rules_encode() needs them to come last. */
    struct dice dice;
    struct payout payout;
    /* A formula (formula.h) that must not be 0 for a legal move, or "" if there is none. */
    char allow[MAX_FORMULA_BYTES + 1];
};

/* The names that configs use for the enums' values, in order. Each list ends in NULL. */
extern const char *const SCORING_NAMES[];
extern const char *const ONE_DIE_NAMES[];
extern const char *const FLIP_NAMES[];
extern const char *const TOTAL_NAMES[];

struct dice dice_plain(unsigned count, unsigned sides);
unsigned die_sides(const struct dice *dice, unsigned die);
unsigned die_lowest(const struct dice *dice, unsigned die);
unsigned die_highest(const struct dice *dice, unsigned die);

/* The number on a die's face, with the faces in rising order. */
unsigned die_face(const struct dice *dice, unsigned die, unsigned face);

unsigned dice_highest(const struct dice *dice); /* The highest sum. */
double dice_highest_product(const struct dice *dice);

/* No move flips chips that add up to more than this. */
unsigned rules_highest_total(const struct rules *rules);

/* Whether a move is any chips that add up to the sum of the dice, as in the usual game. */
static inline bool rules_flip_the_sum(const struct rules *rules) {
    return rules->flip == FLIP_SUM && !rules->totals;
}

/* The number of ways in which all the dice can fall. */
double dice_ways(const struct dice *dice);

/* Whether all the dice are alike and show 1 to n once each. */
bool dice_are_plain(const struct dice *dice);

double payout_for(const struct payout *payout, uint64_t score);

#endif
