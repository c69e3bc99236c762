/* The interface through which the rest of the program sees any game.
 *
 * A position is a bit mask. In each step the dice give a roll, and the player in one "seat" makes a
 * move, which clears some bits. So a position's number only falls, and falling order is the order
 * of play. The game ends at the first roll that has no move. Its "outcome" then depends on the
 * position, and is the rank of its score among all the scores. Seat 0 wants a low score and seat 1,
 * if there is one, a high score.
 *
 * A game "has tables" if it is small enough for arrays with an entry for each position. Those use
 * the position's "index", which is the mask itself unless some masks are not valid positions
 * (board.h). Either way, a move lowers the index by the move's own index. Some larger plain boards
 * have indices too, but only for solving. */
#ifndef CHIPS_MODEL_GAME_GAME_H
#define CHIPS_MODEL_GAME_GAME_H

#include "model/game/board.h"
#include "model/game/rules.h"

#include <stddef.h>

/* ---- Measures ---- */

/* A measure is a figure that strategies are judged by: the mean, over all games, of some value of a
 * game's final score. Each kind of game lists its own. The result files get columns for them, and
 * reports can rank strategies by any of them. */

enum { MAX_MEASURES = 8 };

/* The least and the most that one game can add to a measure. */
struct bounds {
    double least, most;
};

struct measure {
    const char *name; /* A short name, which also names the files of its charts. */
    /* Its column in the result files. The exact value's has "exact_" in front. */
    const char *column;
    const char *heading; /* Its heading in a table, such as "mean". */
    const char *noun;    /* Its name in a sentence, such as "mean score". */
    const char *help;    /* A sentence that explains it to a reader of a report. */
    bool is_higher_better;

    /* The column for its standard error. NULL for a rate: a measure whose values lie between 0 and
     * 1 and do not depend on the rules. Tables show a rate in percent. */
    const char *error_column;

    /* What one game adds to the mean. NULL if that is the score itself. */
    double (*value)(const struct measure *measure, const struct rules *rules, uint64_t score);
    unsigned which; /* A parameter for `value` and `applies`, such as an outcome or a seat. */

    /* Whether the measure applies under these rules and this number of players in a match. NULL if
     * it always does. */
    bool (*applies)(const struct measure *measure, const struct rules *rules, unsigned players);

    /* An optional measure has columns only if it applies to some row of the results. It then also
     * gets a "finding", a sentence on which strategy is best by it, and a section of the report
     * with this title. */
    bool is_optional;
    const char *title;

    /* NULL if the values lie between 0 and 1. */
    struct bounds (*bounds)(const struct rules *rules);

    /* A measure that is worked out from the others has no column in the result files. If there is
     * one, strategies are ranked by it unless the config says otherwise. */
    bool is_derived;
    const char *solved_by; /* The built-in strategy that is best at it by construction, or NULL. */
};

static inline bool measure_is_score(const struct measure *measure) {
    return !measure->value;
}

static inline bool measure_is_rate(const struct measure *measure) {
    return !measure->error_column;
}

static inline double measure_value(const struct measure *measure, const struct rules *rules,
                                   uint64_t score) {
    return measure->value ? measure->value(measure, rules, score) : (double)score;
}

static inline bool measure_applies(const struct measure *measure, const struct rules *rules,
                                   unsigned players) {
    return !measure->applies || measure->applies(measure, rules, players);
}

/* A `value` function that gives the rate of games whose score is `which`. */
double measure_has_score(const struct measure *measure, const struct rules *rules, uint64_t score);

static inline struct bounds measure_bounds(const struct measure *measure,
                                           const struct rules *rules) {
    return measure->bounds ? measure->bounds(rules) : (struct bounds){0, 1};
}

/* The factor by which tables, findings and charts show the measure: rates are in percent. */
static inline double measure_scale(const struct measure *measure) {
    return measure_is_rate(measure) ? 100 : 1;
}

static inline const char *measure_suffix(const struct measure *measure) {
    return measure_is_rate(measure) ? "%" : "";
}

/* ---- Games ---- */

struct game;

/* A kind of game, such as Chips or Pick 15. A new game supplies this, an entry in GAME_KINDS
 * (kinds.c), and any strategies of its own in BUILTINS (strategy.c). */
struct game_kind {
    const char *name;
    const char *position_name; /* The word for a position's numbers, such as "open". */
    unsigned seats;
    const char *seat_names[MAX_SEATS]; /* The result columns that name each seat's strategy. */
    bool has_chips; /* Whether it is played with chips, so that a config's `rules` apply. */
    /* Whether a roll's legal moves are always among those of the starting position. They can then
     * be listed once, and the game can be played without a graph of its positions. */
    bool has_move_lists;
    /* The name of a built-in strategy whose tables are quick to make. It stands in for a learner
     * where kernels are compiled ahead of time. */
    const char *quick_strategy;

    /* The figures that results give for this game, with the main one first. An entry with no name
     * ends the list. */
    const struct measure *measures;
    /* By outcome: a sentence that announces it. NULL if the game just ends with a score. */
    const char *const *endings;
    /* By seat and outcome: a word such as "win". Each seat's list ends in NULL. */
    const char *const *verdicts[MAX_SEATS];

    struct rules (*default_rules)(void);

    /* Sets the game's start, bits, number, positions, outcomes, max_moves and max_steps, and its
     * scores unless each outcome is its own score. */
    void (*set_up)(struct game *game);
    void (*tear_down)(struct game *game); /* Frees what only this kind sets up. May be NULL. */

    /* Writes the legal moves, largest first, and returns how many there are. */
    size_t (*moves)(const struct game *game, position_t position, const struct roll *roll,
                    move_t *moves);

    /* Whether play can lead from `earlier` to `position`, whose bits are a subset of its bits. A
     * wrong yes is allowed, but not a wrong no. */
    bool (*can_follow)(const struct game *game, position_t position, position_t earlier);

    unsigned (*seat)(position_t position); /* The seat whose turn it is. */
    /* The outcome of a game that ends in this position. */
    unsigned (*outcome)(const struct game *game, position_t position);
    /* These convert between a position and the numbers that people write for it. `read` returns
     * false if the numbers are not a position. */
    struct numbers (*spell)(const struct game *game, position_t position);
    bool (*read)(const struct game *game, const struct numbers *numbers, position_t *position);
};

/* A kind of game under particular rules, with what is precomputed from them. */
struct game {
    struct rules rules;
    const struct game_kind *kind;
    position_t start;
    unsigned bits;                     /* The number of bits in a position. */
    uint8_t number[MAX_CHIPS];         /* By bit: its number, such as a chip's value. */
    position_t at_most[MAX_TOTAL + 1]; /* By n: the bits whose numbers are at most n. */
    position_t movable;                /* Includes every bit that some move can clear. */
    size_t positions; /* The number of indices, or 0 if the game is too large to be solved. */
    struct board board;
    bool is_slow_to_solve; /* Whether solving is worth several threads and a progress display. */
    struct rolls rolls[2]; /* The rolls of all the dice, and those of the first die alone. */
    unsigned outcomes;     /* The number of outcomes. */
    uint64_t *scores;      /* By outcome, rising. */
    uint16_t *outcome_of;  /* By index: the outcome. NULL unless the kind of game needs it. */
    /* In Chips, group_worth[g][mask] is what the open chips `mask` of group g add to the score. */
    uint16_t group_worth[MAX_GROUPS][1 << GROUP_CHIPS];
    struct formula *allow; /* The rules' formula of that name, or NULL. */
    size_t max_moves;      /* An upper bound on the legal moves for one roll. */
    unsigned max_steps;    /* The most rolls in a game, counting the one that ends it. */
};

/* A payoff function says what an outcome is worth to a seat, and higher is better. The solver takes
 * one seat's gain to be the other's loss. */
typedef double payoff_of(const struct game *game, unsigned seat, unsigned outcome);
payoff_of payoff_score;        /* The score, negated for the seat that wants it low. */
payoff_of payoff_worst_score;  /* The negative of payoff_score. */
payoff_of payoff_best_outcome; /* 1 for a clear board or a win, and otherwise 0. */

payoff_of payoff_payout; /* What the rules' `payout` pays for the score. */

/* rules_size() estimates the memory that a policy and its tables take under these rules, in units
 * of about 50 bytes. It returns at most MOST_RULES_SIZE. */
enum { MOST_RULES_SIZE = 1 << 22 };
size_t rules_size(const struct rules *rules);

struct game *game_create(const struct rules *rules);
void game_destroy(struct game *game);

/* Whether the one-die rule applies in this position: the player must roll only the first die or, if
 * the rule is optional, may do so. */
bool game_offers_one_die(const struct game *game, position_t position);

/* The open chips that have no open chip in front of them. */
static inline position_t game_uncovered(const struct game *game, position_t position) {
    return position & ~board_covered(&game->board, position, position);
}

/* What some open chips add to a score by sum or by count. */
static inline unsigned game_worth(const struct game *game, position_t open) {
    unsigned worth = 0;
    for (unsigned group = 0; group * GROUP_CHIPS < game->bits; group++, open >>= GROUP_CHIPS)
        worth += game->group_worth[group][open % (1 << GROUP_CHIPS)];
    return worth;
}

/* The lowest total that can fall, with the one die where the rules have it. */
static inline unsigned game_lowest_total(const struct game *game) {
    return game->rolls[game->rules.one_die.when != ONE_DIE_NEVER].item->total;
}

/* Allocates an array that can hold the moves of any roll. The caller frees it. */
move_t *game_new_moves(const struct game *game);

/* The numbers that some bits stand for, and their sum. */
struct numbers game_numbers(const struct game *game, uint64_t bits);
unsigned game_sum(const struct game *game, uint64_t bits);

/* The ways in which a game, or a match, can end. */
struct outcomes {
    unsigned count;
    const uint64_t *scores; /* By outcome, rising. NULL in a match. */
    unsigned players;       /* 0 outside a match. */
};

/* A match's outcome has a bit for each player who shares in the win, and above those its last
 * round, counted from 0. Its "score" is the same with MAX_SEATS bits for the winners. */
static inline uint64_t outcome_score(struct outcomes outcomes, unsigned outcome) {
    return outcomes.scores ? outcomes.scores[outcome]
                           : (outcome & lowest_bits(outcomes.players)) |
                                 outcome >> outcomes.players << MAX_SEATS;
}

static inline struct outcomes game_outcomes(const struct game *game) {
    return (struct outcomes){game->outcomes, game->scores, 0};
}

/* The index of a position or a move, in a game that has tables. */
static inline uint32_t game_index(const struct game *game, uint64_t bits) {
    if (!game->board.is_stacked)
        return (uint32_t)bits;
    uint32_t index = 0;
    for (; bits; bits &= bits - 1)
        index += game->board.stride[__builtin_ctzll(bits)];
    return index;
}

/* The position that has this index. */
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

/* The position after a move. Among interchangeable chips, a move's mask always has the lowest
 * places, but it is the highest open ones that are flipped. */
static inline position_t game_after(const struct game *game, position_t position, move_t move) {
    if (!game->board.is_stacked)
        return position ^ move;
    for (; move; move &= move - 1)
        position ^= UINT64_C(1) << highest_bit(position & game->board.alike[__builtin_ctzll(move)]);
    return position;
}

#endif
