/* The fields that one run has, and their values as CSV and as JSON. */
#ifndef CHIPS_RESULTS_COLUMNS_H
#define CHIPS_RESULTS_COLUMNS_H

#include "base/csv.h"
#include "results/fields.h"

struct columns;

/* The fields of a run that has this scorecard and these extra columns. The caller frees them. */
struct columns *columns_create(const struct scorecard *card, unsigned extras);

/* Writes the cells of one record, or their headings if `record` is NULL. */
void columns_write_csv(const struct columns *columns, enum record_kind kind, const void *record,
                       struct csv *csv);

/* Writes the members of a JSON object, with `before` in front of the first. */
void columns_write_json(const struct columns *columns, enum record_kind kind, const void *record,
                        const char *before, FILE *file);

/* Returns false if a field is missing or has the wrong type. An extra one may be missing. */
bool columns_read_json(const struct columns *columns, enum record_kind kind, void *record,
                       const json_t *object);

#endif
