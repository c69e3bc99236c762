/* The description of a config key: its type, default, limits and wording. A table of keys lies
 * beside the struct that it fills, and config/keys.c joins those tables into one tree. Reading,
 * describing, encoding and labelling a setting all work from that tree. */
#ifndef CHIPS_BASE_KEYS_H
#define CHIPS_BASE_KEYS_H

#include "base/bytes.h"

#include <jansson.h>

enum key_type {
    /* A simple key's value is one number in a struct, and needs no code of its own. */
    KEY_WHOLE,
    KEY_REAL,
    KEY_BOOLEAN,
    KEY_CHOICE,

    KEY_TEXT,    /* Text whose letter case matters. */
    KEY_NAME,    /* Text in any letter case, which is never read as a number. */
    KEY_MAPPING, /* A mapping of `keys`. */
    KEY_NAMED,   /* A list of such mappings, in which a dotted path picks one by its name. */
    KEY_OTHER,   /* Anything that has a reader of its own. */
};

/* A table of keys ends with an entry that has no name. */
struct key {
    const char *name;
    enum key_type type;

    size_t offset, size; /* Of a simple key's member in the struct. Set them with KEY_AT(). */
    double usual;        /* The default. */
    double least, most;  /* The limits of a number. The first choice is stored as `least`. */
    const char *const *choices; /* Ends in NULL. */
    const char *none;           /* If the key can be switched off, how results spell that. */
    const struct key *keys;     /* What a mapping holds. */
    const void *detail;         /* For the reader of the key. */

    /* keys_describe() leaves out a simple key at its default, unless it `is_always_described`. So a
     * new key changes no hash of stored counts. Any other key needs `describe`, which gives NULL to
     * be left out. */
    bool is_always_described;
    json_t *(*describe)(const void *owner);

    const char *what;  /* What error messages call the key, if not by its name. */
    const char *label; /* What a report calls the key, if not by its name. */
    /* A report's words for each choice, or for false and true. Other types can have a function,
     * which returns NULL for a value that is clear as it is. */
    const char *const *choice_words;
    char *(*words)(json_t *value);
    bool words_fit_labels; /* Otherwise a chart's label shows the bare value. */
};

#define KEY_AT(type, member) .offset = offsetof(type, member), .size = sizeof(((type *)0)->member)

static inline bool key_is_simple(const struct key *key) {
    return key->type <= KEY_CHOICE;
}

/* Finds a key by its name or by a dotted path, in any letter case. NULL if there is none. */
const struct key *keys_find(const struct key *keys, const char *path);

/* Stores the value of a simple key other than a KEY_REAL. */
void key_store(const struct key *key, void *owner, uint64_t value);
void key_store_usual(const struct key *key, void *owner);

/* The settings in `owner` as a JSON object that a config could hold. */
json_t *keys_describe(const struct key *keys, const void *owner);

/* Encodes the simple keys that are not at their defaults, for another process of the same build. */
void keys_encode(const struct key *keys, const void *owner, struct bytes *bytes);
void keys_decode(const struct key *keys, void *owner, struct reader *reader);

/* A value in words, for the caller to free. With no key, it only loses JSON's punctuation. */
char *key_words(const struct key *key, json_t *value);

/* A copy of a name or a path with spaces in place of its dots and underscores. */
char *key_spaced(const char *name);

#endif
