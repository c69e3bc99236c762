/* Dotted paths such as `strategies.loop.learn.games`, which --set and sweeps use. */
#ifndef CHIPS_CONFIG_PATH_H
#define CHIPS_CONFIG_PATH_H

#include "config/tree.h"

/* Where a value stands. It stays valid while other paths are opened. */
struct slot {
    struct node *parent;
    uint32_t index;
};

/* Finds the slot for the path in `key`'s text, and makes it if need be. Writing to the slot changes
 * nothing that an alias shares. */
bool path_open(struct tree *tree, struct node *root, const struct node *key, struct slot *slot,
               struct error *error);

/* Whether `inner` is `outer`, or leads on from it. */
bool path_contains(const char *outer, const char *inner);

/* The first makes `strategies` a list, and the second also gives every mapping in it a name. */
void path_list_strategies(struct tree *tree, struct node *root);
void path_name_strategies(struct tree *tree, struct node *root);

/* Of an item of that list. */
const struct node *path_strategy_name(const struct node *strategy);

#endif
