/* Resolves dotted paths such as `strategies.loop.learn.games` in the YAML tree. Sweeps and --set
 * name their keys that way. */
#ifndef CHIPS_STUDY_CONFIG_PATH_H
#define CHIPS_STUDY_CONFIG_PATH_H

#include "study/config/tree.h"

/* The location of a value in the tree: `parent->items[index]`. It stays valid while other paths are
 * opened. */
struct node_location {
    struct node *parent;
    uint32_t index;
};

/* Finds the slot for the path in `key`'s text, and creates it if need be. Nodes on the way are
 * copied, so writing to the slot changes nothing that a YAML alias shares. */
bool path_open(struct tree *tree, struct node *root, const struct node *key,
               struct node_location *slot, struct error *error);

/* Whether the path `inner` is `outer`, or a key below it. */
bool path_contains(const char *outer, const char *inner);

/* The first wraps a lone `strategies` value in a list. The second also gives a default name to each
 * mapping in that list that has none. */
void path_list_strategies(struct tree *tree, struct node *root);
void path_name_strategies(struct tree *tree, struct node *root);

/* Returns the node that holds the name of an item of `strategies`. */
const struct node *path_strategy_name(const struct node *strategy);

#endif
