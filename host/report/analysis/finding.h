/* A run's finding: its answer in a few short paragraphs. A sweep over the rules opens with how the
 * result varies from case to case. Then comes which strategy is best, and by how much. Each
 * paragraph ends by saying whether its figures are exact.
 *
 * The sentences come from fixed templates. All that they call best is decided in ranking.h. */
#ifndef CHIPS_REPORT_ANALYSIS_FINDING_H
#define CHIPS_REPORT_ANALYSIS_FINDING_H

#include "report/analysis/ranking.h"

/* Writes plain text, with a line for each paragraph. */
void finding_write(const struct verdicts *verdicts, FILE *file);

/* Returns the name of the strategy that stands for a family of verdicts: the one that is best by
 * construction, or else the one that wins most often. It is "" if there are no verdicts. */
const char *finding_chief_strategy(const struct verdicts *family);

#endif
