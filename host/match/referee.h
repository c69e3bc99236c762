/* Decides whose turn it is in a match, and who wins. The scores of the turns go in, one at a time,
 * and a set of winners comes out. The referee knows nothing of how a turn is played. */
#ifndef CHIPS_MATCH_REFEREE_H
#define CHIPS_MATCH_REFEREE_H

#include "match/rules.h"

struct referee {
    const struct match_rules *rules;
    /* The round of the next turn, from 0. Once the match is over, its last round. */
    unsigned round;
    unsigned seat; /* The seat whose turn is next. */
    uint64_t totals[MAX_SEATS];
    unsigned still_in;    /* A bit for each seat that is not out. */
    unsigned have_played; /* A bit for each seat that has had its turn in this round. */
    unsigned winners; /* A bit for each seat that shares in the win. 0 until the match is over. */
};

struct referee referee_begin(const struct match_rules *rules);

/* Records the score of the seat whose turn it was, and moves on. A score of 0 means that every chip
 * was flipped. */
void referee_take_turn(struct referee *referee, uint64_t score);

#endif
