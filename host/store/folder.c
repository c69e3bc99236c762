#include "store/folder.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const char LIST_NAME[] = ".chips-files";

enum { MAX_FOLDER_NAME = 200 };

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

struct folder *folder_open(const char *path, struct error *error) {
    if (!file_make_folder(path, error))
        return NULL;
    struct folder *folder = NEW(struct folder);
    char *list = text_format("%s/%s", path, LIST_NAME);
    *folder = (struct folder){
        text_copy(path), open(list, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666)};
    free(list);
    if (folder->lock < 0)
        file_fail(error, "write to", path);
    else if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        error_set(error, STATUS_FAILURE,
                  "%s is in use by another chips process; wait for it, or choose another --out",
                  path);
    else
        return folder; /* Some cluster file systems have no locks. */
    folder_close(folder);
    return NULL;
}

void folder_close(struct folder *folder) {
    if (!folder)
        return;
    if (folder->lock >= 0)
        close(folder->lock);
    free(folder->path);
    free(folder);
}

bool folder_has(const char *path, const char *name) {
    char *file = text_format("%s/%s", path, name);
    bool exists = access(file, F_OK) == 0;
    free(file);
    return exists;
}

char *folder_claim(struct folder *folder, const char *name, struct error *error) {
    char *path = text_format("%s/%s", folder->path, name), *parent = text_copy(path);
    /* The line starts with its newline, so one that a full disk cut short spoils no other. */
    bool claimed = folder_has(folder->path, name) ||
                   (file_make_folder(dirname(parent), error) &&
                    (dprintf(folder->lock, "\n%s;", name) > 0 || file_fail(error, "write", path)));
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

static bool remove_claimed(const struct folder *folder, const char *name, struct error *error) {
    char *path = text_format("%s/%s", folder->path, name), *draft = text_format("%s.part", path);
    unlink(draft);
    bool removed = unlink(path) == 0 || errno == ENOENT || file_fail(error, "remove", path);
    if (strchr(name, '/'))
        rmdir(dirname(path)); /* Only if it is now empty. */
    free(draft);
    free(path);
    return removed;
}

bool folder_remove(struct folder *folder, const char *pattern, struct error *error) {
    FILE *list = fdopen(dup(folder->lock), "r");
    if (!list)
        return file_fail(error, "read", folder->path);
    char *line = NULL;
    bool cleared = true;
    rewind(list);
    for (size_t capacity = 0; cleared && getline(&line, &capacity, list) > 0;) {
        char *end = strchr(line, ';');
        if (!end || end == line || line[0] == '/' || strstr(line, ".."))
            continue;
        *end = '\0';
        cleared = fnmatch(pattern, line, 0) != 0 || remove_claimed(folder, line, error);
    }
    free(line);
    fclose(list);
    return cleared;
}

bool folder_clear(struct folder *folder, struct error *error) {
    return folder_remove(folder, "*", error) &&
           (ftruncate(folder->lock, 0) == 0 || file_fail(error, "write to", folder->path));
}
