/* The figure that sums a point up for its first seat, and which way is better. All pooling and
 * ranking goes through here. */
#ifndef CHIPS_RESULTS_MEASURE_H
#define CHIPS_RESULTS_MEASURE_H

#include "results/result.h"

struct measure {
    char heading[32]; /* In a table: "mean". */
    char noun[32];    /* In a sentence: "mean score". */
    bool is_higher_better;
};

struct measure measure_of(const struct result *result);

/* NaN where it is not known. */
struct reading {
    double played, std_error, exact;
};

struct reading measure_read(const struct result *result);

/* A second measure, which a point has where its rules pay out. */
extern const struct measure PAYOUT_MEASURE;
struct reading measure_read_payout(const struct result *result);
bool measure_has_payout(const struct result *result);

/* The kind of score, such as "digits", or "" if the figure is no score. Figures on two scales must
 * never be compared. */
struct scale {
    char name[16];
};

struct scale measure_scale(const struct result *result);

#endif
