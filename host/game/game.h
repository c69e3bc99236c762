/* A game, as the rest of the program sees it.
 *
 * A position is a set of bits. In each step the dice give a roll, and the player in one seat makes
 * a move, which clears some bits. So positions only get smaller, and falling order is the order of
 * play. The game ends at the first roll that has no move, with an outcome that depends on the
 * position. Seat 0 wants a low score and seat 1, if there is one, a high score.
 *
 * Tables have an entry for each index. That is the position itself, unless some sets of bits are no
 * positions (board.h). Either way a move lowers it by the move's own index. */
#ifndef CHIPS_GAME_GAME_H
#define CHIPS_GAME_GAME_H

#include "game/board.h"
#include "game/measure.h"

#include <stddef.h>

enum { MAX_SEATS = 6 };

struct game;

/* All that a new game has to supply. */
struct game_kind {
    const char *name;
    const char *position_name; /* What the numbers of a position are: "open", say. */
    unsigned seats;
    const char *seat_names[MAX_SEATS]; /* The columns that say who played. */
    bool has_chips;                    /* Whether it is played with chips, under rules that vary. */

    /* What a run's results say of the game. The first sums it up. An entry with no name ends them.
     */
    const struct measure *measures;
    const char *const *endings; /* By outcome, as a sentence; NULL for a score. */
    const char *const
        *verdicts[MAX_SEATS]; /* By outcome, in a word, for each seat; ends in NULL. */

    struct rules (*default_rules)(void);

    /* Sets start, bits, number, positions, outcomes, scores, max_moves and max_steps. */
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
    size_t positions; /* The number of indices, or 0 where that is too many for a table. */
    struct board board;
    bool is_slow_to_solve; /* Enough so to be worth several threads, and a wait. */
    struct rolls rolls[2]; /* By whether only one die counts. */
    unsigned outcomes;
    uint64_t *scores;     /* By outcome, rising. */
    uint16_t *outcome_of; /* By index, where a kind wants such a table. */
    size_t max_moves;     /* For one roll. */
    unsigned max_steps;   /* Counting the roll that ends the game. */
};

/* What an outcome is worth to a seat, which wants the most of it. What one seat gains, the other
 * loses. */
typedef double payoff_of(const struct game *game, unsigned seat, unsigned outcome);
payoff_of payoff_score;        /* The score that the seat wants. */
payoff_of payoff_worst_score;  /* The opposite. */
payoff_of payoff_best_outcome; /* 1 for the best that there is: a clear board, or a win. */

payoff_of payoff_payout;

/* A rough measure of the memory that a policy and its tables take under these rules, in units of
 * about 50 bytes. */
enum { MOST_RULES_SIZE = 1 << 22 };
size_t rules_size(const struct rules *rules);

struct game *game_create(const struct rules *rules);
void game_destroy(struct game *game);

/* Whether the rules call for the one die here, or allow it if it is optional. */
bool game_offers_one_die(const struct game *game, position_t position);

/* Room for the moves of any roll; the caller frees it. */
move_t *game_new_moves(const struct game *game);

struct numbers game_numbers(const struct game *game, uint64_t bits);
unsigned game_sum(const struct game *game, uint64_t bits);

/* The ways in which a game, or a match, can end. */
struct outcomes {
    unsigned count;
    const uint64_t *scores; /* By outcome, rising. */
};

static inline struct outcomes game_outcomes(const struct game *game) {
    return (struct outcomes){game->outcomes, game->scores};
}

/* Of a position or a move, in a game that has tables. */
static inline uint32_t game_index(const struct game *game, uint64_t bits) {
    if (!game->board.is_stacked)
        return (uint32_t)bits;
    uint32_t index = 0;
    for (; bits; bits &= bits - 1)
        index += game->board.stride[__builtin_ctzll(bits)];
    return index;
}

static inline position_t game_position(const struct game *game, size_t index) {
    if (!game->board.is_stacked)
        return index;
    position_t position = 0;
    for (const uint8_t *place = game->board.order; index; place++)
        if (index >= game->board.stride[*place]) {
            index -= game->board.stride[*place];
            position |= UINT64_C(1) << *place;
        }
    return position;
}

/* Among alike chips, a move names the lowest places, and the highest open ones are flipped. */
static inline position_t game_after(const struct game *game, position_t position, move_t move) {
    if (!game->board.is_stacked)
        return position ^ move;
    for (; move; move &= move - 1)
        position ^= UINT64_C(1) << highest_bit(position & game->board.alike[__builtin_ctzll(move)]);
    return position;
}

#endif
