#include "model/game/game.h"

#include "base/memory.h"

#include <math.h>

double measure_has_score(const struct measure *measure, const struct rules *rules, uint64_t score) {
    (void)rules;
    return score == measure->which;
}

double payoff_score(const struct game *game, unsigned seat, unsigned outcome) {
    return seat ? (double)game->scores[outcome] : -(double)game->scores[outcome];
}

double payoff_worst_score(const struct game *game, unsigned seat, unsigned outcome) {
    return -payoff_score(game, seat, outcome);
}

double payoff_best_outcome(const struct game *game, unsigned seat, unsigned outcome) {
    return outcome == (seat ? game->outcomes - 1 : 0);
}

double payoff_payout(const struct game *game, unsigned seat, unsigned outcome) {
    (void)seat;
    return payout_for(&game->rules.payout, game->scores[outcome]);
}

size_t rules_size(const struct rules *rules) {
    if (!rules->kind->has_chips)
        return MAX_SMALL_POSITIONS / 4;
    /* On a large board, the memory goes to the lists of each roll's moves. */
    double size = !board_is_small(rules)
                      ? ldexp(1, 11 + (int)(rules_highest_total(rules) / 6))
                      : board_count_positions(rules, MAX_CHIP_VALUE) * rules_count_rolls(rules) / 4;
    return (size_t)fmin(fmax(size, 1 << 10) * rules->kind->seats, MOST_RULES_SIZE);
}

struct game *game_create(const struct rules *rules) {
    struct game *game = NEW(struct game);
    game->rules = *rules;
    game->kind = rules->kind;
    rolls_create(rules, game->rolls);
    game->kind->set_up(game);
    if (!game->scores) {
        game->scores = NEW_ARRAY(uint64_t, game->outcomes);
        for (unsigned outcome = 0; outcome < game->outcomes; outcome++)
            game->scores[outcome] = outcome;
    }

    for (unsigned bit = 0; bit < game->bits; bit++)
        for (unsigned limit = game->number[bit]; limit <= MAX_TOTAL; limit++)
            game->at_most[limit] |= UINT64_C(1) << bit;
    game->movable = game->at_most[rules->dice.count ? rules_highest_total(rules) : MAX_TOTAL];
    return game;
}

void game_destroy(struct game *game) {
    if (!game)
        return;
    if (game->kind->tear_down)
        game->kind->tear_down(game);
    free(game->rolls[false].item);
    free(game->rolls[true].item);
    free(game->scores);
    free(game->outcome_of);
    free(game);
}

bool game_offers_one_die(const struct game *game, position_t position) {
    const struct one_die *rule = &game->rules.one_die;
    if (rule->when == ONE_DIE_NEVER)
        return false;
    position = game_uncovered(game, position);
    if (rule->when == ONE_DIE_SUM)
        return game_sum(game, position) <= rule->at_most;
    return !position || game->number[highest_bit(position)] <= rule->at_most;
}

move_t *game_new_moves(const struct game *game) {
    return NEW_ARRAY(move_t, game->max_moves);
}

struct numbers game_numbers(const struct game *game, uint64_t bits) {
    struct numbers numbers = {0};
    for (int is_back = 0; is_back < 2; is_back++)
        for (uint64_t row = bits & (is_back ? game->board.back : ~game->board.back); row;
             row &= row - 1) {
            numbers.item[numbers.count] = game->number[__builtin_ctzll(row)];
            numbers.mark[numbers.count++] = game->board.mark[__builtin_ctzll(row)];
        }
    return numbers;
}

unsigned game_sum(const struct game *game, uint64_t bits) {
    unsigned sum = 0;
    for (; bits; bits &= bits - 1)
        sum += game->number[__builtin_ctzll(bits)];
    return sum;
}
