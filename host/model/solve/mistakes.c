#include "model/solve/mistakes.h"

#include "base/memory.h"
#include "model/solve/exact.h"
#include "model/solve/values.h"

struct reviewer {
    const struct policy *policy;
    struct goal goal;
    double cancelling;
    struct values optimal;
    move_t *moves;
    struct review review;
    size_t limit;
    size_t capacity;
};

/* Costs are compared in single precision, so that rounding errors do not order equal ones. Equal
 * costs stay in the order of play. */
static int by_falling_cost(const void *a, const void *b) {
    const struct mistake *left = a;
    const struct mistake *right = b;
    float cost = (float)(left->frequency * left->regret);
    float other = (float)(right->frequency * right->regret);
    if (cost != other)
        return cost > other ? -1 : 1;
    return (left->number > right->number) - (left->number < right->number);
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

/* Compares one choice with the best. `share` is the chance that the policy makes this choice when
 * it faces the decision. */
static void judge(struct reviewer *reviewer, struct mistake choice, double loss, double least,
                  double share) {
    struct review *review = &reviewer->review;
    review->decisions += share;
    review->decisions_per_game += choice.frequency;
    if (!loss_exceeds(loss, least, reviewer->cancelling)) {
        review->agreed += share;
        review->agreed_per_game += choice.frequency;
        return;
    }

    choice.regret = loss - least;
    choice.number = review->mistakes++;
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
        if (loss_exceeds(loss_after(reviewer, choice.position, choice.best),
                         loss_after(reviewer, choice.position, moves[i]), reviewer->cancelling))
            choice.best = moves[i];
    count = policy_moves(reviewer->policy, choice.position, roll, moves);
    choice.frequency /= (double)count;

    for (size_t i = 0; i < count; i++) {
        choice.move = moves[i];
        judge(reviewer, choice, loss_after(reviewer, choice.position, choice.move),
              loss_after(reviewer, choice.position, choice.best), 1 / (double)count);
    }
}

static void review_position(struct reviewer *reviewer, position_t position, double visits) {
    const struct game *game = reviewer->policy->game;
    struct mistake choice = {.position = position, .frequency = visits};
    choice.one_die = policy_rolls_one_die(reviewer->policy, position);
    const struct rolls *rolls = &game->rolls[choice.one_die];
    if (game->rules.one_die.optional && game_offers_one_die(game, position) && position)
        judge(reviewer, choice,
              values_of_rolling(game, &reviewer->optimal, reviewer->goal, position, rolls),
              loss_after(reviewer, position, 0), 1);

    EACH_ROLL(roll, rolls) {
        choice.roll = roll;
        choice.frequency = visits * roll->chance;
        if (choice.frequency > 0)
            review_roll(reviewer, choice, roll);
    }
}

static double mean_loss(const struct policy *policy, const double *gains) {
    struct exact *exact = exact_create(policy);
    double loss = 0;
    for (unsigned outcome = 0; outcome < policy->game->outcomes; outcome++)
        loss -= exact->chances[outcome] * gains[outcome];
    exact_destroy(exact);
    return loss;
}

struct review mistakes_review(const struct policy *policy, enum worth goal, size_t limit) {
    const struct game *game = policy->game;
    double *gains = objective_gains((struct objective){.worth = goal}, game);
    struct reviewer reviewer = {
        .policy = policy,
        .goal = {.gains = gains, .disk_cache = policy->disk_cache},
        .cancelling = gains_cancelling(game, gains),
        .moves = game_new_moves(game),
        .limit = limit,
    };
    reviewer.optimal = values_solve(game, reviewer.goal, game->start);

    double *visits = exact_visits(policy);
    for (size_t index = game->positions; index--;)
        if (visits[index] > 0)
            review_position(&reviewer, game_position(game, index), visits[index]);
    keep_costliest(&reviewer);
    reviewer.review.mean = worth_of_loss(goal, mean_loss(policy, gains));
    reviewer.review.optimal_mean = worth_of_loss(goal, loss_after(&reviewer, game->start, 0));

    free(gains);
    free(visits);
    free(reviewer.moves);
    values_free(&reviewer.optimal);
    return reviewer.review;
}
