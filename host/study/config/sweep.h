/* A config's `sweep` lists several values for some keys. A combination is one value for each of
 * those keys. Combinations are numbered, and built only on demand, so even a large sweep takes
 * little memory. */
#ifndef CHIPS_STUDY_CONFIG_SWEEP_H
#define CHIPS_STUDY_CONFIG_SWEEP_H

#include "study/config/keys.h"
#include "study/config/path.h"
#include "study/config/value.h"

enum { MAX_POINTS = 1000000, MAX_AXES = 64 };

/* One swept key. */
struct axis {
    const struct node *key;
    const struct key *known; /* Its entry in the schema (keys.h), or NULL. */
    struct node *values;     /* A list, a range, or a single value. */
    bool is_zipped; /* The key is under `zip`, whose keys change together, not under `grid`. */
    fixed_t from, step, times; /* Of a range. */
    size_t count;
    size_t stride;             /* How many combinations pass before its value changes. */
    struct node_location slot; /* Where its value goes in the YAML tree. */
    struct node current;       /* Holds the value that axis_value() last made from a range. */
    struct fixed_text current_text;
};

struct sweep {
    struct axis axes[MAX_AXES];
    size_t axis_count;
    const struct node *excludes;     /* A mapping or a list of them, or NULL if there are none. */
    const struct node *location;     /* The node that errors about the whole sweep point to. */
    const struct node *idle_exclude; /* An exclusion that matches nothing, to warn of, or NULL. */
    bool idle_exclude_has_list;      /* That one has a list that was read as a single value. */
    size_t combinations;             /* How many combinations are not excluded. */
    /* The number that each of those combinations had before exclusion. NULL in a config with no
     * exclusions and no match, where the numbers stay the same. */
    uint32_t *kept;
    size_t points_each;  /* The point numbers set aside for each combination's line-ups. */
    size_t *kept_points; /* sweep_point() of each point; NULL whenever `kept` is. */
    size_t kept_capacity;
};

/* `sweep` starts zeroed. `least_lineups` is the fewest points that a combination has. */
bool sweep_read(struct sweep *sweep, struct tree *tree, struct node *root, size_t least_lineups,
                struct error *error);
void sweep_free(struct sweep *sweep);

/* Sets `excluded` to a table of what `exclude` leaves out, for the caller to free, or to NULL if
 * there are no exclusions. Each combination has a row: a flag for all its points, and then one for
 * each strategy. `strategies` is the list of their names, which ends in NULL. */
bool sweep_exclude(struct sweep *sweep, const char *const *strategies, bool **excluded,
                   struct error *error);

/* Returns the point's combination times `points_each`, plus the index of its line-up. */
size_t sweep_point(const struct sweep *sweep, size_t index);

/* Writes a combination's values into the YAML tree, where the readers of the keys will find
 * them. */
void sweep_apply(struct sweep *sweep, size_t combination);

/* Returns a JSON object with a combination's value for each swept key. */
json_t *sweep_describe_values(struct sweep *sweep, size_t combination);

json_t *sweep_describe(const struct sweep *sweep);

/* These are only for sweep.c and sweep_exclude.c. axis_index() says which of its values an axis has
 * in a combination, whose `number` counts excluded combinations too. */
size_t axis_index(const struct axis *axis, size_t number);
struct node *axis_value(struct axis *axis, size_t index);

/* Reads the mapping that is the axis's `values`. */
bool axis_read_range(struct axis *axis, struct error *error);

/* Whether this key, or any below it, is swept. */
bool sweep_reaches(const struct sweep *sweep, const char *path);

#endif
