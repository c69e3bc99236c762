#include "study/study.h"

#include "base/notes.h"
#include "game/board.h"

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

/* These are measured bytes for a position. The visits of the largest boards are freed as they are
 * done with, and a table of picks, which grows with the highest roll, is on the device too. */
double point_bytes(const struct point *point, bool only_solves) {
    const struct rules *rules = &point->rules;
    if (!is_large(rules))
        return 0;
    double positions = board_count_positions(rules, MAX_CHIP_VALUE),
           visits = positions * 8 > (double)MOST_SAVED_BYTES ? 4.5 : 8,
           picks = 2 * pow(dice_highest(&rules->dice), 1.5) / 9, graph = 320,
           each = only_solves || point_is_solved(point) ? visits : 0;
    for (unsigned seat = 0; seat < point_seats(point); seat++) {
        const struct strategy *strategy = &point->lineup.seats[seat];
        if (strategy->name ? strategy_ends_up_ranked(strategy) && !rules->allow_reads_position
                           : !only_solves)
            continue;
        bool has_picks = strategy->ties != TIES_RANDOM && board_create(rules).is_plain;
        each += 8 + (only_solves ? 0 : has_picks ? picks : graph);
        /* Learn also has its tallies and values, and after the first round an own move for each
         * roll. */
        if (strategy->method == METHOD_LEARNED && has_picks && !only_solves)
            each += 60 + (strategy->learning.rounds > 1 ? 10 * rules_count_rolls(rules) : 0);
    }
    return each * positions;
}
