/* The `sweep` of a config: the combinations of values that it stands for. None is spelled out until
 * it is asked for, so a sweep takes little memory whatever its size. */
#ifndef CHIPS_CONFIG_SWEEP_H
#define CHIPS_CONFIG_SWEEP_H

#include "config/keys.h"
#include "config/path.h"
#include "config/value.h"
#include "game/game.h"

enum { MAX_POINTS = 1000000, MAX_AXES = 64 };

/* One swept key. */
struct axis {
    const struct node *key;
    const struct key *known; /* Its entry in the tree of keys, or NULL. */
    struct node *values;     /* A list, a range, or a single value. */
    bool is_zipped;
    bool is_range;
    fixed_t from, step, times;
    size_t count;
    size_t stride;
    struct slot slot;
    struct node current; /* A range's value. */
    struct fixed_text current_text;
};

struct sweep {
    struct axis axes[MAX_AXES];
    size_t axis_count;
    const struct node *excludes;
    bool has_excludes;
    const struct node *place;        /* For messages about all of it. */
    const struct node *idle_exclude; /* One that matches no combination, if any does not. */
    size_t combinations;             /* Those that are not excluded. */
    uint32_t *kept;      /* Their numbers among all, unless all have all their points. */
    size_t points_each;  /* At least the line-ups of any combination. */
    size_t points;       /* Those that are not excluded. */
    size_t *kept_points; /* What sweep_point() gives, in that case too. */
};

/* `sweep` starts zeroed. `points_each` is the fewest points that a combination has. */
bool sweep_read(struct sweep *sweep, struct tree *tree, struct node *root, size_t points_each,
                struct error *error);
void sweep_free(struct sweep *sweep);

/* The line-ups of the combination that is in the tree. */
struct lineup_source {
    void *context;
    bool varies; /* Whether they can differ from the `points_each` that was given. */
    bool (*count)(void *context, double *count, struct error *error);
    /* Sets the numbers of one's strategies, and its seats: 0 if this combination does not play it.
     */
    bool (*at)(void *context, size_t lineup, size_t strategies[MAX_SEATS], unsigned *seats,
               struct error *error);
};

/* Finds the points that `exclude` leaves. `strategies` is the list of their names, which ends in
 * NULL. */
bool sweep_exclude(struct sweep *sweep, const char *const *strategies,
                   const struct lineup_source *lineups, struct error *error);

/* A point's combination times `points_each`, plus its line-up. */
size_t sweep_point(const struct sweep *sweep, size_t index);

/* Writes a combination's values into the tree. */
void sweep_apply(struct sweep *sweep, size_t combination);

/* The values of a combination, by key. */
json_t *sweep_describe_values(struct sweep *sweep, size_t combination);

json_t *sweep_describe(const struct sweep *sweep);

/* Shared by sweep.c and sweep_exclude.c. `number` counts excluded combinations too. */
size_t axis_index(const struct axis *axis, size_t number);
struct node *axis_value(struct axis *axis, size_t index);

#endif
