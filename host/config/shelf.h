/* The policy files that a config names, each read and checked once. */
#ifndef CHIPS_CONFIG_SHELF_H
#define CHIPS_CONFIG_SHELF_H

#include "config/tree.h"
#include "policy/strategy.h"

struct shelf {
    char *folder;  /* That paths are relative to; NULL if `files` is all there is. */
    json_t *files; /* By the path as the config gives it. */
    struct shelved *loaded;
};

void shelf_free(struct shelf *shelf);

/* The policy at the path in `node`, or NULL. The shelf owns it. */
const struct saved_policy *shelf_take(struct shelf *shelf, const struct node *node,
                                      const struct rules *rules, unsigned seat,
                                      struct error *error);

#endif
