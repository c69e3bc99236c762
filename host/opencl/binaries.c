/* A file has the driver's binary, and then that binary's digest. Its folder's name gives the
 * version of this format. */
#include "opencl/binaries.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "opencl/cache_folder.h"

#include <string.h>

static const char FOLDER[] = "programs-1";

/* The path of a key's file, or NULL if there is no folder that only this user can write to. */
static char *path_of(struct digest key) {
    char *path = cache_folder_make(FOLDER);
    if (path)
        text_append(&path, "/%s", digest_text(key, 32).text);
    return path;
}

bool binaries_load(struct digest key, struct bytes *binary) {
    char *path = path_of(key);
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
    char *path = path_of(key);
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
