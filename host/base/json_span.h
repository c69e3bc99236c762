/* Finds the values in JSON text without building them. Jansson takes over 30 microseconds to parse
 * one point of results.json, and a report of a million points needs few of their values. */
#ifndef CHIPS_BASE_JSON_SPAN_H
#define CHIPS_BASE_JSON_SPAN_H

#include "base/bytes.h"
#include "base/error.h"

#include <jansson.h>
#include <stdbool.h>

/* A stretch of text. Its size is 0 where there is no such value. */
struct json_span {
    const char *at;
    size_t size;
};

/* These two take something from the start of `rest`, after any white space. Of a value, only the
 * quotes and the nesting of brackets are checked. */
bool json_span_take_sign(struct json_span *rest, char sign);
struct json_span json_span_take_value(struct json_span *rest);

enum { MOST_JSON_MEMBERS = 96 };

struct json_members {
    size_t count;
    struct json_span names[MOST_JSON_MEMBERS], values[MOST_JSON_MEMBERS];
};

/* Takes an object from the start of `rest`. Returns false if there is none. */
bool json_span_take_members(struct json_span *rest, struct json_members *members);

/* Finds a member whose name is written with no escapes. */
struct json_span json_members_find(const struct json_members *members, const char *name);

bool json_span_is(struct json_span value, const char *text);

/* Each of these gives NaN or NULL for a value that is not what it asks for. */
double json_span_number(struct json_span value);
char *json_span_text(struct json_span value);    /* The caller frees the string. */
char *json_span_compact(struct json_span value); /* As json_compact() gives it. */
json_t *json_span_load(struct json_span value);

/* ---- Outlines ---- */

/* A JSON object with one very long list, such as a policy file. As a tree it would take thirty
 * times the memory of its text. So the list stays as text, and its items are parsed one at a time.
 */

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
