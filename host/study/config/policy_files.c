#include "study/config/policy_files.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "model/game/kinds.h"
#include "model/policy/policy_file.h"

#include <string.h>

struct policy_file {
    char *name;
    struct outline outline;
    struct policy_file *next;
};

struct loaded_policy {
    const struct outline *file;
    struct rules rules;
    unsigned seat;
    struct move_table *table;
    struct loaded_policy *next;
};

static const struct outline *add_file(struct policy_files *policies, const char *name,
                                      struct outline outline) {
    struct policy_file **end = &policies->files;
    while (*end)
        end = &(*end)->next;
    *end = NEW(struct policy_file);
    **end = (struct policy_file){text_copy(name), outline, NULL};
    return &(*end)->outline;
}

void policy_files_spell(const struct policy_files *policies, struct bytes *text) {
    bytes_put(text, "{", 1);
    for (const struct policy_file *file = policies->files; file; file = file->next) {
        json_t *name = json_string(file->name);
        char *quoted = json_compact(name);
        bytes_put(text, quoted, strlen(quoted));
        bytes_put(text, ":", 1);
        outline_spell(&file->outline, text);
        bytes_put(text, ",", file->next != NULL);
        free(quoted);
        json_decref(name);
    }
    bytes_put(text, "}", 1);
}

void policy_files_adopt(struct policy_files *policies, json_t *files) {
    const char *name;
    json_t *file;
    json_object_foreach(files, name, file) {
        add_file(policies, name, outline_of_tree(file, POLICY_LIST));
    }
}

json_t *policy_files_list(const struct policy_files *policies) {
    json_t *list = json_array();
    struct error never = {0}; /* Every entry has been parsed once. */
    for (const struct policy_file *file = policies->files; file; file = file->next)
        json_array_append_new(list, outline_whole(&file->outline, &never));
    return list;
}

void policy_files_free(struct policy_files *policies) {
    for (struct loaded_policy *entry = policies->loaded, *next; entry; entry = next) {
        next = entry->next;
        move_table_release(entry->table);
        free(entry);
    }

    for (struct policy_file *file = policies->files, *next; file; file = next) {
        next = file->next;
        outline_free(&file->outline);
        free(file->name);
        free(file);
    }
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

static const struct outline *find_file(struct policy_files *policies, const char *name,
                                       struct error *error) {
    for (const struct policy_file *file = policies->files; file; file = file->next)
        if (strcmp(file->name, name) == 0)
            return &file->outline;
    if (!policies->folder) {
        error_set(error, STATUS_USAGE, "the policy %s is missing", name);
        return NULL;
    }

    char *path = path_of(policies, name);
    struct outline outline;
    bool is_read = outline_read(&outline, path, POLICY_LIST, error);
    if (!is_read)
        text_append(&error->message,
                    fs_exists(path) ? POLICY_ADVICE
                                    : "; give the path of a policy file, from the config's folder");
    names_take(&policies->paths, path);
    return is_read ? add_file(policies, name, outline) : NULL;
}

struct move_table *policy_files_take(struct policy_files *policies, const struct node *node,
                                     const struct rules *rules, unsigned seat,
                                     struct error *error) {
    const struct outline *file = find_file(policies, node->text, error);
    if (!file) {
        location_error(error, node->location, "%s", error->message);
        return NULL;
    }
    for (const struct loaded_policy *entry = policies->loaded; entry; entry = entry->next)
        if (entry->file == file && entry->seat == seat && rules_equal(&entry->rules, rules))
            return entry->table;

    struct move_table *table = policy_read_json(file, rules, seat, error);
    if (!table) {
        /* A message about the text itself starts with the file's path already. */
        bool names_file =
            file->path && strncmp(error->message, file->path, strlen(file->path)) == 0;
        location_error(error, node->location, "%s%s%s", names_file ? "" : node->text,
                       names_file ? "" : ": ", error->message);
        return NULL;
    }

    struct loaded_policy *entry = NEW(struct loaded_policy);
    *entry = (struct loaded_policy){file, *rules, seat, table, policies->loaded};
    policies->loaded = entry;
    return entry->table;
}
