/* A YAML document as a small tree in which every node knows where it was written. */
#ifndef CHIPS_STUDY_CONFIG_TREE_H
#define CHIPS_STUDY_CONFIG_TREE_H

#include "base/error.h"
#include "base/text.h"

#include <jansson.h>
#include <stdint.h>

enum { MAX_CONFIG_BYTES = 16 << 20, MAX_CONFIG_DEPTH = 32, MAX_CONFIG_NODES = 1000000 };

enum node_kind { NODE_NULL, NODE_TEXT, NODE_LIST, NODE_MAP };

struct location {
    const char *source;
    uint32_t line; /* From 1; 0 for something that was not in a file. */
    uint32_t column;
};

/* A YAML alias points to the node that it names, without a copy, so a node can have several
 * parents. */
struct node {
    struct location location;
    enum node_kind kind;
    /* The number of items. A map's items alternate between a text key and its value. */
    uint32_t count;
    struct node **items;
    char *text;      /* Never NULL. */
    uint32_t weight; /* How many nodes its subtree has, with aliases expanded. */
    uint8_t height;
    bool is_private;    /* It has one parent, so it may be changed. */
    struct dice *dice;  /* The dice that this list of faces was read as, or NULL before that. */
    struct node *older; /* The next in the tree's list of all its nodes. */
};

/* Owns nodes. Starts zeroed. */
struct tree {
    struct node *newest;
    size_t weight;
    struct names paths; /* The files that have been read into it. */
};

void tree_free(struct tree *tree);

struct node *tree_add(struct tree *tree, enum node_kind kind, struct location location,
                      const char *text);
void node_append(struct node *parent, struct node *item);

/* Returns a copy of the text that lasts as long as the tree. */
const char *tree_keep(struct tree *tree, const char *text);

/* The path "-" reads standard input, which messages call by this name. */
#define STDIN_NAME "stdin"

/* Both give NULL on failure. `source` names the text in messages. */
struct node *tree_read_file(struct tree *tree, const char *path, struct error *error);
/* The same for the text of a file that `source` names. */
struct node *tree_read_lines(struct tree *tree, const char *source, const char *text,
                             struct error *error);
struct node *tree_read_text(struct tree *tree, const char *source, const char *text,
                            struct error *error);

/* Returns the index of a key's value in `map->items`, or 0 if the key is absent. Keys match in any
 * letter case. */
uint32_t node_find(const struct node *map, const char *key);

/* Returns a key's value, or NULL if `map` is not a map or has no such key. */
struct node *node_get(const struct node *map, const char *key);

/* Every scalar but null becomes a JSON string, so that tree_from_json() restores the same
 * values. */
json_t *node_to_json(const struct node *node);
struct node *tree_from_json(struct tree *tree, const char *source, json_t *json);

/* Sets "FILE:LINE:COLUMN: message" with STATUS_USAGE. */
PRINTF_LIKE(3)
void location_error(struct error *error, struct location location, const char *format, ...);

#define REFUSE(error, node, ...) (location_error(error, (node)->location, __VA_ARGS__), false)

#endif
