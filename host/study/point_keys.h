/* The names under which a point is stored. They are hashes of JSON, and part of the stored formats.
 */
#ifndef CHIPS_STUDY_POINT_KEYS_H
#define CHIPS_STUDY_POINT_KEYS_H

#include "study/study.h"

/* Names the games of a point's training round, or with 0 those that it is scored on. Equal keys
 * mean that every game goes the same way. */
struct digest point_key(const struct point *point, unsigned round);

/* Names the differences between the games of two keys. */
struct digest pair_key(struct digest key, struct digest against);
/* The same for a point, or its own key if it is held against no other. */
struct digest point_pair_key(const struct study *study, const struct point *point);

/* Where the learner in one seat is saved, within the result folder. The caller frees it. */
char *point_policy_file(const struct point *point, unsigned seat, bool is_swept);

#endif
