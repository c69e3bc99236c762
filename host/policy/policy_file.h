/* Policy files. docs/results.md has the format. */
#ifndef CHIPS_POLICY_POLICY_FILE_H
#define CHIPS_POLICY_POLICY_FILE_H

#include "base/error.h"
#include "policy/policy.h"

#include <jansson.h>
#include <stdio.h>

enum { POLICY_FORMAT = 1 };

/* Both write what the player in one seat does. */
void policy_write_json(const struct policy *policy, unsigned seat, FILE *file);
void policy_write_csv(const struct policy *policy, unsigned seat, FILE *file);

/* A weighted strategy as one line of YAML, for a config's `strategies`. */
void policy_write_weights(const struct strategy *strategy, const char *name, FILE *file);

/* Refuses a file for another game or seat, a move that `rules` do not allow, and a policy that can
 * reach a position where it does not say what to do. NULL on failure. */
struct move_table *policy_read_json(const json_t *json, const struct rules *rules, unsigned seat,
                                    struct error *error);

#endif
