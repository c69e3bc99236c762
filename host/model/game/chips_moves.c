/* Generates the legal moves of Chips. Every search takes the highest chip first, so it finds the
 * largest move first. */
#include "model/game/chips.h"

#include "model/game/formula.h"

#include <stdlib.h>

/* A move that includes a place also includes the interchangeable places below it (see
 * game_after()). */
static move_t with_lower_alike(const struct game *game, unsigned bit) {
    return game->board.alike[bit] & lowest_bits(bit + 1);
}

/* Adds every move that extends `taken` by at most `flips` open chips whose sum is `wanted`. Like
 * find_values(), it writes them from `end` on, and returns the new end. */
static move_t *find_sums(const struct game *game, move_t *end, move_t taken, position_t open,
                         unsigned wanted, unsigned flips) {
    open &= game->at_most[wanted];
    while (open) {
        unsigned bit = highest_bit(open);
        unsigned value = game->number[bit];
        open ^= UINT64_C(1) << bit;
        if (value * flips < wanted || game->board.sum_up_to[bit] < wanted)
            break; /* Neither this chip nor a lower one can lead a move that is large enough. */
        move_t chips = with_lower_alike(game, bit);
        unsigned count = bit + 1 - (unsigned)__builtin_ctzll(chips);
        unsigned sum = count * value;
        if (sum > wanted || count > flips)
            continue;
        if (sum == wanted)
            *end++ = taken | chips;
        else if (open & game->at_most[wanted - sum])
            end = find_sums(game, end, taken | chips, open & ~chips, wanted - sum, flips - count);
    }
    return end;
}

static position_t chips_of(const struct game *game, unsigned value) {
    return game->at_most[value] ^ game->at_most[value - 1];
}

/* Adds every move that extends `taken` by an open chip for each of the `count` values, which are in
 * falling order. */
static move_t *find_values(const struct game *game, move_t *end, move_t taken, position_t open,
                           const uint8_t *values, unsigned count) {
    if (!count) {
        *end = taken;
        return end + 1;
    }

    for (position_t chips = open & chips_of(game, *values); chips;) {
        unsigned bit = highest_bit(chips);
        unsigned alike = 1;
        chips ^= UINT64_C(1) << bit;
        move_t named = with_lower_alike(game, bit);
        while (alike < count_bits(named) && alike < count && values[alike] == *values)
            alike++;
        /* In one row, a move names all its chips of a value at once. */
        bool has_more = !game->board.back && alike < count && values[alike] == *values;
        if (alike == count_bits(named) && !has_more)
            end = find_values(game, end, taken | named, open & lowest_bits(bit) & ~named,
                              values + alike, count - alike);
    }
    return end;
}

/* Keeps the moves that the rules' `allow` allows, and returns how many they are. */
static size_t keep_allowed(const struct game *game, position_t position, const struct roll *roll,
                           move_t *moves, size_t count) {
    enum { AT_ONCE = 64 };
    struct situation situation = {.game = game, .position = position, .roll = roll};
    size_t kept = 0;
    for (size_t first = 0; first < count; first += AT_ONCE) {
        double values[AT_ONCE];
        size_t rated = count - first < AT_ONCE ? count - first : AT_ONCE;
        formula_rate_moves(game->allow, NULL, &situation, moves + first, rated, values);
        for (size_t i = 0; i < rated; i++)
            if (values[i] != 0)
                moves[kept++] = moves[first + i];
    }
    return kept;
}

static int largest_first(const void *a, const void *b) {
    move_t left = *(const move_t *)a;
    move_t right = *(const move_t *)b;
    return (left < right) - (left > right);
}

size_t chips_moves_ignoring_cover(const struct game *game, position_t open, const struct roll *roll,
                                  move_t *moves) {
    const struct rules *rules = &game->rules;
    unsigned flips = rules->max_flip ? rules->max_flip : MAX_CHIPS;
    uint64_t totals = roll_totals(roll);
    for (unsigned die = 0; rules->flip == FLIP_ONE && die < roll->dice; die++)
        totals |= total_bit(roll->faces[die]);

    move_t *end = moves;
    while (totals) {
        uint8_t total = (uint8_t)(highest_bit(totals) + 1);
        totals ^= total_bit(total);
        end = rules->flip == FLIP_SUM ? find_sums(game, end, 0, open, total, flips)
                                      : find_values(game, end, 0, open, &total, 1);
    }
    if (rules->flip == FLIP_TOTAL_OR_DICE && roll->dice && roll->dice <= flips)
        end = find_values(game, end, 0, open, roll->faces, roll->dice);

    size_t count = (size_t)(end - moves);
    if (rules->totals) /* The moves of different totals interleave. */
        qsort(moves, count, sizeof *moves, largest_first);
    return game->allow && !game->rules.allow_reads_position
               ? keep_allowed(game, open, roll, moves, count)
               : count;
}

size_t chips_moves_listed(const struct game *game, position_t position, const struct roll *roll,
                          move_t *moves) {
    size_t count = chips_moves_ignoring_cover(game, position, roll, moves);
    size_t kept = 0;
    if (!game->board.back)
        return count;
    for (size_t i = 0; i < count; i++)
        if (!board_covered(&game->board, moves[i], position ^ moves[i]))
            moves[kept++] = moves[i];
    return kept;
}

size_t chips_moves(const struct game *game, position_t position, const struct roll *roll,
                   move_t *moves) {
    size_t count = chips_moves_listed(game, position, roll, moves);
    return game->rules.allow_reads_position ? keep_allowed(game, position, roll, moves, count)
                                            : count;
}

void chips_first_roll_chances(const struct game *game, double chances[MAX_CHIPS]) {
    const struct rolls *rolls = &game->rolls[game_offers_one_die(game, game->start)];
    move_t *found = game_new_moves(game);
    for (unsigned bit = 0; bit < game->bits; bit++)
        chances[bit] = 0;
    EACH_ROLL(roll, rolls) {
        move_t flippable = 0;
        for (size_t count = chips_moves(game, game->start, roll, found); count;)
            flippable |= game->start ^ game_after(game, game->start, found[--count]);
        for (unsigned bit = 0; bit < game->bits; bit++)
            chances[bit] += flippable >> bit & 1 ? roll->chance : 0;
    }
    free(found);
}
