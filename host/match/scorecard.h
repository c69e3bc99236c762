/* The seats and the measures that the results of a run have. They are a game's own, or a match's:
 * each seat's share of the win, and then the rate of ties. */
#ifndef CHIPS_MATCH_SCORECARD_H
#define CHIPS_MATCH_SCORECARD_H

#include "game/game.h"

struct scorecard {
    const struct game_kind *kind;
    bool is_match;
    unsigned seats; /* A point of a match may have fewer players. */
    const char *const *seat_names;
    unsigned count;
    const struct measure *measures[MAX_MEASURES]; /* The first sums a point up. */
};

/* `most_players` is 0 where there is no match. */
struct scorecard scorecard_of(const struct game_kind *kind, unsigned most_players);

/* Whether the results are judged by their mean score, and not by rates alone. */
static inline bool scorecard_has_score(const struct scorecard *card) {
    return measure_is_score(card->measures[0]);
}

#endif
