#include "study/store/folder.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "base/thread.h"

#include <errno.h>
#include <string.h>

/* Copying a folder gives its files slightly different times, which must not pass for edits. */
enum { COPYING_SECONDS = 2 };

/* A file that is not ours, under a name that a command may want. */
struct stranger {
    char *name;
    unsigned set;
};

static char *path_in(const struct folder *folder, const char *name) {
    return text_format("%s/%s", folder->path, name);
}

static struct digest_text content_of(const char *path) {
    return digest_text(file_digest(path), 2 * sizeof(struct digest));
}

static bool is_policy(const char *name) {
    return file_kind_of(name) && file_kind_of(name)->set == FILES_POLICIES;
}

static bool bears_mark(const struct folder *folder, const char *name) {
    char *path = path_in(folder, name);
    bool fits = file_kind_fits(file_kind_of(name), path, false);
    free(path);
    return fits;
}

/* Users can export or edit a policy file, so its content marks it as ours only if .chips-files was
 * lost or cut short. */
static bool is_known_by_content(const struct folder *folder, const char *name) {
    const struct file_kind *kind = file_kind_of(name);
    return kind && !(kind->set == FILES_POLICIES && folder->list.was_whole) &&
           bears_mark(folder, name) && (!kind->witness || bears_mark(folder, kind->witness));
}

enum owner { NOBODY, US, OTHERS };

/* Decides whose file this is. .chips-files does not list drafts, so a draft must also look like the
 * start of the file that it would become. */
static enum owner owner_of(const struct folder *folder, const char *name, bool is_draft) {
    char *path = text_format("%s/%s%s", folder->path, name, is_draft ? DRAFT_SUFFIX : "");
    bool is_listed = file_list_find(&folder->list, name) != NULL;
    enum fs_type type = fs_status(path).type;

    enum owner owner = OTHERS;
    if (type <= FS_UNKNOWN) {
        owner = errno == ENOTDIR ? OTHERS : NOBODY;
    } else if (type == FS_FILE && is_draft) {
        bool may_be_ours = is_listed || bears_mark(folder, "checkpoint.bin");
        owner = may_be_ours && file_kind_fits(file_kind_of(name), path, true) ? US : OTHERS;
    } else if (type == FS_FILE) {
        owner = is_listed || is_known_by_content(folder, name) ? US : OTHERS;
    }
    free(path);
    return owner;
}

/* The list drops the files that are gone, since anyone may reuse their names. */
static bool is_still_ours(const void *folder, const char *name) {
    enum owner owner = owner_of(folder, name, false);
    return owner == US || (owner == NOBODY && owner_of(folder, name, true) == US);
}

/* Readies the list for a change of the folder. */
static bool begin_change(struct folder *folder, struct error *error) {
    bool was_changed = folder->is_changed;
    folder->is_changed = true;
    return was_changed || file_list_write(&folder->list, is_still_ours, folder, false) ||
           file_fail(error, "write to", folder->path);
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
        file_list_note(&folder->list, name, NULL);
    if (owner == OTHERS)
        add_stranger(folder, file, kind->set);
    free(name);
}

/* Settles who owns each file when the folder is opened, before any witness file (see file_list.h)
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

/* Gives a digest to each result or report that the list has none for. Every command writes the list
 * last, so a file that is newer has been edited, and gets a digest that nothing matches. Policies
 * are too valuable to be judged so, and stay unknown. */
static void complete_digests(struct folder *folder, struct fs_status list_status) {
    for (uint32_t i = 0; i < folder->list.names.count; i++) {
        const char *name = catalog_entry(&folder->list.names, i);
        if (*folder->list.contents[i].text || !file_kind_is_editable(file_kind_of(name)) ||
            is_policy(name))
            continue;
        char *path = path_in(folder, name);
        bool is_edited = list_status.type == FS_FILE &&
                         fs_status(path).changed > list_status.changed + COPYING_SECONDS;
        folder->list.contents[i] = is_edited
                                       ? digest_text((struct digest){0}, 2 * sizeof(struct digest))
                                       : content_of(path);
        free(path);
    }
}

struct folder *folder_open(const char *path, const struct observer *observer, struct error *error) {
    if (!file_make_folder(path, error))
        return NULL;
    struct folder *folder = NEW(struct folder);
    *folder = (struct folder){text_copy(path), *observer, .lock = lock_create()};
    char *list = path_in(folder, FILE_LIST_NAME);
    struct fs_status list_status = fs_status(list);
    folder->list.file = fs_open(list, FS_UPDATE);
    free(list);
    if (folder->list.file < 0) {
        file_fail(error, "write to", path);
    } else if (!os_lock(folder->list.file)) {
        error_set(error, STATUS_FAILURE,
                  "%s is in use by another chips process; wait for it, or choose another --out",
                  path);
    } else if (file_list_read(&folder->list) || file_fail(error, "read", path)) {
        folder->made_list = list_status.type == FS_ABSENT;
        survey(folder, "");
        survey(folder, "policies");
        complete_digests(folder, list_status);
        return folder;
    }
    folder_close(folder);
    return NULL;
}

void folder_close(struct folder *folder) {
    if (!folder)
        return;
    char *list = path_in(folder, FILE_LIST_NAME);
    char *policies = path_in(folder, "policies");
    if (folder->policies)
        file_sync_folder(policies);
    free(policies);
    if (folder->is_changed) {
        file_list_write(&folder->list, is_still_ours, folder, true);
        file_sync_folder(folder->path);
    } else if (folder->made_list) {
        fs_remove(list); /* A command that wrote nothing leaves no list behind. */
    }

    free(list);
    file_list_close(&folder->list);
    for (size_t i = 0; i < folder->stranger_count; i++)
        free(folder->strangers[i].name);
    names_free(&folder->inputs);
    lock_destroy(folder->lock);
    free(folder->strangers);
    free(folder->path);
    free(folder);
}

void folder_protect(struct folder *folder, const char *path) {
    names_take(&folder->inputs, text_copy(path));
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

/* `content` is the file's digest, or NULL if it has yet to be written. */
static bool add_to_list(struct folder *folder, const char *name, const char *content,
                        struct error *error) {
    lock_take(folder->lock);
    bool added = begin_change(folder, error) && (file_list_append(&folder->list, name, content) ||
                                                 file_fail(error, "write to", folder->path));
    lock_release(folder->lock);
    return added;
}

char *folder_claim(struct folder *folder, const char *name, struct error *error) {
    char *path = path_in(folder, name);
    char *parent = path_parent(path);
    bool claimed = folder_check_name(folder, name, error) && file_make_folder(parent, error) &&
                   add_to_list(folder, name, NULL, error);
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

/* Why a file must not simply be replaced or removed. */
enum concern { NO_CONCERN, MAY_BE_EDITED, IS_EDITED, IS_READ, IS_FOREIGN };

/* `replacement` is the digest of the content that would take the file's place, or "". */
static enum concern concern_for(struct folder *folder, const char *name, const char *replacement) {
    if (!file_kind_is_editable(file_kind_of(name)))
        return NO_CONCERN;
    struct digest_text written = {""};
    lock_take(folder->lock);
    enum owner owner = owner_of(folder, name, false);
    if (file_list_find(&folder->list, name))
        snprintf(written.text, sizeof written.text, "%s", file_list_find(&folder->list, name));
    lock_release(folder->lock);
    if (owner != US)
        return owner == OTHERS ? IS_FOREIGN : NO_CONCERN;

    char *path = path_in(folder, name);
    struct digest_text found = content_of(path);
    bool loses_nothing = !fs_status(path).size || strcmp(found.text, replacement) == 0;
    bool is_read = false;
    for (size_t i = 0; i < folder->inputs.count; i++)
        is_read |= fs_is_same_file(path, folder->inputs.item[i]);
    free(path);
    if (loses_nothing)
        return NO_CONCERN;
    if (is_read)
        return IS_READ;
    if (!*written.text)
        return MAY_BE_EDITED;
    return strcmp(found.text, written.text) == 0 ? NO_CONCERN : IS_EDITED;
}

/* Puts a word, and any number above 1, before a name's extension: "learn.new2.json". No strategy's
 * file can have such a name, since dots in its name become underscores. */
static char *name_with(const char *name, const char *word, unsigned number) {
    const char *extension = strrchr(name, '.');
    char *other = text_format("%.*s.%s", (int)(extension - name), name, word);
    if (number > 1)
        text_append(&other, "%u", number);
    text_append(&other, "%s", extension);
    return other;
}

/* Gives a file an unused name, under which it is the user's. */
static bool set_aside(struct folder *folder, const char *name, enum concern concern,
                      struct error *error) {
    char *path = path_in(folder, name);
    char *kept = NULL;
    for (unsigned number = 1; !kept || fs_status(kept).type > FS_UNKNOWN; number++) {
        free(kept);
        kept = name_with(path, concern == IS_EDITED ? "edited" : "old", number);
    }

    bool renamed = fs_rename(path, kept) || file_fail(error, "rename", path);
    if (renamed)
        observer_tell(&folder->observer, URGENCY_WARNING, "%s %s, so it is kept as %s", path,
                      concern == IS_EDITED       ? "was changed after chips wrote it"
                      : concern == MAY_BE_EDITED ? "may have been changed after chips wrote it"
                                                 : "is not the one that chips last wrote",
                      path_name(kept));
    free(kept);
    free(path);
    return renamed;
}

static struct digest_text content_of_draft(struct draft *draft) {
    fflush(draft->file); /* draft_commit() reports any failure. */
    return content_of(draft->temporary);
}

/* A sync can take 20 ms, and a sweep can have thousands of policies. So all but the first few are
 * synced together, before the results that name them. A policy that a power cut spoils is written
 * again from the checkpoint. The folder itself is synced once, as it is closed. */
static bool plan_sync(struct folder *folder, const char *name, struct draft *draft,
                      struct error *error) {
    enum { SYNCED_ALONE = 4 };
    bool waits = is_policy(name) && ++folder->policies > SYNCED_ALONE && !OS_IS_WINDOWS;
    draft->defers = waits ? DEFERS_ALL : DEFERS_FOLDER;
    if (waits)
        folder->has_unsynced = true;
    return is_policy(name) || !atomic_exchange(&folder->has_unsynced, false) ||
           fs_sync_all(folder->list.file) || file_fail(error, "write to", folder->path);
}

static bool commit_as(struct folder *folder, const char *name, struct draft *draft,
                      const char *content, enum concern concern, struct error *error) {
    bool done = draft_check(draft, error) && plan_sync(folder, name, draft, error);
    if (done && concern != NO_CONCERN)
        done = set_aside(folder, name, concern, error);
    done = done && draft_commit(draft, error);
    if (done && file_kind_is_editable(file_kind_of(name)))
        done = add_to_list(folder, name, content, error);
    draft_discard(draft);
    return done;
}

bool folder_commit(struct folder *folder, const char *name, struct draft *draft,
                   struct error *error) {
    struct digest_text content = content_of_draft(draft);
    return commit_as(folder, name, draft, content.text, concern_for(folder, name, content.text),
                     error);
}

char *folder_commit_policy(struct folder *folder, const char *name, struct draft *draft,
                           struct error *error) {
    struct digest_text content = content_of_draft(draft);
    enum concern first_concern = concern_for(folder, name, content.text);
    enum concern concern = first_concern;
    char *chosen = text_copy(name);
    for (unsigned number = 1; concern > MAY_BE_EDITED; number++) {
        free(chosen);
        chosen = name_with(name, "new", number);
        concern = concern_for(folder, chosen, content.text);
    }

    free(draft->path);
    draft->path = path_in(folder, chosen);
    if (!commit_as(folder, chosen, draft, content.text, concern, error)) {
        free(chosen);
        return NULL;
    }

    if (first_concern > MAY_BE_EDITED)
        observer_tell(
            &folder->observer, URGENCY_WARNING,
            "%s/%s %s, so it is left as it is; this run's policy is in %s", folder->path, name,
            first_concern == IS_READ ? "is read by the config" : "was changed after chips wrote it",
            path_name(chosen));
    return chosen;
}

bool folder_holds(struct folder *folder, const char *name, struct digest content) {
    struct digest_text wanted = digest_text(content, 2 * sizeof content);
    struct error ignored = {0};
    char *path = path_in(folder, name);
    bool holds = strcmp(content_of(path).text, wanted.text) == 0 &&
                 add_to_list(folder, name, wanted.text, &ignored);
    error_clear(&ignored);
    free(path);
    return holds;
}

bool folder_write_text(struct folder *folder, const char *name, const char *text,
                       struct error *error) {
    struct draft draft;
    if (!folder_begin_draft(folder, name, &draft, error))
        return false;
    fputs(text, draft.file);
    return folder_commit(folder, name, &draft, error);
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

static bool remove_or_keep(struct folder *folder, const char *name, struct error *error) {
    enum concern concern = concern_for(folder, name, "");
    if (concern == NO_CONCERN)
        return remove_own(folder, name, false, error);
    return concern == IS_FOREIGN || is_policy(name) || set_aside(folder, name, concern, error);
}

bool folder_remove(struct folder *folder, const char *pattern, struct error *error) {
    bool removed = begin_change(folder, error);
    for (uint32_t i = 0; removed && i < folder->list.names.count; i++) {
        const char *name = catalog_entry(&folder->list.names, i);
        removed = !text_matches(pattern, name) ||
                  (remove_own(folder, name, true, error) && remove_or_keep(folder, name, error));
    }
    return removed;
}

bool folder_clear(struct folder *folder, struct error *error) {
    return folder_remove(folder, "*", error) &&
           (file_list_write(&folder->list, is_still_ours, folder, false) ||
            file_fail(error, "write to", folder->path));
}
