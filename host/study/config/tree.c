#include "study/config/tree.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>

struct node *tree_add(struct tree *tree, enum node_kind kind, struct location location,
                      const char *text) {
    size_t size = strlen(text) + 1;
    struct node *node = allocate(1, sizeof *node + size);
    *node = (struct node){location, kind, .text = memcpy(node + 1, text, size), .weight = 1,
                          .older = tree->newest};
    return tree->newest = node;
}

void tree_free(struct tree *tree) {
    for (struct node *node = tree->newest, *older; node; node = older) {
        older = node->older;
        free(node->items);
        free(node->dice);
        free(node);
    }
    names_free(&tree->paths);
    *tree = (struct tree){0};
}

const char *tree_keep(struct tree *tree, const char *text) {
    return tree_add(tree, NODE_TEXT, (struct location){0}, text)->text;
}

/* The array always has room up to the next power of two, so no capacity is stored. */
void node_append(struct node *parent, struct node *item) {
    size_t capacity = parent->count;
    if ((parent->count & (parent->count - 1)) == 0)
        RESERVE(parent->items, capacity, parent->count + 1);
    parent->items[parent->count++] = item;
}

uint32_t node_find(const struct node *map, const char *key) {
    for (uint32_t i = 0; map && map->kind == NODE_MAP && i < map->count; i += 2)
        if (strcasecmp(map->items[i]->text, key) == 0)
            return i + 1;
    return 0;
}

struct node *node_get(const struct node *map, const char *key) {
    uint32_t index = node_find(map, key);
    return index ? map->items[index] : NULL;
}

json_t *node_to_json(const struct node *node) {
    if (node->kind == NODE_NULL || node->kind == NODE_TEXT)
        return node->kind == NODE_NULL ? json_null() : json_string(node->text);
    json_t *json = node->kind == NODE_LIST ? json_array() : json_object();
    for (uint32_t i = 0; i < node->count; i++)
        if (node->kind == NODE_LIST)
            json_array_append_new(json, node_to_json(node->items[i]));
        else if (i % 2)
            json_object_set_new(json, node->items[i - 1]->text, node_to_json(node->items[i]));
    return json;
}

struct node *tree_from_json(struct tree *tree, const char *source, json_t *json) {
    struct location location = {source, 0, 0};
    if (!json || json_is_null(json))
        return tree_add(tree, NODE_NULL, location, "");
    if (json_is_string(json))
        return tree_add(tree, NODE_TEXT, location, json_string_value(json));
    if (!json_is_array(json) && !json_is_object(json)) {
        char *text = allocated(json_dumps(json, JSON_ENCODE_ANY));
        struct node *node = tree_add(tree, NODE_TEXT, location, text);
        free(text);
        return node;
    }

    struct node *node = tree_add(tree, json_is_array(json) ? NODE_LIST : NODE_MAP, location, "");
    for (size_t i = 0; i < json_array_size(json); i++)
        node_append(node, tree_from_json(tree, source, json_array_get(json, i)));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        node_append(node, tree_add(tree, NODE_TEXT, location, json_object_iter_key(at)));
        node_append(node, tree_from_json(tree, source, json_object_iter_value(at)));
    }
    return node;
}

void location_error(struct error *error, struct location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = text_vformat(format, arguments);
    va_end(arguments);
    if (location.line)
        error_set(error, STATUS_USAGE, "%s:%u:%u: %s", location.source, location.line,
                  location.column, message);
    else
        error_set(error, STATUS_USAGE, "%s: %s", location.source, message);
    free(message);
}
