/* The reference engine: plain C that plays roll by roll, straight from the rules and the players.
 * Every kernel must give exactly the same counts. */
#ifndef CHIPS_ENGINE_SIM_REFERENCE_H
#define CHIPS_ENGINE_SIM_REFERENCE_H

#include "engine/sim/device.h"
#include "model/match/players.h"
#include "model/match/rules.h"
#include "model/policy/policy.h"

struct step {
    position_t position;
    unsigned dice; /* The number of dice rolled. */
    unsigned faces[MAX_DICE];
    const struct roll *roll;
    size_t choices; /* The number of moves that the player picked among; 0 ends the game. */
    move_t move;
    size_t pick; /* The index of `move` among those choices. */
};

enum { UNSETTLED = 0xffff };

/* The record of one game. */
struct transcript {
    struct step steps[MAX_CHIPS + 1];
    unsigned count;
    unsigned settled_at; /* In training, the first step that earns credit, or UNSETTLED. */
    unsigned outcome;
};

/* Plays the game with this number, and records its steps. */
void reference_replay(const struct policy *policy, struct stream stream, uint64_t number,
                      struct transcript *transcript);

/* A callback for each turn of a match. It is called before the referee has recorded the turn. */
typedef void visit_turn(void *context, const struct referee *referee,
                        const struct transcript *turn);

/* Plays one match, and returns the referee at its end. `visit` may be NULL. */
struct referee reference_replay_match(const struct match *match, struct stream stream,
                                      uint64_t number, visit_turn *visit, void *context);

/* Plays a range of a job's games, and returns their counts. It stops after about `seconds`, and
 * then shortens `*range` to the games that were played. */
struct counts reference_play(struct cache *cache, const struct job *job, struct range *range,
                             double seconds);

/* Opens the reference engine as a device. */
struct device *reference_open(struct cache *cache);

#endif
