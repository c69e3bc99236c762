/* A result folder. This module locks it against other processes, and tracks which of its files this
 * program wrote.
 *
 * A file is "ours" if the folder's .chips-files lists it, or if its name and content match a kind
 * in file_list.c. No other file is ever replaced or removed. Nor is one of ours lost once a user
 * has edited it, or if the config reads it. Any thread may claim and write files. */
#ifndef CHIPS_STUDY_STORE_FOLDER_H
#define CHIPS_STUDY_STORE_FOLDER_H

#include "base/file.h"
#include "base/observer.h"
#include "study/store/file_list.h"

#include <stdatomic.h>

/* Only `path` is for other modules. */
struct folder {
    char *path;
    struct observer observer;
    struct lock *lock;
    struct file_list list; /* Its file is locked until it is closed or the process dies. */
    struct names inputs;   /* The paths of the files that the config reads. */
    struct stranger *strangers;
    size_t stranger_count, stranger_capacity;
    bool made_list, is_changed;
    atomic_size_t policies; /* How many have been written. */
    atomic_bool has_unsynced;
};

/* Makes the folder if need be. Refuses one that another process has open. The observer is warned
 * whenever a file is kept for the user. */
struct folder *folder_open(const char *path, const struct observer *observer, struct error *error);
void folder_close(struct folder *folder);

/* Names a file that the config reads, which may lie anywhere. Call it before any writing. */
void folder_protect(struct folder *folder, const char *path);

/* Both fail with STATUS_USAGE if a file that is not ours has a name that the command needs. The
 * first checks all the names of these FILES_ sets, and the second one name. A command calls them
 * before it changes anything. */
bool folder_check(const struct folder *folder, unsigned sets, struct error *error);
bool folder_check_name(struct folder *folder, const char *name, struct error *error);

/* Lists `name` as ours, makes its subfolder, and returns its path for the caller to free. Returns
 * NULL on failure, as when a file that is not ours is in the way. */
char *folder_claim(struct folder *folder, const char *name, struct error *error);

/* Claims `name`, and begins its draft: a temporary file that replaces the old file only once it is
 * complete. One of the next two functions must end it, and both free the draft. */
bool folder_begin_draft(struct folder *folder, const char *name, struct draft *draft,
                        struct error *error);

/* Puts the draft in place. If the old file may hold a user's edit, that is first renamed. */
bool folder_commit(struct folder *folder, const char *name, struct draft *draft,
                   struct error *error);

/* Configs refer to policy files by name. So this leaves one in place if it is edited or read by the
 * config, and gives the draft another name. Returns the name that the draft got, for the caller to
 * free, or NULL on failure. */
char *folder_commit_policy(struct folder *folder, const char *name, struct draft *draft,
                           struct error *error);

/* Whether the file `name` already has this digest, so that it need not be written again. */
bool folder_holds(struct folder *folder, const char *name, struct digest content);

/* These begin, write and commit a file. */
bool folder_write_text(struct folder *folder, const char *name, const char *text,
                       struct error *error);
bool folder_write_json(struct folder *folder, const char *name, const json_t *json,
                       struct error *error);

/* Both remove only our own files: the first those that match a pattern of text_matches(), the
 * second all. A file that may hold a user's edit is renamed instead or, if it is a policy, left.
 * No other thread may be using the folder. */
bool folder_remove(struct folder *folder, const char *pattern, struct error *error);
bool folder_clear(struct folder *folder, struct error *error);

/* Whether the folder at `path` has a file of this name, ours or not. */
bool folder_has(const char *path, const char *name);

#endif
