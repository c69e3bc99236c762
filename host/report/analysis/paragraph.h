/* Builds one paragraph of a finding (finding.h). It words figures, ranges and lists of names, keeps
 * track of what the figures rest on, and ends the paragraph with a sentence that says so. */
#ifndef CHIPS_REPORT_ANALYSIS_PARAGRAPH_H
#define CHIPS_REPORT_ANALYSIS_PARAGRAPH_H

#include "base/text.h"
#include "report/analysis/ranking.h"

/* What kind of figure a number is. */
enum unit { UNIT_PLAIN, UNIT_PERCENT, UNIT_PERCENTAGE_POINTS };

static inline enum unit unit_of_value(const struct measure *measure) {
    return measure_is_rate(measure) ? UNIT_PERCENT : UNIT_PLAIN;
}

static inline enum unit unit_of_gap(const struct measure *measure) {
    return measure_is_rate(measure) ? UNIT_PERCENTAGE_POINTS : UNIT_PLAIN;
}

/* Starts zeroed, apart from `pools` and `file`. */
struct paragraph {
    const struct pools *pools;
    FILE *file;
    unsigned written; /* How many paragraphs have been ended. */

    char *text;
    struct grounds {
        bool has_estimates;  /* Some figure comes from simulation. */
        bool has_brackets;   /* Some interval is shown. */
        bool lacks_interval; /* Some figure is from a single game. */
        bool is_paired;      /* Some interval is of two strategies on the same dice. */
        bool said_seeds_agree;
        uint32_t least_seeds, most_seeds; /* Of the figures that have several. */
        struct catalog learners;          /* The names of the learners that have one seed. */
    } grounds;
};

#define SAY(paragraph, ...) text_append(&(paragraph)->text, __VA_ARGS__)

/* These note that the paragraph rests on a figure, or on a pool's policies, without showing it. */
void paragraph_rely_on(struct paragraph *paragraph, struct estimate figure);
void paragraph_rely_on_pool(struct paragraph *paragraph, uint32_t pool);

/* Says a value with its unit and, if it has one, its interval. */
void say_estimate(struct paragraph *paragraph, struct estimate estimate, enum unit unit);

/* Says a value with no interval, and with enough decimals to show a difference of `detail`. */
void say_value(struct paragraph *paragraph, double value, enum unit unit, double detail);

/* Says "1.5 to 2.5", or "1.5" if the two read alike. */
void say_range(struct paragraph *paragraph, double low, double high, enum unit unit);

/* Says " in each of these 3 seeds" if all of a learner's seeds gave this same figure. */
void say_if_seeds_agree(struct paragraph *paragraph, struct estimate figure);

/* Says "1 case" or "1,000 cases". */
void say_count(struct paragraph *paragraph, size_t count, const char *noun);

/* Returns what goes before an item of a list, to make "a, b and c". */
const char *list_joint(size_t index, size_t count);

/* Adds the closing sentence, and writes the paragraph as one line. Does nothing if it is empty. */
void paragraph_end(struct paragraph *paragraph);

#endif
