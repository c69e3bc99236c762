/* The sentences of a finding that say which strategy is best, and by how much. */
#ifndef CHIPS_ANALYSIS_WINNERS_H
#define CHIPS_ANALYSIS_WINNERS_H

#include "analysis/cases.h"

/* Writes a line for each sentence, and none if there is only one strategy. */
void winners_say(const struct cases *cases, FILE *file);

#endif
