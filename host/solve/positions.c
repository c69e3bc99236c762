#include "solve/positions.h"

#include "base/csv.h"
#include "solve/advice.h"
#include "solve/exact.h"
#include "solve/values.h"

#include <stdlib.h>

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
