/* A result folder: who may write to it, and which of its files are this program's.
 *
 * A file is ours if .chips-files lists it, or if its name and content are those of a kind in
 * file_kinds.c. No other file is ever replaced or removed. Any thread may claim and write. */
#ifndef CHIPS_STORE_FOLDER_H
#define CHIPS_STORE_FOLDER_H

#include "base/file.h"
#include "store/file_kinds.h"

struct folder {
    char *path;
    int lock; /* The open list of written files. The system drops the lock when the process dies. */
    struct ledger *ledger;
};

/* results/NAME, with whatever in the name could lead elsewhere replaced. */
char *folder_default_path(const char *name);

/* Makes the folder if need be. Refuses one that another process has open. */
struct folder *folder_open(const char *path, struct error *error);
void folder_close(struct folder *folder);

/* Both refuse, with STATUS_USAGE, if a file that is not ours is in the way: of any file of these
 * FILES_ sets, or of this one. A command asks before it touches anything. */
bool folder_check(const struct folder *folder, unsigned sets, struct error *error);
bool folder_check_name(struct folder *folder, const char *name, struct error *error);

/* Notes that `name` is about to be written, makes its subfolder, and returns its path. NULL on
 * failure, as when a file that is not ours is in the way. */
char *folder_claim(struct folder *folder, const char *name, struct error *error);

bool folder_begin_draft(struct folder *folder, const char *name, struct draft *draft,
                        struct error *error);
bool folder_write_text(struct folder *folder, const char *name, const char *text,
                       struct error *error);
bool folder_write_json(struct folder *folder, const char *name, const json_t *json,
                       struct error *error);

/* Both remove only our own files: those that match a shell pattern, or all. */
bool folder_remove(struct folder *folder, const char *pattern, struct error *error);
bool folder_clear(struct folder *folder, struct error *error);

bool folder_has(const char *path, const char *name);

#endif
