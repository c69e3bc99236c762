#include "model/game/rules.h"

#include <string.h>

const char *const SCORING_NAMES[] = {"sum", "count", "digits", NULL};
const char *const ONE_DIE_NAMES[] = {"never", "sum", "highest", NULL};
const char *const FLIP_NAMES[] = {"sum", "one", "total-or-dice", NULL};
const char *const TOTAL_NAMES[] = {"sum", "difference", "product", "quotient", "die", NULL};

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

double dice_highest_product(const struct dice *dice) {
    double product = 1;
    for (unsigned die = 0; die < dice->count; die++)
        product *= die_highest(dice, die);
    return product;
}

unsigned rules_highest_total(const struct rules *rules) {
    unsigned sum = dice_highest(&rules->dice);
    double product = rules->totals >> TOTAL_PRODUCT & 1 ? dice_highest_product(&rules->dice) : 0;
    return product > sum ? (unsigned)product : sum;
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
