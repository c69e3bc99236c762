/* A match is a layer above a game of one seat. Its players take turns, each turn is a whole game,
 * and the lowest total wins. Its outcome has a bit for each seat that shares in the win.
 *
 * The functions here also take the zeroed rules that stand for no match, and then give what holds
 * for the game alone. */
#ifndef CHIPS_MATCH_RULES_H
#define CHIPS_MATCH_RULES_H

#include "base/keys.h"
#include "policy/strategy.h"

struct match_rules {
    unsigned players; /* 0 where there is no match. */
    bool shut_wins;   /* Flipping every chip wins the whole match at once. */

    unsigned rounds; /* The most to play. A match always has its first. */
    uint64_t until;  /* Unless 0, the match ends after a round in which any total reaches this. */
    uint64_t out_at; /* Unless 0, a player whose total reaches this is out after that round. */
    bool rotate;     /* Each round starts one seat later than the one before. */
};

/* The keys under a config's `match`. They fill a struct match_rules. */
extern const struct key MATCH_KEYS[];

/* As results.json and the keys of stored counts have them. NULL where there is no match. */
json_t *match_describe(const struct match_rules *match);

/* For another process of the same build. */
void match_encode(const struct match_rules *match, struct bytes *bytes);
void match_decode(struct match_rules *match, struct reader *reader);

unsigned match_seats(const struct match_rules *match, const struct rules *rules);

/* In a match, an outcome's score is its own number. */
struct outcomes match_outcomes(const struct match_rules *match, const struct game *game);

/* As rules_size(), for the policies of all the seats. */
size_t match_size(const struct match_rules *match, const struct rules *rules);

/* Why a strategy cannot play here, or NULL if it can. */
const char *match_misfit(const struct match_rules *match, const struct strategy *strategy);

#endif
