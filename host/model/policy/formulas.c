#include "model/policy/formulas.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/text.h"
#include "base/thread.h"
#include "model/game/chips.h"

#include <math.h>

enum { BLOCK_CHIPS = 8, BLOCK = 1 << BLOCK_CHIPS };

/* How many of the BLOCK positions from `first` need values. */
static size_t count_wanted(const struct game *game, size_t first) {
    size_t count = game->positions - first < BLOCK ? game->positions - first : BLOCK;
    return game->board.is_stacked || game->kind->can_follow(game, first + count - 1, game->start)
               ? count
               : 0;
}

/* Adds a chip to a set of sums, which has the bit 1 << (sum - 1) for each. */
static uint64_t with_chip(uint64_t sums, unsigned value) {
    return sums | (sums << 1 | 1) << (value - 1);
}

/* Where any chips with the right sum are a move, a roll has a move if it is among the open chips'
 * sums. */
static void survive_by_sums(const struct player *player, const struct game *game, size_t first,
                            size_t count, double *survival) {
    uint64_t sums[BLOCK] = {0};
    uint64_t last_totals = 0;
    uint64_t rolled =
        lowest_bits(dice_highest(&game->rules.dice)) & ~lowest_bits(game_lowest_total(game) - 1);
    for (position_t high = first; high; high &= high - 1)
        sums[0] = with_chip(sums[0], game->number[__builtin_ctzll(high)]);
    for (size_t low = 1; low < count; low++)
        sums[low] = with_chip(sums[low & (low - 1)], game->number[__builtin_ctzll(low)]);

    const struct rolls *last_rolls = NULL;
    double chance = 0;
    for (size_t low = 0; low < count; low++) {
        const struct rolls *rolls = &game->rolls[player_rolls_one_die(player, game, first + low)];
        uint64_t totals = sums[low] & rolled;
        if (rolls != last_rolls || totals != last_totals) {
            chance = 0;
            EACH_ROLL(roll, rolls)
                chance += roll->chance * (double)(totals >> (roll->total - 1) & 1);
        }
        survival[first + low] = chance;
        last_rolls = rolls;
        last_totals = totals;
    }
}

static void survive_by_moves(const struct player *player, const struct game *game, size_t first,
                             size_t count, double *survival) {
    move_t *moves = game_new_moves(game);
    for (size_t index = first; index < first + count; index++) {
        position_t position = game_position(game, index);
        if (!game->kind->can_follow(game, position, game->start))
            continue;
        const struct rolls *rolls = &game->rolls[player_rolls_one_die(player, game, position)];
        EACH_ROLL(roll, rolls)
            survival[index] +=
                player_moves_quickly(player, game, position, roll, moves) ? roll->chance : 0;
    }
    free(moves);
}

double *survival_create(const struct strategy *strategy, const struct game *game) {
    bool is_read = false;
    for (unsigned entry = 0; entry < strategy->preferences; entry++)
        is_read |= strategy->formulas[entry] && strategy->formulas[entry]->reads_survival;
    if (!is_read)
        return NULL;

    struct player anyone = {.strategy = {.method = METHOD_RANKED, .one_die = strategy->one_die}};
    double *survival = large_array(game->positions, sizeof *survival);
    bool by_sums = chips_allows_any_sum(game);
    if (move_lists_apply(game) && !by_sums)
        anyone.lists = move_lists_create(game, &anyone.strategy);
#pragma omp parallel for num_threads(team_size(game->is_slow_to_solve)) schedule(dynamic, 64)
    for (size_t first = 0; first < game->positions; first += BLOCK)
        if (count_wanted(game, first))
            (by_sums ? survive_by_sums : survive_by_moves)(&anyone, game, first,
                                                           count_wanted(game, first), survival);
    survival[0] = 1;
    move_lists_destroy(anyone.lists);
    return survival;
}

double *formula_losses(const struct strategy *strategy, unsigned entry,
                       const struct situation *situation) {
    const struct formula *formula = strategy->formulas[entry];
    const struct game *game = situation->game;
    if (!formula || !formula->reads_position || formula->reads_move)
        return NULL;

    double *loss = large_array(game->positions, sizeof *loss);
    bool has_met_nan = false;
#pragma omp parallel for num_threads(team_size(game->is_slow_to_solve)) schedule(dynamic, 64)      \
    reduction(||                                                                                   \
              : has_met_nan)
    for (size_t first = 0; first < game->positions; first += BLOCK) {
        struct situation own = *situation;
        own.met_nan = situation->met_nan ? &has_met_nan : NULL;
        size_t count = count_wanted(game, first);
        formula_rate_positions(formula, strategy->params, &own, first, count, loss + first);
        for (size_t index = first; index < first + count; index++)
            loss[index] = isfinite(loss[index]) ? -loss[index] : UNKNOWN_LOSS;
    }
    if (situation->met_nan)
        *situation->met_nan = has_met_nan;
    return loss;
}

static bool depends_on_position(const struct formula *formula, const struct game *game) {
    return formula->reads_position || game->rules.allow_reads_position;
}

static bool check_rolls(const struct strategy *strategy, unsigned entry, struct situation situation,
                        const struct rolls *rolls, move_t *moves, double *ratings,
                        struct error *error) {
    const struct game *game = situation.game;
    bool reads_position = depends_on_position(strategy->formulas[entry], game);
    EACH_ROLL(roll, rolls) {
        size_t count = (reads_position ? chips_moves : chips_moves_ignoring_cover)(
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
    bool reads_position = depends_on_position(strategy->formulas[entry], game);
    bool is_finite = true;
    move_t *moves = game_new_moves(game);
    double *ratings = NEW_ARRAY(double, game->max_moves);

    for (size_t index = reads_position ? game->positions : 1; is_finite && index--;) {
        position_t position = situation.position =
            reads_position ? game_position(game, index) : game->start;
        if (index % 256 == 255)
            observer_task(observer, "checking", 1 - (double)index / (double)game->positions);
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
