/* A loaded config: its YAML tree, its sweep, and what is needed to build its points. load.h makes
 * one, and points.h turns it into a study. docs/config.md describes the keys. */
#ifndef CHIPS_STUDY_CONFIG_CONFIG_H
#define CHIPS_STUDY_CONFIG_CONFIG_H

#include "base/bytes.h"
#include "base/observer.h"
#include "study/config/policy_files.h"
#include "study/config/read_prefer.h"
#include "study/config/sweep.h"
#include "study/run/study.h"

/* Flags for what a command needs of a config. Loading fails if a need is not met. */
enum { NEEDS_GAMES = 1, NEEDS_STRATEGIES = 2, NEEDS_EXACT = 4, NEEDS_TABLES = 8 };

/* The defaults that have changed between releases. A packed config carries its own, so that stored
 * shards and results keep the meaning that they were played with. */
struct defaults {
    enum one_die_use one_die;
    bool shut_wins;
};

/* What all the points of one strategy have to do with an optional one die. */
struct one_die_facts {
    bool is_offered; /* Some point has an optional one die. */
    bool is_low;     /* At some point, the strategy plays ONE_DIE_IF_LOW. */
};

struct config {
    const char *name;
    const struct game_kind *kind;
    unsigned most_players; /* The most players in any point's match, or 0 if there is no match. */
    unsigned extras; /* The optional columns that some point needs; see study/results/fields.h. */
    size_t strategies;
    /* How many points there are. They are ordered by combination, and then by line-up. */
    size_t points;
    struct sweep sweep;
    struct defaults defaults;
    struct one_die_facts *one_die_facts; /* By strategy. */
    bool uses_shut_wins_default;         /* Some match leaves out `shut_wins`. */

    unsigned needs;
    /* If not NULL, it is told of warnings, and shown how far a pass over the points is. */
    const struct observer *observer;
    bool is_stored; /* It comes from a shard, whose games are played, so it cannot be changed. */
    struct tree tree;
    struct node *root;
    /* The index of each key's value among the items of `root`, or 0 if the key is absent. Searching
     * a long root for every point would be slow. */
    uint32_t slots[POINT_KEYS];
    struct policy_files policies;
    struct formula_shelf formulas;
    json_t *strategy_numbers; /* Maps each strategy's name, in lower case, to its index. */
};

static inline const struct node *config_value(const struct config *config, enum point_key key) {
    return config->slots[key] ? config->root->items[config->slots[key]] : NULL;
}

#endif
