#include "base/json_span.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

static bool is_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

static struct json_span take(struct json_span *rest, size_t size) {
    struct json_span taken = {rest->at, size};
    *rest = (struct json_span){rest->at + size, rest->size - size};
    return taken;
}

static void skip_space(struct json_span *rest) {
    while (rest->size && is_space(*rest->at))
        take(rest, 1);
}

bool json_span_take_sign(struct json_span *rest, char sign) {
    skip_space(rest);
    return take(rest, rest->size && *rest->at == sign).size;
}

/* Given an opening quote, returns the closing one, or `end`. */
static const char *end_of_string(const char *at, const char *end) {
    while (++at < end && *at != '"')
        at += *at == '\\' && at + 1 < end;
    return at;
}

/* Given an opening bracket, returns the closing one if the list has only numbers, or else NULL.
 * Most of the text is such lists, and memchr() is far quicker than a loop. */
static const char *end_of_numbers(const char *at, const char *end) {
    const char *last = memchr(at, ']', (size_t)(end - at));
    for (const char *sign = "[{\""; last && *sign; sign++)
        last = memchr(at + 1, *sign, (size_t)(last - at)) ? NULL : last;
    return last;
}

struct json_span json_span_take_value(struct json_span *rest) {
    skip_space(rest);
    const char *at = rest->at, *end = at + rest->size,
               *last = at < end && *at == '[' ? end_of_numbers(at, end) : NULL;
    if (last)
        return take(rest, (size_t)(last + 1 - at));
    for (size_t depth = 0; at < end; at++) {
        bool closes = *at == ']' || *at == '}';
        if (!depth && (closes || *at == ',' || *at == ':' || is_space(*at)))
            return take(rest, (size_t)(at - rest->at));
        if (*at == '"' && (at = end_of_string(at, end)) == end)
            break;
        depth += *at == '[' || *at == '{';
        depth -= closes;
    }
    return take(rest, 0); /* A value always has something after it, so this one is cut short. */
}

bool json_span_take_members(struct json_span *rest, struct json_members *members) {
    members->count = 0;
    if (!json_span_take_sign(rest, '{'))
        return false;
    do {
        struct json_span name = json_span_take_value(rest);
        if (name.size < 2 || members->count == MOST_JSON_MEMBERS || !json_span_take_sign(rest, ':'))
            return false;
        members->names[members->count] = (struct json_span){name.at + 1, name.size - 2};
        members->values[members->count++] = json_span_take_value(rest);
    } while (json_span_take_sign(rest, ','));
    return json_span_take_sign(rest, '}');
}

struct json_span json_members_find(const struct json_members *members, const char *name) {
    size_t size = strlen(name);
    for (size_t i = 0; i < members->count; i++)
        if (members->names[i].size == size && memcmp(members->names[i].at, name, size) == 0)
            return members->values[i];
    return (struct json_span){"", 0};
}

bool json_span_is(struct json_span value, const char *text) {
    return value.size == strlen(text) && memcmp(value.at, text, value.size) == 0;
}

double json_span_number(struct json_span value) {
    char *end = NULL;
    double number = value.size ? strtod(value.at, &end) : NAN;
    return end == value.at + value.size && isfinite(number) ? number : NAN;
}

json_t *json_span_load(struct json_span value) {
    return json_loadb(value.at, value.size, JSON_DECODE_ANY, NULL);
}

/* Whether the text is printable ASCII with no spaces and no escapes, which needs no parser. */
static bool is_plain(struct json_span value) {
    for (size_t i = 0; i < value.size; i++)
        if (value.at[i] <= ' ' || value.at[i] > '~' || value.at[i] == '\\')
            return false;
    return value.size;
}

char *json_span_text(struct json_span value) {
    if (value.size < 2 || *value.at != '"')
        return NULL;
    if (is_plain(value))
        return text_prefix(value.at + 1, value.size - 2);
    json_t *json = json_span_load(value);
    char *text = json ? json_text(json) : NULL;
    json_decref(json);
    return text;
}

char *json_span_compact(struct json_span value) {
    if (is_plain(value))
        return text_prefix(value.at, value.size);
    json_t *json = json_span_load(value);
    char *text = json ? json_compact(json) : NULL;
    json_decref(json);
    return text;
}
