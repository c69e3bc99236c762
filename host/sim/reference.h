/* The reference engine: plain C that plays roll by roll, straight from the rules and the players.
 * Every kernel's counts must equal its counts. */
#ifndef CHIPS_ENGINE_REFERENCE_H
#define CHIPS_ENGINE_REFERENCE_H

#include "sim/walk.h"

struct step {
    position_t position;
    unsigned dice; /* How many were rolled. */
    unsigned faces[MAX_DICE];
    unsigned roll;
    size_t choices; /* The moves that the player picked among; 0 ends the game. */
    move_t move;
    size_t pick; /* The move's place among them. */
};

struct transcript {
    struct step steps[MAX_CHIPS + 1];
    unsigned count;
    unsigned settled_at; /* In training, the first step that earns credit. */
    unsigned outcome;
};

void reference_replay(const struct walk *walk, struct stream stream, uint64_t number,
                      struct transcript *transcript);

/* Adds a range of games to `counts`. */
void reference_play(const struct walk *walk, struct stream stream, struct range range,
                    struct counts *counts);

#endif
