/* A "player" is a strategy made ready for particular rules: solved, trained or given its lookup
 * tables. A "policy" is a game with a player in every seat, so it fixes the chance of every way in
 * which the game can go. */
#ifndef CHIPS_MODEL_POLICY_POLICY_H
#define CHIPS_MODEL_POLICY_POLICY_H

#include "base/cache.h"
#include "model/policy/lineup.h"
#include "model/policy/move_lists.h"

#include <math.h>
#include <string.h>

/* Solved values that should be equal can differ by rounding, but by less than this relative
 * error. */
#define VALUES_TOLERANCE 0x1p-46

static inline bool is_clearly_less(double loss, double other) {
    return loss < other - fabs(other) * VALUES_TOLERANCE;
}

/* What the solver finds for each position that play can reach, by its index. */
struct values {
    double *loss;           /* Seat 0's expected loss, before the roll. */
    bool *declines_one_die; /* Whether to roll all the dice, where the one die is optional. */
};

/* The one move that a player makes for each position and total, on a plain board.
 * model/solve/picks.h derives them, and `picks` in kernels/layout.h describes their bits. */
struct picks {
    struct pick_field {
        uint32_t first, mask; /* Its first bit among a position's, and a mask of its width. */
        const move_t *moves;  /* The list that its value is an index in. */
    } fields[MAX_TOTAL + 1];  /* By total. */
    uint32_t bits;            /* For each position. */
    uint32_t *_Atomic words;  /* NULL until they are derived. */
    struct lock *lock;        /* Held while they are. */
};

struct player {
    struct strategy strategy;
    struct move_table *table; /* For METHOD_LEARNED and METHOD_SAVED. */
    /* The solved losses of METHOD_SOLVED. If the first entry of `prefer` is a formula that reads
     * only the position after the move, these are that formula's values, negated. */
    struct values values;
    double *survival; /* The table from survival_create(), if a formula reads it. */
    /* Speeds up finding moves, and may be NULL. For METHOD_RANKED the lists are in the strategy's
     * order. */
    struct move_lists *lists;
    struct picks
        *picks; /* NULL if it is METHOD_RANKED or picks at random, or the board is not plain. */
    struct player *within; /* If set, only the moves that this player picks among are rated. */
};

struct policy {
    struct game *game;
    struct player players[MAX_SEATS];
    struct disk_cache *disk_cache; /* Where any further solving saves its progress. May be NULL. */
};

/* Solved strategies, Learn and formulas of the position all give each position a value, and move to
 * the best one. This returns those values as losses, by index, or NULL for any other player. */
static inline const double *player_losses(const struct player *player) {
    return player->table ? player->table->loss : player->values.loss;
}

/* The index of a position's move in the list of a total. The picks must have been derived. */
static inline uint32_t picks_index(const struct picks *picks, const uint32_t *words,
                                   position_t position, unsigned total) {
    uint64_t bit = position * picks->bits + picks->fields[total].first;
    uint64_t window;
    memcpy(&window, words + bit / 32,
           sizeof window); /* Every supported processor is little-endian. */
    return (uint32_t)(window >> bit % 32) & picks->fields[total].mask;
}

/* That move, or 0 if there is none. */
static inline move_t picks_move(const struct picks *picks, const uint32_t *words,
                                position_t position, unsigned total) {
    move_t move = picks->fields[total].moves[picks_index(picks, words, position, total)];
    return move & -(move_t) !(move & ~position);
}

/* Whether two sets of picks with the same layout agree on a position. */
static inline bool picks_agree(const struct picks *picks, const uint32_t *words,
                               const uint32_t *others, position_t position) {
    uint64_t first = position * picks->bits;
    uint64_t end = first + picks->bits;
    uint64_t differing = 0;
    for (uint64_t bit = first; bit < end; bit = (bit / 32 + 1) * 32)
        differing |=
            (words[bit / 32] ^ others[bit / 32]) >> bit % 32 & lowest_bits((unsigned)(end - bit));
    return !differing;
}

/* The player's picks if they have been derived, and otherwise NULL. */
static inline const uint32_t *player_packed_picks(const struct player *player) {
    return player->picks ? player->picks->words : NULL;
}

void values_free(struct values *values);

/* Also destroys the policy's game and values, and releases its move tables. */
void policy_destroy(struct policy *policy);

/* Writes the moves among which the player picks uniformly, largest first, and returns how many
 * there are. If there are none, the game is over. It uses the player's `picks` or `lists`, if it
 * has any. */
size_t player_moves_quickly(const struct player *player, const struct game *game,
                            position_t position, const struct roll *roll, move_t *moves);

/* As strategy_rate(), but it reads the player's `values` where it can. */
void player_rate(const struct player *player, unsigned entry, const struct situation *situation,
                 const move_t *moves, size_t count, double *ratings);

bool player_rolls_one_die(const struct player *player, const struct game *game,
                          position_t position);

/* As the player_ functions above, for the player whose turn it is. policy_moves() uses no lists, so
 * that the reference engine stays an independent check. */
size_t policy_moves(const struct policy *policy, position_t position, const struct roll *roll,
                    move_t *moves);
size_t policy_moves_quickly(const struct policy *policy, position_t position,
                            const struct roll *roll, move_t *moves);
bool policy_rolls_one_die(const struct policy *policy, position_t position);
const struct rolls *policy_rolls(const struct policy *policy, position_t position);

/* Returns, by index, whether a position can arise if the seats in `following` (a bit per seat)
 * follow the policy, and the others do anything legal. The caller frees the array. */
bool *policy_reach(const struct policy *policy, unsigned following);

#endif
