#include "study/results/settings.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

#include <strings.h>

struct settings settings_from_json(json_t *described) {
    struct settings settings = {NEW_ARRAY(struct setting, json_object_size(described)), 0};
    const char *key;
    json_t *value;
    json_object_foreach(described, key, value) {
        settings.item[settings.count++] =
            (struct setting){text_copy(key), json_text(value), json_compact(value),
                             json_field_number(described, key)};
    }
    return settings;
}

struct settings settings_copy(const struct settings *settings) {
    struct settings copy = {NEW_ARRAY(struct setting, settings->count), settings->count};
    for (size_t i = 0; i < copy.count; i++) {
        const struct setting *from = &settings->item[i];
        copy.item[i] = (struct setting){text_copy(from->key), text_copy(from->text),
                                        text_copy(from->spelled), from->number};
    }
    return copy;
}

void settings_free(struct settings *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        free(settings->item[i].key);
        free(settings->item[i].text);
        free(settings->item[i].spelled);
    }
    free(settings->item);
    *settings = (struct settings){0};
}

const struct setting *settings_find(const struct settings *settings, const char *key) {
    for (size_t i = 0; i < settings->count; i++)
        if (strcasecmp(settings->item[i].key, key) == 0)
            return &settings->item[i];
    return NULL;
}

bool setting_is_seed(const struct setting *setting) {
    return strcasecmp(setting->key, "seed") == 0;
}

char *settings_text(const struct settings *settings) {
    char *text = text_copy("");
    for (size_t i = 0; i < settings->count; i++)
        text_append(&text, "%s%s=%s", i ? " " : "", settings->item[i].key, settings->item[i].text);
    return text;
}
