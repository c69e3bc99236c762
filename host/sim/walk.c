#include "sim/walk.h"

#include "base/memory.h"
#include "sim/draws.h"
#include "sim/tables.h"
#include "solve/players.h"

static struct layout layout_for(const struct game *game, const struct training *training,
                                const struct graph *graph) {
    const struct dice *dice = &game->rules.dice;
    struct layout layout = {
        .batch = draws_dice_batch(dice),
        .dice = dice->count,
        .outcomes = game->outcomes,
        .rolls = game->rolls[false].count,
        .max_steps = game->max_steps,
        .choice_steps = draws_choice_steps(game),
        .credit = training->credit,
        .has_policy = training->greedy != NULL,
        .explore = training->explore,
        .first_tally = game->outcomes,
        .counters = game->outcomes,
    };
    for (unsigned die = 0; die < dice->count; die++) {
        layout.sides[die] = die_sides(dice, die);
        for (unsigned number = die_lowest(dice, die), top = die_highest(dice, die); number <= top;
             number++)
            layout.weighted |= dice->faces[die][number] != 1;
    }
    layout.two_d6 = dice->count == 2 && layout.sides[0] == 6 && layout.sides[1] == 6 &&
                    !layout.weighted && game->rules.one_die.when == ONE_DIE_NEVER;
    if (graph) {
        layout.first_tally = (uint32_t)counts_first_tally(game->outcomes);
        layout.counters = (uint32_t)graph_counters(graph, training->credit);
    }
    return layout;
}

static void destroy_walk(void *value) {
    struct walk *walk = value;
    tables_destroy(walk->tables);
    cache_release(walk->cache, walk->graph);
    cache_release(walk->cache, walk->policy);
    job_release(walk->job);
    free(walk);
}

struct walk *walk_take(struct cache *cache, const struct job *job) {
    struct walk *walk = cache_take(cache, job->key);
    if (walk)
        return walk;
    walk = NEW(struct walk);
    *walk =
        (struct walk){cache, job_create(job), players_take(cache, &job->rules, job->lineups),
                      job->training.credit ? graph_take(cache, &job->rules, job->lineups) : NULL,
                      .lock = PTHREAD_MUTEX_INITIALIZER};
    walk->layout = layout_for(walk->policy->game, &job->training, walk->graph);
    cache_put(cache, job->key, walk, rules_size(&job->rules) << 10, destroy_walk);
    return walk;
}
