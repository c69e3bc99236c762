/* A strategy, as a config resolves it. With a game's rules it becomes a player (policy.h). */
#ifndef CHIPS_POLICY_STRATEGY_H
#define CHIPS_POLICY_STRATEGY_H

#include "game/game.h"
#include "policy/formula.h"
#include "policy/learning.h"
#include "policy/move_table.h"

enum method {
    METHOD_RANKED, /* Rates a move by itself, whatever the position. */
    METHOD_RULE,   /* Rates a move in its position, by `rule` or by formulas. */
    METHOD_SOLVED,
    METHOD_LEARNED,
    METHOD_SAVED,
};

enum ties { TIES_HIGH, TIES_LOW, TIES_RANDOM };
enum preference { PREFER_FEWEST, PREFER_MOST, PREFER_HIGHMAX, PREFER_LOWMAX, PREFERENCES };

enum { MAX_PREFERENCES = 8 };
enum { WEIGHT_UNIT = 1000000 }; /* Weights are kept in millionths, so that their sums are exact. */

/* Higher is better. */
typedef double rate_move(const struct game *game, position_t position, move_t move);

struct strategy {
    const char *name;
    const char *builtin; /* The built-in strategy that it is, if any. */
    double published;    /* A figure to show beside the result, or NaN. */
    enum method method;
    enum ties ties;

    unsigned preferences;
    enum preference prefer[MAX_PREFERENCES];
    struct formula *formulas[MAX_PREFERENCES]; /* Where one is set, it is the entry. */
    double params[MAX_PARAMS];                 /* In the order in which each formula names them. */
    bool has_formulas, weighted;
    int64_t weights[MAX_CHIP_VALUE + 1];

    rate_move *rule;
    payoff_of *payoff;     /* That a solved strategy plays for. */
    bool declines_one_die; /* Wherever it is optional. Solved and saved strategies choose. */
    bool plays_to_win;     /* In a match, for its share. Its payoff follows from the standing. */
    bool exploits; /* Among its best moves, it picks those most likely to beat its opponent. */
    struct learning learning;

    /* What a saved or learned strategy plays in each seat. A learner with none plays at random. */
    struct move_table *tables[MAX_SEATS];
};

/* Whether it rates a move by itself, at least once it is trained. It then needs no tables. */
static inline bool strategy_ends_up_ranked(const struct strategy *strategy) {
    return strategy->method == METHOD_RANKED ||
           (strategy->method == METHOD_LEARNED && strategy->learning.kind->ranks_chips);
}

/* As configs spell them, in the order of the enums; each list ends in NULL. */
extern const char *const TIES_NAMES[];
extern const char *const PREFERENCE_NAMES[];

enum { MAX_BUILTINS = 32 };

/* Lists a game's built-in strategies, with NULL after the last. */
void strategy_builtin_names(const struct game_kind *kind, const char *names[MAX_BUILTINS]);

/* In any letter case. NULL if the game has none of that name. */
const struct strategy *strategy_builtin(const struct game_kind *kind, const char *name);

/* Why these rules have no place for a strategy, or NULL. */
const char *strategy_misfit(const struct strategy *strategy, const struct rules *rules);

/* A copy of a strategy keeps its formulas alive from the first call to the second. */
void strategy_retain_formulas(const struct strategy *strategy);
void strategy_release_formulas(const struct strategy *strategy);

/* From 0 to MAX_CHIPS, and higher is better. */
unsigned preference_measure(enum preference preference, const struct game *game, move_t move);

/* The rating that a METHOD_RANKED strategy with no formulas gives a move: a whole number, and
 * higher is better. */
double strategy_rank(const struct strategy *strategy, const struct game *game, move_t move);

#endif
