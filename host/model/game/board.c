#include "model/game/board.h"

#include <math.h>

/* A stack's places, from the bottom up. */
struct stack {
    unsigned count;
    uint8_t place[MAX_CHIPS];
};

/* Finds the next stack whose bottom is at `*from` or above. */
static bool next_stack(const struct rules *rules, unsigned *from, struct stack *stack) {
    const struct numbers *chips = &rules->chips;
    while (rules->front_counts && *from < chips->count && !(chips->mark[*from] & MARK_BACK))
        ++*from;
    if (*from == chips->count)
        return false;

    unsigned bottom = (*from)++;
    stack->count = 1;
    stack->place[0] = (uint8_t)bottom;
    for (unsigned place = 0; rules->front_counts && place < chips->count; place++)
        if (chips->mark[place] == chips->mark[bottom] - MARK_BACK)
            stack->place[stack->count++] = (uint8_t)place;

    while (!rules->front_counts && *from < chips->count &&
           chips->item[*from] == chips->item[bottom])
        stack->place[stack->count++] = (uint8_t)(*from)++;
    return true;
}

static unsigned worth_of(const struct rules *rules, unsigned place) {
    bool is_front = rules->front_counts && !(rules->chips.mark[place] & MARK_BACK);
    return (rules->scoring == SCORE_COUNT ? 1U : rules->chips.item[place]) *
           (is_front ? rules->front_counts : 1);
}

/* A mark needs its column only if the chip's row has an equal chip. Equal chips of one row are in
 * neighbouring places. */
static uint8_t short_mark(const struct numbers *chips, unsigned place) {
    unsigned row = chips->mark[place] & MARK_BACK;
    for (unsigned other = place ? place - 1 : 0; other <= place + 1 && other < chips->count;
         other++)
        if (other != place && chips->item[other] == chips->item[place] &&
            (chips->mark[other] & MARK_BACK) == row)
            return chips->mark[place];
    return (uint8_t)row;
}

static void add_stack(struct board *board, const struct stack *stack, bool has_rows,
                      uint32_t stride, uint8_t *order) {
    position_t all = 0;
    for (unsigned i = 0; i < stack->count; i++)
        all |= UINT64_C(1) << stack->place[i];
    for (unsigned i = 0; i < stack->count; i++) {
        unsigned place = order[i] = stack->place[i];
        board->stride[place] = stride;
        board->alike[place] = has_rows ? UINT64_C(1) << place : all;
    }

    if (has_rows) {
        board->back |= board->alike[stack->place[0]];
        board->cover[stack->place[0]] = all ^ board->alike[stack->place[0]];
    }
    board->is_stacked |= stack->count > 1;
}

struct board board_create(const struct rules *rules) {
    const struct numbers *chips = &rules->chips;
    struct board board = {0};
    struct stack stack;
    uint32_t stride = 1;
    for (unsigned from = 0, left = chips->count; next_stack(rules, &from, &stack);
         stride *= stack.count + 1) {
        left -= stack.count;
        add_stack(&board, &stack, rules->front_counts, stride, board.order + left);
    }

    for (unsigned place = 0, sum = 0; place < chips->count; place++) {
        board.sum_up_to[place] = (uint16_t)(sum += chips->item[place]);
        board.worth[place] = (uint16_t)worth_of(rules, place);
        board.mark[place] = short_mark(chips, place);
    }
    board.is_plain = !board.is_stacked && rules_flip_the_sum(rules) && !rules->allow_reads_position;
    return board;
}

position_t board_covers(const struct board *board, position_t chips) {
    position_t covers = 0;
    for (chips &= board->back; chips; chips &= chips - 1)
        covers |= board->cover[__builtin_ctzll(chips)];
    return covers;
}

static unsigned top_value(const struct rules *rules, const struct stack *stack) {
    return rules->chips.item[stack->place[stack->count - 1]];
}

double board_count_positions(const struct rules *rules, unsigned highest) {
    struct stack stack;
    double positions = 1;
    for (unsigned from = 0; next_stack(rules, &from, &stack);)
        positions *= top_value(rules, &stack) <= highest ? stack.count + 1 : 1;
    return positions;
}

bool board_has_tables(const struct rules *rules) {
    double positions = board_count_positions(rules, MAX_CHIP_VALUE);
    return positions <= (double)MAX_POSITIONS &&
           (positions <= (double)MAX_SMALL_POSITIONS || board_count_moves(rules) < UINT32_MAX) &&
           (!rules_read_each_die(rules) ||
            positions * rules_count_rolls(rules) <= (double)MAX_SLOTS);
}

bool board_is_small(const struct rules *rules) {
    return board_count_positions(rules, MAX_CHIP_VALUE) <= (double)MAX_SMALL_POSITIONS &&
           board_has_tables(rules);
}

bool board_is_solvable(const struct rules *rules) {
    return board_has_tables(rules) ||
           (board_count_positions(rules, MAX_CHIP_VALUE) <= (double)MAX_PLAIN_POSITIONS &&
            board_create(rules).is_plain);
}

double board_count_scores(const struct rules *rules) {
    double scores = 1;
    for (unsigned place = 0; place < rules->chips.count; place++)
        scores += worth_of(rules, place);
    return rules->scoring == SCORE_DIGITS ? board_count_positions(rules, MAX_CHIP_VALUE) : scores;
}

/* Counts the distinct sets of chips that add up to each total. With `by_share`, each set is
 * weighted by the fraction of positions in which it is legal. */
static void count_sets(const struct rules *rules, bool by_share, double sets[MAX_TOTAL + 1]) {
    unsigned highest = rules_highest_total(rules);
    struct stack stack;
    sets[0] = 1;
    for (unsigned from = 0; next_stack(rules, &from, &stack);) {
        unsigned top = top_value(rules, &stack);
        unsigned bottom = rules->chips.item[stack.place[0]];
        const unsigned of_rows[] = {top, bottom, top + bottom};
        unsigned ways = rules->front_counts ? 3 : stack.count;
        for (unsigned sum = highest; sum; sum--)
            for (unsigned way = 0; way < ways; way++) {
                unsigned value = rules->front_counts ? of_rows[way] : top * (way + 1);
                double states = rules->front_counts ? 1 : stack.count - way;
                if (value <= sum)
                    sets[sum] += sets[sum - value] * (by_share ? states / (stack.count + 1) : 1);
            }
    }
}

/* The most totals that one throw can give. */
static unsigned count_totals(const struct rules *rules) {
    unsigned of_each_die = rules->totals >> TOTAL_DIE & 1 ? rules->dice.count - 1 : 0;
    return rules->totals ? count_bits(rules->totals) + of_each_die : 1;
}

/* An upper bound on one roll's moves, under rules that flip chips by the dice's faces. Only a board
 * of two rows offers a choice among the chips of one value. */
static double count_moves_by_dice(const struct rules *rules) {
    double alike = 1;
    double sets = 1;
    for (unsigned place = 1, run = 1; rules->front_counts && place < rules->chips.count; place++) {
        run = rules->chips.item[place] == rules->chips.item[place - 1] ? run + 1 : 1;
        alike = fmax(alike, run);
    }
    for (unsigned die = 0; die < rules->dice.count; die++)
        sets *= alike;
    return alike * count_totals(rules) +
           (rules->flip == FLIP_ONE ? alike * rules->dice.count : sets);
}

double board_count_roll_moves(const struct rules *rules) {
    double sets[MAX_TOTAL + 1] = {0};
    count_sets(rules, false, sets);

    /* At worst, a throw gives the totals that have the most sets. */
    double most = 0;
    for (unsigned totals = count_totals(rules); totals; totals--) {
        unsigned richest = 1;
        for (unsigned sum = 2; sum <= MAX_TOTAL; sum++)
            richest = sets[sum] > sets[richest] ? sum : richest;
        most += sets[richest];
        sets[richest] = 0;
    }
    most = fmax(most, 1);

    if (rules->flip == FLIP_SUM)
        return most;
    bool moves_are_sums = rules->flip == FLIP_TOTAL_OR_DICE && !rules->totals;
    return moves_are_sums ? fmin(most, count_moves_by_dice(rules)) : count_moves_by_dice(rules);
}

/* Stacks whose tops are above the highest roll never change. */
double board_count_moves(const struct rules *rules) {
    double shares[MAX_TOTAL + 1] = {0};
    double moves_each = 0;
    count_sets(rules, true, shares);
    for (unsigned sum = 1; sum <= MAX_TOTAL; sum++)
        moves_each += shares[sum];
    if (!rules_flip_the_sum(rules))
        moves_each = rules_count_rolls(rules) * board_count_roll_moves(rules);
    return board_count_positions(rules, rules_highest_total(rules)) * moves_each;
}

unsigned board_score_digits(const struct rules *rules) {
    unsigned digits = 0;
    for (unsigned place = 0; place < rules->chips.count; place++)
        digits += rules->chips.item[place] < 10 ? 1 : 2;
    return digits;
}

uint64_t board_top_score(const struct rules *rules) {
    uint64_t score = 0;
    for (unsigned place = 0; place < rules->chips.count; place++) {
        unsigned value = rules->chips.item[place];
        score = rules->scoring == SCORE_DIGITS ? score * (value < 10 ? 10 : 100) + value
                                               : score + worth_of(rules, place);
    }
    return score;
}

/* The sum of a stack's uncovered chips when `open` of them are open, counted from the bottom. It is
 * -1 if that cannot happen while the one-die rule applies. */
static int uncovered_sum(const struct rules *rules, const struct stack *stack, unsigned open) {
    const uint8_t *values = rules->chips.item;
    for (unsigned shut = open; shut < stack->count; shut++)
        if (values[stack->place[shut]] > rules_highest_total(rules))
            return -1;
    unsigned top = open ? values[stack->place[open - 1]] : 0;
    if (rules->one_die.when == ONE_DIE_HIGHEST && top > rules->one_die.at_most)
        return -1;
    return (int)(rules->front_counts ? top : top * open);
}

/* This is a subset-sum search, which adds one stack at a time. */
bool board_offers_one_die_above(const struct rules *rules, unsigned sum) {
    enum { SUMS = MAX_CHIPS * MAX_CHIP_VALUE + 1 };
    bool is_possible[SUMS] = {true};
    unsigned highest = 0;
    struct stack stack;
    for (unsigned from = 0; next_stack(rules, &from, &stack);) {
        int adds[MAX_CHIPS + 1];
        int most = 0;
        for (unsigned open = 0; open <= stack.count; open++) {
            adds[open] = uncovered_sum(rules, &stack, open);
            most = adds[open] > most ? adds[open] : most;
        }
        highest += (unsigned)most;
        if (rules->one_die.when == ONE_DIE_SUM && rules->one_die.at_most < highest)
            highest = rules->one_die.at_most;
        for (int total = (int)highest; total >= 0; total--) {
            bool is_reached = false;
            for (unsigned open = 0; open <= stack.count; open++)
                is_reached |=
                    adds[open] >= 0 && adds[open] <= total && is_possible[total - adds[open]];
            is_possible[total] = is_reached;
        }
    }

    for (unsigned total = sum + 1; total <= highest; total++)
        if (is_possible[total])
            return rules->one_die.when != ONE_DIE_NEVER;
    return false;
}
