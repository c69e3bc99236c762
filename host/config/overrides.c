#include "config/overrides.h"

#include "base/text.h"

#include <string.h>

/* Returns the value that a setting gives a swept key: all of the setting's value, a part of it, or
 * NULL. */
static struct node *find_pinned(const struct node *key, struct node *value, const char *swept) {
    if (!path_contains(key->text, swept))
        return NULL;
    char *rest = text_copy(swept + strlen(key->text)), *state = NULL;
    for (char *name = strtok_r(rest, ".", &state); name; name = strtok_r(NULL, ".", &state))
        value = node_get(value, name);
    free(rest);
    return value;
}

/* A setting wins over a sweep of the same key, which is left with that one value. */
static bool pin_swept(struct config *config, const char *part, const struct node *key,
                      struct node *value, struct error *error) {
    const struct node *axes = node_get(node_get(config->root, "sweep"), part);
    for (uint32_t i = 0; axes && axes->kind == NODE_MAP && i < axes->count; i += 2) {
        const char *swept = axes->items[i]->text;
        struct node *pinned = find_pinned(key, value, swept);
        if (!pinned && path_contains(swept, key->text))
            return REFUSE(error, key, "the sweep replaces all of '%.60s'; set that key as a whole",
                          swept);
        if (!pinned)
            continue;
        char *path = text_format("sweep.%s.%s", part, swept);
        struct node *axis = tree_add(&config->tree, NODE_TEXT, key->place, path);
        free(path);
        struct slot slot;
        if (!path_open(&config->tree, config->root, axis, &slot, error))
            return false;
        slot.parent->items[slot.index] = tree_add(&config->tree, NODE_LIST, key->place, "");
        node_append(slot.parent->items[slot.index], pinned);
    }
    return true;
}

bool override_apply(struct config *config, const char *setting, struct error *error) {
    const char *equals = strchr(setting, '=');
    json_t *text = json_string(setting);
    json_decref(text);
    if (!equals || !text)
        return FAIL(error, STATUS_USAGE, "--set %s: write KEY=VALUE in UTF-8, like --set games=1e6",
                    setting);
    char *source = text_format("--set %.200s", setting);
    struct node *value = tree_read_text(&config->tree, source, equals + 1, error);
    free(source);
    if (!value)
        return false;
    struct node *key = tree_add(&config->tree, NODE_TEXT, value->place, setting);
    key->text[equals - setting] = '\0';
    struct slot slot;
    if (!path_open(&config->tree, config->root, key, &slot, error))
        return false;
    slot.parent->items[slot.index] = value;
    return pin_swept(config, "grid", key, value, error) &&
           pin_swept(config, "zip", key, value, error);
}
