/* The files that a result folder can hold, and how each is known by its content. */
#ifndef CHIPS_STORE_FILE_KINDS_H
#define CHIPS_STORE_FILE_KINDS_H

#include <stdbool.h>

/* The sets of files that a command writes together. */
enum {
    FILES_RESULTS = 1,
    FILES_COUNTS = 2,
    FILES_SHARD = 4,
    FILES_POLICIES = 8,
    FILES_REPORT = 16,
};

struct file_kind {
    const char *name; /* This and `mark` are shell patterns. */
    unsigned set;
    const char *mark;    /* How the file starts, up to the first carriage return. */
    const char *witness; /* A file that must bear its own mark too, where this one proves little. */
};

/* NULL for a name that no command writes. */
const struct file_kind *file_kind_of(const char *name);

/* Whether the file at `path` starts as one of this kind does, or as one that was only begun. With
 * no kind, any text fits. */
bool file_kind_fits(const struct file_kind *kind, const char *path, bool may_be_blank);

#endif
