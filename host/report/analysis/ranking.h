/* Decides what is best: which strategy in each case, and which swept values for a strategy. Both
 * use one test. A leader is best only if its lead over every rival is clear, which means that the
 * lead's confidence interval excludes 0. The finding and the tables only show what is decided here.
 *
 * A case is a set of pools that differ only in the strategy of one seat: the first or, in a match,
 * the seat whose share is ranked. Two line-ups of a match that have no such rival are a case if
 * that seat and a later one change places. There is a verdict for each case and ranked measure. */
#ifndef CHIPS_REPORT_ANALYSIS_RANKING_H
#define CHIPS_REPORT_ANALYSIS_RANKING_H

#include "report/analysis/estimate.h"

/* How a leader stands against a rival. Against several, it has the last of these that applies. */
enum lead_kind { LEAD_CLEAR, LEAD_TIED, LEAD_UNCLEAR };

/* ---- Strategies ---- */

struct verdict {
    unsigned measure;
    /* `solved` is the pool of the strategy that is best at the measure by construction, such as
     * `optimal` for the mean. `best` and `runner_up` lead the others. Any of the three may be
     * NO_POOL, but not all. */
    uint32_t best, runner_up, solved;
    enum lead_kind kind; /* How `best` stands against all those others. */

    size_t first_member; /* The case's pools, by their index in the verdicts' `members`. */
    uint32_t member_count;
    /* The chance of error that Holm's method allows each lead, and the factor by which that widens
     * a normal 95% interval. */
    double level, normal_widening;
};

/* The verdicts of one measure lie together, and the main measure's come first. */
struct verdicts {
    const struct pools *pools;
    struct verdict *item;
    size_t count, capacity;
    uint32_t *members;
    size_t member_count, member_capacity;
};

/* The pools must outlast the verdicts. */
struct verdicts verdicts_create(const struct pools *pools);
void verdicts_free(struct verdicts *verdicts);

#define EACH_VERDICT(row, verdicts)                                                                \
    for (const struct verdict *(row) = (verdicts)->item;                                           \
         (row) && (row) < (verdicts)->item + (verdicts)->count; (row)++)

/* Returns a view of the verdicts from `first` on whose leads were tested together: those of one
 * measure, or all those of a match. It must not be freed. */
struct verdicts verdicts_family(const struct verdicts *verdicts, size_t first);

static inline struct subset verdict_members(const struct verdicts *verdicts,
                                            const struct verdict *row) {
    return (struct subset){verdicts->members + row->first_member, row->member_count};
}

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

/* How far a member of the case is behind the solved strategy, which the case must have. */
struct estimate verdict_gap(const struct pools *pools, const struct verdict *row, uint32_t pool);

/* Whether a member of the case shares first place: it is `best`, or not clearly behind that. */
bool verdict_is_level(const struct pools *pools, const struct verdict *row, uint32_t pool);

/* Returns the name of a pool's strategy in the seat that the verdict ranks, or "" for NO_POOL. */
const char *verdict_strategy(const struct pools *pools, const struct verdict *row, uint32_t pool);

/* Whether a swept key or a seat has one level in the verdict's case, and so helps to name it. */
bool verdict_holds(const struct pools *pools, const struct verdict *row, size_t factor);

/* ---- Swept values ---- */

/* The lowest or the highest of some estimates. Of equal ones, it is the first. */
struct extreme {
    uint32_t index;
    struct estimate value;
    enum lead_kind kind;
    uint32_t level_count; /* How many estimates are level with it, itself included. */
};

struct extremes {
    uint32_t count; /* How many of the estimates have a value. If none, the rest is zeroed. */
    struct extreme low, high;
    /* How the two stand against each other. The extremes of many noisy estimates lie further apart
     * than two that were chosen beforehand, and this allows for that. */
    enum lead_kind kind;
};

struct extremes extremes_of(const struct estimate *estimates, uint32_t count);

/* Whether an estimate ties with the extreme, or cannot be told apart from it. */
bool extreme_is_level(const struct extreme *extreme, struct estimate estimate);

/* Returns each member's estimate of a measure. The caller frees the array. */
struct estimate *subset_estimates(const struct pools *pools, struct subset subset,
                                  unsigned measure);

/* Returns, for each pool, how far it is behind the best pool that differs from it only in the first
 * seat, in the pool's own `measure`. It has no value if there is no other such pool. The caller
 * frees the array. */
struct estimate *gaps_to_best(const struct pools *pools);

#endif
