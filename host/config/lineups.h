/* Who sits where: the config's `match`, and the line-ups of its strategies. All of this is for the
 * combination that is in the tree. */
#ifndef CHIPS_CONFIG_LINEUPS_H
#define CHIPS_CONFIG_LINEUPS_H

#include "config/config.h"

struct seating {
    unsigned seats;
    struct match_rules match;
    const struct node *listed; /* NULL for every ordered choice of strategies. */
};

bool seating_read(const struct config *config, struct seating *seating, struct error *error);

/* Sets the numbers of a line-up's strategies, and its seats: 0 if it is listed for another number
 * of players. */
bool seating_lineup(const struct config *config, const struct seating *seating, size_t lineup,
                    size_t strategies[MAX_SEATS], unsigned *seats, struct error *error);

/* For the sweep. It raises the config's `most_players` to the most that it meets. */
struct lineup_source seating_source(struct config *config);

/* With NULL after the last, and room for the built-in ones. The caller frees the list. */
const char **strategy_names(const struct config *config);

/* Makes the index that strategy_find() needs. */
void strategies_index(struct config *config);

/* Which of the config's strategies a node names. */
bool strategy_find(const struct config *config, const struct node *node, size_t *number,
                   struct error *error);

#endif
