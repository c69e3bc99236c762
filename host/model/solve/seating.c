#include "model/solve/seating.h"

#include "base/memory.h"
#include "model/policy/formulas.h"
#include "model/solve/picks.h"
#include "model/solve/values.h"

static bool is_untrained(const struct lineup *lineup, unsigned seat) {
    return lineup->seats[seat].method == METHOD_LEARNED && !lineup->seats[seat].tables[seat];
}

static struct player make_player(const struct policy *policy, const struct lineup *lineup,
                                 unsigned seat) {
    const struct game *game = policy->game;
    const struct strategy *strategy =
        is_untrained(lineup, seat) ? strategy_builtin(game->kind, "random") : &lineup->seats[seat];
    struct player player = {.strategy = *strategy,
                            .table = move_table_retain(strategy->tables[seat])};
    player.strategy.name = NULL; /* Strategies of any name may share it. */
    player.strategy.one_die = lineup->seats[seat].one_die;
    strategy_retain_formulas(strategy);
    player.survival = survival_create(strategy, game);
    if (game->positions && move_lists_apply(game))
        player.lists = move_lists_create(game, strategy->method == METHOD_RANKED ? strategy : NULL);
    if (player.lists && game->board.is_plain && strategy->method != METHOD_RANKED &&
        strategy->ties != TIES_RANDOM)
        player.picks = picks_create(game, player.lists);
    if (strategy->has_formulas)
        player.values.loss =
            formula_losses(strategy, 0, &(struct situation){game, .survival = player.survival});
    if (strategy->payoff)
        player.values = values_solve(
            game,
            (struct goal){.payoff = strategy->payoff,
                          .seat = seat,
                          .disk_cache = policy->disk_cache,
                          .key = lineup_key(game->kind->seat_names[seat], &game->rules, lineup)},
            game->start);
    return player;
}

/* Turns a perfect player into one that picks, among its moves, those most likely to win. */
static void exploit_opponent(struct policy *policy, unsigned seat) {
    struct player *player = &policy->players[seat];
    struct player *perfect = NEW(struct player);
    *perfect = *player;
    perfect->strategy.ties = TIES_RANDOM;
    struct goal goal = {.payoff = payoff_best_outcome, .seat = seat};
    goal.seats[seat].player = perfect;
    goal.seats[seat].chooses = true;
    goal.seats[!seat].player = &policy->players[!seat];
    player->values = values_solve(policy->game, goal, policy->game->start);
    player->within = perfect;
}

struct policy *policy_create(const struct rules *rules, const struct lineup *lineup,
                             struct disk_cache *disk_cache) {
    struct policy *policy = NEW(struct policy);
    policy->game = game_create(rules);
    policy->disk_cache = disk_cache;
    for (unsigned seat = 0; seat < rules->kind->seats; seat++)
        policy->players[seat] = make_player(policy, lineup, seat);
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        if (lineup->seats[seat].exploits && !lineup->seats[!seat].exploits &&
            !is_untrained(lineup, !seat))
            exploit_opponent(policy, seat);
    return policy;
}

size_t policy_bytes(const struct policy *policy) {
    bool has_arrays =
        policy->players->strategy.method != METHOD_RANKED || !policy->game->kind->has_move_lists;
    return sizeof *policy + sizeof *policy->game + (32 << 10) +
           (has_arrays ? 16 * policy->game->positions : 0) + picks_bytes(policy);
}

static void destroy_policy(void *policy) {
    policy_destroy(policy);
}

const struct policy *policy_hold(struct cache *cache, const struct rules *rules,
                                 const struct lineup *lineup) {
    struct digest key = lineup_key("policy", rules, lineup);
    struct policy *policy = cache_hold(cache, key);
    if (!policy) {
        policy = policy_create(rules, lineup, cache_disk(cache));
        cache_put(cache, key, policy, policy_bytes(policy), destroy_policy);
    }
    return policy;
}

double policy_best_response(struct cache *cache, const struct rules *rules,
                            const struct lineup *lineup) {
    const struct policy *policy = policy_hold(cache, rules, lineup);
    const struct game *game = policy->game;
    struct goal goal = {.payoff = payoff_score,
                        .disk_cache = policy->disk_cache,
                        .key = lineup_key("response", rules, lineup)};
    for (unsigned seat = 0; seat < game->kind->seats; seat++)
        goal.seats[seat].player = is_untrained(lineup, seat) ? NULL : &policy->players[seat];
    struct values values = values_solve(game, goal, game->start);
    double best = values.loss[game->positions - 1];
    values_free(&values);
    cache_release(cache, policy);
    return best;
}
