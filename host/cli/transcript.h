/* Formats the moves of one game, or of one turn of a match, as text and as JSON for `chips
 * replay`. */
#ifndef CHIPS_CLI_TRANSCRIPT_H
#define CHIPS_CLI_TRANSCRIPT_H

#include "sim/reference.h"

#include <jansson.h>

/* The line-up names the players, where the game has several. */
void transcript_print(const struct transcript *transcript, const struct game *game,
                      const struct lineup *lineup);

/* Appends to `steps`. The game's seats are numbered from `first_seat`. */
void transcript_add_steps(const struct transcript *transcript, const struct game *game,
                          unsigned first_seat, json_t *steps);
json_t *transcript_describe_result(const struct transcript *transcript, const struct game *game);

#endif
