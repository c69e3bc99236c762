#include "store/folder.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <pthread.h>
#include <search.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char LIST_NAME[] = ".chips-files";

enum { MAX_FOLDER_NAME = 200 };

/* A file that is not ours, under a name that a command may want. */
struct stranger {
    char *name;
    unsigned set;
};

struct ledger {
    pthread_mutex_t lock;
    void *index; /* A search tree over `names`, which are the files that are ours. */
    char **names;
    size_t count, capacity;
    struct stranger *strangers;
    size_t stranger_count, stranger_capacity;
    bool made_list;
    bool had_names;
    bool is_changed;
};

char *folder_default_path(const char *name) {
    size_t length = strnlen(name, MAX_FOLDER_NAME);
    while (((unsigned char)name[length] & 0xc0) == 0x80)
        length--;
    char *safe = allocated(strndup(name, length));
    for (char *c = safe; *c; c++)
        if (*c == '/' || *c == '\\' || iscntrl((unsigned char)*c) || (*c == '.' && c == safe))
            *c = '_';
    char *path = text_format("results/%s", safe);
    free(safe);
    return path;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

static bool is_noted(const struct ledger *ledger, const char *name) {
    return tfind(name, &ledger->index, compare_names);
}

static void note(struct ledger *ledger, const char *name) {
    if (is_noted(ledger, name))
        return;
    RESERVE(ledger->names, ledger->capacity, ledger->count + 1);
    ledger->names[ledger->count] = text_copy(name);
    allocated(tsearch(ledger->names[ledger->count++], &ledger->index, compare_names));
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
    return kind && !(kind->set == FILES_POLICIES && folder->ledger->had_names) &&
           bears_mark(folder, name) && (!kind->witness || bears_mark(folder, kind->witness));
}

enum owner { NOBODY, US, OTHERS };

/* Decides whose file this is. .chips-files does not list drafts, so a draft must also look like the
 * start of the file that it would become. */
static enum owner owner_of(const struct folder *folder, const char *name, bool is_draft) {
    char *path = text_format("%s/%s%s", folder->path, name, is_draft ? DRAFT_SUFFIX : "");
    bool noted = is_noted(folder->ledger, name);
    struct stat found;
    enum owner owner = OTHERS;
    if (lstat(path, &found) != 0)
        owner = errno == ENOTDIR ? OTHERS : NOBODY;
    else if (S_ISREG(found.st_mode) &&
             (is_draft ? (noted || bears_mark(folder, "checkpoint.bin")) &&
                             file_kind_fits(file_kind_of(name), path, true)
                       : noted || is_known_by_content(folder, name)))
        owner = US;
    free(path);
    return owner;
}

/* Reads .chips-files. Each entry starts with a newline and ends in ';', so an entry that was cut
 * short spoils no other. */
static bool read_list(struct folder *folder) {
    FILE *list = fdopen(dup(folder->lock), "r");
    if (!list)
        return false;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, list) > 0;) {
        char *end = strchr(line, ';');
        if (!end || end == line || (end[1] && end[1] != '\n') || line[0] == '/' ||
            strstr(line, ".."))
            continue;
        *end = '\0';
        note(folder->ledger, line);
    }
    free(line);
    fclose(list);
    folder->ledger->had_names = folder->ledger->count > 0;
    return true;
}

/* Rewrites .chips-files without the files that are gone, since anyone may reuse their names. It
 * writes over the old list without truncating it first, so that a full disk cannot lose it. */
static bool write_list(struct folder *folder) {
    struct text_builder list;
    text_begin(&list);
    for (size_t i = 0; i < folder->ledger->count; i++) {
        const char *name = folder->ledger->names[i];
        if (owner_of(folder, name, false) == US ||
            (owner_of(folder, name, false) == NOBODY && owner_of(folder, name, true) == US))
            fprintf(list.file, "\n%s;", name);
    }
    char *text = text_end(&list);
    bool written = lseek(folder->lock, 0, SEEK_SET) == 0 &&
                   dprintf(folder->lock, "%s", text) >= 0 &&
                   ftruncate(folder->lock, (off_t)list.size) == 0;
    free(text);
    folder->ledger->is_changed = true;
    return written;
}

static void survey_file(struct folder *folder, const char *file) {
    struct ledger *ledger = folder->ledger;
    const char *dot = strrchr(file, '.');
    bool is_draft = dot && strcmp(dot, DRAFT_SUFFIX) == 0;
    char *name = allocated(strndup(file, is_draft ? (size_t)(dot - file) : strlen(file)));
    const struct file_kind *kind = file_kind_of(name);
    enum owner owner = kind ? owner_of(folder, name, is_draft) : NOBODY;
    if (owner == US && (!is_draft || owner_of(folder, name, false) == NOBODY))
        note(ledger, name);
    if (owner == OTHERS) {
        RESERVE(ledger->strangers, ledger->stranger_capacity, ledger->stranger_count + 1);
        ledger->strangers[ledger->stranger_count++] = (struct stranger){text_copy(file), kind->set};
    }
    free(name);
}

/* Settles who owns each file when the folder is opened, before any witness file (see file_kinds.h)
 * can have been removed. */
static void survey(struct folder *folder, const char *subfolder) {
    char *path = text_format("%s/%s", folder->path, subfolder);
    DIR *entries = opendir(path);
    if (!entries && errno == ENOTDIR)
        survey_file(folder, "policies/*.json");
    for (struct dirent *entry; entries && (entry = readdir(entries));) {
        char *file = text_format("%s%s", subfolder, entry->d_name);
        survey_file(folder, file);
        free(file);
    }
    if (entries)
        closedir(entries);
    free(path);
}

struct folder *folder_open(const char *path, struct error *error) {
    if (!file_make_folder(path, error))
        return NULL;
    struct folder *folder = NEW(struct folder);
    struct ledger *ledger = NEW(struct ledger);
    *ledger = (struct ledger){.lock = PTHREAD_MUTEX_INITIALIZER};
    bool is_new = !folder_has(path, LIST_NAME);
    char *list = text_format("%s/%s", path, LIST_NAME);
    *folder = (struct folder){text_copy(path),
                              open(list, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666), ledger};
    free(list);
    if (folder->lock < 0) {
        file_fail(error, "write to", path);
    } else if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        /* Other failures of flock() are ignored, as some cluster file systems have no locks. */
        error_set(error, STATUS_FAILURE,
                  "%s is in use by another chips process; wait for it, or choose another --out",
                  path);
    } else if (read_list(folder) || file_fail(error, "read", path)) {
        ledger->made_list = is_new;
        survey(folder, "");
        survey(folder, "policies/");
        return folder;
    }
    folder_close(folder);
    return NULL;
}

void folder_close(struct folder *folder) {
    if (!folder)
        return;
    struct ledger *ledger = folder->ledger;
    char *list = text_format("%s/%s", folder->path, LIST_NAME);
    if (ledger->is_changed)
        write_list(folder);
    else if (ledger->made_list)
        unlink(list); /* A command that wrote nothing leaves no list behind. */
    free(list);
    if (folder->lock >= 0)
        close(folder->lock);
    for (size_t i = 0; i < ledger->stranger_count; i++)
        free(ledger->strangers[i].name);
    tdestroy(ledger->index, free);
    free(ledger->strangers);
    free(ledger->names);
    free(ledger);
    free(folder->path);
    free(folder);
}

bool folder_has(const char *path, const char *name) {
    char *file = text_format("%s/%s", path, name);
    bool exists = access(file, F_OK) == 0;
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
    for (size_t i = 0; i < folder->ledger->stranger_count; i++)
        if (folder->ledger->strangers[i].set & sets)
            return refuse(folder, folder->ledger->strangers[i].name, "", error);
    return true;
}

bool folder_check_name(struct folder *folder, const char *name, struct error *error) {
    pthread_mutex_lock(&folder->ledger->lock);
    bool is_free =
        (owner_of(folder, name, false) != OTHERS || refuse(folder, name, "", error)) &&
        (owner_of(folder, name, true) != OTHERS || refuse(folder, name, DRAFT_SUFFIX, error));
    pthread_mutex_unlock(&folder->ledger->lock);
    return is_free;
}

static bool add_to_list(struct folder *folder, const char *name, struct error *error) {
    struct ledger *ledger = folder->ledger;
    pthread_mutex_lock(&ledger->lock);
    bool added =
        ((ledger->is_changed || write_list(folder)) && dprintf(folder->lock, "\n%s;", name) > 0) ||
        file_fail(error, "write to", folder->path);
    if (added)
        note(ledger, name);
    pthread_mutex_unlock(&ledger->lock);
    return added;
}

char *folder_claim(struct folder *folder, const char *name, struct error *error) {
    char *path = text_format("%s/%s", folder->path, name), *parent = text_copy(path);
    bool claimed = folder_check_name(folder, name, error) &&
                   file_make_folder(dirname(parent), error) && add_to_list(folder, name, error);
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
    bool removed = unlink(path) == 0 || file_fail(error, "remove", path);
    if (strchr(name, '/'))
        rmdir(dirname(path)); /* Only if it is now empty. */
    free(path);
    return removed;
}

bool folder_remove(struct folder *folder, const char *pattern, struct error *error) {
    struct ledger *ledger = folder->ledger;
    pthread_mutex_lock(&ledger->lock);
    bool removed =
        ledger->is_changed || write_list(folder) || file_fail(error, "write to", folder->path);
    for (size_t i = 0; removed && i < ledger->count; i++)
        removed = fnmatch(pattern, ledger->names[i], 0) != 0 ||
                  (remove_own(folder, ledger->names[i], true, error) &&
                   remove_own(folder, ledger->names[i], false, error));
    pthread_mutex_unlock(&ledger->lock);
    return removed;
}

bool folder_clear(struct folder *folder, struct error *error) {
    return folder_remove(folder, "*", error) &&
           (write_list(folder) || file_fail(error, "write to", folder->path));
}
