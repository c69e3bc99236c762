#include "sim/form.h"

#include "base/memory.h"
#include "sim/graph.h"

#include <math.h>

/* Costs in seconds on one core: building one move of a graph, and what a graph then saves over
 * direct play at each step. Direct play is quick on a CPU if it needs to try only a roll's first
 * moves, and slow if it searches them all. */
static const double BUILD_PER_MOVE = 40e-9;
static const double SAVED_OVER_QUICK_STEP = 2e-9, SAVED_OVER_SEARCH = 30e-9, SAVED_ON_GPU = 7e-9;

/* Several jobs often share a small graph, as those of a sweep over seeds do. */
static const double SMALL_GRAPH_SECONDS = 0.02, LIKELY_USES = 16;

/* Whether a policy that never picks at random can reach more than so many positions. */
static bool reaches_more_than(const struct policy *policy, double most) {
    const struct game *game = policy->game;
    bool *is_reached = NEW_ARRAY(bool, game->positions);
    move_t *moves = game_new_moves(game);
    double reached = is_reached[game->positions - 1] = true;
    for (size_t index = game->positions; index-- && reached <= most;) {
        if (!is_reached[index])
            continue;
        position_t position = game_position(game, index);
        const struct rolls *rolls = policy_rolls(policy, position);
        EACH_ROLL(roll, rolls) {
            size_t next = index - (policy_moves_quickly(policy, position, roll, moves)
                                       ? game_index(game, *moves)
                                       : 0);
            reached += !is_reached[next];
            is_reached[next] = true;
        }
    }
    free(moves);
    free(is_reached);
    return reached > most;
}

bool form_direct_is_faster(const struct policy *policy, double games_per_unit, bool is_for_cpu) {
    const struct game *game = policy->game;
    bool picks = policy->players->strategy.ties == TIES_RANDOM,
         is_quick = is_for_cpu && !picks && move_lists_apply(game);
    double saved = games_per_unit * game->max_steps / 2 *
                   (is_quick     ? SAVED_OVER_QUICK_STEP
                    : is_for_cpu ? SAVED_OVER_SEARCH
                                 : SAVED_ON_GPU);
    double affordable_moves =
               fmax(saved, fmin(saved * LIKELY_USES, SMALL_GRAPH_SECONDS)) / BUILD_PER_MOVE,
           positions = board_count_positions(&game->rules, rules_highest_total(&game->rules)),
           rolls = game->rolls[false].count;
    if (is_quick) {
        /* Past 16-bit nodes, a graph has outgrown the caches, and its steps are the slower ones. */
        double most = fmin(affordable_moves / rolls, UINT16_MAX - game->outcomes);
        return positions > most && reaches_more_than(policy, most);
    }
    double moves = fmax(picks ? board_count_moves(&game->rules) : 0, positions * rolls / 2);
    return moves > fmin(affordable_moves, MAX_GRAPH_CHOICES);
}
