#include "policy/prefer.h"

#include "base/memory.h"
#include "base/text.h"
#include "game/chips.h"
#include "policy/policy.h"

#include <math.h>

struct rater rater_begin(const struct strategy *strategy, unsigned entry,
                         const struct situation *situation) {
    const struct formula *formula = strategy->formulas[entry];
    return (struct rater){situation->game, strategy->prefer[entry],
                          formula ? formula_begin(formula, strategy->params, situation) : NULL};
}

double rater_value(const struct rater *rater, move_t move) {
    return rater->evaluator ? formula_value(rater->evaluator, move)
                            : preference_measure(rater->preference, rater->game, move);
}

void rater_end(struct rater *rater) {
    if (rater->evaluator)
        formula_end(rater->evaluator);
}

size_t prefer_keep_best(const struct strategy *strategy, const struct situation *situation,
                        move_t *moves, size_t count) {
    for (unsigned entry = 0; entry < strategy->preferences && count > 1; entry++) {
        struct rater rater = rater_begin(strategy, entry, situation);
        double best = rater_value(&rater, *moves);
        size_t kept = 1;
        for (size_t i = 1; i < count; i++) {
            double value = rater_value(&rater, moves[i]);
            kept = value > best ? 0 : kept;
            best = value > best ? value : best;
            if (value == best)
                moves[kept++] = moves[i];
        }
        rater_end(&rater);
        count = kept;
    }
    return count;
}

static double chance_of_a_move(const struct player *player, const struct game *game,
                               position_t position, move_t *moves) {
    const struct rolls *rolls = &game->rolls[player_rolls_one_die(player, game, position)];
    double chance = 0;
    EACH_ROLL(roll, rolls)
        chance += player_moves_quickly(player, game, position, roll, moves) ? roll->chance : 0;
    return position ? chance : 1;
}

double *prefer_survival(const struct strategy *strategy, const struct game *game) {
    bool is_read = false;
    for (unsigned entry = 0; entry < strategy->preferences; entry++)
        is_read |= strategy->formulas[entry] && strategy->formulas[entry]->reads_survival;
    if (!is_read)
        return NULL;
    struct player first = {
        .strategy = {.method = METHOD_RANKED, .declines_one_die = strategy->declines_one_die}};
    double *survival = NEW_ARRAY(double, game->positions);
    first.lists = game->board.is_plain ? move_lists_create(game, &first.strategy) : NULL;
#pragma omp parallel if (game->is_slow_to_solve)
    {
        move_t *moves = game_new_moves(game);
#pragma omp for schedule(dynamic, 1024)
        for (size_t index = 0; index < game->positions; index++)
            if (game->kind->can_follow(game, game_position(game, index), game->start))
                survival[index] = chance_of_a_move(&first, game, game_position(game, index), moves);
        free(moves);
    }
    move_lists_destroy(first.lists);
    return survival;
}

static bool check_rolls(const struct strategy *strategy, unsigned entry, struct situation situation,
                        const struct rolls *rolls, move_t *moves, struct error *error) {
    const struct game *game = situation.game;
    bool reads_position = strategy->formulas[entry]->reads_position;
    EACH_ROLL(roll, rolls) {
        size_t count = (reads_position ? chips_moves : chips_moves_uncovered)(
            game, situation.position, roll, moves);
        situation.roll = roll;
        struct rater rater = rater_begin(strategy, entry, &situation);
        while (count && isfinite(rater_value(&rater, moves[count - 1])))
            count--;
        rater_end(&rater);
        if (!count)
            continue;
        error_set(error, STATUS_USAGE,
                  "this formula has no finite value for flipping %s on a roll of %s",
                  numbers_text(game_numbers(game, moves[count - 1])).text, roll_text(roll).text);
        if (reads_position)
            text_append(&error->message, " with %s open",
                        numbers_text(game_numbers(game, situation.position)).text);
        text_append(&error->message, "; guard a division like \"x == 0 ? 0 : 1 / x\"");
        return false;
    }
    return true;
}

/* A formula of the move alone is tried on the full board, with every roll. */
static bool check_entry(const struct strategy *strategy, unsigned entry, struct situation situation,
                        struct error *error) {
    const struct game *game = situation.game;
    const struct one_die *rule = &game->rules.one_die;
    bool reads_position = strategy->formulas[entry]->reads_position, is_finite = true;
    move_t *moves = game_new_moves(game);
    for (size_t index = reads_position ? game->positions : 1; is_finite && index--;) {
        position_t position = situation.position =
            reads_position ? game_position(game, index) : game->start;
        bool offered =
            reads_position ? game_offers_one_die(game, position) : rule->when != ONE_DIE_NEVER;
        if (game->kind->can_follow(game, position, game->start))
            is_finite =
                (!offered ||
                 check_rolls(strategy, entry, situation, &game->rolls[true], moves, error)) &&
                ((offered && reads_position && !rule->optional) ||
                 check_rolls(strategy, entry, situation, &game->rolls[false], moves, error));
    }
    free(moves);
    return is_finite;
}

bool prefer_check(const struct strategy *strategy, const struct rules *rules, unsigned *entry,
                  struct error *error) {
    struct game *game = game_create(rules);
    double *survival = prefer_survival(strategy, game);
    for (*entry = 0; *entry < strategy->preferences; ++*entry) {
        const struct formula *formula = strategy->formulas[*entry];
        if (formula && !formula->is_always_finite &&
            !check_entry(strategy, *entry, (struct situation){.game = game, .survival = survival},
                         error))
            break;
    }
    free(survival);
    game_destroy(game);
    return *entry == strategy->preferences;
}
