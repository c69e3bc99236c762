/* What `advise` is asked: a position, perhaps a roll, and what to play for. */
#ifndef CHIPS_CLI_QUESTION_H
#define CHIPS_CLI_QUESTION_H

#include "cli/options.h"
#include "match/rules.h"
#include "solve/advice.h"

struct question {
    const struct game *game; /* In a match, one turn. */
    struct numbers numbers;
    position_t position;
    const struct roll *roll; /* NULL before the roll. */
    struct objective objective;
    bool is_match_over; /* An earlier player has won at once. */
};

/* Fills in a question that has only its game. `rules` are the config's, which may be a match. */
bool question_read(struct question *question, const struct options *options,
                   const struct match_rules *match, struct error *error);

#endif
