/* Selects the fields of fields.h that one run's files have, which are its columns. Writes their
 * values as CSV or JSON, and reads them back from JSON. */
#ifndef CHIPS_STUDY_RESULTS_COLUMNS_H
#define CHIPS_STUDY_RESULTS_COLUMNS_H

#include "base/csv.h"
#include "base/json_span.h"
#include "study/results/fields.h"

struct columns;

/* Lists the columns of a run with this scorecard and these EXTRA_ flags. Free the list with
 * free(). */
struct columns *columns_create(const struct scorecard *card, unsigned extras);

/* Writes the cells of one record and ends the row. If `record` is NULL, writes the headings. */
void columns_write_csv(const struct columns *columns, enum record_kind kind, const void *record,
                       struct csv *csv);

/* Writes a record as members of a JSON object, with the text `before` in front of the first. */
void columns_write_json(const struct columns *columns, enum record_kind kind, const void *record,
                        const char *before, FILE *file);

/* Returns false if a field has the wrong type or is missing. Fields that are SPARSE or extra may be
 * missing. */
bool columns_read_json(const struct columns *columns, enum record_kind kind, void *record,
                       const struct json_members *object);

#endif
