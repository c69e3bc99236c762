/* The file .chips-files, which lists the files of a result folder that this program wrote, each
 * with the digest of what it wrote. folder.c uses it to tell those from other people's files, and
 * to notice edits. The caller does any locking. */
#ifndef CHIPS_STORE_FILE_LIST_H
#define CHIPS_STORE_FILE_LIST_H

#include "base/catalog.h"
#include "base/digest.h"

#include <stdbool.h>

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
