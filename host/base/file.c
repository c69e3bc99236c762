#include "base/file.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

bool file_fail(struct error *error, const char *action, const char *path) {
    bool is_full = errno == ENOSPC || errno == EFBIG;
#ifdef EDQUOT
    is_full |= errno == EDQUOT;
#endif
    bool may_be_open = OS_IS_WINDOWS && (errno == EBUSY || errno == EACCES);
    return FAIL(error, STATUS_FAILURE, "cannot %s %s: %s%s", action, path, strerror(errno),
                is_full           ? "; make room and run the same command again"
                : errno == EMFILE ? "; raise the limit on open files (ulimit -n)"
                : may_be_open     ? "; if another program has it open, close it there and try again"
                                  : "");
}

bool draft_begin(struct draft *draft, const char *path, struct error *error) {
    *draft =
        (struct draft){.path = text_copy(path), .temporary = text_format("%s" DRAFT_SUFFIX, path)};
    /* A killed run may have left this file. If it is a link, it must not be followed. */
    if (fs_status(draft->temporary).type != FS_FOLDER)
        fs_remove(draft->temporary);
    draft->file = fs_stream(draft->temporary, FS_CREATE);
    if (draft->file)
        return true;
    file_fail(error, "write", path);
    draft_discard(draft);
    return false;
}

/* The reason for an earlier failure is gone, so one more write is tried to bring it back. */
bool file_flush(FILE *file) {
    if (!ferror(file))
        return fflush(file) == 0;
    fputc('\n', file);
    errno = EIO;
    fflush(file);
    return false;
}

bool draft_check(struct draft *draft, struct error *error) {
    return !ferror(draft->file) || file_flush(draft->file) ||
           file_fail(error, "write", draft->path);
}

void file_sync_folder(const char *path) {
    int folder = fs_open(path, FS_READ);
    if (folder >= 0)
        fs_sync(folder);
    fs_close(folder);
}

bool draft_commit(struct draft *draft, struct error *error) {
    bool done =
        (file_flush(draft->file) && (draft->defers == DEFERS_ALL || fs_sync(fileno(draft->file))) &&
         fs_rename(draft->temporary, draft->path)) ||
        file_fail(error, "write", draft->path);
    if (done && draft->defers == DEFERS_NOTHING) {
        char *parent = path_parent(draft->path);
        file_sync_folder(parent);
        free(parent);
    }
    draft_discard(draft);
    return done;
}

void draft_discard(struct draft *draft) {
    if (draft->file) {
        fclose(draft->file);
        fs_remove(draft->temporary);
    }
    free(draft->path);
    free(draft->temporary);
    *draft = (struct draft){0};
}

bool file_make_folder(const char *path, struct error *error) {
    if (fs_type(path) == FS_FOLDER)
        return true;
    char *parent = path_parent(path);
    bool has_parent = strcmp(parent, path) == 0 || file_make_folder(parent, error);
    free(parent);
    if (!has_parent || fs_make_folder(path))
        return has_parent;
    int cause = errno;
    bool is_there = fs_type(path) == FS_FOLDER; /* Another process may just have made it. */
    errno = cause == EEXIST ? ENOTDIR : cause;
    return is_there || file_fail(error, "make the folder", path);
}

bool file_read_text(const char *path, int status, struct bytes *text, struct error *error) {
    enum { AT_ONCE = 1 << 16 };
    FILE *file = fs_stream(path, FS_READ);
    for (size_t got = AT_ONCE; file && got == AT_ONCE; text->size += got) {
        RESERVE(text->data, text->capacity, text->size + AT_ONCE);
        got = fread(text->data + text->size, 1, AT_ONCE, file);
    }

    bool is_read = (file && !ferror(file)) || file_fail(error, "read", path);
    if (file)
        fclose(file);
    if (!is_read)
        error->status = status;
    else if (text->size >= 3 && memcmp(text->data, "\xef\xbb\xbf", 3) == 0)
        memmove(text->data, text->data + 3, text->size -= 3);
    return is_read;
}

json_t *file_parse_json(const char *path, const struct bytes *text, int status,
                        struct error *error) {
    json_error_t cause;
    json_t *json = json_loadb((const char *)text->data, text->size, JSON_REJECT_DUPLICATES, &cause);
    if (!json)
        error_set(error, status, "%s:%d:%d: damaged, or not JSON in UTF-8: %s", path, cause.line,
                  cause.column, cause.text);
    return json;
}

json_t *file_read_json(const char *path, int status, struct error *error) {
    struct bytes text = {0};
    json_t *json = file_read_text(path, status, &text, error)
                       ? file_parse_json(path, &text, status, error)
                       : NULL;
    free(text.data);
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
    bool is_file = fs_type(path) == FS_FILE; /* Opening a pipe would wait for a writer. */
    FILE *file = is_file ? fs_stream(path, FS_READ) : NULL;
    struct digest digest = file ? digest_of_stream(file) : (struct digest){0};
    if (file && (ferror(file) || ftello(file) == 0))
        digest = (struct digest){0};
    if (file)
        fclose(file);
    return digest;
}
