/* What the terminal shows of a run: a main table, further tables that apply to it, and the finding.
 * Scripts read the main table, so its columns stay as they are. */
#ifndef CHIPS_REPORT_ANALYSIS_SUMMARY_H
#define CHIPS_REPORT_ANALYSIS_SUMMARY_H

#include "report/analysis/analysis.h"
#include "report/analysis/tables.h"

/* The tables that follow the main one, in order. The report's page shows them too. */
struct further_tables {
    struct table item[2 + MAX_MEASURES];
    size_t count;
};

/* The caller frees each table. */
struct further_tables further_tables(const struct analysis *analysis,
                                     const struct verdicts *verdicts);

/* Prints the main table with no title. Each later part comes after an empty line. */
void summary_print(const struct analysis *analysis, FILE *file);

/* Says what each #1, #2 and so on in a table stands for, after an empty line, if there are any. */
void summary_print_legends(const struct pools *pools, FILE *file);

#endif
