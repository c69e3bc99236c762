/* Warns of what a config says in vain, such as a weight for a chip that no board has. */
#ifndef CHIPS_STUDY_CONFIG_WARNINGS_H
#define CHIPS_STUDY_CONFIG_WARNINGS_H

#include "study/config/config.h"

struct suspicions;

struct suspicions *suspicions_create(struct config *config);

/* `strategies` has the number of the config's strategy in each seat. */
void suspicions_add(struct suspicions *suspicions, const struct point *point,
                    const size_t strategies[MAX_SEATS]);

/* Gives the warnings to the config's observer, once every point has been added. */
void suspicions_tell(const struct suspicions *suspicions);
void suspicions_destroy(struct suspicions *suspicions);

#endif
