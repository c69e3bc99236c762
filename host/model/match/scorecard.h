/* A scorecard lists the seats and the measures (model/game/game.h) that a run's results have. The
 * measures are the game's own or, in a match, each seat's share of the win, then the rate of ties,
 * and last the number of rounds. */
#ifndef CHIPS_MODEL_MATCH_SCORECARD_H
#define CHIPS_MODEL_MATCH_SCORECARD_H

#include "model/game/game.h"

/* The bits of a match's score that say who won: see outcome_score(). */
enum { WINNER_BITS = (1 << MAX_SEATS) - 1 };

struct scorecard {
    const struct game_kind *kind;
    bool is_match;
    unsigned seats; /* In a match, the most players that any row of the results has. */
    const char *const *seat_names;
    unsigned count;                               /* The number of measures. */
    const struct measure *measures[MAX_MEASURES]; /* The first is the main one. */
};

/* `most_players` is 0 where there is no match. */
struct scorecard scorecard_of(const struct game_kind *kind, unsigned most_players);

/* Whether the results are judged by their mean score, and not by rates alone. */
static inline bool scorecard_has_score(const struct scorecard *card) {
    return measure_is_score(card->measures[0]);
}

/* Returns the index of the measure with this name or, for NULL, of the one that strategies are
 * ranked by unless the config says otherwise. */
unsigned scorecard_ranked(const struct scorecard *card, const char *name);

/* Returns a bit for each measure that this built-in strategy, which may be NULL, is solved for. */
unsigned scorecard_solved_by(const struct scorecard *card, const char *builtin);

/* Lists the names that `rank_by` can have, with NULL after the last. A match has none. */
void scorecard_names(const struct scorecard *card, const char *names[MAX_MEASURES + 1]);

#endif
