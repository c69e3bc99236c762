/* Works out which strategy sits in which seat, from the config's `match` and `strategies`. */
#ifndef CHIPS_STUDY_CONFIG_LINEUPS_H
#define CHIPS_STUDY_CONFIG_LINEUPS_H

#include "study/config/config.h"

struct seating {
    unsigned seats;
    struct match_rules match;
    /* The line-ups in `match.seats`, or NULL to play all possible ones. */
    const struct node *listed;
};

/* Finds the points of a config whose sweep has been read: the line-ups of every combination, less
 * those that are excluded. It raises `most_players` to the largest number of players that it meets.
 * point_seating() and strategy_find() need it to have been called. */
bool lineups_list(struct config *config, struct error *error);

/* Sets the index of the strategy in each seat of a point. It leaves the point's swept values
 * written into the YAML tree. */
bool point_seating(struct config *config, size_t index, struct seating *seating,
                   size_t strategies[MAX_SEATS], struct error *error);

/* Returns the names of the config's strategies, with NULL after the last. The array has room for
 * MAX_BUILTINS more entries, and the caller frees it. */
const char **strategy_names(const struct config *config);

/* Sets `number` to the index of the config's strategy that a node names. */
bool strategy_find(const struct config *config, const struct node *node, size_t *number,
                   struct error *error);

#endif
