#include "game/chips.h"

#include "base/memory.h"

#include <string.h>

static struct rules default_rules(void) {
    return (struct rules){.kind = &CHIPS, .chips = numbers_up_to(10), .dice = dice_plain(2, 6)};
}

struct search {
    const struct game *game;
    move_t *end;
};

/* Completes `taken` in every way with at most `flips` of the `open` chips, highest chip first. */
static void find_moves(struct search *search, move_t taken, position_t open, unsigned wanted,
                       unsigned flips) {
    const struct game *game = search->game;
    open &= game->at_most[wanted];
    while (open) {
        unsigned bit = highest_bit(open), value = game->number[bit];
        open ^= UINT64_C(1) << bit;
        move_t move = taken | UINT64_C(1) << bit;
        if (value == wanted)
            *search->end++ = move;
        else if (value * flips < wanted || value * (value + 1) / 2 < wanted)
            return; /* Neither this chip nor a lower one can lead a move that is large enough. */
        else if (open & game->at_most[wanted - value])
            find_moves(search, move, open, wanted - value, flips - 1);
    }
}

static size_t moves(const struct game *game, position_t position, const struct roll *roll,
                    move_t *found) {
    struct search search = {game, found};
    find_moves(&search, 0, position, roll->total,
               game->rules.max_flip ? game->rules.max_flip : MAX_CHIPS);
    return (size_t)(search.end - found);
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
        return game->outcome_of[position];
    return game->rules.scoring == SCORE_SUM ? game_sum(game, position) : count_bits(position);
}

static uint64_t digits_score(const struct game *game, position_t position) {
    struct numbers open = game_numbers(game, position);
    uint64_t score = 0;
    for (unsigned i = 0; i < open.count; i++)
        score = score * (open.item[i] < 10 ? 10 : 100) + open.item[i];
    return score;
}

static int compare_scores(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* Different positions can share a score: 1 and 2, or 12. */
static void set_up_digits(struct game *game) {
    size_t positions = game->start + 1;
    game->scores = NEW_ARRAY(uint64_t, positions);
    game->outcome_of = NEW_ARRAY(uint16_t, positions);
    for (position_t position = 0; position < positions; position++)
        game->scores[position] = digits_score(game, position);
    qsort(game->scores, positions, sizeof *game->scores, compare_scores);
    for (size_t i = 0; i < positions; i++)
        if (i == 0 || game->scores[i] != game->scores[game->outcomes - 1])
            game->scores[game->outcomes++] = game->scores[i];
    for (position_t position = 0; position < positions; position++) {
        uint64_t score = digits_score(game, position);
        const uint64_t *found =
            bsearch(&score, game->scores, game->outcomes, sizeof score, compare_scores);
        game->outcome_of[position] = (uint16_t)(found - game->scores);
    }
}

/* The most sets of chips that add up to one roll. */
static size_t count_most_moves(const struct game *game) {
    unsigned highest = dice_highest(&game->rules.dice);
    size_t sets[MAX_TOTAL + 1] = {1}, most = 1;
    for (unsigned bit = 0; bit < game->bits; bit++)
        for (unsigned sum = highest; sum >= game->number[bit]; sum--) {
            sets[sum] += sets[sum - game->number[bit]];
            most = sets[sum] > most ? sets[sum] : most;
        }
    return most;
}

static void set_up(struct game *game) {
    game->bits = game->rules.chips.count;
    memcpy(game->number, game->rules.chips.item, game->bits);
    game->start = lowest_bits(game->bits);
    game->max_steps = game->bits + 1;
    game->max_moves = count_most_moves(game);
    if (game->rules.scoring == SCORE_DIGITS) {
        set_up_digits(game);
        return;
    }
    game->outcomes = outcome(game, game->start) + 1;
    game->scores = NEW_ARRAY(uint64_t, game->outcomes);
    for (unsigned score = 0; score < game->outcomes; score++)
        game->scores[score] = score;
}

static bool read_position(const struct game *game, const struct numbers *open,
                          position_t *position) {
    *position = 0;
    for (unsigned i = 0; i < open->count; i++) {
        unsigned value = open->item[i];
        if (value < 1 || value > MAX_CHIP_VALUE)
            return false;
        position_t free_chips = (game->at_most[value] ^ game->at_most[value - 1]) & ~*position;
        if (!free_chips)
            return false;
        *position |= free_chips & -free_chips;
    }
    return true;
}

const struct game_kind CHIPS = {
    .name = "chips",
    .position_name = "open",
    .seats = 1,
    .seat_names = {"strategy"},
    .has_chips = true,
    .rate_count = 1,
    .rates = {{"clear_rate", 0}},
    .default_rules = default_rules,
    .set_up = set_up,
    .moves = moves,
    .can_follow = can_follow,
    .seat = seat,
    .outcome = outcome,
    .spell = game_numbers,
    .read = read_position,
};

unsigned chips_score_digits(const struct rules *rules) {
    unsigned digits = 0;
    for (unsigned place = 0; place < rules->chips.count; place++)
        digits += rules->chips.item[place] < 10 ? 1 : 2;
    return digits;
}

/* A move of k chips is legal in one of 2^k positions. Chips above the highest roll never change. */
double chips_count_moves(const struct rules *rules) {
    unsigned highest = dice_highest(&rules->dice);
    double share[MAX_TOTAL + 1] = {1}, positions = 1, moves_each = 0;
    for (unsigned place = 0; place < rules->chips.count && rules->chips.item[place] <= highest;
         place++) {
        unsigned value = rules->chips.item[place];
        positions *= 2;
        for (unsigned sum = highest; sum >= value; sum--)
            share[sum] += share[sum - value] / 2;
    }
    for (unsigned sum = 1; sum <= highest; sum++)
        moves_each += share[sum];
    return positions * moves_each;
}

void chips_first_roll_chances(const struct game *game, double chances[MAX_CHIPS]) {
    const struct rolls *rolls = &game->rolls[game_offers_one_die(game, game->start)];
    move_t *found = game_new_moves(game);
    for (unsigned bit = 0; bit < game->bits; bit++)
        chances[bit] = 0;
    EACH_ROLL(roll, rolls) {
        move_t flippable = 0;
        for (size_t count = moves(game, game->start, roll, found); count;)
            flippable |= found[--count];
        for (unsigned bit = 0; bit < game->bits; bit++)
            chances[bit] += flippable >> bit & 1 ? roll->chance : 0;
    }
    free(found);
}
