/* The result of one point of a study (study/run/study.h): its simulated and exact figures, and what
 * was played. Every output is made from results. A result never changes once it is made. */
#ifndef CHIPS_STUDY_RESULTS_RESULT_H
#define CHIPS_STUDY_RESULTS_RESULT_H

#include "base/digest.h"
#include "model/match/scorecard.h"
#include "study/results/settings.h"
#include "study/results/spread.h"

#include <stdatomic.h>

/* In all these structs, a double is NaN where its value is not known or does not apply. */

/* A measure's mean over the games that were played, its standard error, and its exact value. */
struct figure {
    double played, std_error, exact;
    struct bounds bounds; /* What one game could have added. The interval depends on these. */
};

/* One bin of the histogram of final scores. */
struct score_result {
    uint64_t score, games;
    double exact_chance;
};

/* One round of a learner's training. `mean` and `lead` are as in struct lesson. */
struct round_result {
    double round, training_games, decisions_changed;
    double exact_mean, optimal_mean, gap_to_optimal;
    double mean, lead;
};

/* A paired comparison of this point with another, game by game on the same dice. */
struct comparison {
    char *against;            /* The other point's strategy. NULL if there is no such point. */
    struct figure difference; /* This point's mean minus the other's. */
    /* The fractions of games in which it scored lower, and higher. */
    double better_rate, worse_rate;
};

struct result {
    atomic_uint sharers; /* The reference count, minus one. */
    struct scorecard card;
    char *names[MAX_SEATS]; /* Each seat's strategy; "" for a seat that a match leaves empty. */
    unsigned seats;         /* How many seats are taken. */
    struct settings settings;
    char *seed, *rules, *players; /* JSON text, as results.json has it. */
    char *match;                  /* JSON text too, or NULL where there is no match. */

    enum scoring scoring;
    unsigned solved_for; /* A bit for each measure at which the strategy is best by construction. */

    uint64_t games; /* 0 where nothing was simulated. */
    bool is_solved;
    struct figure figures[MAX_MEASURES]; /* One for each measure of the scorecard. */
    double z;         /* The simulated mean minus the exact mean, in standard errors. */
    double published; /* A published figure that the config gives, to show beside the result. */
    char *checksum;   /* A hash of the counts, or NULL where nothing was simulated. */
    struct comparison comparison;
    char *rank_by;           /* The name of the measure to rank by, or NULL for the usual one. */
    double exact_mean_rolls; /* In a game or a whole match, including those that have no move. */
    double precision;        /* The half-width of the 95% confidence interval that was asked for. */
    double precision_reached; /* 1, or 0 if the cap on games came first. */

    /* The scores that can occur or, without exact values, those that did. */
    struct score_result *scores;
    size_t score_count;
    double open_at_end[MAX_CHIPS]; /* The exact chance that each chip is open when a game ends. */
    size_t open_count;
    /* In a match, each seat's exact mean score and clear rate in one game. */
    double seat_means[MAX_SEATS], seat_clear_rates[MAX_SEATS];
    size_t seats_solved;        /* How many seats have those. */
    struct bounds match_rounds; /* The fewest and the most rounds that the match can have. */

    struct round_result *rounds;
    size_t round_count;
    double *weights; /* The tuned weights, by chip value, or NULL. */
    char *policy_files[MAX_SEATS];
};

/* Adds a reference to the result, which needs a result_destroy() of its own. */
struct result *result_share(const struct result *result);
void result_destroy(struct result *result);

/* Returns a measure's simulated value or, if nothing was simulated, its exact value. */
static inline double result_value(const struct result *result, unsigned measure) {
    return result->games ? result->figures[measure].played : result->figures[measure].exact;
}

static inline struct interval figure_interval(struct figure figure, uint64_t games) {
    return interval_95(figure.played, figure.std_error * figure.std_error, (double)games,
                       figure.bounds);
}

/* Scores under `score: digits` span too wide a range for a chart, so they are counted by their
 * number of digits. score_bar() gives the bar of a histogram that a score belongs to. */
enum { MOST_PLAIN_SCORE = 2080 };
bool result_has_long_scores(const struct result *result);
double score_bar(uint64_t score, bool by_length);

/* Works a measure out from `scores`. A rate needs no `rules`. */
struct figure result_figure_of(const struct result *result, const struct measure *measure,
                               const struct rules *rules);

/* Sets what the files do not store: the rates' standard errors, the derived measures, and the
 * bounds of every figure. `bounds` has one for each measure. */
void result_complete(struct result *result, const struct bounds *bounds);

/* Returns a bit for each seat whose strategy learns. */
unsigned result_learners(const struct result *result);

/* Returns a name such as "fewest" or "random v perfect". The caller frees it. */
char *result_name(const struct result *result);

/* Makes such a name from the names of the seats' strategies. With more than two seats, equal
 * neighbours are counted, as in "2 x most". */
char *names_against(const char *const *names, unsigned seats);

#endif
