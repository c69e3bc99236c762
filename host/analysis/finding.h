/* Writes a run's finding: a few sentences on which strategy or setting is best, by how much, and
 * how surely. */
#ifndef CHIPS_ANALYSIS_FINDING_H
#define CHIPS_ANALYSIS_FINDING_H

#include "analysis/pool.h"
#include "base/error.h"

#include <stdio.h>

/* Writes one sentence to a line. There must be at least one pool, and the run must not be of
 * matches, which fairness.h and gains.h describe. */
void finding_write(const struct pools *pools, FILE *file);

/* Writes one sentence as one line, even if a name in it holds a newline. */
PRINTF_LIKE(2) void finding_say(FILE *file, const char *format, ...);

#endif
