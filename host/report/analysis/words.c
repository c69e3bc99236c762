#include "report/analysis/words.h"

#include "base/text.h"
#include "study/config/keys.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *words_of_key(const char *path) {
    const struct key *key = keys_find(CONFIG_KEYS, path);
    const char *dot = strchr(path, '.');
    const char *name = dot ? dot + 1 : path;
    bool is_of_strategy = dot && strncasecmp(path, "strategies.", (size_t)(name - path)) == 0;
    const char *after_name = is_of_strategy ? strchr(name, '.') : NULL;
    if (is_of_strategy && !after_name)
        name = path;

    char *words =
        key && key->label ? text_copy(key->label) : key_spaced(after_name ? after_name + 1 : name);
    if (after_name)
        text_append(&words, " of %.*s", (int)(after_name - name), name);
    return words;
}

char *words_of_value(const char *path, json_t *value) {
    return key_words(keys_find(CONFIG_KEYS, path), value);
}

static char *label_of(const struct key *key, json_t *value) {
    return key_words(key && key->words_fit_labels ? key : NULL, value);
}

/* Labels a swept value that is a whole mapping, such as all of `rules` or of `match`. */
static char *label_of_mapping(const struct key *key, json_t *mapping) {
    char *text = NULL;
    const char *name;
    json_t *value;
    json_object_foreach(mapping, name, value) {
        const struct key *inner = keys_find(key->keys, name);
        char *label = key_spaced(inner && inner->label ? inner->label : name);
        char *words = label_of(inner, value);
        text_append(&text, "%s%s %s", text ? ", " : "", label, words);
        free(words);
        free(label);
    }
    return text;
}

char *words_of_setting(const struct setting *setting) {
    const struct key *key = keys_find(CONFIG_KEYS, setting->key);
    json_t *value = json_loads(setting->spelled, JSON_DECODE_ANY, NULL);
    bool is_section = key && key->type == KEY_MAPPING && !strchr(setting->key, '.');
    char *words =
        is_section && json_object_size(value) ? label_of_mapping(key, value) : label_of(key, value);
    json_decref(value);
    return words;
}

void words_append_level(char **text, struct level level) {
    if (level_is_mapping(level))
        text_append(text, "{%s}", level.label);
    else if (!level.is_json && strchr(level.text, ' '))
        text_append(text, "\"%s\"", level.text);
    else
        text_append(text, "%s", level.text);
}

void words_append_setting(char **text, const struct factor *factor, uint32_t level) {
    text_append(text, "%s%s=", *text ? " " : "", factor->name);
    words_append_level(text, factor_level(factor, level));
}
