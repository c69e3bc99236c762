/* Writes results.json and the CSV files, and reads results.json back. The files are written point
 * by point, so a sweep of any size takes little memory, and they replace the earlier files only
 * when they are complete. */
#ifndef CHIPS_STUDY_RESULTS_FILES_H
#define CHIPS_STUDY_RESULTS_FILES_H

#include "study/results/result.h"
#include "study/store/folder.h"

enum { RESULTS_FORMAT = 1 };

struct results;

/* `extras` has the EXTRA_ flags of fields.h. The caller keeps its reference to `described_config`.
 * All the results that are added must have this scorecard, and the same swept keys. */
struct results *results_begin(struct folder *folder, const struct scorecard *card, unsigned extras,
                              json_t *described_config, struct error *error);

/* Returns a point's text in results.json, which results_add() needs and the caller frees. This is
 * most of the work of writing, and any thread may do it. */
char *results_json_text(const struct results *results, const struct result *result);
bool results_add(struct results *results, const struct result *result, const char *json,
                 struct error *error);

/* Begins replicates.csv, for the caller to write. If `seed` is not swept, it sets `file` to NULL.
 */
bool results_begin_replicates(struct results *results, FILE **file, struct error *error);

/* Puts the new files in place, and removes any report of the earlier results. */
bool results_commit(struct results *results, struct error *error);
void results_destroy(struct results *results);

/* `config` is the resolved config at the head of the file. */
typedef void visit_result(void *context, json_t *config, struct result *result);

/* Reads a results.json, and calls `visit` for each point in turn. All the results have the same
 * scorecard and swept keys. Their `policy_files` are NULL, since the file does not say which seat
 * each belongs to. Each needs result_complete(). Where its game has a score, it has its histogram
 * only `with_scores`. */
bool results_read(const char *path, bool with_scores, visit_result *visit, void *context,
                  struct error *error);

#endif
