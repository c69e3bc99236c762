/* The parts that the sentences of a finding are made of. Each is written to a file. */
#ifndef CHIPS_ANALYSIS_SENTENCE_H
#define CHIPS_ANALYSIS_SENTENCE_H

#include "analysis/estimate.h"
#include "base/text.h"

/* Writes one sentence as one line, whatever the names in it hold. */
PRINTF_LIKE(2) void finding_say(FILE *file, const char *format, ...);

/* A name comes from the config, so it is made safe to print, and cannot start a line. */
void put_name(FILE *file, const char *before, const char *name);

/* Starts a sentence with a strategy's name. It first says what the strategy is judged by, if that
 * is not plain, and names the one that is `left_out`, which may be NULL. */
void put_subject(FILE *file, const struct pools *pools, const char *left_out, const char *name);

/* Whether the first seat plays against others. */
bool has_opponents(const struct pools *pools);

/* A value of the ranked measure, and a difference between two: "3.9892%" and "0.0801 points". */
struct amount {
    char text[64];
};
struct amount amount_of_value(const struct pools *pools, double value);
struct amount amount_of_gap(const struct pools *pools, double gap);

/* Each writes the amount and how well it is known. */
void put_value(FILE *file, const struct pools *pools, uint32_t pool);
void put_gap(FILE *file, const struct pools *pools, struct estimate gap, uint32_t seeds);

/* Says in brackets what a sentence rests on, if `exact` of its `count` figures are exact. */
void put_basis(FILE *file, uint32_t exact, uint32_t count);

#endif
