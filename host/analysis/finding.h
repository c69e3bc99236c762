/* Writes a run's finding: a few sentences on which strategy or setting is best, by how much, and
 * how surely. */
#ifndef CHIPS_ANALYSIS_FINDING_H
#define CHIPS_ANALYSIS_FINDING_H

#include "analysis/cases.h"
#include "analysis/effects.h"
#include "base/error.h"

#include <stdio.h>

/* Writes one sentence to a line. There must be at least one pool, and the run must not be of
 * matches, which fairness.h and gains.h describe. */
void finding_write(const struct cases *cases, const struct effects *effects, FILE *file);

#endif
