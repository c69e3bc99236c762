/* The reference engine: plain C that plays roll by roll, straight from the rules and the players.
 * Every kernel's counts must equal its counts. */
#ifndef CHIPS_SIM_REFERENCE_H
#define CHIPS_SIM_REFERENCE_H

#include "match/players.h"
#include "match/referee.h"
#include "policy/policy.h"
#include "sim/device.h"

struct step {
    position_t position;
    unsigned dice; /* How many were rolled. */
    unsigned faces[MAX_DICE];
    const struct roll *roll;
    size_t choices; /* The moves that the player picked among; 0 ends the game. */
    move_t move;
    size_t pick; /* The move's place among them. */
};

enum { UNSETTLED = 0xffff };

struct transcript {
    struct step steps[MAX_CHIPS + 1];
    unsigned count;
    unsigned settled_at; /* In training, the first step that earns credit. */
    unsigned outcome;
};

void reference_replay(const struct policy *policy, struct stream stream, uint64_t number,
                      struct transcript *transcript);

/* Is told of each turn of a match. The referee has not yet taken the turn. */
typedef void visit_turn(void *context, const struct referee *referee,
                        const struct transcript *turn);

/* Plays one match, and returns the referee at its end. `visit` may be NULL. */
struct referee reference_replay_match(const struct match *match, struct stream stream,
                                      uint64_t number, visit_turn *visit, void *context);

/* The counts of the start of `*range`: all of it, or as much as fits in about `seconds`, to which
 * the range is then cut. */
struct counts reference_play(struct cache *cache, const struct job *job, struct range *range,
                             double seconds);

struct device *reference_open(struct cache *cache);

#endif
