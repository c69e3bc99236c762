#include "analysis/tables.h"
#include "analysis/fairness.h"
#include "analysis/finding.h"
#include "analysis/point_grids.h"
#include "analysis/pool_grids.h"
#include "analysis/verdict_tables.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_EXTREMES = 30, MOST_VERDICTS = 30 };

/* A table with no title does not apply to the run. */
static void add(struct summary *summary, struct titled_grid titled) {
    if (titled.title)
        summary->grids[summary->count++] = titled;
}

static void add_points(struct summary *summary, const struct analysis *analysis) {
    const struct pools *pools = &analysis->pools;
    unsigned measures[MAX_MEASURES], rankings = pools_rankings(pools, measures);
    if (analysis->points && analysis_is_small(analysis))
        add(summary, points_grid(analysis));
    for (unsigned i = 0; !analysis_is_small(analysis) && i < rankings; i++)
        add(summary, pools_extremes(pools, measures[i], MOST_EXTREMES));
    if (pools_have_replicates(pools) && pools->count <= analysis->most_rows)
        add(summary, replicates_grid(pools));
    if (pools->comparison_count)
        add(summary, pools_differences(pools, analysis->most_rows));
}

/* With too many line-ups for a row each, the summaries stand alone. */
static void add_matches(struct summary *summary, const struct analysis *analysis) {
    const struct pools *pools = &analysis->pools;
    if (analysis_is_small(analysis))
        add(summary, shares_grid(pools));
    add(summary, fairness_grid(pools, analysis->most_rows));
}

struct summary tables_summarize(const struct analysis *analysis, const struct verdicts *verdicts) {
    struct summary summary = {0};
    (analysis->pools.card.is_match ? add_matches : add_points)(&summary, analysis);
    for (size_t at = 0; at < verdicts->count;) {
        struct verdicts family = verdicts_family(verdicts, at);
        add(&summary,
            verdicts_grid(&family, analysis_is_small(analysis) ? SIZE_MAX : MOST_VERDICTS));
        at += family.count;
    }
    return summary;
}

static void print_footnote(const struct analysis *analysis, const char *title, FILE *file) {
    if (points_cross(analysis) || analysis->pools.card.is_match)
        fprintf(file, "%s\n", title);
    if (analysis_is_small(analysis))
        return;
    fprintf(file, "%s points in all; summary.csv has a row for each.",
            text_grouped((double)analysis->points).text);
    if (!isnan(analysis->largest_z))
        fprintf(file, " The largest |z| against the exact mean is %.2f.", analysis->largest_z);
    fputc('\n', file);
    if (pools_have_replicates(&analysis->pools))
        fputs("The figures are over the seeds, as in replicates.csv.\n", file);
}

void tables_print(const struct analysis *analysis, FILE *file) {
    struct verdicts verdicts = verdicts_create(&analysis->pools);
    struct summary summary = tables_summarize(analysis, &verdicts);
    for (size_t i = 0; i < summary.count; i++) {
        if (i)
            fprintf(file, "%s\n", summary.grids[i].title);
        grid_print(&summary.grids[i].grid, file);
        if (!i)
            print_footnote(analysis, summary.grids[i].title, file);
        fputc('\n', file);
        free(summary.grids[i].title);
    }
    if (analysis->capped)
        fprintf(file, "The cap on games came before the precision in %s of %s point%s.\n\n",
                text_grouped((double)analysis->capped).text,
                text_grouped((double)analysis->points).text, analysis->points > 1 ? "s" : "");
    finding_write(&verdicts, file);
    free(verdicts.item);
}
