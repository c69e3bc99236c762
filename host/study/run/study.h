/* A study is the list of points that a config expands to.
 *
 * A config can sweep keys over several values. A combination is one value for each swept key, and a
 * line-up is a strategy for each seat. A point is a combination with a line-up, and becomes one row
 * of summary.csv. */
#ifndef CHIPS_STUDY_RUN_STUDY_H
#define CHIPS_STUDY_RUN_STUDY_H

#include "model/match/rules.h"
#include "model/match/scorecard.h"
#include "model/policy/lineup.h"
#include "study/results/settings.h"

#define NO_POINT SIZE_MAX

enum { FIRST_STAGE_GAMES = 1024 }; /* The games that a point with a precision starts with. */

struct point {
    size_t index;
    size_t combination; /* The points of a combination are adjacent, and differ only in `lineup`. */
    uint64_t seed;
    uint64_t games; /* 0 if the config gives none. */
    enum { EXACT_NEVER, EXACT_IF_QUICK, EXACT_ALWAYS } exact;
    /* If not 0, play stops once the half-width of the 95% confidence interval is this small, and
     * `games` is only a cap. */
    double precision;
    /* The index of the point that all of this combination is compared with, or NO_POINT. It may be
     * this point's own index. */
    size_t against;
    const char *rank_by; /* The name of the measure to rank by, or NULL for the usual one. */
    struct rules rules;
    struct match_rules match;
    /* The match is to go on until a total is reached, and its limit on rounds was not asked for. */
    bool has_open_end;
    struct lineup lineup;
};

static inline unsigned point_seats(const struct point *point) {
    return match_seats(&point->match, &point->rules);
}

/* Whether a run solves the point. If not, the reference engine checks the counts. */
bool point_should_be_solved(const struct point *point);

/* Whether a learned policy is stored. On a large board its table would take gigabytes, and it can
 * be made again from the stored tallies. */
bool point_stores_policy(const struct point *point);

/* The memory that a point on a large board needs for its arrays, or 0 if it has none. */
double point_bytes(const struct point *point, bool only_solves);

/* Points are not stored, but built on demand by `point_at`. Only one thread at a time may call the
 * callbacks. */
struct study {
    struct scorecard card;
    size_t points;
    void *source;
    void (*point_at)(void *source, size_t index, struct point *point);
    struct settings (*settings_of)(void *source, const struct point *point);
    unsigned extras; /* The optional columns that some point needs; see study/results/fields.h. */
};

/* Returns the number of games in all the rounds of a point's training. */
static inline wide_t point_training_games(const struct point *point) {
    const struct learning *learning = lineup_learning(&point->lineup);
    return learning ? (wide_t)learning_round_games(learning) * learning->rounds : 0;
}

/* ---- Keys and file names ---- */

/* The keys under which a point's counts are stored in the checkpoint, and the names of its policy
 * files. The keys are hashes of JSON, and part of the stored format, so they must not change. */

/* Returns the key of a round of the point's training or, for round 0, of the games that it is
 * scored on. Equal keys mean that every game goes the same way. */
struct digest point_key(const struct point *point, unsigned round);

/* Returns the key of the paired differences between the games of two keys. */
struct digest pair_key(struct digest key, struct digest against);
/* Returns the key of a point's paired differences, or its own key if it is compared with no other
 * point. */
struct digest point_pair_key(const struct study *study, const struct point *point);

/* Returns the path, within the result folder, of the policy that one seat learns. The caller frees
 * it. */
char *point_policy_file(const struct point *point, unsigned seat, bool is_swept);

#endif
