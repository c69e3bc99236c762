/* Builds a tree from libyaml's events, and refuses what libyaml lets through. */
#include "study/config/tree.h"

#include "base/catalog.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>
#include <yaml.h>

struct anchor {
    struct node *node;
    bool is_complete;
};

struct tree_reader {
    struct tree *tree;
    const char *source;
    const char *text;
    size_t size;
    bool has_lines;
    yaml_parser_t parser;
    yaml_event_t event;
    struct catalog anchor_names; /* Numbers the anchors. */
    struct anchor *anchors;
    size_t anchor_capacity;
    struct error *error;
};

static struct location location_of(const struct tree_reader *reader, yaml_mark_t mark) {
    return (struct location){reader->source, reader->has_lines ? (uint32_t)mark.line + 1 : 0,
                             (uint32_t)mark.column + 1};
}

/* An error in the encoding comes with a byte offset and no mark. */
static yaml_mark_t mark_at(const struct tree_reader *reader, size_t offset) {
    yaml_mark_t mark = {0};
    for (size_t i = 0; i < offset && i < reader->size; i++) {
        mark.line += reader->text[i] == '\n';
        mark.column = reader->text[i] == '\n' ? 0 : mark.column + 1;
    }
    return mark;
}

/* Looks for characters that editors and web pages slip into a file, and that libyaml's own message
 * would not reveal. Returns a hint, or NULL. */
static const char *find_stray_character(const struct tree_reader *reader, size_t line) {
    const char *at = reader->text;
    bool has_unbreakable_space = strstr(at, "\xc2\xa0");
    for (; line && at; line--)
        at = (at = strchr(at, '\n')) ? at + 1 : NULL;
    if (at && at[strspn(at, " ")] == '\t')
        return "this line is indented with a tab, which YAML allows only inside brackets";
    if (at && strncmp(at, "```", 3) == 0)
        return "this line is a Markdown fence, which must go";
    if (has_unbreakable_space)
        return "the file has non-breaking spaces, which YAML does not take for spaces";
    return NULL;
}

static bool explain_syntax(struct tree_reader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        location_error(reader->error, location_of(reader, mark_at(reader, parser->problem_offset)),
                       "%s; save the file as plain UTF-8 text", problem);
        return false;
    }

    char **message = &reader->error->message;
    const char *stray = find_stray_character(reader, parser->problem_mark.line);
    location_error(reader->error, location_of(reader, parser->problem_mark), "%s", problem);
    if (parser->context && reader->has_lines)
        text_append(message, ", %s that starts on line %zu", parser->context,
                    parser->context_mark.line + 1);
    if (strstr(problem, "Unicode character escape"))
        text_append(message, "; YAML has no surrogate pairs such as \\ud83c\\udfb2, so write the "
                             "character itself, or its code as in \\U0001f3b2");
    else if (strstr(problem, "escape") || strstr(problem, "hexdecimal"))
        text_append(message, "; in double quotes, write a backslash twice");
    else
        text_append(message,
                    "; check the indentation, brackets, quotes and the space after each colon%s%s",
                    stray ? "; note that " : "", stray ? stray : "");
    return false;
}

static bool next_event(struct tree_reader *reader) {
    yaml_event_delete(&reader->event);
    bool is_parsed = yaml_parser_parse(&reader->parser, &reader->event);
    allocated(reader->parser.error == YAML_MEMORY_ERROR ? NULL : reader);
    return is_parsed || explain_syntax(reader);
}

/* Returns the anchor's number. A later anchor of the same name hides the earlier one. */
static uint32_t add_anchor(struct tree_reader *reader, const yaml_char_t *name, struct node *node) {
    if (!name)
        return NOT_IN_CATALOG;
    uint32_t number = catalog_add(&reader->anchor_names, name, strlen((const char *)name) + 1);
    RESERVE(reader->anchors, reader->anchor_capacity, number + 1);
    reader->anchors[number] =
        (struct anchor){node, node->kind == NODE_NULL || node->kind == NODE_TEXT};
    return number;
}

static bool make_room(struct tree_reader *reader, struct location location, size_t weight,
                      unsigned depth) {
    reader->tree->weight += weight;
    if (depth > MAX_CONFIG_DEPTH)
        location_error(reader->error, location,
                       "this is nested more than %d deep, which is the limit", MAX_CONFIG_DEPTH);
    else if (reader->tree->weight > MAX_CONFIG_NODES)
        location_error(
            reader->error, location,
            "the config has more than 1,000,000 nodes with its aliases expanded, which is "
            "the limit; use ranges in a sweep");
    else
        return true;
    return false;
}

static struct node *read_alias(struct tree_reader *reader, struct location location,
                               unsigned depth) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    uint32_t number = catalog_find(&reader->anchor_names, name, strlen(name) + 1);
    const struct anchor *found = number == NOT_IN_CATALOG ? NULL : &reader->anchors[number];
    if (!found)
        location_error(reader->error, location,
                       "*%.60s names no anchor; put &%.60s on an earlier value", name, name);
    else if (!found->is_complete)
        location_error(reader->error, location,
                       "*%.60s is inside its own anchor, which is a cycle; write the value out",
                       name);
    else if (make_room(reader, location, found->node->weight, depth + found->node->height))
        return found->node;
    return NULL;
}

/* A key decides how its value is read, so the standard tags are harmless and others mean nothing.
 */
static bool check_tag(struct tree_reader *reader, struct location location, const yaml_char_t *tag,
                      const char *const *known) {
    if (!tag || text_find((const char *)tag, known) >= 0)
        return true;
    location_error(
        reader->error, location,
        "the tag '%.60s' is unknown here; remove it, or put text that starts with '!' in quotes",
        (const char *)tag);
    return false;
}

static struct node *read_scalar(struct tree_reader *reader, struct location location) {
    static const char *const NULLS[] = {"", "~", "null", NULL};
    /* The first two tags mark the scalar as text. */
    static const char *const TAGS[] = {"!",
                                       YAML_STR_TAG,
                                       YAML_NULL_TAG,
                                       YAML_BOOL_TAG,
                                       YAML_INT_TAG,
                                       YAML_FLOAT_TAG,
                                       "tag:yaml.org,2002:merge",
                                       NULL};
    const char *text = (const char *)reader->event.data.scalar.value;
    const yaml_char_t *tag = reader->event.data.scalar.tag;
    if (!check_tag(reader, location, tag, TAGS))
        return NULL;
    if (strlen(text) != reader->event.data.scalar.length) {
        location_error(reader->error, location, "this text holds a NUL character; remove it");
        return NULL;
    }

    bool is_text = tag ? text_find((const char *)tag, TAGS) < 2
                       : reader->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    bool is_null = !is_text && text_find(text, NULLS) >= 0;
    struct node *node = tree_add(reader->tree, is_null ? NODE_NULL : NODE_TEXT, location, text);
    add_anchor(reader, reader->event.data.scalar.anchor, node);
    return node;
}

struct map_key {
    const struct node *node;
    uint32_t index; /* Among the map's items. */
};

static int by_text_and_index(const void *a, const void *b) {
    const struct map_key *left = a;
    const struct map_key *right = b;
    int order = strcasecmp(left->node->text, right->node->text);
    return order ? order : (left->index > right->index) - (left->index < right->index);
}

static bool append_merged(struct node *map, const struct node *merged, struct error *error) {
    bool is_list = merged->kind == NODE_LIST;
    for (uint32_t i = 0; i < (is_list ? merged->count : 1); i++) {
        const struct node *other = is_list ? merged->items[i] : merged;
        if (other->kind != NODE_MAP)
            return REFUSE(error, other, "<< merges only mappings; give it an alias of one");
        for (uint32_t item = 0; item < other->count; item++)
            node_append(map, other->items[item]);
    }
    return true;
}

static bool refuse_duplicate(const struct node *first, const struct node *second,
                             struct error *error) {
    if (strcmp(second->text, "000") == 0)
        return REFUSE(error, first, "a comma splits a number here; write it like 1e6 or 1_000_000");
    return REFUSE(error, second, "duplicate key '%.60s', on line %u and on line %u; keep one",
                  second->text, first->location.line, second->location.line);
}

/* Where a key comes again, sets its later value to NULL. The first `own` items were written in the
 * map itself, so a repeat among those is an error. */
static bool strike_repeats(struct node *map, uint32_t own, struct error *error) {
    size_t count = map->count / 2;
    struct map_key *keys = NEW_ARRAY(struct map_key, count);
    for (uint32_t i = 0; i < map->count; i += 2)
        keys[i / 2] = (struct map_key){map->items[i], i};
    qsort(keys, count, sizeof *keys, by_text_and_index);
    bool valid = true;
    for (size_t i = 1; valid && i < count; i++)
        if (strcasecmp(keys[i - 1].node->text, keys[i].node->text) == 0) {
            valid = keys[i].index >= own || refuse_duplicate(keys[i - 1].node, keys[i].node, error);
            map->items[keys[i].index + 1] = NULL;
        }
    free(keys);
    return valid;
}

/* Refuses duplicate keys, and applies `<<`. A map's own keys win over merged ones. */
static bool finish_map(struct node *map, struct error *error) {
    uint32_t own = map->count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < own; i += 2)
        if (map->items[i]->kind == NODE_LIST || map->items[i]->kind == NODE_MAP)
            return REFUSE(error, map->items[i],
                          "a key must be a name; remove the brackets around it");

    const struct node *merged = node_get(map, "<<");
    if ((merged && !append_merged(map, merged, error)) || !strike_repeats(map, own, error))
        return false;
    for (uint32_t i = 0; i < map->count; i += 2)
        if (map->items[i + 1] && strcmp(map->items[i]->text, "<<") != 0) {
            map->items[kept++] = map->items[i];
            map->items[kept++] = map->items[i + 1];
        }
    map->count = kept;
    return true;
}

static struct node *read_node(struct tree_reader *reader, unsigned depth);

static struct node *read_collection(struct tree_reader *reader, struct location location,
                                    unsigned depth) {
    bool is_map = reader->event.type == YAML_MAPPING_START_EVENT;
    if (!check_tag(reader, location,
                   is_map ? reader->event.data.mapping_start.tag
                          : reader->event.data.sequence_start.tag,
                   (const char *const[]){"!", is_map ? YAML_MAP_TAG : YAML_SEQ_TAG, NULL}))
        return NULL;

    struct node *node = tree_add(reader->tree, is_map ? NODE_MAP : NODE_LIST, location, "");
    uint32_t anchor = add_anchor(reader,
                                 is_map ? reader->event.data.mapping_start.anchor
                                        : reader->event.data.sequence_start.anchor,
                                 node);
    node->height = 1;
    while (next_event(reader)) {
        if (reader->event.type == (is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
            if (anchor != NOT_IN_CATALOG && reader->anchors[anchor].node == node)
                reader->anchors[anchor].is_complete = true;
            return !is_map || finish_map(node, reader->error) ? node : NULL;
        }
        struct node *item = read_node(reader, depth);
        if (!item)
            return NULL;
        node_append(node, item);
        node->weight += item->weight;
        node->height = item->height < node->height ? node->height : (uint8_t)(item->height + 1);
    }
    return NULL;
}

/* `depth` counts the collections around the node. */
static struct node *read_node(struct tree_reader *reader, unsigned depth) {
    struct location location = location_of(reader, reader->event.start_mark);
    if (reader->event.type == YAML_ALIAS_EVENT)
        return read_alias(reader, location, depth);
    bool is_scalar = reader->event.type == YAML_SCALAR_EVENT;
    if (!make_room(reader, location, 1, depth + !is_scalar))
        return NULL;
    return is_scalar ? read_scalar(reader, location) : read_collection(reader, location, depth + 1);
}

/* An empty document, as after a closing `---`, does not count as one. */
static struct node *read_documents(struct tree_reader *reader) {
    struct node *root =
        tree_add(reader->tree, NODE_NULL, location_of(reader, (yaml_mark_t){0}), "");
    if (!next_event(reader))
        return NULL;

    while (next_event(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return root;
        struct location location = location_of(reader, reader->event.start_mark);
        struct node *document = next_event(reader) ? read_node(reader, 0) : NULL;
        if (!document || !next_event(reader))
            return NULL;
        if (document->kind != NODE_NULL && root->kind != NODE_NULL) {
            location_error(
                reader->error, location,
                "a second document starts here; remove the '---', or use a file for each");
            return NULL;
        }
        root = document->kind == NODE_NULL ? root : document;
    }
    return NULL;
}

static struct node *read_yaml(struct tree *tree, const char *source, const char *text, size_t size,
                              bool has_lines, struct error *error) {
    struct tree_reader reader = {tree,      tree_keep(tree, source), text, size,
                                 has_lines, .error = error};
    allocated(yaml_parser_initialize(&reader.parser) ? &reader.parser : NULL);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)reader.text, reader.size);
    struct node *root = read_documents(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    catalog_free(&reader.anchor_names);
    free(reader.anchors);
    return root;
}

struct node *tree_read_text(struct tree *tree, const char *source, const char *text,
                            struct error *error) {
    return read_yaml(tree, source, text, strlen(text), false, error);
}

struct node *tree_read_lines(struct tree *tree, const char *source, const char *text,
                             struct error *error) {
    return read_yaml(tree, source, text, strlen(text), true, error);
}

struct node *tree_read_file(struct tree *tree, const char *path, struct error *error) {
    bool is_stdin = strcmp(path, "-") == 0;
    FILE *file = is_stdin ? stdin : fs_stream(path, FS_READ);
    path = is_stdin ? STDIN_NAME : path;
    char *text = allocated(malloc(MAX_CONFIG_BYTES + 2));
    size_t size = file ? fread(text, 1, MAX_CONFIG_BYTES + 1, file) : 0;
    struct node *root = NULL;
    text[size] = '\0';
    if (!file || ferror(file)) {
        file_fail(error, "read the config", path);
        error->status = STATUS_USAGE;
    } else if (size > MAX_CONFIG_BYTES) {
        location_error(error, (struct location){path, 1, 1},
                       "the file is larger than 16 MiB, which is the limit; use ranges in a sweep");
    } else {
        root = read_yaml(tree, path, text, size, true, error);
    }

    if (file && !is_stdin) {
        fclose(file);
        names_take(&tree->paths, text_copy(path));
    }
    free(text);
    return root;
}
