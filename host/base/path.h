/* Paths as this system writes them. A '/' separates folders on every system. The caller frees each
 * `char *`. */
#ifndef CHIPS_BASE_PATH_H
#define CHIPS_BASE_PATH_H

#include <stdbool.h>

/* What follows the last separator, or the drive. */
const char *path_name(const char *path);

/* The folder that holds the path: "." for a bare name, and the root itself for a root. */
char *path_parent(const char *path);

/* Where `path` leads if it is taken from `folder`. */
char *path_from(const char *folder, const char *path);

/* Whether Windows keeps a name for a device, as it does "con" and "aux.json". */
bool path_is_reserved(const char *name);

/* The nearest name that this system allows for a folder, and that leads nowhere else. */
char *path_safe_name(const char *name);

/* Quotes a word for this system's shell, if it needs that. */
char *path_quote(const char *word);

#endif
