/* What a run found, in words: which is better, by how much, and how surely. */
#ifndef CHIPS_ANALYSIS_FINDING_H
#define CHIPS_ANALYSIS_FINDING_H

#include "analysis/pool.h"
#include "base/error.h"

#include <stdio.h>

/* A line for each sentence. There must be a pool, and it must not be of a match. */
void finding_write(const struct pools *pools, FILE *file);

/* Writes one sentence as one line, whatever the names in it hold. */
PRINTF_LIKE(2) void finding_say(FILE *file, const char *format, ...);

#endif
