/* Typed values from nodes. `what` names the value in messages. */
#ifndef CHIPS_CONFIG_VALUE_H
#define CHIPS_CONFIG_VALUE_H

#include "base/keys.h"
#include "config/tree.h"

/* A decimal number, exactly, in billionths. */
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
bool value_boolean(const struct node *node, const char *what, bool *truth, struct error *error);

/* One of `names`, a list that ends in NULL, in any letter case. */
bool value_choice(const struct node *node, const char *what, const char *const *names, int *index,
                  struct error *error);

/* Whether an optional value is left out, or says "none" in one of the usual ways. */
bool value_is_none(const struct node *node);

/* A mapping, or nothing, with no key but `keys`. Keys that start with "x-" are free to hold
 * anchors. */
bool value_check_keys(const struct node *map, const char *what, const char *const *keys,
                      struct error *error);

/* The same, for a table of keys. */
bool value_check_table(const struct node *map, const char *what, const struct key *keys,
                       struct error *error);

/* Stores the value of a simple key in its struct, or its default if `node` is NULL. */
bool value_read_key(const struct node *node, const struct key *key, void *owner,
                    struct error *error);

/* Checks a mapping's keys, and reads all the simple ones. The others are left to the caller. */
bool value_read_table(const struct node *map, const char *what, const struct key *keys, void *owner,
                      struct error *error);

/* As keys_describe_node(), for a value that is no list or mapping. */
json_t *value_describe(const struct node *node, const struct key *key);

#endif
