/* When a point with a precision stops. It is asked only at the rungs of a fixed ladder of numbers
 * of games, and only about the counts of the games below the rung, so every run gets the same
 * answer. */
#ifndef CHIPS_STUDY_PRECISION_H
#define CHIPS_STUDY_PRECISION_H

#include "results/spread.h"

enum { FIRST_RUNG = 1024 };

/* The games to have when it is asked next. If the mean is known well enough, those that it has. */
uint64_t precision_next_rung(struct spread spread, double precision);

#endif
