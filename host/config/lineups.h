/* Works out which strategy sits in which seat, from the config's `match` and `strategies`. The
 * functions see the combination that sweep_apply() last wrote into the YAML tree. */
#ifndef CHIPS_CONFIG_LINEUPS_H
#define CHIPS_CONFIG_LINEUPS_H

#include "config/config.h"

struct seating {
    unsigned seats;
    struct match_rules match;
    /* The line-ups in `match.seats`, or NULL to play all possible ones. */
    const struct node *listed;
};

bool seating_read(const struct config *config, struct seating *seating, struct error *error);

/* For the line-up with this index, sets the index of each seat's strategy and the number of seats.
 * That number is 0 if the line-up is listed for another number of players. */
bool seating_lineup(const struct config *config, const struct seating *seating, size_t lineup,
                    size_t strategies[MAX_SEATS], unsigned *seats, struct error *error);

/* Returns the callbacks for sweep_exclude(). They raise the config's `most_players` to the largest
 * number of players that they meet. */
struct lineup_source seating_source(struct config *config);

/* Returns the names of the config's strategies, with NULL after the last. The array has room for
 * MAX_BUILTINS more entries, and the caller frees it. */
const char **strategy_names(const struct config *config);

/* Makes the index that strategy_find() needs. */
void strategies_index(struct config *config);

/* Sets `number` to the index of the config's strategy that a node names. */
bool strategy_find(const struct config *config, const struct node *node, size_t *number,
                   struct error *error);

#endif
