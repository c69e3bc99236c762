/* A strategy, as a config resolves it. With a game's rules it becomes a player (policy.h). */
#ifndef CHIPS_POLICY_STRATEGY_H
#define CHIPS_POLICY_STRATEGY_H

#include "game/game.h"
#include "policy/move_table.h"

enum method {
    METHOD_RANKED, /* Rates a move by itself, whatever the position. */
    METHOD_RULE,   /* Rates a move in its position. */
    METHOD_SOLVED,
    METHOD_LEARNED,
    METHOD_SAVED,
};

enum ties { TIES_HIGH, TIES_LOW, TIES_RANDOM };
enum preference { PREFER_FEWEST, PREFER_MOST, PREFER_HIGHMAX, PREFER_LOWMAX, PREFERENCES };
enum aim { AIM_BEST_SCORE, AIM_WORST_SCORE, AIM_CLEAR, AIM_EXPLOIT };

enum { WEIGHT_UNIT = 1000000 }; /* Weights are kept in millionths, so that their sums are exact. */

struct learning {
    uint64_t games; /* Per round. */
    unsigned rounds;
    double explore;
    enum credit credit;
};

struct saved_policy {
    struct move_table *table;
    struct digest digest;
};

/* Higher is better. */
typedef double rate_move(const struct game *game, position_t position, move_t move);

struct strategy {
    const char *name;
    const char *builtin; /* The built-in strategy that it is, if any. */
    double published;    /* A figure to show beside the result, or NaN. */
    enum method method;
    enum ties ties;

    unsigned preferences;
    enum preference prefer[PREFERENCES];
    bool weighted;
    int64_t weights[MAX_CHIP_VALUE + 1];

    rate_move *rule;
    enum aim aim;
    struct learning learning;
    const struct saved_policy *saved[MAX_SEATS];
};

/* As configs spell them, in the order of the enums; each list ends in NULL. */
extern const char *const TIES_NAMES[];
extern const char *const PREFERENCE_NAMES[];
extern const char *const CREDIT_NAMES[]; /* From CREDIT_POSITION on. */

enum { MAX_BUILTINS = 32 };

/* Lists a game's built-in strategies, with NULL after the last. */
void strategy_builtin_names(const struct game_kind *kind, const char *names[MAX_BUILTINS]);

/* In any letter case. NULL if the game has none of that name. */
const struct strategy *strategy_builtin(const struct game_kind *kind, const char *name);

/* The rating that a METHOD_RANKED strategy gives a move: a whole number, and higher is better. */
double strategy_rank(const struct strategy *strategy, const struct game *game, move_t move);

#endif
