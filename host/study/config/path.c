#include "study/config/path.h"

#include "base/memory.h"
#include "base/text.h"
#include "study/config/keys.h"

#include <string.h>
#include <strings.h>

static struct node **at(struct node_location slot) {
    return &slot.parent->items[slot.index];
}

static struct node *make_private(struct tree *tree, struct node **item) {
    if ((*item)->is_private)
        return *item;
    struct node *copy = tree_add(tree, (*item)->kind, (*item)->location, "");
    for (uint32_t i = 0; i < (*item)->count; i++)
        node_append(copy, (*item)->items[i]);
    copy->is_private = true;
    return *item = copy;
}

static struct node_location add_key(struct tree *tree, struct node *map, struct location location,
                                    const char *key) {
    node_append(map, tree_add(tree, NODE_TEXT, location, key));
    node_append(map, tree_add(tree, NODE_NULL, location, ""));
    return (struct node_location){map, map->count - 1};
}

static struct node_location open_key(struct tree *tree, struct node *map, struct location location,
                                     const char *key) {
    uint32_t index = node_find(map, key);
    return index ? (struct node_location){map, index} : add_key(tree, map, location, key);
}

const struct node *path_strategy_name(const struct node *strategy) {
    const struct node *name = node_get(strategy, "name");
    return name ? name : strategy;
}

void path_list_strategies(struct tree *tree, struct node *root) {
    uint32_t index = node_find(root, "strategies");
    if (index && root->items[index]->kind != NODE_NULL && root->items[index]->kind != NODE_LIST) {
        struct node *only = root->items[index];
        root->items[index] = tree_add(tree, NODE_LIST, only->location, "");
        node_append(root->items[index], only);
    }
}

void path_name_strategies(struct tree *tree, struct node *root) {
    uint32_t index = node_find(root, "strategies");
    if (!index)
        return;
    path_list_strategies(tree, root);
    struct node *list = make_private(tree, &root->items[index]);
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i]->kind != NODE_MAP || node_get(list->items[i], "name"))
            continue;
        struct node *strategy = make_private(tree, &list->items[i]);
        const struct node *builtin = node_get(strategy, "builtin");
        const struct key *learner = STRATEGY_KEYS;
        while (learner->name && !(learner->detail && node_get(strategy, learner->name)))
            learner++;
        char *name = builtin         ? text_copy(builtin->text)
                     : learner->name ? text_copy(learner->name)
                                     : text_format("strategy-%u", i + 1);
        struct node_location slot = add_key(tree, strategy, strategy->location, "name");
        *at(slot) = tree_add(tree, NODE_TEXT, strategy->location, name);
        free(name);
    }
}

bool path_contains(const char *outer, const char *inner) {
    size_t length = strlen(outer);
    return strncasecmp(outer, inner, length) == 0 && (inner[length] == '.' || !inner[length]);
}

static bool refuse_strategy(const struct node *list, const struct node *key, const char *path,
                            struct error *error) {
    const char **names = NEW_ARRAY(const char *, list->count + 1);
    for (uint32_t i = 0; i < list->count; i++)
        names[i] = path_strategy_name(list->items[i])->text;
    char *name = text_prefix(path, strcspn(path, "."));
    char *advice = text_suggest(name, names);
    location_error(error, key->location, "the config has no strategy named '%.60s'; %s", name,
                   advice);
    free(advice);
    free(name);
    free(names);
    return false;
}

/* A name can hold dots, so the longest that fits is taken. */
static bool enter_strategy(struct tree *tree, struct node_location *slot, const struct node *key,
                           const char **path, struct error *error) {
    struct node *list = *at(*slot);
    size_t longest = 0;
    for (uint32_t i = 0; list->kind == NODE_LIST && i < list->count; i++) {
        const char *name = path_strategy_name(list->items[i])->text;
        size_t length = strlen(name);
        if (length > longest && path_contains(name, *path)) {
            longest = length;
            *slot = (struct node_location){list, i};
        }
    }

    if (!longest)
        return refuse_strategy(list, key, *path, error);
    *path += longest;
    struct node *strategy = *at(*slot);
    if (**path && strategy->kind == NODE_TEXT) {
        *at(*slot) = tree_add(tree, NODE_MAP, strategy->location, "");
        *at(add_key(tree, *at(*slot), strategy->location, "name")) = strategy;
    }
    return true;
}

static bool starts_with(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

bool path_open(struct tree *tree, struct node *root, const struct node *key,
               struct node_location *slot, struct error *error) {
    /* The keys of a sweep are dotted paths themselves. */
    bool is_axis = starts_with(key->text, "sweep.grid.") || starts_with(key->text, "sweep.zip.");
    const char *path = key->text;
    struct node *map = root;
    for (unsigned depth = 0; depth < MAX_CONFIG_DEPTH; depth++, path++) {
        size_t length = is_axis && depth == 2 ? strlen(path) : strcspn(path, ".");
        if (!length)
            break;
        char *name = text_prefix(path, length);
        *slot = open_key(tree, map, key->location, name);
        free(name);
        path += length;
        if (depth == 0 && starts_with(key->text, "strategies.")) {
            path++;
            path_name_strategies(tree, root);
            if (!enter_strategy(tree, slot, key, &path, error))
                return false;
        }
        if (!*path)
            return true;
        if ((*at(*slot))->kind != NODE_MAP)
            *at(*slot) = tree_add(tree, NODE_MAP, key->location, "");
        map = make_private(tree, at(*slot));
    }
    return REFUSE(error, key, "'%.60s' is not a key; write a dotted path such as rules.chips",
                  key->text);
}
