/* The rules of a match, in which several players compete at a game of one seat. They take turns,
 * each turn is a whole game, and the lowest total score wins. A match that can have several rounds
 * of turns is a "tournament".
 *
 * Zeroed rules stand for no match. The functions here accept those too, and then answer for the
 * game alone. */
#ifndef CHIPS_MODEL_MATCH_RULES_H
#define CHIPS_MODEL_MATCH_RULES_H

#include "base/keys.h"
#include "model/policy/lineup.h"

enum { MAX_MATCH_ROUNDS = 200 };

struct match_rules {
    unsigned players; /* 0 where there is no match. */
    bool shut_wins;   /* Flipping every chip wins the whole match at once. */

    unsigned rounds; /* The most rounds to play. A match has one round even if this is 0. */
    uint64_t until;  /* Unless 0, the match ends after a round in which any total reaches this. */
    uint64_t out_at; /* Unless 0, a player whose total reaches this is out after that round. */
    bool rotate;     /* Each round starts one seat later than the one before. */
};

/* The turns in one round. A game alone counts as a match of one turn, in which all its seats play.
 */
static inline unsigned match_turns(const struct match_rules *match) {
    return match->players ? match->players : 1;
}

/* The line-up that plays one of those turns. It borrows from `lineup`, and needs no release. */
static inline struct lineup match_lineup_of_turn(const struct match_rules *match,
                                                 const struct lineup *lineup, unsigned turn) {
    return match->players ? lineup_of_turn(lineup, turn) : *lineup;
}

static inline bool match_is_tournament(const struct match_rules *match) {
    return match->rounds > 1;
}

/* The total of `until` or `out_at`, or 0 if there is none that a player could reach. */
uint64_t match_limit(const struct match_rules *match, const struct rules *rules);

/* The highest total that a player can have at the end of a match. */
uint64_t match_highest_total(const struct match_rules *match, const struct rules *rules);

/* A rough guess at the mean number of rounds, to weigh costs by. */
double match_likely_rounds(const struct match_rules *match, const struct rules *rules);

/* The config keys under `match`, which fill a struct match_rules. */
extern const struct key MATCH_KEYS[];

/* Describes the rules as JSON, for results.json and the keys of stored counts. Returns NULL where
 * there is no match. */
json_t *match_describe(const struct match_rules *match);

/* The fewest and the most rounds of a match that match_describe() has described. */
struct bounds match_described_rounds(const json_t *match);

/* The encoding is for another process of the same build. */
void match_encode(const struct match_rules *match, struct bytes *bytes);
void match_decode(struct match_rules *match, struct reader *reader);

unsigned match_seats(const struct match_rules *match, const struct rules *rules);

/* `game` may be NULL if there is a match. */
struct outcomes match_outcomes(const struct match_rules *match, const struct game *game);

/* As rules_size(), for the policies of all the seats. */
size_t match_size(const struct match_rules *match, const struct rules *rules);

/* Returns a message on why the strategy cannot play in this match, or without one. NULL if it
 * can. */
const char *match_misfit(const struct match_rules *match, const struct strategy *strategy);

/* ---- The referee ---- */

/* Decides whose turn it is in a match, and who wins. The scores of the turns go in, one at a time,
 * and a set of winners comes out. The referee knows nothing of how a turn is played. */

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
