#include "model/solve/advice.h"

#include "base/csv.h"
#include "base/memory.h"
#include "model/solve/exact.h"
#include "model/solve/values.h"

#include <math.h>
#include <stdlib.h>

static double gain_of(struct objective objective, const struct game *game, unsigned outcome) {
    bool wins = game->scores[outcome] < objective.to_beat;
    bool ties = game->scores[outcome] == objective.to_beat;
    switch (objective.worth) {
    case WORTH_SCORE:
        return payoff_score(game, 0, outcome);
    case WORTH_CLEAR:
        return payoff_best_outcome(game, 0, outcome);
    case WORTH_PAYOUT:
        return payoff_payout(game, 0, outcome);
    case WORTH_SHARE:
        if (objective.shares && (wins || ties))
            return objective.shares[(ties ? objective.leaders * game->outcomes : 0) + outcome];
        return ties ? 1.0 / (objective.leaders + 1) : wins;
    default:
        return objective.worth == WORTH_WIN ? wins : ties;
    }
}

double *objective_gains(struct objective objective, const struct game *game) {
    double *gains = NEW_ARRAY(double, game->outcomes);
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++)
        gains[outcome] = gain_of(objective, game, outcome);
    return gains;
}

double gains_cancelling(const struct game *game, const double *gains) {
    double won = 0;
    double lost = 0;
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++) {
        won = fmax(won, gains[outcome]);
        lost = fmax(lost, -gains[outcome]);
    }
    return fmin(won, lost);
}

bool loss_exceeds(double loss, double other, double cancelling) {
    return loss - other > (fmax(fabs(loss), fabs(other)) + cancelling) * VALUES_TOLERANCE;
}

struct adviser {
    const struct game *game;
    struct objective objective;
    position_t position;
    struct disk_cache *disk_cache;
    struct advice advice;
    double cancelling;
};

/* Fills in one worth of every prospect, for the play of `player` or, if that is NULL, for optimal
 * play. */
static struct values appraise(struct adviser *adviser, enum worth worth,
                              const struct player *player) {
    const struct game *game = adviser->game;
    position_t position = adviser->position;
    struct advice *advice = &adviser->advice;
    struct objective objective = adviser->objective;
    objective.worth = worth;
    double *gains = objective_gains(objective, game);
    struct goal goal = {
        .gains = gains, .seats = {{.player = player}}, .disk_cache = adviser->disk_cache};
    struct values values = values_solve(game, goal, position);
    bool ranks = worth == adviser->objective.worth;

    for (size_t i = 0; i < advice->rolling_count + advice->count; i++) {
        bool is_move = i < advice->count;
        struct prospect *prospect =
            is_move ? &advice->moves[i] : &advice->rolling[i - advice->count];
        double loss =
            is_move ? values.loss[game_index(game, position) - game_index(game, prospect->move)]
                    : values_of_rolling(game, &values, goal, position,
                                        &game->rolls[prospect->dice == 1]);
        prospect->worth[worth] = worth_of_loss(worth, loss);
        if (ranks)
            prospect->order = game->kind->seat(position) ? -loss : loss;
    }

    if (ranks)
        adviser->cancelling = gains_cancelling(game, gains);
    free(gains);
    return values;
}

static void add_worth(struct adviser *adviser, enum worth worth, const struct player *player) {
    struct values values = appraise(adviser, worth, player);
    values_free(&values);
}

static void add_share(struct adviser *adviser) {
    const struct game *game = adviser->game;
    struct player player = {.strategy = {.method = METHOD_SOLVED},
                            .values = appraise(adviser, WORTH_SHARE, NULL),
                            .lists = move_lists_apply(game) ? move_lists_create(game, NULL) : NULL};
    add_worth(adviser, WORTH_WIN, &player);
    add_worth(adviser, WORTH_TIE, &player);
    move_lists_destroy(player.lists);
    values_free(&player.values);
}

static struct prospect prospect_of(move_t move, unsigned dice) {
    struct prospect prospect = {.move = move, .dice = dice};
    for (int worth = 0; worth < WORTHS; worth++)
        prospect.worth[worth] = NAN;
    return prospect;
}

static struct advice list_choices(const struct game *game, position_t position,
                                  const struct roll *roll) {
    struct advice advice = {.moves = NEW_ARRAY(struct prospect, game->max_moves)};
    bool offered = game_offers_one_die(game, position);
    if (offered)
        advice.rolling[advice.rolling_count++] = prospect_of(0, 1);
    if (!offered || game->rules.one_die.optional)
        advice.rolling[advice.rolling_count++] = prospect_of(0, game->rules.dice.count);
    move_t *moves = game_new_moves(game);
    advice.count = roll ? game->kind->moves(game, position, roll, moves) : 0;
    for (size_t i = 0; i < advice.count; i++)
        advice.moves[i] = prospect_of(moves[i], 0);
    free(moves);
    return advice;
}

static int best_first(const void *a, const void *b) {
    const struct prospect *left = a;
    const struct prospect *right = b;
    if (left->order != right->order)
        return left->order < right->order ? -1 : 1;
    if (left->move != right->move)
        return left->move > right->move ? -1 : 1;
    return (left->dice > right->dice) - (left->dice < right->dice);
}

/* A sort needs an exact order, so prospects that differ only by rounding are first made equal. */
static void rank(struct prospect *prospects, size_t count, double cancelling) {
    qsort(prospects, count, sizeof *prospects, best_first);
    for (size_t i = 1; i < count; i++)
        if (!loss_exceeds(prospects[i].order, prospects[i - 1].order, cancelling))
            prospects[i].order = prospects[i - 1].order;
    qsort(prospects, count, sizeof *prospects, best_first);
}

struct advice advice_for(const struct game *game, struct objective objective, position_t position,
                         const struct roll *roll, struct disk_cache *disk_cache) {
    struct adviser adviser = {game, objective, position, disk_cache,
                              .advice = list_choices(game, position, roll)};
    add_worth(&adviser, WORTH_SCORE, NULL);
    if (game->kind->has_chips)
        add_worth(&adviser, WORTH_CLEAR, NULL);
    if (game->rules.payout.is_set)
        add_worth(&adviser, WORTH_PAYOUT, NULL);
    if (objective.shares)
        add_worth(&adviser, WORTH_SHARE, NULL);
    else if (objective.worth == WORTH_SHARE)
        add_share(&adviser);
    rank(adviser.advice.rolling, adviser.advice.rolling_count, adviser.cancelling);
    rank(adviser.advice.moves, adviser.advice.count, adviser.cancelling);
    return adviser.advice;
}

void positions_write_csv(const struct policy *policy, FILE *file) {
    const struct game *game = policy->game;
    struct goal goal = {payoff_score, .seats[0].player = policy->players,
                        .disk_cache = policy->disk_cache};
    struct values score = values_solve(game, goal, game->start);
    goal.payoff = payoff_best_outcome;
    struct values clear = values_solve(game, goal, game->start);
    double *visits = exact_visits(policy);
    struct csv csv = {.file = file};
    csv_header(&csv, (const char *const[]){"open", "reach_chance", "expected_score", "clear_chance",
                                           NULL});

    for (size_t index = game->positions; index--;) {
        if (visits[index] == 0)
            continue;
        csv_text(&csv, numbers_text(game->kind->spell(game, game_position(game, index))).text);
        csv_real(&csv, visits[index]);
        csv_real(&csv, worth_of_loss(WORTH_SCORE, score.loss[index]));
        csv_real(&csv, worth_of_loss(WORTH_CLEAR, clear.loss[index]));
        csv_end_row(&csv);
    }
    free(visits);
    values_free(&score);
    values_free(&clear);
}
