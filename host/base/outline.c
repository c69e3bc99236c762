#include "base/outline.h"

#include "base/file.h"
#include "base/json.h"
#include "base/json_span.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* Finds the cuts of the list, and returns how many items it has, or 0 if there is no such list.
 * Whether the pieces are JSON is left for Jansson to say. */
static size_t find_cuts(struct outline *outline, const char *key) {
    const char *text = (const char *)outline->text.data;
    struct json_members members;
    if (!json_span_take_members(&(struct json_span){text, outline->text.size}, &members))
        return 0;
    struct json_span rest = json_members_find(&members, key);
    size_t count = 0, capacity = 0;
    for (bool has_item = json_span_take_sign(&rest, '['); has_item;
         has_item = json_span_take_sign(&rest, ',')) {
        RESERVE(outline->cuts, capacity, count + 2);
        outline->cuts[count++] = (size_t)(rest.at - 1 - text);
        json_span_take_value(&rest);
    }
    if (!count || !json_span_take_sign(&rest, ']'))
        return 0;
    outline->cuts[count] = (size_t)(rest.at - 1 - text);
    return count;
}

json_t *outline_whole(const struct outline *outline, struct error *error) {
    return outline->cuts ? file_parse_json(outline->path, &outline->text, STATUS_USAGE, error)
                         : json_incref(outline->tree);
}

struct outline outline_of_tree(json_t *tree, const char *key) {
    const json_t *list = json_object_get(tree, key);
    return (struct outline){json_incref(tree), json_is_array(list) ? list : NULL,
                            .count = json_array_size(list)};
}

bool outline_read(struct outline *outline, const char *path, const char *key, struct error *error) {
    struct outline read = {.path = text_copy(path)};
    bool is_read = file_read_text(path, STATUS_USAGE, &read.text, error);
    read.count = is_read ? find_cuts(&read, key) : 0;
    if (read.count > 1) {
        struct bytes rest = {0};
        bytes_put(&rest, read.text.data, read.cuts[0] + 1);
        bytes_put(&rest, read.text.data + read.cuts[read.count],
                  read.text.size - read.cuts[read.count]);
        read.tree = json_loadb((const char *)rest.data, rest.size, JSON_REJECT_DUPLICATES, NULL);
        read.list = json_object_get(read.tree, key);
        free(rest.data);
    }
    if (read.list) {
        *outline = read;
        return true;
    }
    /* The list is short or missing, or the text is not JSON. */
    json_t *tree = is_read ? file_parse_json(path, &read.text, STATUS_USAGE, error) : NULL;
    *outline = outline_of_tree(tree, key);
    json_decref(tree);
    outline_free(&read);
    return outline->tree != NULL;
}

void outline_free(struct outline *outline) {
    json_decref(outline->tree);
    free(outline->path);
    free(outline->text.data);
    free(outline->cuts);
}

json_t *outline_item(const struct outline *outline, size_t index) {
    if (!outline->cuts)
        return json_incref(json_array_get(outline->list, index));
    size_t first = outline->cuts[index] + 1;
    return json_loadb((const char *)outline->text.data + first, outline->cuts[index + 1] - first,
                      JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, NULL);
}

void outline_spell(const struct outline *outline, struct bytes *text) {
    char *spelled = outline->cuts ? NULL : json_compact(outline->tree);
    bytes_put(text, spelled ? spelled : (const char *)outline->text.data,
              spelled ? strlen(spelled) : outline->text.size);
    free(spelled);
}
