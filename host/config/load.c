#include "config/load.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "config/overrides.h"
#include "config/points.h"
#include "config/read_rules.h"

#include <string.h>
#include <strings.h>

static size_t points_per_combination(const struct config *config) {
    size_t points = 1;
    for (unsigned seat = 0; seat < config->kind->seats && config->strategies; seat++)
        points *= config->strategies;
    return points;
}

static int compare_names(const void *a, const void *b) {
    const struct node *left = *(const struct node *const *)a,
                      *right = *(const struct node *const *)b;
    int order = strcasecmp(left->text, right->text);
    return order ? order
                 : (left->place.line > right->place.line) - (left->place.line < right->place.line);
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
                              names[i - 1]->place.line, names[i]->text);
    free(names);
    return distinct;
}

static bool resolve(struct config *config, struct error *error) {
    struct node *root = config->root;
    path_list_strategies(&config->tree, root);
    const struct node *name = node_get(root, "name"), *strategies = node_get(root, "strategies");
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
    char *name = text_copy(path_name(path)), *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    json_t *text = json_string(name);
    char *safe = text ? text_copy(name) : text_file_name(name); /* JSON holds only UTF-8. */
    config->name = tree_keep(&config->tree, safe);
    json_decref(text);
    free(safe);
    free(name);
}

static bool read_root(struct config *config, const char *path, struct error *error) {
    const char *source = !path ? "chips" : strcmp(path, "-") == 0 ? STDIN_NAME : path;
    name_after_file(config, source);
    config->policies.folder = path_parent(source);
    config->root =
        path ? tree_read_file(&config->tree, path, error)
             : tree_add(&config->tree, NODE_MAP, (struct place){"the defaults", 0, 0}, "");
    if (config->root && config->root->kind == NODE_NULL)
        return REFUSE(error, config->root,
                      "the file is empty; a config needs 'games' and 'strategies'");
    return config->root && (config->root->kind == NODE_MAP ||
                            value_check_table(config->root, "a config", CONFIG_KEYS, error));
}

static struct config *finish(struct config *config, bool valid, struct error *error) {
    valid = valid && resolve(config, error);
    observer_solve(config->observer, "checking", 1);
    config->observer = config->formulas.observer = NULL;
    if (valid)
        return config;
    config_destroy(config);
    return NULL;
}

struct config *config_load(struct config_request request, struct error *error) {
    struct config *config = NEW(struct config);
    config->needs = request.needs;
    config->observer = config->formulas.observer = request.observer;
    config->policies.files = json_object();
    bool valid = read_root(config, request.path, error);
    for (size_t i = 0; valid && i < request.setting_count; i++)
        valid = override_apply(config, request.settings[i], error);
    return finish(config, valid, error);
}

json_t *config_pack(const struct config *config) {
    return json_pack("{ss so sO}", "name", config->name, "config", node_to_json(config->root),
                     "files", config->policies.files);
}

struct config *config_unpack(json_t *packed, const char *source, struct error *error) {
    struct config *config = NEW(struct config);
    const char *name = json_string_value(json_object_get(packed, "name"));
    config->needs = NEEDS_GAMES | NEEDS_STRATEGIES;
    config->is_stored = true;
    config->name = tree_keep(&config->tree, name ? name : "chips");
    config->policies.files = json_incref(json_object_get(packed, "files"));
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
    tree_free(&config->tree);
    free(config);
}
