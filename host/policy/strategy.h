/* A strategy, as a config resolves it. With a game's rules it becomes a player (policy.h). */
#ifndef CHIPS_POLICY_STRATEGY_H
#define CHIPS_POLICY_STRATEGY_H

#include "game/game.h"
#include "policy/formula.h"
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

struct learning {
    uint64_t games; /* Per round, and for each candidate. */
    unsigned rounds;
    double explore;
    enum credit credit;
    unsigned candidates; /* That a search for weights plays in each round; 0 for Learn. */
};

static inline unsigned learning_lineups(const struct learning *learning) {
    return learning->candidates ? learning->candidates : 1;
}

/* Of all its line-ups. */
static inline uint64_t learning_round_games(const struct learning *learning) {
    return learning->games * learning_lineups(learning);
}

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

/* A strategy for each seat of a game. */
struct lineup {
    struct strategy seats[MAX_SEATS];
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

/* Why these rules have no place for a strategy, or NULL. */
const char *strategy_misfit(const struct strategy *strategy, const struct rules *rules);

/* One seat of a match, as the only one of a turn. It borrows the table. */
struct lineup lineup_of_turn(const struct lineup *lineup, unsigned seat);

/* "fewest" or "random v perfect". The caller frees it. */
char *lineup_name(const struct lineup *lineup, unsigned seats);
/* A bit for each seat that learns. */
unsigned lineup_learners(const struct lineup *lineup);

/* The settings of the first learner, or NULL. Two learners train together, under those. */
const struct learning *lineup_learning(const struct lineup *lineup);

/* Whether its learner searches for weights. Once that is trained, it is a ranked strategy. */
static inline bool lineup_tunes(const struct lineup *lineup) {
    return lineup->seats->method == METHOD_LEARNED && lineup->seats->learning.candidates;
}

/* What a search comes to with these weights. */
struct lineup lineup_tuned(const struct strategy *search,
                           const int64_t weights[MAX_CHIP_VALUE + 1]);

/* A copy in which the learners play `table`, for the caller to release. */
struct lineup lineup_trained(const struct lineup *lineup, struct move_table *table);
/* A copy of a line-up keeps its tables and formulas alive from the first call to the second. */
void strategy_retain_formulas(const struct strategy *strategy);
void strategy_release_formulas(const struct strategy *strategy);
void lineup_retain(struct lineup *lineup);
void lineup_release(struct lineup *lineup);

/* All that decides the moves, and no name. Tables appear whole, or else as their digests. A decoded
 * line-up needs lineup_release(). */
void lineup_encode(const struct lineup *lineup, bool has_whole_tables, struct bytes *bytes);
void lineup_decode(struct lineup *lineup, const struct game_kind *kind, struct reader *reader);

/* The key in a cache of `what` is made from a line-up. */
struct digest lineup_key(const char *what, const struct rules *rules, const struct lineup *lineup);

/* From 0 to MAX_CHIPS, and higher is better. */
unsigned preference_measure(enum preference preference, const struct game *game, move_t move);

/* The rating that a METHOD_RANKED strategy with no formulas gives a move: a whole number, and
 * higher is better. */
double strategy_rank(const struct strategy *strategy, const struct game *game, move_t move);

#endif
