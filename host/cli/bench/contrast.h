/* Compares the entries of benchmark records with each other. */
#ifndef CHIPS_CLI_BENCH_CONTRAST_H
#define CHIPS_CLI_BENCH_CONTRAST_H

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

/* Compares each entry with the first. `entries` is an array from bench_file_list_entries() or
 * bench_file_load(). In the result, every workload and the score have a `spread`. After the first
 * entry they also have `differs` and, only where that is true, the ratio `times_first`. A workload
 * that the first entry lacks has neither. */
json_t *contrast_entries(const json_t *entries);

/* Makes one entry of those that have the same label, device, computer and kernel source. It has all
 * their rounds and doubts, and their number in `runs`. */
void contrast_pool(json_t *entries);

/* Writes a contrast as CSV, with a row for each record, device and workload. */
void contrast_write_csv(const json_t *contrast, FILE *file);

/* Draws a contrast as an SVG file. It replaces no file but another chart. */
bool contrast_draw(const json_t *contrast, const char *path, struct error *error);

/* These take the `records` of a contrast. */
const json_t *contrast_field(const json_t *records, size_t index, const char *field);

/* The name of a record's file, or its path where another file has that name too. The caller frees
 * it. */
char *contrast_name(const json_t *records, size_t index);

/* Whether the record's run was disturbed. Records of earlier releases do not say. */
static inline bool contrast_is_doubted(const json_t *records, size_t index) {
    return json_is_false(contrast_field(records, index, "valid"));
}

/* Returns an object whose keys are all the records' workloads, those of this program first. */
json_t *contrast_workloads(const json_t *records);

#endif
