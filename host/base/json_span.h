/* Finds the values in JSON text without building them. Jansson takes over 30 microseconds to parse
 * one point of results.json, and a report of a million points needs few of their values. */
#ifndef CHIPS_BASE_JSON_SPAN_H
#define CHIPS_BASE_JSON_SPAN_H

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

#endif
