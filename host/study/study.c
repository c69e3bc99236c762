#include "study/study.h"

#include "base/disk_cache.h"
#include "game/board.h"
#include "sim/graph.h"

#include <math.h>

static bool is_large(const struct rules *rules) {
    return rules->kind->has_chips && !board_is_small(rules);
}

bool point_is_solved(const struct point *point) {
    if (point->exact == EXACT_NEVER || !is_large(&point->rules))
        return point->exact != EXACT_NEVER;
    bool has_solved_seat = false;
    for (unsigned seat = 0; seat < point_seats(point); seat++)
        has_solved_seat |= point->lineup.seats[seat].method == METHOD_SOLVED;
    return (has_solved_seat || point->exact == EXACT_ALWAYS) && board_is_solvable(&point->rules);
}

bool point_stores_policy(const struct point *point) {
    return !is_large(&point->rules) || strategy_ends_up_ranked(point->lineup.seats);
}

/* These are measured bytes for a position, which tests/systems/resources.sh holds against real
 * peaks. */
static double strategy_bytes(const struct strategy *strategy, const struct rules *rules,
                             bool only_solves) {
    double rolls = rules_count_rolls(rules), each = 8; /* Its values. */
    for (unsigned entry = 0; entry < strategy->preferences; entry++)
        each = strategy->formulas[entry] && strategy->formulas[entry]->reads_survival ? 16 : each;
    if (only_solves)
        return each;
    /* A table of picks grows with the highest roll, and is on the device too. A graph is largest if
     * it keeps its edges and has choices among them. */
    bool has_picks = strategy->ties != TIES_RANDOM && board_create(rules).is_plain;
    bool has_choices = strategy->ties == TIES_RANDOM &&
                       board_count_positions(rules, MAX_CHIP_VALUE) < (double)MAX_GRAPH_NODES;
    each += has_picks ? 2 * pow(rules_highest_total(rules), 1.5) / 9
                      : fmax(320, (has_choices ? 32 : 20) * rolls);
    if (strategy->method != METHOD_LEARNED)
        return each;
    /* Learn also has its tallies, and after the first round an own move for each roll. */
    const struct learning *learning = &strategy->learning;
    double in_reach = board_count_positions(rules, rules_highest_total(rules)) /
                      board_count_positions(rules, MAX_CHIP_VALUE);
    each += has_picks ? 60 + (learning->rounds > 1 ? 10 * rolls * in_reach : 0) : 0;
    return each + (learning->credit == CREDIT_ROLL ? 40 * rolls * in_reach : 0);
}

double point_bytes(const struct point *point, bool only_solves) {
    const struct rules *rules = &point->rules;
    if (!is_large(rules))
        return 0;
    /* The visits of the largest boards are freed as they are done with. */
    double positions = board_count_positions(rules, MAX_CHIP_VALUE),
           visits = positions * 8 > (double)MOST_SAVED_BYTES ? 4.5 : 8,
           each = only_solves || point_is_solved(point) ? visits : 0;
    for (unsigned seat = 0; seat < point_seats(point); seat++) {
        const struct strategy *strategy = &point->lineup.seats[seat];
        if (strategy->name ? !strategy_ends_up_ranked(strategy) || rules->allow_reads_position
                           : only_solves)
            each += strategy_bytes(strategy, rules, only_solves);
    }
    return each * positions;
}
