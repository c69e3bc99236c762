/* A strategy is a way to pick moves, as a config gives it. It rates the legal moves, and takes the
 * best. With a game's rules it becomes a player (policy.h). */
#ifndef CHIPS_MODEL_POLICY_STRATEGY_H
#define CHIPS_MODEL_POLICY_STRATEGY_H

#include "model/game/formula.h"
#include "model/game/game.h"
#include "model/policy/learning.h"
#include "model/policy/move_table.h"

enum method {
    METHOD_RANKED,  /* Rates a move by itself, whatever the position. */
    METHOD_RULE,    /* Rates a move by `rule`, or by formulas that read the position. */
    METHOD_SOLVED,  /* Plays optimally for a payoff, by values that the solver finds. */
    METHOD_LEARNED, /* Is trained by a learner (learning.h). */
    METHOD_SAVED,   /* Plays the moves of a policy file. */
};

/* Which of several equally rated moves is taken: that with the highest bit mask, that with the
 * lowest, or one at random. */
enum ties { TIES_HIGH, TIES_LOW, TIES_RANDOM };
/* The built-in ways to rate a move: by the fewest or the most chips, or by the highest or the
 * lowest top chip. */
enum preference { PREFER_FEWEST, PREFER_MOST, PREFER_HIGHMAX, PREFER_LOWMAX, PREFERENCES };

/* When a strategy takes the one die, where the rules make that optional. ONE_DIE_IF_LOW takes it
 * once the uncovered open chips add up to no more than the die's highest face. The values are part
 * of the keys of cached results on disk. */
enum one_die_use { ONE_DIE_TAKEN, ONE_DIE_DECLINED, ONE_DIE_IF_LOW };

enum { MAX_PREFERENCES = 8 };
enum { WEIGHT_UNIT = 1000000 }; /* Weights are kept in millionths, so that their sums are exact. */

/* Rates a move in a position. Higher is better. */
typedef double rate_move(const struct game *game, position_t position, move_t move);

struct strategy {
    const char *name;
    const char *builtin; /* The name of the built-in strategy that it is, or NULL. */
    double published;    /* A figure to show beside the result, or NaN. */
    enum method method;
    enum ties ties;

    unsigned preferences; /* The number of entries in `prefer`. */
    enum preference prefer[MAX_PREFERENCES];
    struct formula *formulas[MAX_PREFERENCES]; /* A formula replaces that entry of `prefer`. */
    double params[MAX_PARAMS];                 /* The values of the formulas' `params`. */
    bool has_formulas, weighted;
    int64_t weights[MAX_CHIP_VALUE + 1]; /* By chip value, if the strategy is `weighted`. */

    rate_move *rule;
    payoff_of *payoff; /* What a solved strategy plays for. */
    /* `one_die_setting` is what the config says, and `one_die` is how the strategy then plays. They
     * differ only where "low" comes to the same as "always", so that the two share their stored
     * counts. Solved and saved strategies ignore both, and decide position by position. */
    enum one_die_use one_die_setting, one_die;
    /* Whether it plays for its share of the win in a match. Its payoff then depends on the earlier
     * seats' scores (model/match/players.h). */
    bool plays_to_win;
    bool exploits; /* Among its best moves, it picks those most likely to beat its opponent. */
    struct learning learning;

    /* By seat: a saved or learned strategy's moves. A learner with no table plays at random. */
    struct move_table *tables[MAX_SEATS];
};

/* Whether it rates a move by itself, at least once it is trained. It then needs no tables. */
static inline bool strategy_ends_up_ranked(const struct strategy *strategy) {
    return strategy->method == METHOD_RANKED ||
           (strategy->method == METHOD_LEARNED && strategy->learning.kind->ranks_chips);
}

static inline bool strategy_picks_any_move(const struct strategy *strategy) {
    return strategy->method == METHOD_RANKED && strategy->ties == TIES_RANDOM &&
           !strategy->preferences && !strategy->weighted;
}

/* The names that configs use for the enums' values, in order. Each list ends in NULL. */
extern const char *const TIES_NAMES[];
extern const char *const PREFERENCE_NAMES[];
extern const char *const ONE_DIE_USE_NAMES[];

/* Whether `one_die` applies to the strategy. */
static inline bool strategy_has_one_die_rule(const struct strategy *strategy) {
    return strategy->method != METHOD_SOLVED && strategy->method != METHOD_SAVED;
}

/* The highest sum of uncovered open chips at which the strategy takes an optional one die. It must
 * not be ONE_DIE_DECLINED. */
unsigned strategy_one_die_limit(const struct strategy *strategy, const struct rules *rules);

/* Whether "low" plays otherwise than "always" does, under these rules. */
bool one_die_low_matters(const struct rules *rules);

enum { MAX_BUILTINS = 32 };

/* Lists a game's built-in strategies, with NULL after the last. */
void strategy_builtin_names(const struct game_kind *kind, const char *names[MAX_BUILTINS]);

/* Finds a built-in strategy by name, in any letter case. NULL if the game has none of that name. */
const struct strategy *strategy_builtin(const struct game_kind *kind, const char *name);

/* Returns a message on why the strategy cannot play under these rules, or NULL if it can. */
const char *strategy_misfit(const struct strategy *strategy, const struct rules *rules);

/* These take and drop references to a strategy's formulas, so that a copy of the struct can outlive
 * the original. */
void strategy_retain_formulas(const struct strategy *strategy);
void strategy_release_formulas(const struct strategy *strategy);

/* The rating that a METHOD_RANKED strategy with no formulas gives a move: a whole number, and
 * higher is better. */
double strategy_rank(const struct strategy *strategy, const struct game *game, move_t move);

/* Rates moves by one entry of `prefer`, which may be a formula. Higher is better. */
void strategy_rate(const struct strategy *strategy, unsigned entry,
                   const struct situation *situation, const move_t *moves, size_t count,
                   double *ratings);

#endif
