/* Loads a config from a YAML file and the --set options, or from the packed copy in a result
 * folder. */
#ifndef CHIPS_STUDY_CONFIG_LOAD_H
#define CHIPS_STUDY_CONFIG_LOAD_H

#include "base/error.h"
#include "study/config/config.h"

struct config_request {
    const char *path;      /* NULL for the defaults alone. */
    const char **settings; /* Each KEY=VALUE, as given to --set. */
    size_t setting_count;
    unsigned needs;                  /* NEEDS_ flags. */
    const struct observer *observer; /* It gets warnings and progress, and may be NULL. */
    const char *example;             /* The name of a built-in config, in place of `path`. */
};

/* Checks every point before it returns. Returns NULL on failure. */
struct config *config_load(struct config_request request, struct error *error);
void config_destroy(struct config *config);

/* A packed config is self-contained JSON: it has the --set options applied, and the policy files
 * inside. Result folders store it for `chips merge` and `chips status`. `source` names it in error
 * messages. */
struct bytes config_pack(const struct config *config);
struct config *config_unpack(json_t *packed, const char *source, struct error *error);

/* ---- The examples ---- */

/* The configs of configs/, which cmake/embed_kernels.cmake builds into the program. */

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
