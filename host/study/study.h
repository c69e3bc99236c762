/* A study: the points that are wanted, in order. It is what a config comes to. */
#ifndef CHIPS_STUDY_STUDY_H
#define CHIPS_STUDY_STUDY_H

#include "match/rules.h"
#include "match/scorecard.h"
#include "policy/lineup.h"
#include "results/settings.h"

#define NO_POINT SIZE_MAX

/* One combination of swept values, with a strategy in each seat. */
struct point {
    size_t index;
    size_t combination; /* Its points follow each other, and differ only in `lineup`. */
    uint64_t seed;
    uint64_t games;   /* 0 if the config gives none. */
    bool wants_exact; /* If not, the reference engine checks it in place of the solver. */
    double precision; /* If not 0, it stops once it is known so well, and `games` is a cap. */
    /* The point that its whole combination is held against, which may be itself; or NO_POINT. */
    size_t against;
    struct rules rules;
    struct match_rules match;
    struct lineup lineup;
};

static inline unsigned point_seats(const struct point *point) {
    return match_seats(&point->match, &point->rules);
}

/* Points are spelled out only when they are asked for, and by one thread at a time. */
struct study {
    struct scorecard card;
    size_t points;
    void *source;
    void (*point_at)(void *source, size_t index, struct point *point);
    struct settings (*settings_of)(void *source, const struct point *point);
    unsigned extras; /* The optional columns that some point needs; see results/fields.h. */
};

/* The games of all its rounds of training. */
static inline wide_t point_training_games(const struct point *point) {
    const struct learning *learning = lineup_learning(&point->lineup);
    return learning ? (wide_t)learning_round_games(learning) * learning->rounds : 0;
}

#endif
