/* Files that appear whole or not at all. */
#ifndef CHIPS_BASE_FILE_H
#define CHIPS_BASE_FILE_H

#include "base/digest.h"
#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

#define DRAFT_SUFFIX ".part"

/* A file being written under a temporary name beside its own. */
struct draft {
    FILE *file;
    char *path;
    char *temporary;
};

bool draft_begin(struct draft *draft, const char *path, struct error *error);

/* Reports a write to the draft that has failed, as on a full disk. */
bool draft_check(struct draft *draft, struct error *error);

/* Puts the draft in its place, durably. Either way, the draft is finished with. */
bool draft_commit(struct draft *draft, struct error *error);

/* Does nothing to a draft that is zeroed or finished with. */
void draft_discard(struct draft *draft);

/* Of its content. All zeros if it is empty or cannot be read. */
struct digest file_digest(const char *path);

/* Makes a folder and any that lead to it. */
bool file_make_folder(const char *path, struct error *error);

/* NULL with the given status if the file cannot be read or is not JSON. */
json_t *file_read_json(const char *path, int status, struct error *error);

/* Sets "cannot ACTION PATH", with errno's reason. Returns false. */
bool file_fail(struct error *error, const char *action, const char *path);

/* How every JSON file and message is written. */
#define JSON_STYLE JSON_REAL_PRECISION(15)

/* Refuses JSON that is not a `kind` file, or whose `format` is newer than `newest`. */
bool file_check_format(const json_t *json, const char *kind, int newest, struct error *error);

#endif
