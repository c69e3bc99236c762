#include "model/policy/strategy.h"

#include "base/memory.h"
#include "model/game/chips.h"
#include "model/game/pick15.h"

#include <limits.h>
#include <math.h>
#include <strings.h>

const char *const TIES_NAMES[] = {"high", "low", "random", NULL};
const char *const PREFERENCE_NAMES[] = {"fewest", "most", "highmax", "lowmax", NULL};
const char *const ONE_DIE_USE_NAMES[] = {"always", "never", "low", NULL};

/* Win if you can, else block. */
static double three_step(const struct game *game, position_t position, move_t move) {
    unsigned seat = game->kind->seat(position);
    return pick15_completes(position, seat, move) ? 2 : pick15_completes(position, !seat, move);
}

#define NAMED(text) .name = (text), .builtin = (text), .published = NAN
#define PREFERS(preference) .method = METHOD_RANKED, .preferences = 1, .prefer = {preference}
#define SOLVES(goal) .method = METHOD_SOLVED, .payoff = (goal)

static const struct {
    const struct game_kind *kind; /* NULL for every game. */
    struct strategy strategy;
} BUILTINS[] = {
    {&CHIPS, {NAMED("fewest"), PREFERS(PREFER_FEWEST)}},
    {&CHIPS, {NAMED("most"), PREFERS(PREFER_MOST)}},
    {&CHIPS, {NAMED("highmax"), PREFERS(PREFER_HIGHMAX)}},
    {&CHIPS, {NAMED("lowmax"), PREFERS(PREFER_LOWMAX)}},
    {NULL, {NAMED("random"), .method = METHOD_RANKED, .ties = TIES_RANDOM}},
    {NULL, {NAMED("learn"), .method = METHOD_LEARNED}},
    {&CHIPS, {NAMED("optimal"), SOLVES(payoff_score)}},
    {&CHIPS, {NAMED("optimal-clear"), SOLVES(payoff_best_outcome)}},
    {&CHIPS, {NAMED("optimal-payout"), SOLVES(payoff_payout)}},
    {&CHIPS, {NAMED("optimal-win"), .method = METHOD_SOLVED, .plays_to_win = true}},
    {&CHIPS, {NAMED("worst"), SOLVES(payoff_worst_score)}},
    {&PICK15,
     {NAMED("three-step"), .method = METHOD_RULE, .rule = three_step, .ties = TIES_RANDOM}},
    {&PICK15, {NAMED("perfect"), SOLVES(payoff_score), .ties = TIES_RANDOM}},
    {&PICK15, {NAMED("exploit"), SOLVES(payoff_score), .exploits = true, .ties = TIES_RANDOM}},
};

_Static_assert(LENGTH(BUILTINS) < MAX_BUILTINS, "raise MAX_BUILTINS");

static bool plays(size_t builtin, const struct game_kind *kind) {
    return !BUILTINS[builtin].kind || BUILTINS[builtin].kind == kind;
}

void strategy_builtin_names(const struct game_kind *kind, const char *names[MAX_BUILTINS]) {
    for (size_t i = 0; i < LENGTH(BUILTINS); i++)
        if (plays(i, kind))
            *names++ = BUILTINS[i].strategy.name;
    *names = NULL;
}

const struct strategy *strategy_builtin(const struct game_kind *kind, const char *name) {
    for (size_t i = 0; i < LENGTH(BUILTINS); i++)
        if (plays(i, kind) && strcasecmp(name, BUILTINS[i].strategy.name) == 0)
            return &BUILTINS[i].strategy;
    return NULL;
}

const char *strategy_misfit(const struct strategy *strategy, const struct rules *rules) {
    if (strategy->payoff == payoff_payout && !rules->payout.is_set)
        return "optimal-payout needs something to play for; add a rule like 'payout: {0: 10, "
               "other: -1}'";
    return NULL;
}

unsigned strategy_one_die_limit(const struct strategy *strategy, const struct rules *rules) {
    return strategy->one_die == ONE_DIE_IF_LOW ? die_highest(&rules->dice, 0) : UINT_MAX;
}

bool one_die_low_matters(const struct rules *rules) {
    return rules->one_die.optional && rules->dice.count > 1 &&
           board_offers_one_die_above(rules, die_highest(&rules->dice, 0));
}

void strategy_retain_formulas(const struct strategy *strategy) {
    for (unsigned i = 0; i < strategy->preferences; i++)
        formula_retain(strategy->formulas[i]);
}

void strategy_release_formulas(const struct strategy *strategy) {
    for (unsigned i = 0; i < strategy->preferences; i++)
        formula_release(strategy->formulas[i]);
}

/* Rates a move by one preference, from 0 to MAX_CHIPS. Higher is better. */
static unsigned preference_measure(enum preference preference, const struct game *game,
                                   move_t move) {
    switch (preference) {
    case PREFER_FEWEST:
        return MAX_CHIPS - count_bits(move);
    case PREFER_MOST:
        return count_bits(move);
    case PREFER_HIGHMAX:
        return game->number[highest_bit(move)];
    default:
        return MAX_CHIP_VALUE - game->number[highest_bit(move)];
    }
}

double strategy_rank(const struct strategy *strategy, const struct game *game, move_t move) {
    int64_t rank = 0;
    for (unsigned i = 0; i < strategy->preferences; i++)
        rank = rank * (MAX_CHIPS + 1) + preference_measure(strategy->prefer[i], game, move);
    for (; strategy->weighted && move; move &= move - 1)
        rank += strategy->weights[game->number[__builtin_ctzll(move)]];
    return (double)rank;
}

void strategy_rate(const struct strategy *strategy, unsigned entry,
                   const struct situation *situation, const move_t *moves, size_t count,
                   double *ratings) {
    if (strategy->formulas[entry])
        formula_rate_moves(strategy->formulas[entry], strategy->params, situation, moves, count,
                           ratings);
    else
        for (size_t i = 0; i < count; i++)
            ratings[i] = preference_measure(strategy->prefer[entry], situation->game, moves[i]);
}
