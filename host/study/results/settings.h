/* The settings of a point: each key that the config sweeps, with its value at that point. */
#ifndef CHIPS_STUDY_RESULTS_SETTINGS_H
#define CHIPS_STUDY_RESULTS_SETTINGS_H

#include <jansson.h>
#include <stdbool.h>

struct setting {
    char *key;
    char *text;    /* The value as it is shown to people. */
    char *spelled; /* The value as JSON text. */
    double number; /* The value as a number, or NaN if it is not one. */
};

/* Zeroed where nothing is swept. */
struct settings {
    struct setting *item;
    size_t count;
};

/* Copies the keys and values of a JSON object. The caller keeps its reference. */
struct settings settings_from_json(json_t *described);
struct settings settings_copy(const struct settings *settings);
void settings_free(struct settings *settings);

/* Returns NULL if the key is not swept. */
const struct setting *settings_find(const struct settings *settings, const char *key);

bool setting_is_seed(const struct setting *setting);

/* Returns text such as "seed=1 rules.chips=9". The caller frees it. */
char *settings_text(const struct settings *settings);

#endif
