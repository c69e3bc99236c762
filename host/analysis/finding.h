/* A run's finding: its verdicts in at most three sentences. The sentences come from fixed templates
 * and decide nothing. Each figure in them is a cell of the verdicts, or a count or a range of
 * those. */
#ifndef CHIPS_ANALYSIS_FINDING_H
#define CHIPS_ANALYSIS_FINDING_H

#include "analysis/verdicts.h"

/* Writes plain text, with a newline after each sentence. */
void finding_write(const struct verdicts *verdicts, FILE *file);

#endif
