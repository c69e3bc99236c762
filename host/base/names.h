/* A growable list of strings, which it owns. */
#ifndef CHIPS_BASE_NAMES_H
#define CHIPS_BASE_NAMES_H

#include <stddef.h>

/* Starts zeroed. */
struct names {
    char **item;
    size_t count, capacity;
};

/* Takes over `name`. */
void names_take(struct names *names, char *name);
void names_free(struct names *names);

#endif
