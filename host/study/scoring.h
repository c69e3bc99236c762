/* The records of points that are scored together, on the same dice. Each point has a record of its
 * outcomes. If the points are compared, each but the reference also has a record of its paired
 * differences from the reference. */
#ifndef CHIPS_STUDY_SCORING_H
#define CHIPS_STUDY_SCORING_H

#include "results/spread.h"
#include "study/play.h"

enum { FIRST_BATCH = 1024 }; /* The games that a point with a precision starts with. */

struct scored_points {
    struct outcomes outcomes;
    struct entry *entries; /* One for each point, and then the pairs. */
    size_t points, count;
    size_t reference; /* The index of the point that the others are held against, or NO_POINT. */
};

/* `entries` has one for each point, with its point, line-up, key and wanted games. They are copied,
 * and `game` must outlast them. A point with a precision starts by wanting only its first batch. */
struct scored_points scoring_create(const struct game *game, const struct entry *entries,
                                    size_t points);
void scoring_free(struct scored_points *scored);

/* NULL where a point is held against no other. */
struct entry *scoring_pair(const struct scored_points *scored, size_t index);

/* The spread of a point's paired differences if it has any, and otherwise of its scores. */
struct spread scoring_spread(const struct scored_points *scored, size_t index);

/* Sets every record to what the checkpoint has of its wanted games. */
bool scoring_load(struct scored_points *scored, struct checkpoint *checkpoint, struct error *error);

#endif
