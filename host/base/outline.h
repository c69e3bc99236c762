/* A JSON object with one very long list, such as a policy file. As a tree it would take thirty
 * times the memory of its text. So the list stays as text, and its items are parsed one at a time.
 */
#ifndef CHIPS_BASE_OUTLINE_H
#define CHIPS_BASE_OUTLINE_H

#include "base/bytes.h"
#include "base/error.h"

#include <jansson.h>

struct outline {
    json_t *tree;       /* The object. If `cuts` is set, the list in it is empty. */
    const json_t *list; /* That list, or NULL if the object lacks it. */
    size_t count;       /* The number of items. */

    char *path;
    struct bytes text;
    size_t *cuts; /* Where the list's brackets and commas are in the text. */
};

/* Reads a file whose long list is under `key`. A failure has STATUS_USAGE. */
bool outline_read(struct outline *outline, const char *path, const char *key, struct error *error);
/* The outline of an object that is a whole tree already. It takes a reference. */
struct outline outline_of_tree(json_t *tree, const char *key);
void outline_free(struct outline *outline);

/* Returns an item for the caller to release, or NULL if it is not JSON. Threads may call this at
 * once. */
json_t *outline_item(const struct outline *outline, size_t index);

/* Parses the whole object, for the caller to release. If it is not JSON, the error says where. */
json_t *outline_whole(const struct outline *outline, struct error *error);

/* Appends the object as JSON. */
void outline_spell(const struct outline *outline, struct bytes *text);

#endif
