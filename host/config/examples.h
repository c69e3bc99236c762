/* The configs of configs/, which cmake/embed_kernels.cmake builds into the program. */
#ifndef CHIPS_CONFIG_EXAMPLES_H
#define CHIPS_CONFIG_EXAMPLES_H

#include "base/error.h"

struct example {
    const char *name;
    const char *text; /* Its first line is a comment with the question that it answers. */
};

/* They are in the order of their names, and one with no name ends the list. */
extern const struct example EXAMPLES[];

/* Finds the example that a name or a path such as configs/pub.yaml stands for. If there is none, it
 * returns NULL and sets the error. */
const struct example *example_find(const char *name, struct error *error);

#endif
