#include "base/json_span.h"

#include "base/file.h"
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
    const char *at = rest->at;
    const char *end = at + rest->size;
    const char *last = at < end && *at == '[' ? end_of_numbers(at, end) : NULL;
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

/* Finds the cuts of the list, and returns how many items it has, or 0 if there is no such list.
 * Whether the pieces are JSON is left for Jansson to say. */
static size_t find_cuts(struct outline *outline, const char *key) {
    const char *text = (const char *)outline->text.data;
    struct json_members members;
    if (!json_span_take_members(&(struct json_span){text, outline->text.size}, &members))
        return 0;

    struct json_span rest = json_members_find(&members, key);
    size_t count = 0;
    size_t capacity = 0;
    for (bool has_item = json_span_take_sign(&rest, '['); has_item;
         has_item = json_span_take_sign(&rest, ',')) {
        RESERVE(outline->cuts, capacity, count + 2);
        outline->cuts[count++] = (size_t)(rest.at - 1 - text);
        json_span_take_value(&rest);
    }

    if (!count || !json_span_take_sign(&rest, ']'))
        return 0;
    outline->cuts[count] = (size_t)(rest.at - 1 - text);
    return count;
}

json_t *outline_whole(const struct outline *outline, struct error *error) {
    return outline->cuts ? file_parse_json(outline->path, &outline->text, STATUS_USAGE, error)
                         : json_incref(outline->tree);
}

struct outline outline_of_tree(json_t *tree, const char *key) {
    const json_t *list = json_object_get(tree, key);
    return (struct outline){json_incref(tree), json_is_array(list) ? list : NULL,
                            .count = json_array_size(list)};
}

bool outline_read(struct outline *outline, const char *path, const char *key, struct error *error) {
    struct outline read = {.path = text_copy(path)};
    bool is_read = file_read_text(path, STATUS_USAGE, &read.text, error);
    read.count = is_read ? find_cuts(&read, key) : 0;
    if (read.count > 1) {
        struct bytes rest = {0};
        bytes_put(&rest, read.text.data, read.cuts[0] + 1);
        bytes_put(&rest, read.text.data + read.cuts[read.count],
                  read.text.size - read.cuts[read.count]);
        read.tree = json_loadb((const char *)rest.data, rest.size, JSON_REJECT_DUPLICATES, NULL);
        read.list = json_object_get(read.tree, key);
        free(rest.data);
    }

    if (read.list) {
        *outline = read;
        return true;
    }

    /* The list is short or missing, or the text is not JSON. */
    json_t *tree = is_read ? file_parse_json(path, &read.text, STATUS_USAGE, error) : NULL;
    *outline = outline_of_tree(tree, key);
    json_decref(tree);
    outline_free(&read);
    return outline->tree != NULL;
}

void outline_free(struct outline *outline) {
    json_decref(outline->tree);
    free(outline->path);
    free(outline->text.data);
    free(outline->cuts);
}

json_t *outline_item(const struct outline *outline, size_t index) {
    if (!outline->cuts)
        return json_incref(json_array_get(outline->list, index));
    size_t first = outline->cuts[index] + 1;
    return json_loadb((const char *)outline->text.data + first, outline->cuts[index + 1] - first,
                      JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, NULL);
}

void outline_spell(const struct outline *outline, struct bytes *text) {
    char *spelled = outline->cuts ? NULL : json_compact(outline->tree);
    bytes_put(text, spelled ? spelled : (const char *)outline->text.data,
              spelled ? strlen(spelled) : outline->text.size);
    free(spelled);
}
