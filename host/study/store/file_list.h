/* Tells the files that this program wrote into a result folder from the user's own, so that
 * folder.c never replaces or deletes one of the user's. A file is known by its kind and content,
 * and by the list in .chips-files, which has the digest of each file as it was written. */
#ifndef CHIPS_STUDY_STORE_FILE_LIST_H
#define CHIPS_STUDY_STORE_FILE_LIST_H

#include "base/catalog.h"
#include "base/digest.h"

#include <stdbool.h>

/* ---- Kinds of file ---- */

/* The kinds of file that this program writes into a result folder, and how to recognise each by its
 * content. folder.c uses this to avoid overwriting anyone else's files. */

/* The sets of files that a command writes together. */
enum {
    FILES_RESULTS = 1,
    FILES_COUNTS = 2,
    FILES_SHARD = 4,
    FILES_POLICIES = 8,
    FILES_REPORT = 16,
};

/* Every chart has this comment near its start. Before release 0.4.0, gnuplot drew the charts. */
#define CHART_COMMENT "<!-- A chart drawn by chips. -->"
#define CHART_PATTERN "*(" CHART_COMMENT "|Produced by GNUPLOT)*"

struct file_kind {
    const char *name; /* A shell pattern for the file's name. */
    unsigned set;     /* The FILES_ sets that it belongs to. */
    const char *mark; /* A shell pattern for its content, up to the first carriage return. */
    /* Where `mark` is weak evidence, the name of another file that must match its own mark too.
     * Otherwise NULL. */
    const char *witness;
};

/* Returns NULL for a name that no command writes. */
const struct file_kind *file_kind_of(const char *name);

/* Whether people open and edit files of this kind. The others are the program's own records. */
bool file_kind_is_editable(const struct file_kind *kind);

/* Whether the file at `path` starts as files of this kind do. With `may_be_blank`, a file that is
 * empty or starts with only zeros fits too. If `kind` is NULL, any text fits. */
bool file_kind_fits(const struct file_kind *kind, const char *path, bool may_be_blank);

/* ---- The list of our files ---- */

/* The file .chips-files, which lists the files of a result folder that this program wrote, each
 * with the digest of what it wrote. folder.c uses it to tell those from other people's files, and
 * to notice edits. The caller does any locking. */

#define FILE_LIST_NAME ".chips-files"

struct file_list {
    int file; /* The descriptor. */
    uint64_t size;
    struct catalog names;
    /* By name's number: the digest of the content, or "" if that is unknown, as it is in a list
     * from before release 0.4.0. */
    struct digest_text *contents;
    size_t capacity;
    bool was_whole; /* The file ended with its end mark, so no name is missing from it. */
};

/* Reads the entries of `list->file`. The rest of the struct starts zeroed. */
bool file_list_read(struct file_list *list);
void file_list_close(struct file_list *list);

/* Returns the digest of a listed file, "" if that is unknown, or NULL if the name is not listed. */
const char *file_list_find(const struct file_list *list, const char *name);

/* Both add a name to the list, and set its digest unless `content` is NULL. The first changes only
 * the list in memory. The second also writes to the file, and needs file_list_write() before it. */
void file_list_note(struct file_list *list, const char *name, const char *content);
bool file_list_append(struct file_list *list, const char *name, const char *content);

/* Rewrites the file with the names that `is_kept` accepts. Set `is_final` if nothing will be
 * appended. */
bool file_list_write(struct file_list *list, bool (*is_kept)(const void *context, const char *name),
                     const void *context, bool is_final);

#endif
