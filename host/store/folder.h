/* A result folder. This module locks it against other processes, and tracks which of its files this
 * program wrote.
 *
 * A file is "ours" if the folder's .chips-files lists it, or if its name and content match a kind
 * in file_kinds.c. No other file is ever replaced or removed. Any thread may claim and write
 * files. */
#ifndef CHIPS_STORE_FOLDER_H
#define CHIPS_STORE_FOLDER_H

#include "base/catalog.h"
#include "base/file.h"
#include "store/file_kinds.h"

/* Only `path` is for other modules. */
struct folder {
    char *path;
    int list; /* The descriptor of .chips-files, locked until it is closed or the process dies. */
    uint64_t list_size;
    struct lock *lock;
    struct catalog names; /* The files that are ours. */
    struct stranger *strangers;
    size_t stranger_count, stranger_capacity;
    bool made_list, had_names, is_changed;
};

/* Makes the folder if need be. Refuses one that another process has open. */
struct folder *folder_open(const char *path, struct error *error);
void folder_close(struct folder *folder);

/* Both fail with STATUS_USAGE if a file that is not ours has a name that the command needs. The
 * first checks all the names of these FILES_ sets, and the second one name. A command calls them
 * before it changes anything. */
bool folder_check(const struct folder *folder, unsigned sets, struct error *error);
bool folder_check_name(struct folder *folder, const char *name, struct error *error);

/* Lists `name` as ours, makes its subfolder, and returns its path for the caller to free. Returns
 * NULL on failure, as when a file that is not ours is in the way. */
char *folder_claim(struct folder *folder, const char *name, struct error *error);

/* These claim `name`, and write it through a draft: a temporary file that replaces the old file
 * only once it is complete. */
bool folder_begin_draft(struct folder *folder, const char *name, struct draft *draft,
                        struct error *error);
bool folder_write_text(struct folder *folder, const char *name, const char *text,
                       struct error *error);
bool folder_write_json(struct folder *folder, const char *name, const json_t *json,
                       struct error *error);

/* Both remove only our own files: the first those that match a pattern of text_matches(), the
 * second all. */
bool folder_remove(struct folder *folder, const char *pattern, struct error *error);
bool folder_clear(struct folder *folder, struct error *error);

/* Whether the folder at `path` has a file of this name, ours or not. */
bool folder_has(const char *path, const char *name);

#endif
