/* A learner's settings, and all that the program needs to know of a kind of learner. The kinds
 * themselves are in learn/. */
#ifndef CHIPS_POLICY_LEARNING_H
#define CHIPS_POLICY_LEARNING_H

#include "base/cache.h"
#include "base/error.h"
#include "base/keys.h"
#include "game/rules.h"

#include <stdio.h>

struct learner;
struct lineup;

#define MAX_GAMES UINT64_C(1000000000000000)
enum { MAX_ROUNDS = 10000 };

struct learning {
    const struct learner_kind *kind;
    unsigned rounds;
    unsigned lineups; /* That each round plays. */
    uint64_t games;   /* That each of those line-ups plays in a round. */

    /* Learn's own settings. */
    double explore;
    enum credit credit;
    bool backs_up_next;
};

static inline uint64_t learning_round_games(const struct learning *learning) {
    return learning->games * learning->lineups;
}

/* Rough costs under some rules: the steps of a game, and the nanoseconds that it takes to find a
 * policy's exact values and to build its tables. */
struct unit_costs {
    double steps, solving, building;
};

struct learner_kind {
    const char *name;          /* Its key in a strategy. */
    const char *extension;     /* Of the file that it writes. */
    const char *why_not_match; /* The message for a config that seats it in a match. */
    bool ranks_chips;          /* It learns a METHOD_RANKED strategy, so it needs no tables. */
    bool reports_lead;         /* Its rounds give a mean and a lead, and count no changed moves. */
    bool has_many_rounds;      /* On a large board, the solver then grades only the last. */

    /* Completes and checks the settings that its keys gave. `games` are the point's. On failure it
     * may name the key at fault. */
    bool (*prepare)(struct learning *learning, const struct rules *rules, uint64_t games,
                    const char **key, struct error *error);

    /* Its settings or, for a round from 1 on, only those that decide that round's games. */
    json_t *(*describe)(const struct learning *learning, unsigned round);

    /* The nanoseconds of one round. Shards are cut by this, so it must never change. */
    double (*round_cost)(const struct learning *learning, const struct rules *rules,
                         struct unit_costs costs);

    struct learner *(*create)(struct cache *cache, const struct rules *rules,
                              const struct lineup *lineup, uint64_t seed);

    /* Keeps what was learned in a note, and gives it back as a line-up for the caller to release.
     */
    void (*encode)(const struct lineup *trained, struct bytes *bytes);
    struct lineup (*decode)(const struct lineup *untrained, struct reader *reader);

    /* Writes what one seat learned, as a file that a config can use. */
    void (*write)(struct cache *cache, const struct rules *rules, const struct lineup *trained,
                  unsigned seat, FILE *file);
};

#endif
