/* Reads and writes policy files, which list a player's moves in each position. docs/strategies.md
 * describes the format. */
#ifndef CHIPS_MODEL_POLICY_POLICY_FILE_H
#define CHIPS_MODEL_POLICY_POLICY_FILE_H

#include "base/json_span.h"
#include "model/policy/policy.h"

#include <jansson.h>
#include <stdio.h>

enum { POLICY_FORMAT = 1 };
#define POLICY_LIST "positions" /* The key of the file's long list. */
/* Ends the message about a file that is not JSON. */
#define POLICY_ADVICE "; mend the file, or write it again with 'chips export'"

/* Both functions write the moves of the player in one seat. */
void policy_write_json(const struct policy *policy, unsigned seat, FILE *file);
void policy_write_csv(const struct policy *policy, unsigned seat, FILE *file);

/* Writes every position that play can reach with all its legal moves, for programs that play the
 * game themselves. docs/scripting.md describes the format. */
void graph_write_json(const struct rules *rules, FILE *file);

/* Writes a position or a move as those files have it. */
void policy_write_numbers(FILE *file, struct numbers numbers);

/* Reads a policy file into a move table, or returns NULL on failure. It refuses a file for another
 * game or seat, a move that `rules` do not allow, and a policy that can reach a position where it
 * does not say what to do. */
struct move_table *policy_read_json(const struct outline *file, const struct rules *rules,
                                    unsigned seat, struct error *error);

#endif
