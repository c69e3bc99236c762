#include "base/file.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_fail(struct error *error, const char *action, const char *path) {
    bool is_full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    return FAIL(error, STATUS_FAILURE, "cannot %s %s: %s%s", action, path, strerror(errno),
                is_full ? "; make room and run the same command again" : "");
}

bool draft_begin(struct draft *draft, const char *path, struct error *error) {
    *draft =
        (struct draft){.path = text_copy(path), .temporary = text_format("%s" DRAFT_SUFFIX, path)};
    /* A killed run may have left this file. If it is a link, it must not be followed. */
    unlink(draft->temporary);
    draft->file = fopen(draft->temporary, "wxe");
    if (draft->file)
        return true;
    file_fail(error, "write", path);
    draft_discard(draft);
    return false;
}

bool draft_check(struct draft *draft, struct error *error) {
    return !ferror(draft->file) || file_fail(error, "write", draft->path);
}

/* A rename survives a power cut only once its folder is synced. Some file systems cannot sync a
 * folder, so failure is ignored. */
static void sync_folder_of(char *path) {
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool draft_commit(struct draft *draft, struct error *error) {
    bool done = fflush(draft->file) == 0 && !ferror(draft->file) &&
                fsync(fileno(draft->file)) == 0 && rename(draft->temporary, draft->path) == 0;
    if (done)
        sync_folder_of(draft->path);
    else
        file_fail(error, "write", draft->path);
    draft_discard(draft);
    return done;
}

void draft_discard(struct draft *draft) {
    if (draft->file) {
        fclose(draft->file);
        unlink(draft->temporary);
    }
    free(draft->path);
    free(draft->temporary);
    *draft = (struct draft){0};
}

bool file_make_folder(const char *path, struct error *error) {
    char *partial = text_format("%s/", path);
    bool made = true;
    for (char *slash = strchr(partial + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        struct stat found;
        *slash = '\0';
        int cause = mkdir(partial, 0777) == 0 ? 0 : errno;
        made = !cause || (stat(partial, &found) == 0 && S_ISDIR(found.st_mode));
        errno = cause == EEXIST ? ENOTDIR : cause;
        if (!made)
            file_fail(error, "make the folder", partial);
        *slash = '/';
    }
    free(partial);
    return made;
}

json_t *file_read_json(const char *path, int status, struct error *error) {
    FILE *file = fopen(path, "re");
    if (!file) {
        file_fail(error, "read", path);
        error->status = status;
        return NULL;
    }
    (void)!fscanf(file, "\xef\xbb\xbf"); /* The byte-order mark that Windows editors add. */
    json_error_t cause;
    json_t *json = json_loadf(file, JSON_REJECT_DUPLICATES, &cause);
    fclose(file);
    if (!json)
        error_set(error, status, "%s:%d:%d: damaged, or not JSON in UTF-8: %s", path, cause.line,
                  cause.column, cause.text);
    return json;
}

bool file_check_format(const json_t *json, const char *kind, int newest, struct error *error) {
    const char *found = json_string_value(json_object_get(json, "kind"));
    json_int_t format = json_whole(json_object_get(json, "format"));
    if (!found || strcmp(found, kind) != 0)
        return FAIL(error, STATUS_USAGE, "not a %s file, by its \"kind\"", kind);
    if (format < 1)
        return FAIL(error, STATUS_USAGE, "\"format\" is missing, or is not a whole number from 1");
    if (format > newest)
        return FAIL(error, STATUS_USAGE,
                    "format %lld is newer than this program's %d; upgrade chips", format, newest);
    return true;
}

struct digest file_digest(const char *path) {
    struct digest digest = {0};
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return digest;
    size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    void *content = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (content != MAP_FAILED) {
        digest = digest_of(content, size);
        munmap(content, size);
    }
    return digest;
}
