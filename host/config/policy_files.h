/* The policy files that a config names, each read and checked once. */
#ifndef CHIPS_CONFIG_POLICY_FILES_H
#define CHIPS_CONFIG_POLICY_FILES_H

#include "config/tree.h"
#include "policy/strategy.h"

struct policy_files {
    char *folder;  /* That paths are relative to; NULL if `files` is all there is. */
    json_t *files; /* By the path as the config gives it. */
    struct loaded_policy *loaded;
};

void policy_files_free(struct policy_files *policies);

/* The policy at the path in `node`, or NULL. It lasts as long as `policies`. */
struct move_table *policy_files_take(struct policy_files *policies, const struct node *node,
                                     const struct rules *rules, unsigned seat, struct error *error);

#endif
