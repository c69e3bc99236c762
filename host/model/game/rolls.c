#include "model/game/rolls.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool rules_read_each_die(const struct rules *rules) {
    return !rules_flip_the_sum(rules) && rules->dice.count > 1;
}

static unsigned die_span(const struct dice *dice, unsigned die) {
    return die_highest(dice, die) - die_lowest(dice, die) + 1;
}

double dice_count_throws(const struct dice *dice) {
    double throws = 1;
    for (unsigned die = 0; die < dice->count; die++)
        throws *= die_span(dice, die);
    return throws;
}

double dice_throw(const struct dice *dice, unsigned number, unsigned faces[MAX_DICE]) {
    double ways = 1;
    for (unsigned die = 0; die < dice->count; die++) {
        unsigned span = die_span(dice, die);
        faces[die] = die_lowest(dice, die) + number % span;
        ways *= dice->faces[die][faces[die]];
        number /= span;
    }
    return ways;
}

double rules_count_rolls(const struct rules *rules) {
    const struct dice *dice = &rules->dice;
    unsigned lowest = MAX_TOTAL;
    unsigned highest = 0;
    unsigned totals = 1;
    for (unsigned die = 0; die < dice->count; die++) {
        lowest = die_lowest(dice, die) < lowest ? die_lowest(dice, die) : lowest;
        highest = die_highest(dice, die) > highest ? die_highest(dice, die) : highest;
        totals += die_span(dice, die) - 1;
    }

    if (!rules_read_each_die(rules))
        return totals;
    double sets = 1;
    for (unsigned die = 1; die <= dice->count; die++)
        sets = sets * (highest - lowest + die) / die;
    return fmin(sets, dice_count_throws(dice));
}

static struct rolls rolls_by_total(const struct dice *dice, unsigned count) {
    double ways[MAX_TOTAL + 1] = {1};
    double all = 1;
    unsigned lowest = 0;
    unsigned highest = 0;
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

    struct rolls rolls = {highest - lowest + 1, NEW_ARRAY(struct roll, highest - lowest + 1)};
    for (unsigned total = lowest; total <= highest; total++)
        rolls.item[total - lowest] =
            (struct roll){.total = total, .id = total, .chance = ways[total] / all};
    return rolls;
}

static struct roll roll_of_faces(const unsigned *faces, unsigned dice) {
    struct roll roll = {0};
    while (roll.dice < dice) {
        unsigned face = faces[roll.dice];
        unsigned at = roll.dice++;
        for (; at && roll.faces[at - 1] < face; at--)
            roll.faces[at] = roll.faces[at - 1];
        roll.faces[at] = (uint8_t)face;
        roll.total += face;
    }
    return roll;
}

static int compare_rolls(const void *a, const void *b) {
    const struct roll *left = a;
    const struct roll *right = b;
    if (left->total != right->total)
        return left->total < right->total ? -1 : 1;
    return memcmp(right->faces, left->faces, sizeof left->faces);
}

/* `kinds` has a bit for each enum total_kind. A difference and a quotient are of two dice. */
static uint64_t totals_of(const struct roll *roll, unsigned kinds) {
    unsigned high = roll->faces[0];
    unsigned low = roll->faces[1];
    uint64_t totals = 0;
    if (!kinds || kinds >> TOTAL_SUM & 1)
        totals |= total_bit(roll->total);
    if (kinds >> TOTAL_DIFFERENCE & 1)
        totals |= total_bit(high - low);
    if (kinds >> TOTAL_QUOTIENT & 1 && low && high % low == 0)
        totals |= total_bit(high / low);
    if (kinds >> TOTAL_PRODUCT & 1) {
        unsigned product = 1;
        for (unsigned die = 0; die < roll->dice; die++)
            product *= roll->faces[die];
        totals |= total_bit(product);
    }
    for (unsigned die = 0; kinds >> TOTAL_DIE & 1 && die < roll->dice; die++)
        totals |= total_bit(roll->faces[die]);
    return totals;
}

static struct rolls rolls_by_faces(const struct rules *rules) {
    const struct dice *dice = &rules->dice;
    unsigned throws = (unsigned)dice_count_throws(dice);
    unsigned faces[MAX_DICE];
    struct roll *all = NEW_ARRAY(struct roll, throws);
    for (unsigned number = 0; number < throws; number++) {
        double ways = dice_throw(dice, number, faces);
        all[number] = roll_of_faces(faces, dice->count);
        all[number].chance = ways;
    }

    qsort(all, throws, sizeof *all, compare_rolls);
    unsigned count = 1;
    for (unsigned i = 1; i < throws; i++)
        if (compare_rolls(&all[count - 1], &all[i]) == 0)
            all[count - 1].chance += all[i].chance;
        else
            all[count++] = all[i];

    for (unsigned i = 0; i < count; i++) {
        all[i].id = MAX_TOTAL + 1 + i;
        all[i].totals = totals_of(&all[i], rules->totals);
        all[i].chance /= dice_ways(dice);
    }
    struct rolls rolls = {count, COPY_ARRAY(all, count)};
    free(all);
    return rolls;
}

void rolls_create(const struct rules *rules, struct rolls rolls[2]) {
    const struct dice *dice = &rules->dice;
    struct rolls one = rolls_by_total(dice, dice->count > 0);
    rolls[false] =
        rules_read_each_die(rules) ? rolls_by_faces(rules) : rolls_by_total(dice, dice->count);
    rolls[true] = (struct rolls){one.count, NEW_ARRAY(struct roll, rolls[false].count)};
    memcpy(rolls[true].item, one.item, one.count * sizeof *one.item);
    free(one.item);
}

const struct roll *rolls_of_throw(const struct rolls *rolls, const unsigned *faces, unsigned dice) {
    const struct roll *found;
    if (rolls->item->dice) {
        struct roll wanted = roll_of_faces(faces, dice);
        found = bsearch(&wanted, rolls->item, rolls->count, sizeof wanted, compare_rolls);
    } else {
        unsigned index = -rolls->item->total;
        while (dice)
            index += faces[--dice];
        found = index < rolls->count ? &rolls->item[index] : NULL;
    }
    return found && found->chance > 0 ? found : NULL;
}

/* A policy file has millions of rolls, so this does without printf(). No roll is above 99. */
struct roll_text roll_text(const struct roll *roll) {
    struct roll_text text;
    char *end = text.text;
    for (unsigned die = roll->dice ? roll->dice : 1; die--;) {
        unsigned number = roll->dice ? roll->faces[die] : roll->total;
        if (number >= 10)
            *end++ = (char)('0' + number / 10);
        *end++ = (char)('0' + number % 10);
        *end++ = die ? '+' : '\0';
    }
    return text;
}
