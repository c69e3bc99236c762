/* A study: the points that are wanted, in order. It is what a config comes to. */
#ifndef CHIPS_STUDY_STUDY_H
#define CHIPS_STUDY_STUDY_H

#include "policy/strategy.h"
#include "results/result.h"

#define NO_POINT SIZE_MAX

/* One combination of swept values, with a strategy in each seat. */
struct point {
    size_t index;
    size_t combination; /* Its points follow each other, and differ only in `lineup`. */
    uint64_t seed;
    uint64_t games;   /* 0 if the config gives none. */
    bool skips_exact; /* It is checked by the reference engine instead. */
    double precision; /* If not 0, it stops once it is known so well, and `games` is a cap. */
    /* The point that its whole combination is held against, which may be itself; or NO_POINT. */
    size_t against;
    struct rules rules;
    struct lineup lineup;
};

/* Points are spelled out only when they are asked for, and by one thread at a time. */
struct study {
    const struct game_kind *kind;
    size_t points;
    void *source;
    void (*point_at)(void *source, size_t index, struct point *point);
    struct settings (*settings_of)(void *source, const struct point *point);
    struct extra_columns extra;
};

/* Names the games of a point's training round, or with 0 those that it is scored on. Equal keys
 * mean that every game goes the same way. */
struct digest point_key(const struct point *point, unsigned round);

/* Names the differences between the games of two keys. */
struct digest pair_key(struct digest key, struct digest against);
/* The same for a point, or its own key if it is held against no other. */
struct digest point_pair_key(const struct study *study, const struct point *point);
/* In all its rounds. */
wide_t point_training_games(const struct point *point);

/* Where the learner in one seat is saved, within the result folder. The caller frees it. */
char *point_policy_file(const struct point *point, unsigned seat, bool is_swept);

#endif
