/* Reads and checks the points of a config whose sweep has been read. */
#ifndef CHIPS_STUDY_CONFIG_POINTS_H
#define CHIPS_STUDY_CONFIG_POINTS_H

#include "study/config/lineups.h"

/* Leaves out the excluded points, checks the rest, and tells the observer of any warnings. */
bool points_read(struct config *config, struct error *error);

/* Builds the point with this index. The names and saved policies in it belong to the config. */
void config_point(struct config *config, size_t index, struct point *point);

/* Puts the strategy called `name` in one seat of `point`, which must be the point that was built
 * last. The name is looked up among the config's strategies, and then among the built-in ones.
 * `source` tells an error message where the name came from. */
bool config_seat(struct config *config, struct point *point, unsigned seat, const char *name,
                 const char *source, struct error *error);

/* The study lasts as long as the config. */
struct study config_study(struct config *config);

#endif
