/* A game, as the rest of the program sees it.
 *
 * A position is a set of bits. In each step the dice give a roll, and the player in one seat makes
 * a move, which clears some bits. So positions only get smaller, and falling order is the order of
 * play. The game ends at the first roll that has no move, with an outcome that depends on the
 * position. Seat 0 wants a low score and seat 1, if there is one, a high score. */
#ifndef CHIPS_GAME_GAME_H
#define CHIPS_GAME_GAME_H

#include "game/rules.h"

#include <stddef.h>

typedef uint64_t position_t;
typedef uint64_t move_t;

enum { MAX_SEATS = 2, MAX_RATES = 3 };

/* A class of throws that all allow the same moves. A game without dice has one, with a total of 0.
 */
struct roll {
    unsigned total;
    double chance; /* Weighted dice can leave it 0. */
};

/* The rolls of all the dice, or of the one die, from the lowest up. */
struct rolls {
    unsigned count;
    struct roll item[MAX_TOTAL];
};

#define EACH_ROLL(roll, rolls)                                                                     \
    for (const struct roll *(roll) = (rolls)->item; (roll) < (rolls)->item + (rolls)->count;       \
         (roll)++)                                                                                 \
        if ((roll)->chance > 0)

struct game;

/* A column of the results: the share of games that had one outcome. */
struct rate {
    const char *name;
    unsigned outcome;
};

/* All that a new game has to supply. */
struct game_kind {
    const char *name;
    const char *position_name; /* What the numbers of a position are: "open", say. */
    unsigned seats;
    const char *seat_names[MAX_SEATS]; /* The columns that say who played. */
    bool has_chips;                    /* Whether it is played with chips, under rules that vary. */

    /* A game is judged by its mean score and its rates or, if it names its endings, by its rates
     * alone, of which the first then sums it up. */
    unsigned rate_count;
    struct rate rates[MAX_RATES];
    const char *const *endings;             /* By outcome, as a sentence; NULL for a score. */
    const char *const *verdicts[MAX_SEATS]; /* By outcome, in a word, for each seat. */

    struct rules (*default_rules)(void);

    /* Sets start, bits, number, outcomes, scores, max_moves and max_steps. */
    void (*set_up)(struct game *game);

    /* Writes the legal moves, largest first, and returns how many there are. */
    size_t (*moves)(const struct game *game, position_t position, const struct roll *roll,
                    move_t *moves);

    /* For a position with only some of the bits of `earlier`. It may err towards yes. */
    bool (*can_follow)(const struct game *game, position_t position, position_t earlier);

    unsigned (*seat)(position_t position);
    unsigned (*outcome)(const struct game *game, position_t position);
    struct numbers (*spell)(const struct game *game, position_t position);
    bool (*read)(const struct game *game, const struct numbers *numbers, position_t *position);
};

struct game {
    struct rules rules;
    const struct game_kind *kind;
    position_t start;
    unsigned bits;
    uint8_t number[MAX_CHIPS];         /* What each bit stands for. */
    position_t at_most[MAX_TOTAL + 1]; /* The bits whose numbers are at most this. */
    position_t movable;                /* The bits that some move clears, or more. */
    size_t positions;                  /* start + 1, or 0 where that is too many for a table. */
    struct rolls rolls[2];             /* By whether only one die counts. */
    unsigned outcomes;
    uint64_t *scores;     /* By outcome, rising. */
    uint16_t *outcome_of; /* By position, where a kind wants such a table. */
    size_t max_moves;     /* For one roll. */
    unsigned max_steps;   /* Counting the roll that ends the game. */
};

/* Ends in NULL. */
extern const struct game_kind *const GAME_KINDS[];

/* What an outcome is worth to a seat, which wants the most of it. What one seat gains, the other
 * loses. */
typedef double payoff_of(const struct game *game, unsigned seat, unsigned outcome);
payoff_of payoff_score;        /* The score that the seat wants. */
payoff_of payoff_worst_score;  /* The opposite. */
payoff_of payoff_best_outcome; /* 1 for the best that there is: a clear board, or a win. */

/* A rough measure of the memory that a policy and its tables take under these rules. */
size_t rules_size(const struct rules *rules);

struct game *game_create(const struct rules *rules);
void game_destroy(struct game *game);

/* Whether solving takes long enough to be worth several threads, and a wait. */
bool game_is_slow_to_solve(const struct game *game);

/* Whether the rules call for the one die here, or allow it if it is optional. */
bool game_offers_one_die(const struct game *game, position_t position);

/* The roll that these faces make. */
const struct roll *rolls_of_throw(const struct rolls *rolls, const unsigned *faces, unsigned dice);

/* NULL if the dice cannot give that total. */
const struct roll *rolls_find(const struct rolls *rolls, unsigned total);

/* Room for the moves of any roll; the caller frees it. */
move_t *game_new_moves(const struct game *game);

struct numbers game_numbers(const struct game *game, uint64_t bits);
unsigned game_sum(const struct game *game, uint64_t bits);

struct numbers_text {
    char text[3 * MAX_CHIPS + 1];
};

/* With spaces between them, or "none". */
struct numbers_text numbers_text(struct numbers numbers);

static inline unsigned count_bits(uint64_t bits) {
    return (unsigned)__builtin_popcountll(bits);
}

/* `bits` must not be 0. */
static inline unsigned highest_bit(uint64_t bits) {
    return 63 - (unsigned)__builtin_clzll(bits);
}

static inline uint64_t lowest_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

#endif
