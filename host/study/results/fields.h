/* The table of result fields. It says what the CSV files and results.json hold, in which order, and
 * how each value is worked out. The writers and the reader all follow it. */
#ifndef CHIPS_STUDY_RESULTS_FIELDS_H
#define CHIPS_STUDY_RESULTS_FIELDS_H

#include "model/match/rules.h"
#include "model/policy/lineup.h"
#include "model/solve/exact.h"
#include "study/results/result.h"

/* The simulated counts and the exact values of one line-up. */
struct evidence {
    const struct strategy *strategies; /* One for each seat. */
    const struct counts *counts;       /* NULL where nothing was simulated. */
    const struct exact *exact;         /* NULL where nothing was solved. */
};

/* Everything that a point's result is made from. */
struct result_source {
    const struct scorecard *card;
    const struct game *game;
    struct match_rules match;
    const struct settings *settings;
    uint64_t seed, games;
    struct evidence own;

    struct evidence against;   /* The line-up that `own` is compared with, or zeros. */
    const struct counts *pair; /* The counts of their paired differences, or NULL. */

    double precision;    /* 0 if none was asked for. */
    const char *rank_by; /* NULL for the usual measure. */
    bool lacks_precision;

    const struct round_result *rounds;
    size_t round_count;
    const int64_t *weights;        /* The tuned weights, by chip value, or NULL. */
    char *policy_files[MAX_SEATS]; /* NULL for a seat that does not learn. */
};

/* Flags for the extra columns, which a run's files have only if some point needs them. */
enum {
    EXTRA_SCORE = 1,   /* The columns of a game that is judged by its mean score. */
    EXTRA_LEAD = 2,    /* The columns of a learner that reports its lead over Fewest. */
    EXTRA_ROLLS = 4,   /* The length of a game of Chips, or of a match. */
    EXTRA_MEASURE = 8, /* Shift this left by an optional measure's index on the scorecard. */
};

/* Returns the EXTRA_ flags that one point needs. */
unsigned fields_extras(const struct scorecard *card, const struct rules *rules,
                       const struct match_rules *match, const struct lineup *lineup);

/* The kinds of record that have fields. Each CSV file has a row for each record of a kind. */
enum record_kind {
    RECORD_POINT,      /* summary.csv. The fields lie in a struct result. */
    RECORD_COMPARISON, /* differences.csv. The fields lie in a struct result. */
    RECORD_ROUND,      /* learning.csv. The fields lie in a struct round_result. */
    RECORD_LISTS,      /* Only in results.json, after the histogram. They lie in a struct result. */
    RECORD_KINDS
};

enum field_type {
    FIELD_REAL,
    FIELD_WHOLE,   /* A double that is written as an integer. */
    FIELD_BOOLEAN, /* A double that is 0 or 1. */
    FIELD_TEXT,
    FIELD_INTERVAL, /* The 95% interval of a struct figure. It is never read back. */
    FIELD_GAMES,    /* A uint64_t number of games, which is 0 if nothing was simulated. */
    FIELD_LIST, /* An array of up to `most` doubles, whose length is a size_t at `length_offset`. */

    /* These are placeholders, which columns.c expands to columns for the scorecard's measures. */
    FIELD_MEASURES,
    FIELD_OPTIONAL_MEASURES,
    FIELD_MEASURE_INTERVALS,
};

enum {
    /* These are the values of a field's `flags`. */
    CSV_ONLY = 1,
    JSON_ONLY = 2,
    SPARSE = 4, /* JSON omits the field where it is unknown, rather than write null. */
};

struct field {
    char name[48];
    enum field_type type;
    size_t offset;
    unsigned flags;
    unsigned extra; /* If not 0, only a run with this EXTRA_ flag has the field. */
    double (*compute)(const struct result *result, const struct result_source *source);
    size_t length_offset, most;
};

struct field_table {
    const struct field *item;
    size_t count;
};

extern const struct field_table FIELD_TABLES[RECORD_KINDS];

/* Fills in each field of a new result that has a `compute` function. */
void fields_compute(struct result *result, const struct result_source *source);

/* ---- Making a result ---- */

/* Works out a point's figures from its counts and its exact values. */

/* The result copies what it needs. Any number of threads may call this at once. */
struct result *summarize(const struct result_source *source);

#endif
