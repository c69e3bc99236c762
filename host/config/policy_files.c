#include "config/policy_files.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "game/rules_encoding.h"
#include "policy/policy_file.h"

struct loaded_policy {
    const json_t *file;
    struct rules rules;
    unsigned seat;
    struct move_table *table;
    struct loaded_policy *next;
};

void policy_files_free(struct policy_files *policies) {
    for (struct loaded_policy *entry = policies->loaded, *next; entry; entry = next) {
        next = entry->next;
        move_table_release(entry->table);
        free(entry);
    }
    json_decref(policies->files);
    names_free(&policies->paths);
    free(policies->folder);
}

/* A program that writes policies for one run, as the Python package does, keeps them in the folder
 * that CHIPS_POLICIES names. So no temporary path gets into the results. */
static char *path_of(const struct policy_files *policies, const char *name) {
    const char *own = getenv("CHIPS_POLICIES");
    char *path = own ? text_format("%s/%s", own, name) : NULL;
    if (path && fs_exists(path))
        return path;
    free(path);
    return path_from(policies->folder, name);
}

static const json_t *find_file(struct policy_files *policies, const char *name,
                               struct error *error) {
    json_t *file = json_object_get(policies->files, name);
    if (file)
        return file;
    if (!policies->folder) {
        error_set(error, STATUS_USAGE, "the policy %s is missing", name);
        return NULL;
    }
    char *path = path_of(policies, name);
    file = file_read_json(path, STATUS_USAGE, error);
    if (!file)
        text_append(&error->message,
                    fs_exists(path) ? "; mend the file, or write it again with 'chips export'"
                                    : "; give the path of a policy file, from the config's folder");
    names_take(&policies->paths, path);
    if (file)
        json_object_set_new(policies->files, name, file);
    return file;
}

struct move_table *policy_files_take(struct policy_files *policies, const struct node *node,
                                     const struct rules *rules, unsigned seat,
                                     struct error *error) {
    const json_t *file = find_file(policies, node->text, error);
    if (!file) {
        place_error(error, node->place, "%s", error->message);
        return NULL;
    }
    for (const struct loaded_policy *entry = policies->loaded; entry; entry = entry->next)
        if (entry->file == file && entry->seat == seat && rules_equal(&entry->rules, rules))
            return entry->table;

    struct move_table *table = policy_read_json(file, rules, seat, error);
    if (!table) {
        place_error(error, node->place, "%s: %s", node->text, error->message);
        return NULL;
    }
    struct loaded_policy *entry = NEW(struct loaded_policy);
    *entry = (struct loaded_policy){file, *rules, seat, table, policies->loaded};
    policies->loaded = entry;
    return entry->table;
}
