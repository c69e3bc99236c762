#include "policy/formula_check.h"

#include "base/memory.h"
#include "base/text.h"
#include "game/chips.h"
#include "policy/formula_tables.h"

#include <math.h>

static bool depends_on_position(const struct formula *formula, const struct game *game) {
    return formula->reads_position || game->rules.allow_reads_position;
}

static bool check_rolls(const struct strategy *strategy, unsigned entry, struct situation situation,
                        const struct rolls *rolls, move_t *moves, double *ratings,
                        struct error *error) {
    const struct game *game = situation.game;
    bool reads_position = depends_on_position(strategy->formulas[entry], game);
    EACH_ROLL(roll, rolls) {
        size_t count = (reads_position ? chips_moves : chips_moves_uncovered)(
            game, situation.position, roll, moves);
        situation.roll = roll;
        strategy_rate(strategy, entry, &situation, moves, count, ratings);
        while (count && isfinite(ratings[count - 1]))
            count--;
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

/* A formula of the position alone is fine if it is so in every position but the first, which no
 * move leaves. That is much quicker to find out than trying every move. */
static bool is_fine_everywhere(const struct strategy *strategy, unsigned entry,
                               struct situation situation) {
    bool has_met_nan = false;
    situation.met_nan = &has_met_nan;
    double *loss = formula_losses(strategy, entry, &situation);
    bool is_fine = loss && !has_met_nan;
    for (size_t index = 0; is_fine && index < situation.game->positions - 1; index++)
        is_fine = loss[index] != UNKNOWN_LOSS;
    free(loss);
    return is_fine;
}

/* A formula that does not read the position is tried only on the full board, with every roll. */
static bool check_entry(const struct strategy *strategy, unsigned entry, struct situation situation,
                        const struct observer *observer, struct error *error) {
    const struct game *game = situation.game;
    if (is_fine_everywhere(strategy, entry, situation))
        return true;
    const struct one_die *rule = &game->rules.one_die;
    bool reads_position = depends_on_position(strategy->formulas[entry], game), is_finite = true;
    move_t *moves = game_new_moves(game);
    double *ratings = NEW_ARRAY(double, game->max_moves);
    for (size_t index = reads_position ? game->positions : 1; is_finite && index--;) {
        position_t position = situation.position =
            reads_position ? game_position(game, index) : game->start;
        if (index % 256 == 255)
            observer_solve(observer, "checking", 1 - (double)index / (double)game->positions);
        bool offered =
            reads_position ? game_offers_one_die(game, position) : rule->when != ONE_DIE_NEVER;
        if (game->kind->can_follow(game, position, game->start))
            is_finite = (!offered || check_rolls(strategy, entry, situation, &game->rolls[true],
                                                 moves, ratings, error)) &&
                        ((offered && reads_position && !rule->optional) ||
                         check_rolls(strategy, entry, situation, &game->rolls[false], moves,
                                     ratings, error));
    }
    free(ratings);
    free(moves);
    return is_finite;
}

bool prefer_check(const struct strategy *strategy, const struct rules *rules,
                  const struct observer *observer, unsigned *entry, bool *hides_nan,
                  struct error *error) {
    struct game *game = game_create(rules);
    double *survival = survival_create(strategy, game);
    *hides_nan = false;
    for (*entry = 0; *entry < strategy->preferences; ++*entry) {
        const struct formula *formula = strategy->formulas[*entry];
        if (formula && !formula->is_always_finite &&
            !check_entry(
                strategy, *entry,
                (struct situation){.game = game, .survival = survival, .met_nan = hides_nan},
                observer, error))
            break;
    }
    free(survival);
    game_destroy(game);
    return *entry == strategy->preferences;
}
