/* A cache of the policy files that a config names, so that each is read and checked only once. */
#ifndef CHIPS_STUDY_CONFIG_POLICY_FILES_H
#define CHIPS_STUDY_CONFIG_POLICY_FILES_H

#include "model/policy/strategy.h"
#include "study/config/tree.h"

struct policy_files {
    /* The base of relative paths; NULL in an unpacked config, which reads no files. */
    char *folder;
    struct policy_file *files; /* A list, in the order in which they were first named. */
    struct names paths;        /* Where those files were found. */
    struct loaded_policy *loaded;
};

/* These convert to and from a JSON object that has each file, by its path as the config gives it.
 * The first appends the object's text. */
void policy_files_spell(const struct policy_files *policies, struct bytes *text);
void policy_files_adopt(struct policy_files *policies, json_t *files);

/* Returns a list of the files' JSON. */
json_t *policy_files_list(const struct policy_files *policies);

void policy_files_free(struct policy_files *policies);

/* Returns the policy at the path in `node`, or NULL on failure. It lasts as long as `policies`. */
struct move_table *policy_files_take(struct policy_files *policies, const struct node *node,
                                     const struct rules *rules, unsigned seat, struct error *error);

#endif
