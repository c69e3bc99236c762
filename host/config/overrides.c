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
        struct node_place slot;
        if (!path_open(&config->tree, config->root, axis, &slot, error))
            return false;
        slot.parent->items[slot.index] = tree_add(&config->tree, NODE_LIST, key->place, "");
        node_append(slot.parent->items[slot.index], pinned);
    }
    return true;
}

/* Other tools merge a mapping into the old one, so a user may not expect to lose its keys. */
static void warn_of_dropped_keys(const struct config *config, const struct node *key,
                                 const struct node *old, const struct node *value) {
    char *dropped = NULL;
    bool are_mappings = old && old->kind == NODE_MAP && value->kind == NODE_MAP && value->count;
    for (uint32_t i = 0; are_mappings && i < old->count && i < 2 * 16; i += 2)
        if (!node_get(value, old->items[i]->text))
            text_append(&dropped, "%s%.60s", dropped ? ", " : "", old->items[i]->text);
    if (dropped && config->observer)
        observer_tell(config->observer, URGENCY_WARNING,
                      "setting all of '%s' drops its %s; to keep the other keys, set '%s.%s' alone",
                      key->text, dropped, key->text, value->items[0]->text);
    free(dropped);
}

bool override_apply(struct config *config, const char *setting, struct error *error) {
    const char *equals = strchr(setting, '=');
    json_t *text = json_string(setting);
    json_decref(text);
    if (!equals || !text)
        return FAIL(error, STATUS_USAGE, "--set %s: write KEY=VALUE in UTF-8, like --set games=1e6",
                    setting);
    char *source = text_format("--set %.200s", setting);
    struct node *value = equals[1] == '@' /* No YAML value starts so. */
                             ? tree_read_file(&config->tree, equals + 2, error)
                             : tree_read_text(&config->tree, source, equals + 1, error);
    free(source);
    if (!value)
        return false;
    value->place.line = 0; /* Also from a file, it is a setting and not part of the config. */
    struct node *key = tree_add(&config->tree, NODE_TEXT, value->place, setting);
    key->text[equals - setting] = '\0';
    struct node_place slot;
    if (!path_open(&config->tree, config->root, key, &slot, error))
        return false;
    warn_of_dropped_keys(config, key, slot.parent->items[slot.index], value);
    slot.parent->items[slot.index] = value;
    return pin_swept(config, "grid", key, value, error) &&
           pin_swept(config, "zip", key, value, error);
}
