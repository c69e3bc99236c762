/* A point's result. Every output is made from these. It never changes once it is made. */
#ifndef CHIPS_RESULTS_RESULT_H
#define CHIPS_RESULTS_RESULT_H

#include "base/digest.h"
#include "results/settings.h"
#include "sim/counts.h"
#include "solve/exact.h"

#include <stdatomic.h>

/* In the order of their columns. The kind's rates start at RATE and at EXACT_RATE. */
enum figure {
    FIGURE_MEAN,
    FIGURE_STD_ERROR,
    FIGURE_RATE,
    FIGURE_EXACT_MEAN = FIGURE_RATE + MAX_RATES,
    FIGURE_EXACT_RATE,
    FIGURE_Z = FIGURE_EXACT_RATE + MAX_RATES,
    FIGURE_PAYOUT,
    FIGURE_EXACT_PAYOUT,
    FIGURES
};

struct score_result {
    uint64_t score, games;
    double exact_chance;
};

struct round_result {
    unsigned round;
    uint64_t training_games, decisions_changed;
    double exact_mean, optimal_mean, gap_to_optimal;
    double mean,
        lead; /* As in struct lesson: NaN but in a search, which has no `decisions_changed`. */
};

/* A point held against another, game by game. NaN where it is not known. */
struct comparison {
    char *against; /* That point's strategy; NULL if there is none, or it is this one. */
    double difference, std_error, exact_difference; /* This one's mean less the other's. */
    double better_rate, worse_rate;                 /* Of games with a lower and a higher score. */
};

struct result {
    atomic_uint sharers; /* Besides the first owner. */
    const struct game_kind *kind;
    char *names[MAX_SEATS]; /* Empty for the kind's seats that a match leaves out. */
    unsigned seats;         /* That are taken. */
    bool shut_wins;
    struct settings settings;
    char *seed, *rules, *players; /* As results.json spells them. */

    uint64_t games; /* 0 where nothing was simulated. */
    bool is_solved;
    double figures[FIGURES], published; /* NaN where they are not known or do not apply. */
    double payout_error;                /* The standard error of the mean payout, or NaN. */
    struct digest_text checksum;        /* Of the counts; empty without any. */
    struct comparison comparison;
    double precision; /* That was asked for, or 0. */
    bool is_capped;   /* The cap on games came before that. */

    struct score_result *scores; /* Those that can occur, or that did where that is not known. */
    size_t score_count;
    double open_at_end[MAX_CHIPS]; /* By chip, from the solver. */
    size_t open_count;

    struct round_result *rounds;
    size_t round_count;
    double *weights; /* By chip value, if they were tuned; NaN for a value that has none. */
    char *policy_files[MAX_SEATS];
};

struct result_source {
    const struct game *game;
    const struct strategy *strategies; /* One per seat. */
    uint64_t seed, games;
    const struct settings *settings;
    const struct counts *counts; /* NULL where nothing was simulated. */
    const struct exact *exact;   /* NULL where nothing could be solved. */
    const struct round_result *rounds;
    size_t round_count;
    const int64_t *weights;              /* If they were tuned. */
    const char *policy_files[MAX_SEATS]; /* NULL for a seat that does not learn. */
    struct comparison comparison;
    double precision;
    bool is_capped;
};

/* Copies what it needs. Any number of threads may call it at once. */
struct result *result_create(const struct result_source *source);

/* The same result, which now lasts until result_destroy() is called once more. */
struct result *result_share(const struct result *result);
void result_destroy(struct result *result);

/* Columns that the files have only if some point needs them. */
struct extra_columns {
    bool payout, tuning;
};

struct column {
    char name[64];
};

/* The figure's name in the files; empty if this kind of game has no such figure. */
struct column result_column(const struct game_kind *kind, unsigned figure);

/* A mean or a rate as simulated or, if it was not, the exact one. */
double result_figure(const struct result *result, unsigned figure);

/* The figure that sums a point up, and half the width of its 95% interval. Either can be NaN. */
double result_headline(const struct result *result);
double result_margin(const struct result *result);

/* The standard error of one of the kind's rates. */
double result_rate_error(const struct result *result, unsigned rate);
/* Half the width of the 95% interval of the difference. */
double comparison_margin(const struct comparison *comparison);
/* "fewest" or "random v perfect". The caller frees it. */
char *result_name(const struct result *result);

/* The same from the seats' strategies. Past two seats, equal neighbours are counted: "2 x most". */
char *names_against(const char *const *names, unsigned seats);

#endif
