#include "game/rules.h"

#include "base/memory.h"
#include "game/match.h"

#include <string.h>

const char *const SCORING_NAMES[] = {"sum", "count", "digits", NULL};
const char *const ONE_DIE_NAMES[] = {"never", "sum", "highest", NULL};
const char *const FLIP_NAMES[] = {"sum", "one", "total-or-dice", NULL};

struct dice dice_plain(unsigned count, unsigned sides) {
    struct dice dice = {.count = count};
    for (unsigned die = 0; die < count; die++)
        for (unsigned number = 1; number <= sides; number++)
            dice.faces[die][number] = 1;
    return dice;
}

unsigned die_sides(const struct dice *dice, unsigned die) {
    unsigned sides = 0;
    for (unsigned number = 1; number <= MAX_TOTAL; number++)
        sides += dice->faces[die][number];
    return sides;
}

unsigned die_face(const struct dice *dice, unsigned die, unsigned face) {
    unsigned number = 1;
    while (face >= dice->faces[die][number])
        face -= dice->faces[die][number++];
    return number;
}

unsigned die_lowest(const struct dice *dice, unsigned die) {
    return die_face(dice, die, 0);
}

unsigned die_highest(const struct dice *dice, unsigned die) {
    return die_face(dice, die, die_sides(dice, die) - 1);
}

unsigned dice_highest(const struct dice *dice) {
    unsigned highest = 0;
    for (unsigned die = 0; die < dice->count; die++)
        highest += die_highest(dice, die);
    return highest;
}

double dice_ways(const struct dice *dice) {
    double ways = 1;
    for (unsigned die = 0; die < dice->count; die++)
        ways *= die_sides(dice, die);
    return ways;
}

bool dice_are_plain(const struct dice *dice) {
    struct dice plain = dice_plain(dice->count, dice->count ? die_highest(dice, 0) : 0);
    return memcmp(plain.faces, dice->faces, sizeof plain.faces) == 0;
}

double payout_for(const struct payout *payout, uint64_t score) {
    for (const struct payout_range *range = payout->item; range < payout->item + payout->count;
         range++)
        if (score >= range->from && score <= range->to)
            return range->amount;
    return payout->other;
}

unsigned rules_seats(const struct rules *rules) {
    return rules->players ? rules->players : rules->kind->seats;
}

bool rules_equal(const struct rules *a, const struct rules *b) {
    struct bytes left = {0}, right = {0};
    rules_encode(a, &left);
    rules_encode(b, &right);
    bool equal = left.size == right.size && memcmp(left.data, right.data, left.size) == 0;
    free(left.data);
    free(right.data);
    return equal;
}

void rules_encode(const struct rules *rules, struct bytes *bytes) {
    unsigned kind = 0;
    while (!rules->players && GAME_KINDS[kind] != rules->kind)
        kind++;
    const unsigned numbers[] = {kind,
                                rules->chips.count,
                                rules->dice.count,
                                rules->max_flip,
                                rules->one_die.when,
                                rules->one_die.at_most,
                                rules->one_die.optional,
                                rules->scoring,
                                rules->flip,
                                rules->front_counts,
                                rules->payout.is_set,
                                rules->payout.count,
                                rules->players,
                                rules->shut_wins};
    for (size_t i = 0; i < LENGTH(numbers); i++)
        bytes_put_number(bytes, numbers[i]);
    bytes_put(bytes, rules->chips.item, rules->chips.count);
    bytes_put(bytes, rules->chips.mark, rules->chips.count);
    bytes_put(bytes, &rules->payout.other, sizeof rules->payout.other);
    bytes_put(bytes, rules->payout.item, rules->payout.count * sizeof *rules->payout.item);
    bytes_put(bytes, rules->dice.faces, rules->dice.count * sizeof *rules->dice.faces);
}

void rules_decode(struct rules *rules, struct reader *reader) {
    *rules = (struct rules){.kind = GAME_KINDS[reader_number(reader)]};
    rules->chips.count = reader_small(reader);
    rules->dice.count = reader_small(reader);
    rules->max_flip = reader_small(reader);
    rules->one_die.when = reader_small(reader);
    rules->one_die.at_most = reader_small(reader);
    rules->one_die.optional = reader_small(reader);
    rules->scoring = reader_small(reader);
    rules->flip = reader_small(reader);
    rules->front_counts = reader_small(reader);
    rules->payout.is_set = reader_small(reader);
    rules->payout.count = reader_small(reader);
    rules->players = reader_small(reader);
    rules->shut_wins = reader_small(reader);
    rules->kind = rules->players ? match_kind(rules->players) : rules->kind;
    reader_take(reader, rules->chips.item, rules->chips.count);
    reader_take(reader, rules->chips.mark, rules->chips.count);
    reader_take(reader, &rules->payout.other, sizeof rules->payout.other);
    reader_take(reader, rules->payout.item, rules->payout.count * sizeof *rules->payout.item);
    reader_take(reader, rules->dice.faces, rules->dice.count * sizeof *rules->dice.faces);
}
