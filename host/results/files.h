/* results.json and the CSV files. They are written point by point, so a sweep of any
 * size takes little memory, and they replace the earlier files only when they are complete. */
#ifndef CHIPS_RESULTS_FILES_H
#define CHIPS_RESULTS_FILES_H

#include "base/csv.h"
#include "results/result.h"
#include "store/folder.h"

enum { RESULTS_FORMAT = 1 };

struct results;

/* The reference to `described_config` stays the caller's. All the results that are added must have
 * this scorecard, and the same swept keys. */
struct results *results_begin(struct folder *folder, const struct scorecard *card, unsigned extras,
                              json_t *described_config, struct error *error);
bool results_add(struct results *results, const struct result *result, struct error *error);

/* Begins replicates.csv with the headings of the swept keys and the seats, for the caller to go on
 * with. It leaves `csv` without a file if `seed` is not swept. */
bool results_begin_replicates(struct results *results, struct csv *csv, struct error *error);

bool results_commit(struct results *results, struct error *error);
void results_destroy(struct results *results);

struct results_head {
    char *name;
    struct settings zipped; /* The keys that are swept together. */
};

typedef void visit_result(void *context, const struct results_head *head,
                          const struct result *result);

/* Reads a results.json one point at a time. All that are visited have the same kind and swept keys.
 * Their `policy_files` are left out, since the file does not say whose they are. */
bool results_read(const char *path, visit_result *visit, void *context, struct error *error);

#endif
