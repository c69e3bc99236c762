#include "solve/advice.h"

#include "base/memory.h"
#include "solve/values.h"

#include <math.h>

static int best_first(const void *a, const void *b) {
    const struct prospect *left = a, *right = b;
    if (left->order != right->order)
        return left->order < right->order ? -1 : 1;
    return (left->move < right->move) - (left->move > right->move);
}

struct advice advice_for(const struct game *game, position_t position, const struct roll *roll,
                         struct notes *notes) {
    struct values scores =
        values_solve(game, (struct goal){payoff_score, .notes = notes}, position);
    struct values clears =
        values_solve(game, (struct goal){payoff_best_outcome, .notes = notes}, position);
    struct advice advice = {.moves = NEW_ARRAY(struct prospect, game->max_moves)};
    bool offered = game_offers_one_die(game, position);
    for (int one_die = 0; one_die < 2; one_die++) {
        const struct rolls *rolls = &game->rolls[one_die];
        advice.rolling[one_die] = (struct prospect){0, NAN, NAN, NAN};
        if (one_die != offered && !(offered && game->rules.one_die.optional))
            continue;
        advice.rolling[one_die].score =
            values_of_rolling(game, &scores, BEST_PLAY(payoff_score), position, rolls);
        advice.rolling[one_die].clear_chance =
            fabs(values_of_rolling(game, &clears, BEST_PLAY(payoff_best_outcome), position, rolls));
    }

    move_t *moves = game_new_moves(game);
    advice.count = roll ? game->kind->moves(game, position, roll, moves) : 0;
    for (size_t i = 0; i < advice.count; i++) {
        uint32_t after = game_index(game, position) - game_index(game, moves[i]);
        double score = scores.loss[after];
        advice.moves[i] = (struct prospect){moves[i], score, fabs(clears.loss[after]),
                                            game->kind->seat(position) ? -score : score};
    }
    qsort(advice.moves, advice.count, sizeof *advice.moves, best_first);
    free(moves);
    values_free(&scores);
    values_free(&clears);
    return advice;
}
