/* A cache of the policy files that a config names, so that each is read and checked only once. */
#ifndef CHIPS_CONFIG_POLICY_FILES_H
#define CHIPS_CONFIG_POLICY_FILES_H

#include "config/tree.h"
#include "policy/strategy.h"

struct policy_files {
    /* The base of relative paths; NULL in an unpacked config, which reads no files. */
    char *folder;
    json_t *files;      /* Each file's JSON, by its path as the config gives it. */
    struct names paths; /* Where those files were found. */
    struct loaded_policy *loaded;
};

void policy_files_free(struct policy_files *policies);

/* Returns the policy at the path in `node`, or NULL on failure. It lasts as long as `policies`. */
struct move_table *policy_files_take(struct policy_files *policies, const struct node *node,
                                     const struct rules *rules, unsigned seat, struct error *error);

#endif
