#include "model/game/chips.h"

#include "base/memory.h"
#include "model/game/formula.h"

#include <math.h>
#include <string.h>

static struct rules default_rules(void) {
    return (struct rules){.kind = &CHIPS, .chips = numbers_up_to(10), .dice = dice_plain(2, 6)};
}

static bool can_follow(const struct game *game, position_t position, position_t earlier) {
    return !((position ^ earlier) & ~game->movable);
}

static unsigned seat(position_t position) {
    (void)position;
    return 0;
}

static unsigned outcome(const struct game *game, position_t position) {
    if (game->rules.scoring == SCORE_DIGITS)
        return game->outcome_of[game_index(game, position)];
    return game_worth(game, position);
}

static void add_up_groups(struct game *game) {
    for (unsigned bit = 0; bit < game->bits; bit++) {
        uint16_t *worth = game->group_worth[bit / GROUP_CHIPS];
        for (unsigned chip = 1U << bit % GROUP_CHIPS, lower = 0; lower < chip; lower++)
            worth[chip + lower] = (uint16_t)(worth[lower] + game->board.worth[bit]);
    }
}

static uint64_t digits_score(const struct game *game, size_t index) {
    struct numbers open = game_numbers(game, game_position(game, index));
    uint64_t score = 0;
    for (unsigned i = 0; i < open.count; i++)
        score = score * (open.item[i] < 10 ? 10 : 100) + open.item[i];
    return score;
}

static int compare_scores(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* Under SCORE_DIGITS, outcomes number the distinct scores. Two positions can share a score: the
 * open chips 1 and 2 score the same as the chip 12. */
static void set_up_digits(struct game *game) {
    size_t positions = game->positions;
    game->scores = NEW_ARRAY(uint64_t, positions);
    game->outcome_of = NEW_ARRAY(uint16_t, positions);
    for (size_t index = 0; index < positions; index++)
        game->scores[index] = digits_score(game, index);
    qsort(game->scores, positions, sizeof *game->scores, compare_scores);
    for (size_t i = 0; i < positions; i++)
        if (i == 0 || game->scores[i] != game->scores[game->outcomes - 1])
            game->scores[game->outcomes++] = game->scores[i];

    for (size_t index = 0; index < positions; index++) {
        uint64_t score = digits_score(game, index);
        const uint64_t *found =
            bsearch(&score, game->scores, game->outcomes, sizeof score, compare_scores);
        game->outcome_of[index] = (uint16_t)(found - game->scores);
    }
}

static void set_up(struct game *game) {
    const struct rules *rules = &game->rules;
    game->bits = rules->chips.count;
    memcpy(game->number, rules->chips.item, game->bits);
    game->start = lowest_bits(game->bits);
    game->max_steps = game->bits + 1;
    game->max_moves = (size_t)board_count_roll_moves(rules);
    game->board = board_create(rules);
    add_up_groups(game);

    struct error never = {0}; /* The formula was parsed once when the rules were read. */
    game->allow =
        *rules->allow ? formula_create(rules->allow, &(struct param_names){0}, &never) : NULL;
    game->positions =
        board_is_solvable(rules) ? (size_t)board_count_positions(rules, MAX_CHIP_VALUE) : 0;
    game->is_slow_to_solve =
        game->positions && board_count_positions(rules, rules_highest_total(rules)) >= 1 << 16;
    if (game->rules.scoring == SCORE_DIGITS)
        set_up_digits(game);
    else
        game->outcomes = outcome(game, game->start) + 1;
}

static void tear_down(struct game *game) {
    formula_release(game->allow);
}

/* A chip that is behind an open one is open too, so the list `open` may leave it out. */
static bool read_position(const struct game *game, const struct numbers *open,
                          position_t *position) {
    *position = 0;
    for (unsigned i = 0; i < open->count; i++) {
        unsigned bit = 0;
        while (bit < game->bits && (*position >> bit & 1 || game->number[bit] != open->item[i] ||
                                    (open->mark[i] != game->board.mark[bit] &&
                                     open->mark[i] != game->rules.chips.mark[bit])))
            bit++;
        if (bit == game->bits)
            return false;
        *position |= UINT64_C(1) << bit;
    }
    *position |= board_covered(&game->board, game->start, *position);
    return true;
}

static double payout(const struct measure *measure, const struct rules *rules, uint64_t score) {
    (void)measure;
    return payout_for(&rules->payout, score);
}

static bool pays_out(const struct measure *measure, const struct rules *rules, unsigned players) {
    (void)measure, (void)players;
    return rules->payout.is_set;
}

static struct bounds score_bounds(const struct rules *rules) {
    return (struct bounds){0, (double)board_top_score(rules)};
}

static struct bounds payout_bounds(const struct rules *rules) {
    const struct payout *table = &rules->payout;
    struct bounds bounds = {NAN, NAN};
    uint64_t top = board_top_score(rules);
    uint64_t listed = 0;
    for (unsigned i = 0; i < table->count && table->item[i].from <= top; i++) {
        bounds = (struct bounds){fmin(bounds.least, table->item[i].amount),
                                 fmax(bounds.most, table->item[i].amount)};
        listed += (table->item[i].to < top ? table->item[i].to : top) - table->item[i].from + 1;
    }
    return listed > top
               ? bounds
               : (struct bounds){fmin(bounds.least, table->other), fmax(bounds.most, table->other)};
}

static const struct measure MEASURES[] = {
    {"mean", "mean", "mean", "mean score", "The average final score of a game. Lower is better.",
     .error_column = "std_error", .bounds = score_bounds, .solved_by = "optimal"},
    {"clear_rate", "clear_rate", "clear rate", "clear rate",
     "The share of games that shut the box, by flipping every chip.", .is_higher_better = true,
     .value = measure_has_score, .which = 0, .solved_by = "optimal-clear"},
    {"payout", "mean_payout", "payout", "mean payout",
     "What a game pays on average, by the payout table of the rules.", .is_higher_better = true,
     .error_column = "payout_std_error", .value = payout, .applies = pays_out, .is_optional = true,
     .title = "What a game pays", .bounds = payout_bounds, .solved_by = "optimal-payout"},
    {0}};

const struct game_kind CHIPS = {
    .name = "chips",
    .position_name = "open",
    .seats = 1,
    .seat_names = {"strategy"},
    .has_chips = true,
    .has_move_lists = true,
    .quick_strategy = "fewest",
    .measures = MEASURES,
    .default_rules = default_rules,
    .set_up = set_up,
    .tear_down = tear_down,
    .moves = chips_moves,
    .can_follow = can_follow,
    .seat = seat,
    .outcome = outcome,
    .spell = game_numbers,
    .read = read_position,
};
