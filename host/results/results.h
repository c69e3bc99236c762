/* summary.csv, results.json and learning.csv. They are written point by point, so a sweep of any
 * size takes little memory, and they replace the earlier files only when they are complete. */
#ifndef CHIPS_OUTPUT_RESULTS_H
#define CHIPS_OUTPUT_RESULTS_H

#include "config/config.h"
#include "store/folder.h"

enum { RESULTS_FORMAT = 1 };

struct results;

struct results *results_begin(struct folder *folder, struct config *config, struct error *error);
bool results_add(struct results *results, const json_t *record, struct error *error);
bool results_commit(struct results *results, struct error *error);
void results_destroy(struct results *results);

/* Reads a results.json one point at a time. `visit` gets the file's other fields and each record.
 */
bool results_read(const char *path, void (*visit)(void *context, json_t *head, json_t *record),
                  void *context, struct error *error);

#endif
