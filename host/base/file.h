/* File helpers. A file is written as a "draft" and then renamed, so that it appears whole or not at
 * all. */
#ifndef CHIPS_BASE_FILE_H
#define CHIPS_BASE_FILE_H

#include "base/digest.h"
#include "base/error.h"
#include "base/fs.h"

#include <jansson.h>
#include <stdio.h>

#define DRAFT_SUFFIX ".part"

/* A file that is being written under a temporary name: its path plus DRAFT_SUFFIX. */
struct draft {
    FILE *file;
    char *path;
    char *temporary;
    /* What its owner will sync later, together with other files. */
    enum { DEFERS_NOTHING, DEFERS_FOLDER, DEFERS_ALL } defers;
};

bool draft_begin(struct draft *draft, const char *path, struct error *error);

/* Fails if any write to the draft has failed so far, as on a full disk. */
bool draft_check(struct draft *draft, struct error *error);

/* Syncs the draft to disk and renames it to its path. It frees the draft, even on failure. */
bool draft_commit(struct draft *draft, struct error *error);

/* Deletes and frees the draft. It is safe on one that is zeroed, committed or already discarded. */
void draft_discard(struct draft *draft);

/* Flushes a stream. If any write to it has failed, returns false with the reason in errno. */
bool file_flush(FILE *file);

/* A rename survives a power cut only once its folder is synced. Some file systems cannot sync a
 * folder, so failure is ignored. */
void file_sync_folder(const char *path);

/* The digest of a file's content, or all zeros if the file is empty or cannot be read. */
struct digest file_digest(const char *path);

/* Makes a folder and any missing parents. */
bool file_make_folder(const char *path, struct error *error);

/* If the file cannot be read or is not JSON, sets an error with `status` and returns NULL. */
json_t *file_read_json(const char *path, int status, struct error *error);
/* Its two halves. The text lacks the byte-order mark that Windows editors add, and must be freed
 * even after a failure. */
bool file_read_text(const char *path, int status, struct bytes *text, struct error *error);
json_t *file_parse_json(const char *path, const struct bytes *text, int status,
                        struct error *error);

/* Sets the error "cannot ACTION PATH", with errno's reason. Returns false. */
bool file_fail(struct error *error, const char *action, const char *path);

/* The Jansson flags with which every JSON file and message is written. */
#define JSON_STYLE JSON_REAL_PRECISION(15)

/* Fails unless the JSON's "kind" field equals `kind`, and its "format" is from 1 to `newest`. */
bool file_check_format(const json_t *json, const char *kind, int newest, struct error *error);

#endif
