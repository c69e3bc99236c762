/* The table of result fields. It says what the CSV files and results.json hold, in which order, and
 * how each value is worked out. The writers and the reader all follow it. */
#ifndef CHIPS_RESULTS_FIELDS_H
#define CHIPS_RESULTS_FIELDS_H

#include "policy/lineup.h"
#include "results/source.h"

/* Columns that a run's files have only if some point needs them. */
enum {
    EXTRA_SCORE = 1,   /* Those of a game that is judged by its mean score. */
    EXTRA_LEAD = 2,    /* Those of a learner that reports a lead. */
    EXTRA_MEASURE = 4, /* Shifted by the place of an optional measure on the scorecard. */
};

/* The extra columns that one point needs. */
unsigned fields_extras(const struct scorecard *card, const struct rules *rules,
                       const struct lineup *lineup);

/* The three things that have fields, and the CSV file that has a row for each. */
enum record_kind {
    RECORD_POINT,      /* summary.csv. The fields lie in a struct result. */
    RECORD_COMPARISON, /* differences.csv. Likewise. */
    RECORD_ROUND,      /* learning.csv. The fields lie in a struct round_result. */
    RECORD_KINDS
};

enum field_type {
    FIELD_REAL,
    FIELD_WHOLE,   /* A double that is written as an integer. */
    FIELD_BOOLEAN, /* A double that is 0 or 1. */
    FIELD_TEXT,
    FIELD_GAMES,

    /* These stand for the columns of the scorecard's measures. */
    FIELD_MEASURES,
    FIELD_OPTIONAL_MEASURES,
};

enum {
    CSV_ONLY = 1,
    JSON_ONLY = 2,
    SPARSE = 4, /* JSON leaves it out where it is not known, rather than write null. */
};

struct field {
    char name[48];
    enum field_type type;
    size_t offset;
    unsigned flags;
    unsigned extra; /* Unless 0, only a run with this extra column has the field. */
    double (*compute)(const struct result *result, const struct result_source *source);
};

struct field_table {
    const struct field *item;
    size_t count;
};

extern const struct field_table FIELD_TABLES[RECORD_KINDS];

/* Fills in each field of a new result that the table has a formula for. */
void fields_compute(struct result *result, const struct result_source *source);

#endif
