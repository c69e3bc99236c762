/* A line-up is a strategy for each seat of a game or a match. */
#ifndef CHIPS_MODEL_POLICY_LINEUP_H
#define CHIPS_MODEL_POLICY_LINEUP_H

#include "model/policy/strategy.h"

struct lineup {
    struct strategy seats[MAX_SEATS];
};

/* A one-seat line-up with the strategy of one seat of a match. It borrows that seat's table of
 * moves, and needs no release. */
struct lineup lineup_of_turn(const struct lineup *lineup, unsigned seat);

/* The line-up's name, such as "fewest" or "random v perfect". The caller frees it. */
char *lineup_name(const struct lineup *lineup, unsigned seats);

/* Returns a bit for each seat that learns. */
unsigned lineup_learners(const struct lineup *lineup);

/* The settings of the first seat that learns, or NULL if none does. If two seats learn, they train
 * together under these settings. */
const struct learning *lineup_learning(const struct lineup *lineup);

/* These take and drop references to a line-up's move tables and formulas, so that a copy of the
 * struct can outlive the original. */
void lineup_retain(struct lineup *lineup);
void lineup_release(struct lineup *lineup);

/* Encodes all that decides the moves, but not the strategies' own names. Move tables appear whole
 * if `has_whole_tables`, and otherwise as digests, which cannot be decoded. A decoded line-up needs
 * lineup_release(). */
void lineup_encode(const struct lineup *lineup, bool has_whole_tables, struct bytes *bytes);
void lineup_decode(struct lineup *lineup, const struct game_kind *kind, struct reader *reader);

/* The cache key of something that is made from a line-up. `what` says which thing it is. */
struct digest lineup_key(const char *what, const struct rules *rules, const struct lineup *lineup);

#endif
