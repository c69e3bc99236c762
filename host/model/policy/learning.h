/* The settings of a learner, which finds a strategy by playing rounds of games, and the interface
 * that each kind of learner implements. The kinds themselves are in learn/. */
#ifndef CHIPS_MODEL_POLICY_LEARNING_H
#define CHIPS_MODEL_POLICY_LEARNING_H

#include "base/cache.h"
#include "base/error.h"
#include "base/keys.h"
#include "model/game/rules.h"

#include <stdio.h>

struct learner;
struct lineup;

#define MAX_GAMES UINT64_C(1000000000000000)
enum { MAX_ROUNDS = 10000 };

struct learning {
    const struct learner_kind *kind;
    unsigned rounds;
    unsigned lineups; /* The number of line-ups that each round plays. */
    uint64_t games;   /* The number of games that each line-up plays in a round. */

    /* These settings are only for Learn (study/learn/learner.h). */
    double explore; /* The chance that a move is made at random. */
    enum credit credit;
    bool backs_up_next; /* Whether the config says `backup: next`. */
};

static inline uint64_t learning_round_games(const struct learning *learning) {
    return learning->games * learning->lineups;
}

/* Rough costs under some rules: the number of steps in a game, and the nanoseconds that it takes to
 * find a policy's exact values and to build its tables. */
struct unit_costs {
    double steps, solving, building;
};

struct learner_kind {
    const char *name;          /* The config key that selects it in a strategy. */
    const char *extension;     /* The extension of the file that `write` makes. */
    const char *why_not_match; /* The message for a config that seats it in a match. */
    bool ranks_chips;          /* It learns a METHOD_RANKED strategy, so any board size will do. */
    /* Its rounds report a mean and a lead (struct lesson), and not a count of changed moves. */
    bool reports_lead;
    /* If set, only the last round's result is solved exactly on a large board. */
    bool has_many_rounds;

    /* Completes and checks the settings that the config gave. `games` is the number that the
     * trained strategy will play. On failure it may set `*key` to the config key at fault. */
    bool (*prepare)(struct learning *learning, const struct rules *rules, uint64_t games,
                    const char **key, struct error *error);

    /* Describes the settings as JSON: all of them if `round` is 0, and otherwise only those that
     * decide that round's games. */
    json_t *(*describe)(const struct learning *learning, unsigned round);

    /* Estimates the nanoseconds of one round, by which a run is split into shards. */
    double (*round_cost)(const struct learning *learning, const struct rules *rules,
                         struct unit_costs costs);

    struct learner *(*create)(struct cache *cache, const struct rules *rules,
                              const struct lineup *lineup, uint64_t seed);

    /* `encode` serialises what was learned, for a cached result (base/cache.h). `decode` gives
     * it back as a line-up, for the caller to release. */
    void (*encode)(const struct lineup *trained, struct bytes *bytes);
    struct lineup (*decode)(const struct lineup *untrained, struct reader *reader);

    /* Writes what one seat learned, as a file that a config can use. */
    void (*write)(struct cache *cache, const struct rules *rules, const struct lineup *trained,
                  unsigned seat, FILE *file);
};

#endif
