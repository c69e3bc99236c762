#include "study/config/load.h"

#include "base/fs.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "study/config/points.h"
#include "study/config/read_rules.h"
#include "study/config/read_strategy.h"

#include <string.h>
#include <strings.h>

static size_t points_per_combination(const struct config *config) {
    size_t points = 1;
    for (unsigned seat = 0; seat < config->kind->seats && config->strategies; seat++)
        points *= config->strategies;
    return points;
}

static int compare_names(const void *a, const void *b) {
    const struct node *left = *(const struct node *const *)a;
    const struct node *right = *(const struct node *const *)b;
    int order = strcasecmp(left->text, right->text);
    return order ? order
                 : (left->location.line > right->location.line) -
                       (left->location.line < right->location.line);
}

static bool check_distinct_names(const struct node *list, struct error *error) {
    const struct node **names = NEW_ARRAY(const struct node *, list->count);
    for (uint32_t i = 0; i < list->count; i++)
        names[i] = path_strategy_name(list->items[i]);
    qsort(names, list->count, sizeof(const struct node *), compare_names);
    bool distinct = true;
    for (uint32_t i = 1; distinct && i < list->count; i++)
        if (*names[i]->text && strcasecmp(names[i - 1]->text, names[i]->text) == 0)
            distinct = REFUSE(error, names[i],
                              "a strategy on line %u is also named '%.60s'; give each its own name",
                              names[i - 1]->location.line, names[i]->text);
    free(names);
    return distinct;
}

static bool resolve(struct config *config, struct error *error) {
    struct node *root = config->root;
    path_list_strategies(&config->tree, root);
    const struct node *name = node_get(root, "name");
    const struct node *strategies = node_get(root, "strategies");
    if (!value_check_table(root, "a config", CONFIG_KEYS, error) ||
        (name && !check_name(name, error)) ||
        !read_game_kind(node_get(root, "game"), &config->kind, error))
        return false;

    config->name = name ? name->text : config->name;
    config->strategies = strategies ? strategies->count : 0;
    if (!config->strategies && config->needs & NEEDS_STRATEGIES)
        return REFUSE(error, strategies ? strategies : root,
                      "the config has no strategies; add a line like 'strategies: [random]'");

    size_t points_each = points_per_combination(config);
    if (!sweep_read(&config->sweep, &config->tree, root, points_each, error) ||
        !value_check_table(root, "a config", CONFIG_KEYS, error)) /* This covers the swept keys. */
        return false;

    path_name_strategies(&config->tree, root);
    if (config->strategies && !check_distinct_names(node_get(root, "strategies"), error))
        return false;
    return points_read(config, error);
}

static void name_after_file(struct config *config, const char *path) {
    char *name = text_copy(path_name(path));
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    json_t *text = json_string(name);
    char *safe = text ? text_copy(name) : text_file_name(name); /* JSON holds only UTF-8. */
    config->name = tree_keep(&config->tree, safe);
    json_decref(text);
    free(safe);
    free(name);
}

static bool read_example(struct config *config, const char *name, struct error *error) {
    const struct example *example = example_find(name, error);
    if (!example)
        return false;
    char *source = text_format("%s.yaml", example->name);
    config->name = example->name;
    config->policies.folder = text_copy(".");
    config->root = tree_read_lines(&config->tree, source, example->text, error);
    free(source);
    return config->root != NULL;
}

/* Someone who installed a package has no configs/ folder, but may follow a command that names one.
 */
static void suggest_example(const char *path, struct error *error) {
    struct error none = {0};
    const struct example *example = fs_exists(path) ? NULL : example_find(path, &none);
    if (example)
        text_append(&error->message,
                    "; for the built-in example, give '--example %s' in place of the path",
                    example->name);
    error_clear(&none);
}

static bool read_root(struct config *config, const char *path, struct error *error) {
    const char *source = !path ? "chips" : strcmp(path, "-") == 0 ? STDIN_NAME : path;
    name_after_file(config, source);
    config->policies.folder = path_parent(source);
    config->root =
        path ? tree_read_file(&config->tree, path, error)
             : tree_add(&config->tree, NODE_MAP, (struct location){"the defaults", 0, 0}, "");
    if (!config->root && path)
        suggest_example(path, error);
    if (config->root && config->root->kind == NODE_NULL)
        return REFUSE(error, config->root,
                      "the file is empty; a config needs 'games' and 'strategies'");
    return config->root && (config->root->kind == NODE_MAP ||
                            value_check_table(config->root, "a config", CONFIG_KEYS, error));
}

/* Returns the value that a setting gives a swept key: all of the setting's value, a part of it, or
 * NULL. */
static struct node *find_pinned(const struct node *key, struct node *value, const char *swept) {
    if (!path_contains(key->text, swept))
        return NULL;
    char *rest = text_copy(swept + strlen(key->text));
    char *state = NULL;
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
        struct node *axis = tree_add(&config->tree, NODE_TEXT, key->location, path);
        free(path);
        struct node_location slot;
        if (!path_open(&config->tree, config->root, axis, &slot, error))
            return false;
        slot.parent->items[slot.index] = tree_add(&config->tree, NODE_LIST, key->location, "");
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

/* Applies a --set option, KEY=VALUE, to the YAML tree before the sweep is read. */
static bool apply_setting(struct config *config, const char *setting, struct error *error) {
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

    value->location.line = 0; /* Also from a file, it is a setting and not part of the config. */
    struct node *key = tree_add(&config->tree, NODE_TEXT, value->location, setting);
    key->text[equals - setting] = '\0';
    struct node_location slot;
    if (!path_open(&config->tree, config->root, key, &slot, error))
        return false;

    warn_of_dropped_keys(config, key, slot.parent->items[slot.index], value);
    slot.parent->items[slot.index] = value;
    return pin_swept(config, "grid", key, value, error) &&
           pin_swept(config, "zip", key, value, error);
}

static struct config *finish(struct config *config, bool valid, struct error *error) {
    valid = valid && resolve(config, error);
    observer_task(config->observer, "checking", 1);
    config->observer = config->formulas.observer = NULL;
    if (valid)
        return config;
    config_destroy(config);
    return NULL;
}

struct config *config_load(struct config_request request, struct error *error) {
    struct config *config = NEW(struct config);
    config->needs = request.needs;
    config->defaults = (struct defaults){ONE_DIE_IF_LOW, .shut_wins = true};
    config->observer = config->formulas.observer = request.observer;
    bool valid = request.example ? read_example(config, request.example, error)
                                 : read_root(config, request.path, error);
    for (size_t i = 0; valid && i < request.setting_count; i++)
        valid = apply_setting(config, request.settings[i], error);
    return finish(config, valid, error);
}

/* The policy files may be large, so they are joined to the rest as text. */
struct bytes config_pack(const struct config *config) {
    json_t *json = json_pack("{ss so s{ss sb} s{}}", "name", config->name, "config",
                             node_to_json(config->root), "defaults", "one_die",
                             ONE_DIE_USE_NAMES[config->defaults.one_die], "shut_wins",
                             config->defaults.shut_wins, "files");
    char *rest = json_compact(json);
    struct bytes text = {0};
    bytes_put(&text, rest, strlen(rest) - strlen("{}}"));
    policy_files_spell(&config->policies, &text);
    bytes_put(&text, "}", 1);
    free(rest);
    json_decref(json);
    return text;
}

/* Releases before 0.4.0 stored no defaults, and had `one_die: always` and `shut_wins: true`. */
static struct defaults unpack_defaults(const json_t *stored) {
    const char *name = json_string_value(json_object_get(stored, "one_die"));
    int one_die = name ? text_find(name, ONE_DIE_USE_NAMES) : -1;
    return (struct defaults){one_die < 0 ? ONE_DIE_TAKEN : (enum one_die_use)one_die,
                             !json_is_false(json_object_get(stored, "shut_wins"))};
}

struct config *config_unpack(json_t *packed, const char *source, struct error *error) {
    struct config *config = NEW(struct config);
    const char *name = json_string_value(json_object_get(packed, "name"));
    config->needs = NEEDS_GAMES | NEEDS_STRATEGIES;
    config->is_stored = true;
    config->defaults = unpack_defaults(json_object_get(packed, "defaults"));
    config->name = tree_keep(&config->tree, name ? name : "chips");
    policy_files_adopt(&config->policies, json_object_get(packed, "files"));
    config->root = tree_from_json(&config->tree, tree_keep(&config->tree, source),
                                  json_object_get(packed, "config"));
    return finish(config, true, error);
}

void config_destroy(struct config *config) {
    if (!config)
        return;
    sweep_free(&config->sweep);
    policy_files_free(&config->policies);
    formula_shelf_free(&config->formulas);
    json_decref(config->strategy_numbers);
    free(config->one_die_facts);
    tree_free(&config->tree);
    free(config);
}

const struct example *example_find(const char *name, struct error *error) {
    size_t count = 0;
    while (EXAMPLES[count].name)
        count++;
    const char **names = NEW_ARRAY(const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        names[i] = EXAMPLES[i].name;

    char *stem = text_prefix(path_name(name), strcspn(path_name(name), "."));
    int index = text_find(stem, names);
    if (index < 0) {
        char *advice = text_suggest(stem, names);
        error_set(error, STATUS_USAGE, "there is no example '%.60s'; %s", name, advice);
        free(advice);
    }
    free(stem);
    free(names);
    return index < 0 ? NULL : &EXAMPLES[index];
}
