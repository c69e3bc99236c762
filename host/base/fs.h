/* The file system, through libuv. Paths are in UTF-8, and every file is binary. A function that
 * fails sets errno, for file_fail(). */
#ifndef CHIPS_BASE_FS_H
#define CHIPS_BASE_FS_H

#include "base/text.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* FS_UNKNOWN is for a path that cannot be looked at, as when its parent is a file. */
enum fs_type { FS_ABSENT, FS_UNKNOWN, FS_FILE, FS_FOLDER, FS_LINK, FS_PIPE, FS_DEVICE };

struct fs_status {
    enum fs_type type;
    uint64_t size;
    int64_t changed; /* As time() gives it. */
};

/* The first describes a symbolic link itself, and the second what the link leads to. */
struct fs_status fs_status(const char *path);
enum fs_type fs_type(const char *path);
bool fs_exists(const char *path);

/* Whether two paths lead to one file, however they are spelled or linked. */
bool fs_is_same_file(const char *path, const char *other);

/* FS_UPDATE makes the file if need be, and FS_CREATE fails if it exists. Neither follows a link. */
enum fs_access { FS_READ, FS_UPDATE, FS_CREATE };

/* These return -1 and NULL on failure. fs_close() takes -1 too. */
int fs_open(const char *path, enum fs_access access);
FILE *fs_stream(const char *path, enum fs_access access);
void fs_close(int file);

/* A file to write and read, which is gone once it is closed. A NULL folder is the system's. */
FILE *fs_temporary(const char *folder);

bool fs_read_at(int file, void *data, size_t size, uint64_t offset);
bool fs_write_at(int file, const void *data, size_t size, uint64_t offset);
bool fs_truncate(int file, uint64_t size);

/* These wait until a file is on the disk, or all the files on its disk are, which Windows cannot
 * do. They do nothing if CHIPS_SCRATCH is set, which says that the results need not outlast a power
 * cut. */
bool fs_sync(int file);
bool fs_sync_all(int file);

/* A whole file, mapped into memory. */
struct mapping {
    const char *data; /* NULL after a failure. */
    size_t size;
};
struct mapping fs_map(const char *path);
struct mapping fs_map_open(int file);
void fs_unmap(struct mapping mapping);

/* On Windows, fs_rename() cannot replace a file that is open. It and fs_remove() wait up to three
 * seconds for one to be closed. */
bool fs_rename(const char *from, const char *to);
bool fs_copy(const char *from, const char *to); /* As a hard link, where there are such. */
bool fs_remove(const char *path);               /* A file, a link or an empty folder. */
bool fs_make_folder(const char *path);

/* Makes a folder that only this user can open, or makes one so. Fails if it is someone else's. */
bool fs_make_private_folder(const char *path);

/* The bytes that can still be written on a path's disk, or UINT64_MAX if it does not tell. */
uint64_t fs_room(const char *path);

/* Adds the names in a folder to `names`, sorted by their bytes. */
bool fs_list(const char *folder, struct names *names);

#endif
