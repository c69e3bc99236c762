#include "base/keys.h"

#include "base/json.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct key *find_first_part(const struct key *keys, const char *path) {
    size_t length = strcspn(path, ".");
    for (; keys && keys->name; keys++)
        if (strlen(keys->name) == length && strncasecmp(keys->name, path, length) == 0)
            return keys;
    return NULL;
}

const struct key *keys_find(const struct key *keys, const char *path) {
    const struct key *key = find_first_part(keys, path);
    const char *dot = strchr(path, '.');
    if (!key || !dot)
        return key;
    if (key->type != KEY_NAMED)
        return keys_find(key->keys, dot + 1);

    /* An item's name can hold dots, so each dot is tried as the end of the name. */
    bool has_inner = false;
    while ((dot = strchr(dot + 1, '.'))) {
        const struct key *inner = keys_find(key->keys, dot + 1);
        if (inner)
            return inner;
        has_inner |= find_first_part(key->keys, dot + 1) != NULL;
    }
    return has_inner ? NULL : key;
}

void key_store(const struct key *key, void *owner, uint64_t value) {
    void *member = (char *)owner + key->offset;
    if (key->size == sizeof(bool))
        *(bool *)member = value;
    else if (key->size == sizeof(unsigned))
        *(unsigned *)member = (unsigned)value;
    else
        memcpy(member, &value, sizeof value);
}

/* Reads a simple key's value. For a KEY_REAL, it returns the bits of the double. */
static uint64_t load(const struct key *key, const void *owner) {
    const void *member = (const char *)owner + key->offset;
    uint64_t value;
    if (key->size == sizeof(bool))
        return *(const bool *)member;
    if (key->size == sizeof(unsigned))
        return *(const unsigned *)member;
    memcpy(&value, member, sizeof value);
    return value;
}

/* The default, as load() would give it. */
static uint64_t usual_of(const struct key *key) {
    uint64_t bits;
    memcpy(&bits, &key->usual, sizeof bits);
    return key->type == KEY_REAL ? bits : (uint64_t)key->usual;
}

void key_store_usual(const struct key *key, void *owner) {
    key_store(key, owner, usual_of(key));
}

static json_t *describe_value(const struct key *key, uint64_t value) {
    double real;
    memcpy(&real, &value, sizeof real);
    return key->type == KEY_WHOLE     ? json_integer((json_int_t)value)
           : key->type == KEY_REAL    ? json_real(real)
           : key->type == KEY_BOOLEAN ? json_boolean(value)
                                      : json_string(key->choices[value - (uint64_t)key->least]);
}

json_t *key_describe_usual(const struct key *key) {
    if (key->none && !key->choices)
        return json_string(key->none);
    return key_is_simple(key) ? describe_value(key, usual_of(key)) : NULL;
}

static json_t *describe(const struct key *key, const void *owner) {
    if (!key_is_simple(key))
        return key->describe ? key->describe(owner) : NULL;
    uint64_t value = load(key, owner);
    return value == usual_of(key) && !key->is_always_described ? NULL : describe_value(key, value);
}

json_t *keys_describe(const struct key *keys, const void *owner) {
    json_t *json = json_object();
    for (; keys->name; keys++) {
        json_t *value = describe(keys, owner);
        if (value)
            json_object_set_new(json, keys->name, value);
    }
    return json;
}

/* A setting is encoded as its key's index in the table, counted from 1, and then its value. A 0
 * ends the list. */
void keys_encode(const struct key *keys, const void *owner, struct bytes *bytes) {
    for (size_t i = 0; keys[i].name; i++)
        if (key_is_simple(&keys[i]) && load(&keys[i], owner) != usual_of(&keys[i])) {
            bytes_put_number(bytes, i + 1);
            bytes_put_number(bytes, load(&keys[i], owner));
        }
    bytes_put_number(bytes, 0);
}

void keys_decode(const struct key *keys, void *owner, struct reader *reader) {
    for (const struct key *key = keys; key->name; key++)
        if (key_is_simple(key))
            key_store_usual(key, owner);
    for (size_t index; (index = reader_small(reader));)
        key_store(&keys[index - 1], owner, reader_number(reader));
}

char *key_spaced(const char *name) {
    char *words = text_copy(name);
    for (char *gap = words; (gap = strpbrk(gap, "._"));)
        *gap = ' ';
    return words;
}

static char *plain(json_t *value, bool is_inner);

static void append_plain(char **text, const char *gap, const char *key, json_t *value) {
    char *name = key_spaced(key);
    char *words = plain(value, true);
    text_append(text, "%s%s%s%s", **text ? gap : "", name, *name ? ": " : "", words);
    free(words);
    free(name);
}

static char *plain(json_t *value, bool is_inner) {
    if (json_is_boolean(value))
        return text_copy(json_is_true(value) ? "yes" : "no");
    if (json_is_real(value))
        return text_format("%.15g", json_real_value(value));
    if (!json_is_array(value) && !json_is_object(value))
        return json_text(value);

    char *text = text_copy("");
    const char *key;
    json_t *item;
    for (size_t i = 0; i < json_array_size(value); i++)
        append_plain(&text, " ", "", json_array_get(value, i));
    json_object_foreach(value, key, item)
        append_plain(&text, ", ", key, item);
    char *whole = text_format(is_inner ? "(%s)" : "%s", *text ? text : "default");
    free(text);
    return whole;
}

/* The index of a value in its key's `choice_words`, or -1. */
static int choice_of(const struct key *key, json_t *value) {
    if (!key->choice_words)
        return -1;
    if (json_is_boolean(value))
        return json_is_true(value);
    if (json_is_string(value) && key->choices)
        return text_find(json_string_value(value), key->choices);
    return -1;
}

char *key_words(const struct key *key, json_t *value) {
    if (!key)
        return plain(value, false);
    int choice = choice_of(key, value);
    if (choice >= 0)
        return text_copy(key->choice_words[choice]);
    char *words = key->words ? key->words(value) : NULL;
    return words ? words : plain(value, false);
}
