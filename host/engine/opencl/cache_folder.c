#include "engine/opencl/cache_folder.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"

#include <string.h>
#include <time.h>

enum { IN_HOME, IN_TEMPORARY, LOCATIONS };
enum { LEAST_FREE_BYTES = 16 << 20 };

static char *path_of(int location) {
    const char *cache = getenv(OS_IS_WINDOWS ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (location == IN_HOME)
        return cache && *cache ? text_format("%s/chips", cache)
                               : text_format("%s/.cache/chips", home && *home ? home : "/dev/null");
    char *path = system_temporary_folder();
    text_append(&path, "/chips-%u", os_user());
    return path;
}

static bool make_own_folder(const char *path) {
    struct error ignored = {0};
    char *parent = path_parent(path);
    bool is_own = file_make_folder(parent, &ignored) && fs_make_private_folder(path);
    error_clear(&ignored);
    free(parent);
    return is_own;
}

/* Only a write shows that a quota is used up. */
static bool has_room(const char *folder) {
    FILE *probe = fs_temporary(folder);
    bool is_written = probe && fputc(0, probe) != EOF;
    return probe && fclose(probe) == 0 && is_written && fs_room(folder) >= LEAST_FREE_BYTES;
}

char *cache_folder_make(const char *name) {
    for (int location = 0; location < LOCATIONS; location++) {
        char *path = path_of(location);
        bool is_usable = make_own_folder(path);
        text_append(&path, "%s%s", *name ? "/" : "", name);
        if (is_usable && make_own_folder(path) && has_room(path))
            return path;
        free(path);
    }
    return NULL;
}

static int newest_first(const void *a, const void *b) {
    int64_t left = *(const int64_t *)a;
    int64_t right = *(const int64_t *)b;
    return (left < right) - (left > right);
}

/* Adds the paths that match a pattern, which may have several parts. It follows no link. */
static void find(const char *folder, const char *pattern, struct names *found) {
    struct names names = {0};
    const char *rest = strchr(pattern, '/');
    char *part = text_prefix(pattern, strcspn(pattern, "/"));
    fs_list(folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *path = text_format("%s/%s", folder, names.item[i]);
        bool fits = text_matches(part, names.item[i]);
        if (fits && !rest)
            names_take(found, text_copy(path));
        else if (fits && fs_status(path).type == FS_FOLDER)
            find(path, rest + 1, found);
        free(path);
    }
    names_free(&names);
    free(part);
}

void cache_folder_prune(const char *folder, const char *pattern, size_t spared, double seconds) {
    struct names found = {0};
    if (folder)
        find(folder, pattern, &found);
    struct {
        int64_t changed;
        const char *path;
    } *dated = allocate(found.count, sizeof *dated);
    for (size_t i = 0; found.count > spared && i < found.count; i++) {
        dated[i].changed = fs_status(found.item[i]).changed;
        dated[i].path = found.item[i];
    }
    qsort(dated, found.count, sizeof *dated, newest_first);

    for (size_t i = spared; i < found.count; i++) {
        if (seconds > 0 && (double)(time(NULL) - dated[i].changed) < seconds)
            continue;
        if (fs_status(dated[i].path).type == FS_FOLDER)
            cache_folder_prune(dated[i].path, "*", 0, 0);
        fs_remove(dated[i].path);
    }
    free(dated);
    names_free(&found);
}

char *cache_folder_trouble(void) {
    char *folder = cache_folder_make("");
    char *home = path_of(IN_HOME);
    char *temporary = path_of(IN_TEMPORARY);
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
    char *folder = pocl ? text_copy(pocl) : cache_folder_make("");
    char *advice = folder ? text_format("delete the kernel cache %s in case it is damaged", folder)
                          : cache_folder_trouble();
    free(folder);
    return advice ? advice : text_copy("try again");
}

/* A file has the driver's binary, and then that binary's digest. Its folder's name gives the
 * version of this format. */

static const char FOLDER[] = "programs-1";

/* The path of a key's file, or NULL if there is no folder that only this user can write to. */
static char *binary_path(struct digest key) {
    char *path = cache_folder_make(FOLDER);
    if (path)
        text_append(&path, "/%s", digest_text(key, 32).text);
    return path;
}

bool binaries_load(struct digest key, struct bytes *binary) {
    char *path = binary_path(key);
    struct mapping file = path ? fs_map(path) : (struct mapping){0};
    size_t size = file.size > sizeof key ? file.size - sizeof key : 0;
    bool is_sound =
        size && memcmp(digest_of(file.data, size).bytes, file.data + size, sizeof key) == 0;
    *binary = (struct bytes){0};
    if (is_sound)
        bytes_put(binary, file.data, size);
    fs_unmap(file);
    free(path);
    return is_sound;
}

static void keep_newest(size_t count) {
    char *folder = cache_folder_make(FOLDER);
    cache_folder_prune(folder, "*", count, 0);
    free(folder);
}

void binaries_save(struct digest key, const struct bytes *binary) {
    char *path = binary_path(key);
    struct error ignored = {0};
    struct draft draft;
    if (path && draft_begin(&draft, path, &ignored)) {
        fwrite(binary->data, 1, binary->size, draft.file);
        fwrite(digest_of(binary->data, binary->size).bytes, 1, sizeof(struct digest), draft.file);
        draft_commit(&draft, &ignored);
    }
    error_clear(&ignored);
    free(path);
    keep_newest(MOST_CACHED_PROGRAMS);
}

void binaries_discard(void) {
    keep_newest(0);
}
