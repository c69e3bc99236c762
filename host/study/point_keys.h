/* The keys under which a point's counts are stored in the checkpoint, and the names of its policy
 * files. The keys are hashes of JSON, and part of the stored format, so they must not change. */
#ifndef CHIPS_STUDY_POINT_KEYS_H
#define CHIPS_STUDY_POINT_KEYS_H

#include "study/study.h"

/* Returns the key of a round of the point's training or, for round 0, of the games that it is
 * scored on. Equal keys mean that every game goes the same way. */
struct digest point_key(const struct point *point, unsigned round);

/* Returns the key of the paired differences between the games of two keys. */
struct digest pair_key(struct digest key, struct digest against);
/* Returns the key of a point's paired differences, or its own key if it is compared with no other
 * point. */
struct digest point_pair_key(const struct study *study, const struct point *point);

/* Returns the path, within the result folder, of the policy that one seat learns. The caller frees
 * it. */
char *point_policy_file(const struct point *point, unsigned seat, bool is_swept);

#endif
