/* Reads and checks the points of a config whose sweep has been read. */
#ifndef CHIPS_CONFIG_POINTS_H
#define CHIPS_CONFIG_POINTS_H

#include "config/lineups.h"

/* Leaves out the excluded points, checks the others, and collects the config's warnings. */
bool points_read(struct config *config, struct error *error);

/* Which of the config's strategies sit in the seats of a point. It leaves the point's combination
 * in the tree. */
bool point_seating(struct config *config, size_t index, struct seating *seating,
                   size_t strategies[MAX_SEATS], struct error *error);

bool point_key_is_swept(const struct config *config, enum point_key key);

/* Names and saved policies in the point belong to the config. */
void config_point(struct config *config, size_t index, struct point *point);

/* Puts the strategy called `name` in one seat of the point that was asked for last: the config's,
 * or else a built-in one. `source` says in a message where the name came from. */
bool config_seat(struct config *config, struct point *point, unsigned seat, const char *name,
                 const char *source, struct error *error);

/* The study lasts as long as the config. */
struct study config_study(struct config *config);

#endif
