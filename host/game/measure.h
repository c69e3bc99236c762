/* A measure is a figure that strategies are judged by: the mean, over all games, of some value of a
 * game's final score. Each kind of game lists its own. The result files get columns for them, and
 * findings and charts can rank by any. */
#ifndef CHIPS_GAME_MEASURE_H
#define CHIPS_GAME_MEASURE_H

#include "game/rules.h"

enum { MAX_MEASURES = 8 };

struct measure {
    const char *name;    /* As `rank_by` spells it. */
    const char *column;  /* In the result files. The exact value's has "exact_" in front. */
    const char *heading; /* In a table: "mean". */
    const char *noun;    /* In a sentence: "mean score". */
    bool is_higher_better;

    /* The field that holds the standard error. NULL for a rate: a measure whose values lie between
     * 0 and 1 and do not depend on the rules. Tables show a rate in percent. */
    const char *error_column;

    /* What one game adds to the mean. NULL if that is the score itself. */
    double (*value)(const struct measure *measure, const struct rules *rules, uint64_t score);
    unsigned which; /* For the functions here: an outcome or a seat, say. */

    /* Whether a point with these rules and players has the measure. NULL if all have. */
    bool (*applies)(const struct measure *measure, const struct rules *rules, unsigned players);

    /* An optional measure has columns only if it applies to some point of the run. It then gets a
     * finding too, and a section of the report with this title. */
    bool is_optional;
    const char *title;
    const char *verb; /* In "fewest pays best". NULL for "is". */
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

static inline const char *measure_verb(const struct measure *measure) {
    return measure->verb ? measure->verb : "is";
}

/* A `value` for the rate of games whose score is `which`. */
double measure_has_score(const struct measure *measure, const struct rules *rules, uint64_t score);

#endif
