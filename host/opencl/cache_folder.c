#include "opencl/cache_folder.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <ftw.h>
#include <glob.h>
#include <string.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

enum { IN_HOME, IN_TEMPORARY, PLACES };
enum { LEAST_FREE_BYTES = 16 << 20, OPEN_FOLDERS = 8 };

static char *path_of(int place) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME"), *tmp = getenv("TMPDIR");
    return place == IN_TEMPORARY
               ? text_format("%s/chips-%u", tmp && *tmp ? tmp : "/tmp", (unsigned)geteuid())
           : cache && *cache ? text_format("%s/chips", cache)
                             : text_format("%s/.cache/chips", home && *home ? home : "/dev/null");
}

static bool make_own_folder(const char *path) {
    struct error ignored = {0};
    struct stat found;
    bool is_own = (mkdir(path, S_IRWXU) == 0 || file_make_folder(path, &ignored)) &&
                  lstat(path, &found) == 0 && found.st_uid == geteuid() && access(path, W_OK) == 0;
    error_clear(&ignored);
    if (is_own)
        chmod(path, S_IRWXU);
    return is_own;
}

/* Only a write shows that a quota is used up. */
static bool has_room(const char *folder) {
    struct statvfs disk;
    char *path = text_format("%s/probe-XXXXXX", folder);
    int file = mkstemp(path);
    bool is_written = file >= 0 && write(file, "", 1) == 1;
    if (file >= 0) {
        is_written = close(file) == 0 && is_written;
        unlink(path);
    }
    free(path);
    return is_written && statvfs(folder, &disk) == 0 &&
           (!disk.f_blocks || disk.f_bavail * disk.f_frsize >= LEAST_FREE_BYTES);
}

char *cache_folder_make(const char *name) {
    for (int place = 0; place < PLACES; place++) {
        char *path = path_of(place);
        bool is_usable = make_own_folder(path);
        text_append(&path, "%s%s", *name ? "/" : "", name);
        if (is_usable && make_own_folder(path) && has_room(path))
            return path;
        free(path);
    }
    return NULL;
}

struct dated_path {
    time_t changed;
    const char *path;
};

static int newest_first(const void *a, const void *b) {
    const struct dated_path *left = a, *right = b;
    return (left->changed < right->changed) - (left->changed > right->changed);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

void cache_folder_prune(const char *name, const char *pattern, size_t spared, double seconds) {
    char *folder = cache_folder_make(name), *whole = text_copy("");
    glob_t found = {0};
    for (const char *c = folder; c && *c; c++) /* The folder's name is not a pattern. */
        text_append(&whole, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
    text_append(&whole, "/%s", pattern);
    if (folder)
        glob(whole, GLOB_NOSORT, NULL, &found);
    struct dated_path *dated = NEW_ARRAY(struct dated_path, found.gl_pathc);
    size_t count = 0;
    for (size_t i = 0; found.gl_pathc > spared && i < found.gl_pathc; i++) {
        struct stat status;
        if (lstat(found.gl_pathv[i], &status) == 0)
            dated[count++] = (struct dated_path){status.st_mtime, found.gl_pathv[i]};
    }
    qsort(dated, count, sizeof *dated, newest_first);
    for (size_t i = spared; i < count; i++)
        if (seconds == 0 || difftime(time(NULL), dated[i].changed) >= seconds)
            nftw(dated[i].path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(dated);
    globfree(&found);
    free(whole);
    free(folder);
}

char *cache_folder_trouble(void) {
    char *folder = cache_folder_make(""), *home = path_of(IN_HOME),
         *temporary = path_of(IN_TEMPORARY);
    char *trouble = folder ? NULL
                           : text_format("make room in %s or %s, which are both full or read-only",
                                         home, temporary);
    free(temporary);
    free(home);
    free(folder);
    return trouble;
}

char *cache_folder_advice(const struct device_info *device) {
    const char *pocl = strstr(device->platform, POCL_PLATFORM) ? getenv("POCL_CACHE_DIR") : NULL;
    char *folder = pocl ? text_copy(pocl) : cache_folder_make(""),
         *advice = folder ? text_format("delete the kernel cache %s in case it is damaged", folder)
                          : cache_folder_trouble();
    free(folder);
    return advice ? advice : text_copy("try again");
}
