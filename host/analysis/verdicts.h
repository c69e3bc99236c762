/* Decides which strategy is best where. All ranking and all testing of leads is done here, and the
 * finding and the tables only show the rows.
 *
 * A case is a set of pools that differ only in the strategy of one seat: the first or, in a match,
 * the seat whose share is ranked. Two line-ups of a match that have no such rival are a case if
 * that seat and a later one change places. There is a verdict for each case and ranked measure. */
#ifndef CHIPS_ANALYSIS_VERDICTS_H
#define CHIPS_ANALYSIS_VERDICTS_H

#include "analysis/estimate.h"

struct verdict {
    unsigned measure;
    /* The two leading pools of those that are not solved for the measure, and the first that is.
     * Any of them may be NO_POOL, but not all. */
    uint32_t best, runner_up, solved;
    double widening; /* The factor by which Holm's method widens the lead's 95% interval. */
};

/* The rows of one measure lie together, and the main measure's come first. */
struct verdicts {
    const struct pools *pools;
    struct verdict *item;
    size_t count, capacity;
};

/* The pools must outlast the verdicts. The caller frees `item`. */
struct verdicts verdicts_create(const struct pools *pools);

#define EACH_VERDICT(row, verdicts)                                                                \
    for (const struct verdict *(row) = (verdicts)->item;                                           \
         (row) && (row) < (verdicts)->item + (verdicts)->count; (row)++)

/* Returns the rows from `first` on whose leads were tested together, without copying them: those
 * of one measure, or all those of a match. */
struct verdicts verdicts_family(const struct verdicts *verdicts, size_t first);

/* The pool that a verdict is about. */
static inline uint32_t verdict_subject(const struct verdict *row) {
    return row->best == NO_POOL ? row->solved : row->best;
}

/* The figures of a verdict. Each has the value NaN where the case lacks a pool that it needs. */
struct verdict_figures {
    struct estimate value; /* The subject's. */
    struct estimate lead;  /* Of the best over the runner-up, with the interval that was tested. */
    struct estimate gap;   /* How far the best is behind the solved strategy. */
    enum basis basis;      /* That of the lead, or else of the gap, or else of the value. */
};
struct verdict_figures verdict_figures(const struct pools *pools, const struct verdict *row);

/* Returns the name of a pool's strategy in the seat that the verdict ranks, or "" for NO_POOL. */
const char *verdict_strategy(const struct pools *pools, const struct verdict *row, uint32_t pool);

/* Whether a swept key or a seat has one value in the verdict's case, and so helps to name it. */
bool verdict_holds(const struct pools *pools, const struct verdict *row, size_t factor);

#endif
