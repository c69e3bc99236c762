/* The tables that are made from a run's pools. `chips show` prints them in any format, and the
 * report's page shows the same ones. The pools must outlast a table, and the caller frees it. */
#ifndef CHIPS_REPORT_ANALYSIS_TABLES_H
#define CHIPS_REPORT_ANALYSIS_TABLES_H

#include "base/error.h"
#include "base/table.h"
#include "base/text.h"
#include "report/analysis/ranking.h"

/* The table of points has a row for each pool. Its first columns are the swept keys and the seats,
 * in the order of the pools' factors. The others are called its figures. */
struct table points_table(const struct pools *pools);

static inline size_t points_first_figure(const struct pools *pools) {
    return pools->factor_count - 1;
}

/* Where each pool goes in the table of cases, which has a row for each combination of swept values
 * and a set of columns for each line-up. */
struct case_layout {
    uint32_t case_count;
    uint32_t *case_of, *lineup_of; /* By pool. */
    struct names lineups;
};
struct case_layout case_layout_create(const struct pools *pools);
void case_layout_free(struct case_layout *layout);

/* Fails if there are so many line-ups that the table would be too large to use. */
bool cases_table(const struct pools *pools, struct table *table, struct error *error);

/* A row for each verdict. */
struct table verdicts_table(const struct verdicts *verdicts);

/* Each pool's mean and standard deviation over its seeds, as in replicates.csv. */
struct table replicates_table(const struct pools *pools);

/* The tables below are for people. Each has a title and at most `most_rows` rows, or is zeroed if
 * it does not apply to the run. */

/* The paired differences of the pools that are compared with another. */
struct table differences_table(const struct pools *pools, size_t most_rows);

/* The winner of each case that has a runner-up. It is left out if the finding says as much, because
 * there is one such case or one strategy wins them all. */
struct table winners_table(const struct verdicts *family, size_t most_rows);

/* The seat gap of each line-up that has one strategy in every seat. If there are too many, it shows
 * only each line-up's fairest and least fair. */
struct table fairness_table(const struct pools *pools, size_t most_rows);

#endif
