/* The values that a sweep gives its keys at one point. */
#ifndef CHIPS_RESULTS_SETTINGS_H
#define CHIPS_RESULTS_SETTINGS_H

#include <jansson.h>
#include <stdbool.h>

struct setting {
    char *key;
    char *text;    /* As people see it. */
    char *spelled; /* As results.json holds it. */
    double number; /* NaN unless it is one. */
};

/* Zeroed where nothing is swept. */
struct settings {
    struct setting *item;
    size_t count;
};

/* From an object of keys and values, whose reference stays the caller's. */
struct settings settings_from_json(json_t *described);
struct settings settings_copy(const struct settings *settings);
void settings_free(struct settings *settings);

/* NULL if the key is not swept. */
const struct setting *settings_find(const struct settings *settings, const char *key);

bool setting_is_seed(const struct setting *setting);

/* "seed=1 rules.chips=9". The caller frees it. */
char *settings_text(const struct settings *settings);

#endif
