/* A file has the driver's binary, and then that binary's digest. Its folder's name gives the
 * version of this format. */
#include "opencl/binaries.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "opencl/cache_folder.h"

#include <string.h>
#include <sys/stat.h>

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
    FILE *file = path ? fopen(path, "re") : NULL;
    struct stat status;
    struct digest stored;
    *binary = (struct bytes){0};
    bool is_sound =
        file && fstat(fileno(file), &status) == 0 && (size_t)status.st_size > sizeof stored;
    if (is_sound) {
        binary->size = (size_t)status.st_size - sizeof stored;
        binary->data = allocate(binary->size, 1);
        is_sound =
            fread(binary->data, binary->size, 1, file) == 1 &&
            fread(&stored, sizeof stored, 1, file) == 1 &&
            memcmp(digest_of(binary->data, binary->size).bytes, stored.bytes, sizeof stored) == 0;
    }
    if (!is_sound)
        free(binary->data);
    if (file)
        fclose(file);
    free(path);
    return is_sound;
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
    cache_folder_prune(FOLDER, "*", MOST_CACHED_PROGRAMS, 0);
}

void binaries_discard(void) {
    cache_folder_prune(FOLDER, "*", 0, 0);
}
