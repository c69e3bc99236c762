/* The kinds of file that this program writes into a result folder, and how to recognise each by its
 * content. folder.c uses this to avoid overwriting anyone else's files. */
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

#endif
