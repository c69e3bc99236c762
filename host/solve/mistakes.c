#include "solve/mistakes.h"

#include "base/memory.h"
#include "solve/exact.h"
#include "solve/values.h"

#include <math.h>

struct reviewer {
    const struct policy *policy;
    struct values optimal;
    move_t *moves;
    struct review review;
    size_t limit;
    size_t capacity;
};

static int by_falling_cost(const void *a, const void *b) {
    const struct mistake *left = a, *right = b;
    double difference = right->frequency * right->regret - left->frequency * left->regret;
    return (difference > 0) - (difference < 0);
}

static void keep_costliest(struct reviewer *reviewer) {
    struct review *review = &reviewer->review;
    if (review->listed)
        qsort(review->costliest, review->listed, sizeof *review->costliest, by_falling_cost);
    review->listed = review->listed < reviewer->limit ? review->listed : reviewer->limit;
}

static double loss_after(const struct reviewer *reviewer, position_t position, move_t move) {
    const struct game *game = reviewer->policy->game;
    return reviewer->optimal.loss[game_index(game, position) - game_index(game, move)];
}

/* `share` is the part of one decision that goes this way. */
static void judge(struct reviewer *reviewer, struct mistake choice, double share) {
    struct review *review = &reviewer->review;
    review->decisions += share;
    review->decisions_per_game += choice.frequency;
    if (choice.regret <= fabs(loss_after(reviewer, choice.position, 0)) * VALUES_TOLERANCE) {
        review->agreed += share;
        review->agreed_per_game += choice.frequency;
        return;
    }
    review->mistakes++;
    review->total_cost += choice.frequency * choice.regret;
    if (review->listed > 2 * reviewer->limit)
        keep_costliest(reviewer);
    RESERVE(review->costliest, reviewer->capacity, review->listed + 1);
    review->costliest[review->listed++] = choice;
}

static void review_roll(struct reviewer *reviewer, struct mistake choice, const struct roll *roll) {
    const struct game *game = reviewer->policy->game;

    move_t *moves = reviewer->moves;
    size_t count = game->kind->moves(game, choice.position, roll, moves);
    if (count < 2)
        return;
    choice.best = moves[0];
    for (size_t i = 1; i < count; i++)
        if (loss_after(reviewer, choice.position, moves[i]) <
            loss_after(reviewer, choice.position, choice.best))
            choice.best = moves[i];
    count = policy_moves(reviewer->policy, choice.position, roll, moves);
    choice.frequency /= (double)count;
    for (size_t i = 0; i < count; i++) {
        choice.move = moves[i];
        choice.regret = loss_after(reviewer, choice.position, choice.move) -
                        loss_after(reviewer, choice.position, choice.best);
        judge(reviewer, choice, 1 / (double)count);
    }
}

static void review_position(struct reviewer *reviewer, position_t position, double visits) {
    const struct game *game = reviewer->policy->game;
    struct mistake choice = {.position = position, .frequency = visits};
    choice.one_die = policy_rolls_one_die(reviewer->policy, position);
    const struct rolls *rolls = &game->rolls[choice.one_die];
    if (game->rules.one_die.optional && game_offers_one_die(game, position) && position) {
        choice.regret =
            values_of_rolling(game, &reviewer->optimal, BEST_PLAY(payoff_score), position, rolls) -
            loss_after(reviewer, position, 0);
        judge(reviewer, choice, 1);
    }
    EACH_ROLL(roll, rolls) {
        choice.roll = roll;
        choice.frequency = visits * roll->chance;
        if (choice.frequency > 0)
            review_roll(reviewer, choice, roll);
    }
}

struct review mistakes_review(const struct policy *policy, size_t limit) {
    const struct game *game = policy->game;
    struct reviewer reviewer = {
        .policy = policy,
        .optimal =
            values_solve(game, (struct goal){payoff_score, .notes = policy->notes}, game->start),
        .moves = game_new_moves(game),
        .limit = limit,
    };
    double *visits = exact_visits(policy);
    for (size_t index = game->positions; index--;)
        if (visits[index] > 0)
            review_position(&reviewer, game_position(game, index), visits[index]);
    keep_costliest(&reviewer);
    reviewer.review.optimal_mean = loss_after(&reviewer, game->start, 0);
    free(visits);
    free(reviewer.moves);
    values_free(&reviewer.optimal);
    return reviewer.review;
}
