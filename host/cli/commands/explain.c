/* `chips explain`: shows where a strategy loses to optimal play. */
#include "cli/chosen.h"

#include "base/grid.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/policy/describe.h"
#include "model/solve/mistakes.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LISTED = 1000000 };

static const struct {
    payoff_of *payoff;
    const char *noun, *verb;
} GOALS[] = {
    [WORTH_SCORE] = {payoff_score, "a low score", "scores"},
    [WORTH_CLEAR] = {payoff_best_outcome, "a clear board", "clears with chance"},
    [WORTH_PAYOUT] = {payoff_payout, "the payout", "is paid"},
};

static double gap_of(const struct review *review) {
    return review->mistakes ? fabs(review->mean - review->optimal_mean) : 0;
}

static double share(double part, double whole) {
    return whole > 0 ? part / whole : 1;
}

static json_t *describe_choice(const struct game *game, const struct mistake *mistake,
                               bool is_best) {
    if (mistake->roll)
        return describe_numbers(game_numbers(game, is_best ? mistake->best : mistake->move));
    return json_string(mistake->one_die != is_best ? "one die" : "all dice");
}

static json_t *describe_review(const struct chosen *chosen, const struct review *review,
                               enum worth goal) {
    const struct game *game = chosen->policy->game;
    json_t *mistakes = json_array();
    for (const struct mistake *mistake = review->costliest;
         mistake < review->costliest + review->listed; mistake++)
        json_array_append_new(
            mistakes,
            json_pack("{so so so so sf sf sf}", "open",
                      describe_numbers(game_numbers(game, mistake->position)), "roll",
                      mistake->roll ? describe_roll(mistake->roll) : json_null(), "plays",
                      describe_choice(game, mistake, false), "best",
                      describe_choice(game, mistake, true), "frequency", mistake->frequency,
                      "regret", mistake->regret, "cost", mistake->frequency * mistake->regret));

    return json_pack("{ss ss sf sf sf sf sf sf sI so}", "strategy",
                     chosen->point.lineup.seats[0].name, "goal", GOAL_NAMES[goal], "exact_mean",
                     review->mean, "optimal_mean", review->optimal_mean, "gap", gap_of(review),
                     "total_cost", review->total_cost, "agreement",
                     share(review->agreed, review->decisions), "agreement_in_play",
                     share(review->agreed_per_game, review->decisions_per_game), "mistake_count",
                     (json_int_t)review->mistakes, "mistakes", mistakes);
}

static void add_choice(struct grid *grid, const struct game *game, const struct mistake *mistake,
                       bool is_best) {
    json_t *choice = describe_choice(game, mistake, is_best);
    grid_cell(grid, "%s",
              json_is_string(choice)
                  ? json_string_value(choice)
                  : numbers_text(game_numbers(game, is_best ? mistake->best : mistake->move)).text);
    json_decref(choice);
}

static void print_review(const struct chosen *chosen, const struct review *review,
                         enum worth goal) {
    const struct game *game = chosen->policy->game;
    char *name = text_printable(chosen->point.lineup.seats[0].name, "");
    printf("%s %s %s and optimal play %s, a gap of %s.\n", name, GOALS[goal].verb,
           text_figure(6, review->mean).text, text_figure(6, review->optimal_mean).text,
           text_figure(6, gap_of(review)).text);
    printf("They pick the same move in %.1f%% of the choices that %s can face.\n"
           "Weighted by how often each choice comes up, that is %.1f%%.\n",
           100 * share(review->agreed, review->decisions), name,
           100 * share(review->agreed_per_game, review->decisions_per_game));
    free(name);
    if (!review->mistakes)
        return;

    struct grid grid = {.left = 4};
    double listed = 0;
    grid_header(&grid, (const char *const[]){"open", "roll", "plays", "best", "in games", "loses",
                                             "cost", NULL});
    for (const struct mistake *mistake = review->costliest;
         mistake < review->costliest + review->listed; mistake++) {
        grid_cell(&grid, "%s", numbers_text(game_numbers(game, mistake->position)).text);
        grid_take(&grid, text_copy(mistake->roll ? roll_text(mistake->roll).text : ""));
        add_choice(&grid, game, mistake, false);
        add_choice(&grid, game, mistake, true);
        grid_figure(&grid, 3, 100 * mistake->frequency, "%");
        grid_figure(&grid, 4, mistake->regret, "");
        grid_figure(&grid, 6, mistake->frequency * mistake->regret, "");
        listed += mistake->frequency * mistake->regret;
    }

    putchar('\n');
    grid_print(&grid, stdout);
    printf("\nThese %zu cost %s. All %zu mistakes cost %s.\n", review->listed,
           text_figure(6, listed).text, review->mistakes, text_figure(6, review->total_cost).text);
}

static void note_other_goal(struct invocation *invocation, const struct strategy *strategy,
                            enum worth goal) {
    payoff_of *own = strategy->method == METHOD_LEARNED ? payoff_score : strategy->payoff;
    if (!own || own == GOALS[goal].payoff)
        return;
    size_t found = 0;
    while (found < LENGTH(GOALS) && GOALS[found].payoff != own)
        found++;
    if (found < LENGTH(GOALS))
        observer_tell(&invocation->observer, URGENCY_NOTE,
                      "%s plays for %s, but is judged by %s here; its own goal is --goal %s.",
                      strategy->name, GOALS[found].noun, GOALS[goal].noun, GOAL_NAMES[found]);
    else
        observer_tell(&invocation->observer, URGENCY_NOTE,
                      "%s plays for another goal, but is judged by %s here.", strategy->name,
                      GOALS[goal].noun);
}

static bool explain(struct invocation *invocation) {
    struct chosen chosen = {0};
    uint64_t top = 10;
    enum worth goal = WORTH_SCORE;
    bool loaded =
        options_number(&invocation->options, OPTION_TOP, 1, MOST_LISTED, &top,
                       &invocation->error) &&
        chosen_read_policy(&chosen, invocation) &&
        (chosen.point.rules.kind->seats == 1 ||
         FAIL(&invocation->error, STATUS_USAGE,
              "explain is for games with one player; for %s, use 'chips advise' or 'chips traps'",
              chosen.config->kind->name)) &&
        choose_goal(invocation, &chosen.point, &goal) && chosen_seat_players(&chosen, invocation);
    if (loaded) {
        note_other_goal(invocation, chosen.point.lineup.seats, goal);
        struct review review = mistakes_review(chosen.policy, goal, top);
        if (invocation->options.value[OPTION_JSON])
            command_print_json(describe_review(&chosen, &review, goal));
        else
            print_review(&chosen, &review, goal);
        free(review.costliest);
    }
    chosen_free(&chosen);
    return loaded;
}

const struct command EXPLAIN_COMMAND = {
    "explain",
    "[CONFIG]",
    0,
    1,
    TAKES_A_POLICY | TAKES(GOAL) | TAKES(TOP) | TAKES(JSON),
    "show where a strategy loses to optimal play",
    "chips explain --strategy highmax --set rules.chips=9",
    explain,
};
