/* A point's result. Every output is made from these. A result never changes once it is made. */
#ifndef CHIPS_RESULTS_RESULT_H
#define CHIPS_RESULTS_RESULT_H

#include "base/digest.h"
#include "match/scorecard.h"
#include "results/settings.h"

#include <stdatomic.h>

/* In all these structs, a double is NaN where its value is not known or does not apply. */

/* A measure's mean over the games that were played, its standard error, and its exact value. */
struct figure {
    double played, std_error, exact;
};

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

/* A point held against another, game by game. */
struct comparison {
    char *against; /* The other point's strategy. NULL if there is no such point. */
    double difference, std_error, exact_difference; /* This point's mean less the other's. */
    double better_rate, worse_rate;                 /* Of games with a lower and a higher score. */
};

struct result {
    atomic_uint sharers; /* The owners besides the first. */
    struct scorecard card;
    char *names[MAX_SEATS]; /* Empty for the scorecard's seats that a match leaves out. */
    unsigned seats;         /* How many are taken. */
    struct settings settings;
    char *seed, *rules, *players; /* As results.json spells them. */
    char *match;                  /* Likewise, or NULL where there is no match. */

    uint64_t games; /* 0 where nothing was simulated. */
    bool is_solved;
    struct figure figures[MAX_MEASURES]; /* In the order of the scorecard. */
    double z;                            /* The played mean less the exact, in standard errors. */
    double published;
    char *checksum; /* Of the counts, or NULL without any. */
    struct comparison comparison;
    double precision;         /* That the config asks for. */
    double precision_reached; /* 1, or 0 if the cap on games came first. */

    struct score_result *scores; /* Those that can occur, or that did where that is not known. */
    size_t score_count;
    double open_at_end[MAX_CHIPS]; /* The exact chance that each chip is open when a game ends. */
    size_t open_count;

    struct round_result *rounds;
    size_t round_count;
    double *weights; /* By chip value, if they were tuned. */
    char *policy_files[MAX_SEATS];
};

/* The same result, which now lasts until result_destroy() is called once more. */
struct result *result_share(const struct result *result);
void result_destroy(struct result *result);

/* A measure's value as it was played or, if nothing was, the exact one. */
static inline double result_value(const struct result *result, unsigned measure) {
    return result->games ? result->figures[measure].played : result->figures[measure].exact;
}

/* Works out the standard error of each rate from the scores. The files do not hold those. */
void result_set_rate_errors(struct result *result);

/* "fewest" or "random v perfect". The caller frees it. */
char *result_name(const struct result *result);

/* The same from the seats' strategies. Past two seats, equal neighbours are counted: "2 x most". */
char *names_against(const char *const *names, unsigned seats);

#endif
