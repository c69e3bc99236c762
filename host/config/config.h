/* A config, and the points that it stands for. docs/config.md is the reference. */
#ifndef CHIPS_CONFIG_CONFIG_H
#define CHIPS_CONFIG_CONFIG_H

#include "base/bytes.h"
#include "config/read_prefer.h"
#include "config/read_strategy.h"
#include "config/sweep.h"
#include "study/study.h"

/* What a command needs of a config. */
enum { NEEDS_GAMES = 1, NEEDS_STRATEGIES = 2, NEEDS_EXACT = 4 };

struct config {
    const char *name;
    const struct game_kind *kind;
    unsigned most_players; /* Of any point's match, or 0 if there is no match. */
    unsigned extras;       /* The optional columns that some point needs; see results/fields.h. */
    size_t strategies;
    size_t points; /* Combination by combination, and within one in the order of the strategies. */
    struct sweep sweep;
    struct node *warnings; /* A list of texts, each with its place, on what has no effect. */

    unsigned needs;
    struct tree tree;
    struct node *root;
    /* Where each key's value stands among the items of `root`, or 0 if it is left out. Searching
     * a long root for every point would be slow. */
    uint32_t slots[POINT_KEYS];
    struct policy_files policies;
    struct formula_shelf formulas;
    json_t *strategy_numbers; /* By name in lower case. */
};

static inline const struct node *config_value(const struct config *config, enum point_key key) {
    return config->slots[key] ? config->root->items[config->slots[key]] : NULL;
}

#endif
