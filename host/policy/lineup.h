/* A line-up is a strategy for each seat of a game or a match. */
#ifndef CHIPS_POLICY_LINEUP_H
#define CHIPS_POLICY_LINEUP_H

#include "policy/strategy.h"

struct lineup {
    struct strategy seats[MAX_SEATS];
};

/* One seat of a match, as the only seat of a game. It borrows that seat's table of moves. */
struct lineup lineup_of_turn(const struct lineup *lineup, unsigned seat);

/* "fewest" or "random v perfect". The caller frees it. */
char *lineup_name(const struct lineup *lineup, unsigned seats);

/* A bit for each seat that learns. */
unsigned lineup_learners(const struct lineup *lineup);

/* The settings of the first learner, or NULL. Two learners train together, under those. */
const struct learning *lineup_learning(const struct lineup *lineup);

/* A copy of a line-up keeps its tables and formulas alive from the first call to the second. */
void lineup_retain(struct lineup *lineup);
void lineup_release(struct lineup *lineup);

/* Encodes all that decides the moves, and no name. Tables appear whole, or else as their digests. A
 * decoded line-up needs lineup_release(). */
void lineup_encode(const struct lineup *lineup, bool has_whole_tables, struct bytes *bytes);
void lineup_decode(struct lineup *lineup, const struct game_kind *kind, struct reader *reader);

/* The cache key of something that is made from a line-up. `what` says which thing it is. */
struct digest lineup_key(const char *what, const struct rules *rules, const struct lineup *lineup);

#endif
