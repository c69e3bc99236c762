/* Reads and checks the points of a config whose sweep has been read. */
#ifndef CHIPS_CONFIG_POINTS_H
#define CHIPS_CONFIG_POINTS_H

#include "config/lineups.h"

/* With NULL after the last. The first are in the order of `enum point_key`. */
extern const char *const CONFIG_KEYS[];

/* Leaves out the excluded points, checks the others, and collects the config's warnings. */
bool points_read(struct config *config, struct error *error);

/* Which of the config's strategies sit in the seats of a point. It leaves the point's combination
 * in the tree. */
bool point_seating(struct config *config, size_t index, struct seating *seating,
                   size_t strategies[MAX_SEATS], struct error *error);

bool point_key_is_swept(const struct config *config, enum point_key key);

#endif
