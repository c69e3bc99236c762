/* A result folder: who may write to it, and which of its files this program wrote. */
#ifndef CHIPS_STORE_FOLDER_H
#define CHIPS_STORE_FOLDER_H

#include "base/file.h"

struct folder {
    char *path;
    int lock; /* The open list of written files. The system drops the lock when the process dies. */
};

/* results/NAME, with whatever in the name could lead elsewhere replaced. */
char *folder_default_path(const char *name);

/* Makes the folder if need be. Refuses one that another process has open. */
struct folder *folder_open(const char *path, struct error *error);
void folder_close(struct folder *folder);

/* Notes that `name` is about to be written, makes its subfolder, and returns its path or NULL. */
char *folder_claim(struct folder *folder, const char *name, struct error *error);

bool folder_begin_draft(struct folder *folder, const char *name, struct draft *draft,
                        struct error *error);
bool folder_write_text(struct folder *folder, const char *name, const char *text,
                       struct error *error);
bool folder_write_json(struct folder *folder, const char *name, const json_t *json,
                       struct error *error);

/* Both remove only files that were claimed: those that match a shell pattern, or all. */
bool folder_remove(struct folder *folder, const char *pattern, struct error *error);
bool folder_clear(struct folder *folder, struct error *error);

bool folder_has(const char *path, const char *name);

#endif
