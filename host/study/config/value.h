/* Reads numbers, booleans and choices from YAML nodes, with errors that say where the value is and
 * how to mend it. `what` names the value in those errors. */
#ifndef CHIPS_STUDY_CONFIG_VALUE_H
#define CHIPS_STUDY_CONFIG_VALUE_H

#include "base/keys.h"
#include "study/config/tree.h"

/* An exact decimal number, as a count of billionths. */
__extension__ typedef __int128 fixed_t;
enum { FIXED_ONE = 1000000000 };

struct fixed_text {
    char text[48];
};

struct fixed_text fixed_text(fixed_t number);

bool value_fixed(const struct node *node, const char *what, fixed_t *number, struct error *error);
bool value_whole(const struct node *node, const char *what, uint64_t least, uint64_t most,
                 uint64_t *number, struct error *error);
bool value_small(const struct node *node, const char *what, unsigned least, unsigned most,
                 unsigned *number, struct error *error);
bool value_real(const struct node *node, const char *what, double least, double most,
                double *number, struct error *error);

/* Sets `index` to the item of `names` that the node matches in any letter case. The list ends in
 * NULL. */
bool value_choice(const struct node *node, const char *what, const char *const *names, int *index,
                  struct error *error);

/* Whether an optional value is left out, or says "none" in one of the usual ways. */
bool value_is_none(const struct node *node);

/* Checks that the node is absent, empty, or a mapping whose keys are all in `keys`. Keys that start
 * with "x-" are allowed too, so that users have somewhere to put YAML anchors. */
bool value_check_keys(const struct node *map, const char *what, const char *const *keys,
                      struct error *error);

/* Does the same check against a table of struct key. */
bool value_check_table(const struct node *map, const char *what, const struct key *keys,
                       struct error *error);

/* Stores the value of a simple key (see base/keys.h) in the struct `owner`. A NULL node gives the
 * key's default. */
bool value_read_key(const struct node *node, const struct key *key, void *owner,
                    struct error *error);

/* Checks a mapping's keys, and reads all the simple ones. The others are left to the caller. */
bool value_read_table(const struct node *map, const char *what, const struct key *keys, void *owner,
                      struct error *error);

/* Does the work of keys_describe_node() for a scalar. */
json_t *value_describe(const struct node *node, const struct key *key);

#endif
