/* Tables that describe config keys: each key's type, default, limits and wording. A table is
 * defined beside the struct that its keys fill, which is called their "owner". study/config/keys.c
 * joins the tables into one tree, from which settings are read, described as JSON, encoded and
 * labelled. */
#ifndef CHIPS_BASE_KEYS_H
#define CHIPS_BASE_KEYS_H

#include "base/bytes.h"

#include <jansson.h>

enum key_type {
    /* The first four types are "simple": the value is one member of the owner, and needs no code of
     * its own. */
    KEY_WHOLE,
    KEY_REAL,
    KEY_BOOLEAN,
    KEY_CHOICE,

    KEY_TEXT,    /* Text whose letter case matters. */
    KEY_NAME,    /* Text in any letter case, which is never read as a number. */
    KEY_MAPPING, /* A mapping, whose own keys are in the table `keys`. */
    KEY_NAMED,   /* A list of such mappings, in which a dotted path picks one by its name. */
    KEY_PATHS,   /* A mapping from the dotted paths of other keys to their values. */
    KEY_OTHER,   /* Anything that has a reader of its own. */
};

/* A table of keys ends with an entry that has no name. */
struct key {
    const char *name;
    enum key_type type;

    size_t offset, size; /* Where a simple key's value lies in the owner. Set both with KEY_AT(). */
    double usual;        /* The default. */
    double least, most;  /* The limits of a number. Choice n is stored as `least` + n. */
    /* The names of a KEY_CHOICE's values, or of a KEY_BOOLEAN's third value, 2. It ends in NULL. */
    const char *const *choices;
    const char *none; /* If the key can be switched off, the word that results use for "off". */
    bool takes_list;  /* Whether a list can be one value of the key. */
    const struct key *keys; /* The table of a mapping's own keys. */
    const void *detail; /* Extra data for the code that reads the key, such as a learner's kind. */

    /* keys_describe() leaves out a simple key that is at its default, unless it
     * `is_always_described`. So adding a key does not change the hashes by which stored counts are
     * found. Any other key is described by its `describe` function, and is left out if that is
     * missing or returns NULL. */
    bool is_always_described;
    json_t *(*describe)(const void *owner);

    const char *help;   /* What the key means, which editors show from `chips schema`. */
    const char *schema; /* For a KEY_OTHER, the JSON Schema of its values, with ' in place of ". */
    const char *what;   /* What error messages call the key, if not by its name. */
    const char *label;  /* What a report calls the key, if not by its name. */
    /* How a report words the value. `choice_words` has a phrase for each choice, or for false and
     * true. Any other type can have a `words` function, which returns NULL if the value is clear as
     * it is. */
    const char *const *choice_words;
    char *(*words)(json_t *value);
    bool words_fit_labels; /* Whether charts' labels use those words too, or the bare value. */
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

/* Returns a key's default as JSON, or NULL if its table does not give one. */
json_t *key_describe_usual(const struct key *key);

/* Returns the settings in `owner` as a JSON object that a config could hold. */
json_t *keys_describe(const struct key *keys, const void *owner);

/* Encodes the simple keys that are not at their defaults, for another process of the same build. */
void keys_encode(const struct key *keys, const void *owner, struct bytes *bytes);
void keys_decode(const struct key *keys, void *owner, struct reader *reader);

/* Puts a key's value into words for a report. If `key` is NULL or has no words for the value, the
 * result is the value without JSON's punctuation. The caller frees it. */
char *key_words(const struct key *key, json_t *value);

/* A copy of a name or a path with spaces in place of its dots and underscores. */
char *key_spaced(const char *name);

#endif
