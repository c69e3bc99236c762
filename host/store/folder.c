#include "store/folder.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "base/thread.h"

#include <errno.h>
#include <string.h>

static const char LIST_NAME[] = ".chips-files";

/* A file that is not ours, under a name that a command may want. */
struct stranger {
    char *name;
    unsigned set;
};

static void note(struct folder *folder, const char *name) {
    catalog_add(&folder->names, name, strlen(name) + 1);
}

static bool bears_mark(const struct folder *folder, const char *name) {
    char *path = text_format("%s/%s", folder->path, name);
    bool fits = file_kind_fits(file_kind_of(name), path, false);
    free(path);
    return fits;
}

/* Users can export or edit a policy file, so its content marks it as ours only if .chips-files was
 * lost. */
static bool is_known_by_content(const struct folder *folder, const char *name) {
    const struct file_kind *kind = file_kind_of(name);
    return kind && !(kind->set == FILES_POLICIES && folder->had_names) &&
           bears_mark(folder, name) && (!kind->witness || bears_mark(folder, kind->witness));
}

enum owner { NOBODY, US, OTHERS };

/* Decides whose file this is. .chips-files does not list drafts, so a draft must also look like the
 * start of the file that it would become. */
static enum owner owner_of(const struct folder *folder, const char *name, bool is_draft) {
    char *path = text_format("%s/%s%s", folder->path, name, is_draft ? DRAFT_SUFFIX : "");
    bool noted = catalog_find(&folder->names, name, strlen(name) + 1) != NOT_IN_CATALOG;
    enum fs_type type = fs_status(path).type;
    enum owner owner = OTHERS;
    if (type <= FS_UNKNOWN)
        owner = errno == ENOTDIR ? OTHERS : NOBODY;
    else if (type == FS_FILE && (is_draft ? (noted || bears_mark(folder, "checkpoint.bin")) &&
                                                file_kind_fits(file_kind_of(name), path, true)
                                          : noted || is_known_by_content(folder, name)))
        owner = US;
    free(path);
    return owner;
}

/* Reads .chips-files. Each entry starts with a newline and ends in ';', so an entry that was cut
 * short spoils no other. */
static bool read_list(struct folder *folder) {
    struct mapping list = fs_map_open(folder->list);
    if (!list.data)
        return false;
    for (size_t at = 0, length; at < list.size; at += length + 1) {
        const char *line = list.data + at, *end = memchr(line, '\n', list.size - at);
        length = end ? (size_t)(end - line) : list.size - at;
        char *name = text_prefix(line, length), *mark = strchr(name, ';');
        if (mark && mark > name && !mark[1] && *name != '/' && !strstr(name, "..")) {
            *mark = '\0';
            note(folder, name);
        }
        free(name);
    }
    fs_unmap(list);
    folder->had_names = folder->names.count > 0;
    return true;
}

/* Rewrites .chips-files without the files that are gone, since anyone may reuse their names. It
 * writes over the old list without truncating it first, so that a full disk cannot lose it. */
static bool write_list(struct folder *folder) {
    struct text_builder list;
    text_begin(&list);
    for (uint32_t i = 0; i < folder->names.count; i++) {
        const char *name = catalog_entry(&folder->names, i);
        if (owner_of(folder, name, false) == US ||
            (owner_of(folder, name, false) == NOBODY && owner_of(folder, name, true) == US))
            fprintf(list.file, "\n%s;", name);
    }
    char *text = text_end(&list);
    bool written =
        fs_write_at(folder->list, text, list.size, 0) && fs_truncate(folder->list, list.size);
    folder->list_size = list.size;
    free(text);
    folder->is_changed = true;
    return written;
}

static void add_stranger(struct folder *folder, const char *name, unsigned set) {
    RESERVE(folder->strangers, folder->stranger_capacity, folder->stranger_count + 1);
    folder->strangers[folder->stranger_count++] = (struct stranger){text_copy(name), set};
}

static void survey_file(struct folder *folder, const char *file) {
    const char *dot = strrchr(file, '.');
    bool is_draft = dot && strcmp(dot, DRAFT_SUFFIX) == 0;
    char *name = text_prefix(file, is_draft ? (size_t)(dot - file) : strlen(file));
    const struct file_kind *kind = file_kind_of(name);
    enum owner owner = kind ? owner_of(folder, name, is_draft) : NOBODY;
    if (owner == US && (!is_draft || owner_of(folder, name, false) == NOBODY))
        note(folder, name);
    if (owner == OTHERS)
        add_stranger(folder, file, kind->set);
    free(name);
}

/* Settles who owns each file when the folder is opened, before any witness file (see file_kinds.h)
 * can have been removed. */
static void survey(struct folder *folder, const char *subfolder) {
    char *path = text_format("%s/%s", folder->path, subfolder);
    struct names entries = {0};
    if (!fs_list(path, &entries) && fs_exists(path) && fs_type(path) != FS_FOLDER)
        add_stranger(folder, subfolder, FILES_POLICIES);
    for (size_t i = 0; i < entries.count; i++) {
        char *file = text_format("%s%s%s", subfolder, *subfolder ? "/" : "", entries.item[i]);
        survey_file(folder, file);
        free(file);
    }
    names_free(&entries);
    free(path);
}

struct folder *folder_open(const char *path, struct error *error) {
    if (!file_make_folder(path, error))
        return NULL;
    struct folder *folder = NEW(struct folder);
    bool is_new = !folder_has(path, LIST_NAME);
    char *list = text_format("%s/%s", path, LIST_NAME);
    *folder = (struct folder){text_copy(path), fs_open(list, FS_UPDATE), .lock = lock_create()};
    free(list);
    if (folder->list < 0) {
        file_fail(error, "write to", path);
    } else if (!os_lock(folder->list)) {
        error_set(error, STATUS_FAILURE,
                  "%s is in use by another chips process; wait for it, or choose another --out",
                  path);
    } else if (read_list(folder) || file_fail(error, "read", path)) {
        folder->made_list = is_new;
        survey(folder, "");
        survey(folder, "policies");
        return folder;
    }
    folder_close(folder);
    return NULL;
}

void folder_close(struct folder *folder) {
    if (!folder)
        return;
    char *list = text_format("%s/%s", folder->path, LIST_NAME);
    if (folder->is_changed)
        write_list(folder);
    else if (folder->made_list)
        fs_remove(list); /* A command that wrote nothing leaves no list behind. */
    free(list);
    fs_close(folder->list);
    for (size_t i = 0; i < folder->stranger_count; i++)
        free(folder->strangers[i].name);
    catalog_free(&folder->names);
    lock_destroy(folder->lock);
    free(folder->strangers);
    free(folder->path);
    free(folder);
}

bool folder_has(const char *path, const char *name) {
    char *file = text_format("%s/%s", path, name);
    bool exists = fs_exists(file);
    free(file);
    return exists;
}

static bool refuse(const struct folder *folder, const char *name, const char *suffix,
                   struct error *error) {
    return FAIL(error, STATUS_USAGE,
                "%s/%s%s is in the way, and chips did not write it; move it, or use another folder",
                folder->path, name, suffix);
}

bool folder_check(const struct folder *folder, unsigned sets, struct error *error) {
    for (size_t i = 0; i < folder->stranger_count; i++)
        if (folder->strangers[i].set & sets)
            return refuse(folder, folder->strangers[i].name, "", error);
    return true;
}

bool folder_check_name(struct folder *folder, const char *name, struct error *error) {
    lock_take(folder->lock);
    bool is_free =
        (owner_of(folder, name, false) != OTHERS || refuse(folder, name, "", error)) &&
        (owner_of(folder, name, true) != OTHERS || refuse(folder, name, DRAFT_SUFFIX, error));
    lock_release(folder->lock);
    return is_free;
}

static bool add_to_list(struct folder *folder, const char *name, struct error *error) {
    lock_take(folder->lock);
    char *entry = text_format("\n%s;", name);
    bool added = ((folder->is_changed || write_list(folder)) &&
                  fs_write_at(folder->list, entry, strlen(entry), folder->list_size)) ||
                 file_fail(error, "write to", folder->path);
    if (added) {
        note(folder, name);
        folder->list_size += strlen(entry);
    }
    free(entry);
    lock_release(folder->lock);
    return added;
}

char *folder_claim(struct folder *folder, const char *name, struct error *error) {
    char *path = text_format("%s/%s", folder->path, name), *parent = path_parent(path);
    bool claimed = folder_check_name(folder, name, error) && file_make_folder(parent, error) &&
                   add_to_list(folder, name, error);
    free(parent);
    if (claimed)
        return path;
    free(path);
    return NULL;
}

bool folder_begin_draft(struct folder *folder, const char *name, struct draft *draft,
                        struct error *error) {
    char *path = folder_claim(folder, name, error);
    bool begun = path && draft_begin(draft, path, error);
    free(path);
    return begun;
}

bool folder_write_text(struct folder *folder, const char *name, const char *text,
                       struct error *error) {
    struct draft draft;
    if (!folder_begin_draft(folder, name, &draft, error))
        return false;
    fputs(text, draft.file);
    return draft_commit(&draft, error);
}

bool folder_write_json(struct folder *folder, const char *name, const json_t *json,
                       struct error *error) {
    char *text = allocated(json_dumps(json, JSON_STYLE | JSON_INDENT(2)));
    text_append(&text, "\n");
    bool written = folder_write_text(folder, name, text, error);
    free(text);
    return written;
}

static bool remove_own(const struct folder *folder, const char *name, bool is_draft,
                       struct error *error) {
    if (owner_of(folder, name, is_draft) != US)
        return true;
    char *path = text_format("%s/%s%s", folder->path, name, is_draft ? DRAFT_SUFFIX : "");
    char *parent = path_parent(path);
    bool removed = fs_remove(path) || file_fail(error, "remove", path);
    if (strchr(name, '/') && fs_status(parent).type == FS_FOLDER)
        fs_remove(parent); /* Only if it is now empty. */
    free(parent);
    free(path);
    return removed;
}

bool folder_remove(struct folder *folder, const char *pattern, struct error *error) {
    lock_take(folder->lock);
    bool removed =
        folder->is_changed || write_list(folder) || file_fail(error, "write to", folder->path);
    for (uint32_t i = 0; removed && i < folder->names.count; i++) {
        const char *name = catalog_entry(&folder->names, i);
        removed = !text_matches(pattern, name) ||
                  (remove_own(folder, name, true, error) && remove_own(folder, name, false, error));
    }
    lock_release(folder->lock);
    return removed;
}

bool folder_clear(struct folder *folder, struct error *error) {
    return folder_remove(folder, "*", error) &&
           (write_list(folder) || file_fail(error, "write to", folder->path));
}
