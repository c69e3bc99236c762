#include "base/fs.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/system.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum { LARGEST_STEP = 1 << 30 };

/* Calls libuv with the caller's `request`, and waits. The result is negative on failure. */
#define CALL(function, ...) settle(&request, uv_fs_##function(NULL, &request, __VA_ARGS__, NULL))

static int settle(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    if (result < 0)
        errno = os_errno(result);
    return result;
}

static enum fs_type type_of(int result, const uv_fs_t *request) {
    if (result < 0)
        return result == UV_ENOENT ? FS_ABSENT : FS_UNKNOWN;
    uint64_t format = request->statbuf.st_mode & S_IFMT;
    return format == S_IFREG   ? FS_FILE
           : format == S_IFDIR ? FS_FOLDER
           : format == S_IFLNK ? FS_LINK
           : format == S_IFIFO ? FS_PIPE
                               : FS_DEVICE;
}

struct fs_status fs_status(const char *path) {
    uv_fs_t request = {0};
    enum fs_type type = type_of(CALL(lstat, path), &request);
    return (struct fs_status){type, request.statbuf.st_size, request.statbuf.st_mtim.tv_sec};
}

enum fs_type fs_type(const char *path) {
    uv_fs_t request;
    return type_of(CALL(stat, path), &request);
}

bool fs_exists(const char *path) {
    return fs_type(path) > FS_UNKNOWN;
}

bool fs_is_same_file(const char *path, const char *other) {
    uv_fs_t request;
    if (CALL(stat, path) < 0)
        return false;
    uv_stat_t first = request.statbuf;
    return CALL(stat, other) >= 0 && request.statbuf.st_dev == first.st_dev &&
           request.statbuf.st_ino == first.st_ino;
}

int fs_open(const char *path, enum fs_access access) {
    static const int FLAGS[] = {[FS_READ] = UV_FS_O_RDONLY,
                                [FS_UPDATE] = UV_FS_O_RDWR | UV_FS_O_CREAT | UV_FS_O_NOFOLLOW,
                                [FS_CREATE] = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL};
    uv_fs_t request;
    int file = CALL(open, path, FLAGS[access], 0666);
    return file < 0 ? -1 : file;
}

FILE *fs_stream(const char *path, enum fs_access access) {
    int file = fs_open(path, access);
    return file < 0 ? NULL : allocated(fdopen(file, access == FS_READ ? "rb" : "wb"));
}

void fs_close(int file) {
    uv_fs_t request;
    if (file >= 0)
        CALL(close, file);
}

FILE *fs_temporary(const char *folder) {
    uv_fs_t request;
    char *pattern = folder ? text_copy(folder) : system_temporary_folder();
    text_append(&pattern, "/chips-XXXXXX");
    int file = uv_fs_mkstemp(NULL, &request, pattern, NULL);
    if (file >= 0)
        fs_remove(request.path);
    free(pattern);
    return settle(&request, file) < 0 ? NULL : allocated(fdopen(file, "w+b"));
}

static bool transfer(int file, char *data, size_t size, uint64_t offset, bool writes) {
    for (size_t done = 0; done < size;) {
        uv_fs_t request;
        uv_buf_t rest = uv_buf_init(
            data + done, (unsigned)(size - done < LARGEST_STEP ? size - done : LARGEST_STEP));
        int64_t at = (int64_t)(offset + done);
        int step = writes ? CALL(write, file, &rest, 1, at) : CALL(read, file, &rest, 1, at);
        if (step == 0)
            errno = EIO;
        if (step <= 0)
            return false;
        done += (size_t)step;
    }
    return true;
}

bool fs_read_at(int file, void *data, size_t size, uint64_t offset) {
    return transfer(file, data, size, offset, false);
}

bool fs_write_at(int file, const void *data, size_t size, uint64_t offset) {
    return transfer(file, (char *)data, size, offset, true);
}

bool fs_truncate(int file, uint64_t size) {
    uv_fs_t request;
    return CALL(ftruncate, file, (int64_t)size) == 0;
}

static bool skips_syncs(void) {
    const char *scratch = getenv("CHIPS_SCRATCH");
    return scratch && *scratch;
}

bool fs_sync_all(int file) {
    return skips_syncs() || os_sync_all(file);
}

/* On macOS, libuv also flushes the drive's own cache, which fsync() does not. */
bool fs_sync(int file) {
    uv_fs_t request;
    return skips_syncs() || CALL(fsync, file) == 0;
}

struct mapping fs_map_open(int file) {
    uv_fs_t request;
    if (CALL(fstat, file) < 0)
        return (struct mapping){0};
    size_t size = request.statbuf.st_size;
    const char *data = size ? os_map(file, size) : "";
    return (struct mapping){data, data ? size : 0};
}

/* Opening a pipe would wait for a writer, so the type is checked first. */
struct mapping fs_map(const char *path) {
    errno = EINVAL;
    int file = fs_type(path) == FS_FILE ? fs_open(path, FS_READ) : -1;
    struct mapping mapping = file < 0 ? (struct mapping){0} : fs_map_open(file);
    fs_close(file);
    return mapping;
}

void fs_unmap(struct mapping mapping) {
    if (mapping.size)
        os_unmap(mapping.data, mapping.size);
}

/* On Windows, a file cannot be replaced or removed while a virus scanner or an indexer has it open.
 * This waits a moment after such a failure, and returns whether to try again. */
static bool may_soon_be_free(unsigned *tries) {
    enum { MOST_TRIES = 60 };
    if (!OS_IS_WINDOWS || (errno != EACCES && errno != EBUSY) || ++*tries == MOST_TRIES)
        return false;
    os_sleep(0.05);
    return true;
}

bool fs_rename(const char *from, const char *to) {
    uv_fs_t request;
    for (unsigned tries = 0; CALL(rename, from, to) != 0;)
        if (!may_soon_be_free(&tries))
            return false;
    return true;
}

bool fs_copy(const char *from, const char *to) {
    uv_fs_t request;
    return CALL(link, from, to) == 0 || CALL(copyfile, from, to, UV_FS_COPYFILE_EXCL) == 0;
}

bool fs_remove(const char *path) {
    uv_fs_t request;
    if (fs_status(path).type == FS_FOLDER)
        return CALL(rmdir, path) == 0;
    for (unsigned tries = 0; CALL(unlink, path) != 0;)
        if (!may_soon_be_free(&tries))
            return false;
    return true;
}

bool fs_make_folder(const char *path) {
    uv_fs_t request;
    return CALL(mkdir, path, 0777) == 0;
}

/* Windows has no such modes, and keeps each user's own folders private already. */
bool fs_make_private_folder(const char *path) {
    uv_fs_t request;
    CALL(mkdir, path, 0700);
    if (CALL(lstat, path) < 0 || request.statbuf.st_uid != os_user() ||
        CALL(access, path, W_OK) < 0)
        return false;
    CALL(chmod, path, 0700);
    return true;
}

uint64_t fs_room(const char *path) {
    uv_fs_t request;
    const uv_statfs_t *disk = uv_fs_statfs(NULL, &request, path, NULL) == 0 ? request.ptr : NULL;
    uint64_t room = disk && disk->f_blocks ? disk->f_bavail * disk->f_bsize : UINT64_MAX;
    uv_fs_req_cleanup(&request);
    return room;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool fs_list(const char *folder, struct names *names) {
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    for (uv_dirent_t entry; count > 0 && uv_fs_scandir_next(&request, &entry) == 0;)
        names_take(names, text_copy(entry.name));
    if (count > 0)
        qsort(names->item, names->count, sizeof *names->item, by_bytes);
    return settle(&request, count) >= 0;
}
