#include "config/shelf.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "policy/policy_file.h"

struct shelved {
    const json_t *file;
    struct rules rules;
    unsigned seat;
    struct saved_policy policy;
    struct shelved *next;
};

void shelf_free(struct shelf *shelf) {
    for (struct shelved *entry = shelf->loaded, *next; entry; entry = next) {
        next = entry->next;
        move_table_destroy(entry->policy.table);
        free(entry);
    }
    json_decref(shelf->files);
    free(shelf->folder);
}

static const json_t *find_file(struct shelf *shelf, const char *name, struct error *error) {
    json_t *file = json_object_get(shelf->files, name);
    if (file)
        return file;
    if (!shelf->folder) {
        error_set(error, STATUS_USAGE, "the policy %s is missing", name);
        return NULL;
    }
    char *path = name[0] == '/' ? text_copy(name) : text_format("%s/%s", shelf->folder, name);
    file = file_read_json(path, STATUS_USAGE, error);
    free(path);
    if (file)
        json_object_set_new(shelf->files, name, file);
    return file;
}

const struct saved_policy *shelf_take(struct shelf *shelf, const struct node *node,
                                      const struct rules *rules, unsigned seat,
                                      struct error *error) {
    const json_t *file = find_file(shelf, node->text, error);
    if (!file) {
        place_error(error, node->place,
                    "%s; give the path of a policy file, from the config's folder", error->message);
        return NULL;
    }
    for (const struct shelved *entry = shelf->loaded; entry; entry = entry->next)
        if (entry->file == file && entry->seat == seat && rules_equal(&entry->rules, rules))
            return &entry->policy;

    struct saved_policy policy;
    if (!policy_read_json(file, rules, seat, &policy, error)) {
        place_error(error, node->place,
                    "%s: %s; a policy plays only the rules that it was exported for, with a legal "
                    "move for every roll",
                    node->text, error->message);
        return NULL;
    }
    struct shelved *entry = NEW(struct shelved);
    *entry = (struct shelved){file, *rules, seat, policy, shelf->loaded};
    shelf->loaded = entry;
    return &entry->policy;
}
