/* Creates, loads and saves benchmark records. A record is the JSON output of one `chips bench`,
 * with an entry for each device that it measured. */
#ifndef CHIPS_CLI_BENCH_BENCH_FILE_H
#define CHIPS_CLI_BENCH_BENCH_FILE_H

#include "base/error.h"

#include <jansson.h>
#include <stdbool.h>

/* ---- Rates ---- */

/* Sums up the rounds of a benchmark. A round is a JSON object with the games a second of each
 * workload that took a turn in it. */

/* In games a second. All are NaN where there is no round. */
struct rates {
    double median;
    double lowest, highest; /* The range of the rounds. */
    double low, high;       /* A 95% confidence interval of the median. */
};

struct rates rates_of(const json_t *rounds, const char *workload);

/* The geometric mean of the three scored workloads' rates. */
struct rates rates_of_score(const json_t *rounds);

/* The width of the interval, as a share of the median. */
static inline double rates_doubt(struct rates rates) {
    return (rates.high - rates.low) / rates.median;
}

/* Gives `games_per_second`, `lowest`, `highest`, `low`, `high` and `spread`. */
json_t *rates_describe(struct rates rates);

/* Rates are comparable only between records with the same BENCH_WORKLOADS_VERSION. */
enum { BENCH_FORMAT = 1, BENCH_WORKLOADS_VERSION = 1 };

/* ---- Records ---- */

/* Describes this computer. Call it before measuring, so that its load is that of other programs. */
json_t *bench_file_machine(void);

/* Takes over the list of entries. `label` is UTF-8, or NULL. */
json_t *bench_file_create(json_t *devices, json_t *machine, const char *label);

/* Appends copies of the record's entries to the array `entries`. Each copy gains `from`, which
 * names its source, and the record's label, version, commit and date. */
void bench_file_list_entries(const json_t *record, const char *from, json_t *entries);

/* Does the same for a record's file, or for every bench*.json in a folder. Each entry also gains
 * its `path`. Every workload of a loaded entry has a rate in some round. */
bool bench_file_load(const char *path, json_t *entries, struct error *error);

/* Whether bench_file_save() could write there now. It changes no record. */
bool bench_file_check_path(const char *path, struct error *error);

/* Writes the file atomically. It refuses to replace a file that is not a benchmark record. */
bool bench_file_save(const json_t *record, const char *path, struct error *error);

#endif
