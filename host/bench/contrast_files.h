/* Benchmark records side by side, as CSV and as a chart. Both take what contrast_entries() gives.
 */
#ifndef CHIPS_BENCH_CONTRAST_FILES_H
#define CHIPS_BENCH_CONTRAST_FILES_H

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

/* A row for each record, device and workload. */
void contrast_write_csv(const json_t *contrast, FILE *file);

/* Writes an SVG file. It replaces no file but another chart. */
bool contrast_draw(const json_t *contrast, const char *path, struct error *error);

#endif
