#include "game/game.h"

#include "base/memory.h"
#include "game/chips.h"
#include "game/pick15.h"

#include <stdio.h>
#include <string.h>

const struct game_kind *const GAME_KINDS[] = {&CHIPS, &PICK15, NULL};

static struct rolls rolls_of(const struct dice *dice, unsigned count) {
    double ways[MAX_TOTAL + 1] = {1}, all = 1;
    unsigned lowest = 0, highest = 0;
    for (unsigned die = 0; die < count; die++) {
        double with_die[MAX_TOTAL + 1] = {0};
        unsigned top = die_highest(dice, die);
        for (unsigned total = lowest; total <= highest; total++)
            for (unsigned number = 1; number <= top; number++)
                with_die[total + number] += ways[total] * dice->faces[die][number];
        memcpy(ways, with_die, sizeof ways);
        all *= die_sides(dice, die);
        lowest += die_lowest(dice, die);
        highest += top;
    }
    struct rolls rolls = {.count = highest - lowest + 1};
    for (unsigned i = 0; i < rolls.count; i++)
        rolls.item[i] = (struct roll){lowest + i, ways[lowest + i] / all};
    return rolls;
}

const struct roll *rolls_of_throw(const struct rolls *rolls, const unsigned *faces, unsigned dice) {
    unsigned total = 0;
    while (dice)
        total += faces[--dice];
    return rolls_find(rolls, total);
}

const struct roll *rolls_find(const struct rolls *rolls, unsigned total) {
    unsigned index = total - rolls->item[0].total;
    return index < rolls->count && rolls->item[index].chance > 0 ? &rolls->item[index] : NULL;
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

size_t rules_size(const struct rules *rules) {
    enum { LEAST_BITS = 10, MOST_BITS = 22 };
    /* Past the tables of positions, it is the lists of each roll's moves that grow. */
    unsigned bits = rules->chips.count <= MAX_TABLE_CHIPS ? rules->chips.count
                                                          : 12 + dice_highest(&rules->dice) / 6;
    bits = rules->kind->has_chips ? bits : MAX_TABLE_CHIPS - 2;
    return (size_t)1 << (bits < LEAST_BITS ? LEAST_BITS : bits > MOST_BITS ? MOST_BITS : bits);
}

struct game *game_create(const struct rules *rules) {
    struct game *game = NEW(struct game);
    game->rules = *rules;
    game->kind = rules->kind;
    game->rolls[false] = rolls_of(&rules->dice, rules->dice.count);
    game->rolls[true] = rolls_of(&rules->dice, rules->dice.count > 0);
    game->kind->set_up(game);
    game->positions = game->bits <= MAX_TABLE_CHIPS ? game->start + 1 : 0;
    for (unsigned bit = 0; bit < game->bits; bit++)
        for (unsigned limit = game->number[bit]; limit <= MAX_TOTAL; limit++)
            game->at_most[limit] |= UINT64_C(1) << bit;
    game->movable = game->at_most[rules->dice.count ? dice_highest(&rules->dice) : MAX_TOTAL];
    return game;
}

void game_destroy(struct game *game) {
    if (!game)
        return;
    free(game->scores);
    free(game->outcome_of);
    free(game);
}

bool game_is_slow_to_solve(const struct game *game) {
    return game->positions && game->kind->has_chips && count_bits(game->movable) >= 16;
}

bool game_offers_one_die(const struct game *game, position_t position) {
    const struct one_die *rule = &game->rules.one_die;
    if (rule->when == ONE_DIE_SUM)
        return game_sum(game, position) <= rule->at_most;
    return rule->when == ONE_DIE_HIGHEST &&
           (!position || game->number[highest_bit(position)] <= rule->at_most);
}

move_t *game_new_moves(const struct game *game) {
    return NEW_ARRAY(move_t, game->max_moves);
}

struct numbers game_numbers(const struct game *game, uint64_t bits) {
    struct numbers numbers = {0};
    for (; bits; bits &= bits - 1)
        numbers.item[numbers.count++] = game->number[__builtin_ctzll(bits)];
    return numbers;
}

unsigned game_sum(const struct game *game, uint64_t bits) {
    unsigned sum = 0;
    for (; bits; bits &= bits - 1)
        sum += game->number[__builtin_ctzll(bits)];
    return sum;
}

struct numbers_text numbers_text(struct numbers numbers) {
    struct numbers_text text = {"none"};
    size_t used = 0;
    for (unsigned i = 0; i < numbers.count; i++)
        used += (size_t)snprintf(text.text + used, sizeof text.text - used, i ? " %u" : "%u",
                                 numbers.item[i]);
    return text;
}
