/* The checkpoint records of points that are played together on the same dice, after any training.
 * Each point has a record of its outcomes. If the points are compared, one of them is the
 * reference, and each of the others also has a record of its paired differences from that one. */
#ifndef CHIPS_STUDY_SCORING_H
#define CHIPS_STUDY_SCORING_H

#include "results/spread.h"
#include "study/play.h"

enum { FIRST_BATCH = 1024 }; /* The games that a point with a precision starts with. */

struct scored_points {
    struct outcomes outcomes;
    struct entry *entries; /* An entry for each point, and then one for each pair. */
    size_t points, count;  /* The numbers of points and of entries. */
    size_t reference;      /* The index of the reference point in `entries`, or NO_POINT. */
};

/* `entries` has an item for each point, with its point, line-up, key and wanted games set. The
 * items are copied. `game` must outlast the result. A point with a precision starts by wanting only
 * its first batch. */
struct scored_points scoring_create(const struct game *game, const struct entry *entries,
                                    size_t points);
void scoring_free(struct scored_points *scored);

/* Returns the entry of a point's paired differences, or NULL if it has none. */
struct entry *scoring_pair(const struct scored_points *scored, size_t index);

/* Returns the spread of a point's paired differences if it has any, and otherwise of its scores. */
struct spread scoring_spread(const struct scored_points *scored, size_t index);

/* Sets every record to what the checkpoint has of its wanted games. */
bool scoring_load(struct scored_points *scored, struct checkpoint *checkpoint, struct error *error);

#endif
