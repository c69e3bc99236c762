/* A measure is a figure that strategies are judged by: the mean, over all games, of some value of a
 * game's final score. Each kind of game lists its own. The result files get columns for them, and
 * reports can rank strategies by any of them. */
#ifndef CHIPS_GAME_MEASURE_H
#define CHIPS_GAME_MEASURE_H

#include "game/rules.h"

enum { MAX_MEASURES = 8 };

/* The least and the most that one game can add to a measure. */
struct bounds {
    double least, most;
};

struct measure {
    const char *name; /* A short name, which also names the files of its charts. */
    /* Its column in the result files. The exact value's has "exact_" in front. */
    const char *column;
    const char *heading; /* Its heading in a table, such as "mean". */
    const char *noun;    /* Its name in a sentence, such as "mean score". */
    const char *help;    /* A sentence that explains it to a reader of a report. */
    bool is_higher_better;

    /* The column for its standard error. NULL for a rate: a measure whose values lie between 0 and
     * 1 and do not depend on the rules. Tables show a rate in percent. */
    const char *error_column;

    /* What one game adds to the mean. NULL if that is the score itself. */
    double (*value)(const struct measure *measure, const struct rules *rules, uint64_t score);
    unsigned which; /* A parameter for `value` and `applies`, such as an outcome or a seat. */

    /* Whether the measure applies under these rules and this number of players in a match. NULL if
     * it always does. */
    bool (*applies)(const struct measure *measure, const struct rules *rules, unsigned players);

    /* An optional measure has columns only if it applies to some row of the results. It then also
     * gets a "finding", a sentence on which strategy is best by it, and a section of the report
     * with this title. */
    bool is_optional;
    const char *title;

    /* NULL if the values lie between 0 and 1. */
    struct bounds (*bounds)(const struct rules *rules);

    /* A measure that is worked out from the others has no column in the result files. If there is
     * one, strategies are ranked by it unless the config says otherwise. */
    bool is_derived;
    const char *solved_by; /* The built-in strategy that is best at it by construction, or NULL. */
};

static inline bool measure_is_score(const struct measure *measure) {
    return !measure->value;
}

static inline bool measure_is_rate(const struct measure *measure) {
    return !measure->error_column;
}

static inline double measure_value(const struct measure *measure, const struct rules *rules,
                                   uint64_t score) {
    return measure->value ? measure->value(measure, rules, score) : (double)score;
}

static inline bool measure_applies(const struct measure *measure, const struct rules *rules,
                                   unsigned players) {
    return !measure->applies || measure->applies(measure, rules, players);
}

/* A `value` function that gives the rate of games whose score is `which`. */
double measure_has_score(const struct measure *measure, const struct rules *rules, uint64_t score);

static inline struct bounds measure_bounds(const struct measure *measure,
                                           const struct rules *rules) {
    return measure->bounds ? measure->bounds(rules) : (struct bounds){0, 1};
}

/* The factor by which tables, findings and charts show the measure: rates are in percent. */
static inline double measure_unit(const struct measure *measure) {
    return measure_is_rate(measure) ? 100 : 1;
}

static inline const char *measure_sign(const struct measure *measure) {
    return measure_is_rate(measure) ? "%" : "";
}

#endif
