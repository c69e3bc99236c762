#include "analysis/tables.h"
#include "analysis/cases.h"
#include "analysis/effects.h"
#include "analysis/fairness.h"
#include "analysis/finding.h"
#include "analysis/gains.h"
#include "analysis/point_grids.h"
#include "analysis/pool_grids.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_EXTREMES = 30, MOST_WINNER_ROWS = 30 };

static bool pools_seeds(const struct pools *pools) {
    return pools->count < pools->games_seen.count;
}

/* Takes over the title. If the grid shows only some of its `rows`, the title says so. */
static void add_part(struct summary *summary, char *title, struct grid grid, size_t most_rows,
                     size_t rows) {
    if (rows > most_rows)
        text_append(&title, ": the first %zu of %s rows", most_rows,
                    text_grouped((double)rows).text);
    summary->grids[summary->count++] = (struct titled_grid){title, grid};
}

static void add(struct summary *summary, char *title, struct grid grid) {
    add_part(summary, title, grid, 0, 0);
}

/* Adds the tables that do not depend on what the strategies are ranked by. */
static void add_pooled(struct summary *summary, const struct analysis *analysis) {
    const struct pools *pools = &analysis->pools;
    size_t rows = 0;
    if (pools_seeds(pools) && pools->count <= analysis->most_rows)
        add(summary, text_copy("Over the seeds"), pools_grid(pools, analysis->most_rows));
    if (!pools->comparison_count)
        return;
    struct grid grid = pools_differences(pools, analysis->most_rows, &rows);
    add_part(
        summary,
        text_format("Differences on the same dice%s", pools_seeds(pools) ? ", over the seeds" : ""),
        grid, analysis->most_rows, rows);
}

static char *apart_from_optimal(const struct cases *cases, char *title) {
    char *name = cases->optimal_name ? text_printable(cases->optimal_name, "") : NULL;
    if (name)
        text_append(&title, ", apart from %s", name);
    free(name);
    return title;
}

static void add_cases(struct summary *summary, const struct cases *cases) {
    const struct measure *measure = pools_measure(cases->pools);
    size_t rows = 0;
    if (cases->count < 2 || cases->board.item->wins == cases->count)
        return;
    struct grid grid = cases_winners(cases, MOST_WINNER_ROWS, &rows);
    add_part(summary,
             apart_from_optimal(cases,
                                text_format("Which strategy has the best %s where", measure->noun)),
             grid, MOST_WINNER_ROWS, rows);
    if (rows > MOST_WINNER_ROWS)
        add_part(summary,
                 apart_from_optimal(
                     cases, text_format("How often each strategy %s best", measure_verb(measure))),
                 cases_grid(cases, MOST_WINNER_ROWS), MOST_WINNER_ROWS, cases->board.count);
}

/* Adds the tables and the sentences of the ranking by one measure. */
static void add_ranking(struct summary *summary, const struct analysis *analysis, unsigned index,
                        FILE *finding) {
    struct pools pools = pools_select(&analysis->pools, index);
    const struct measure *measure = pools_measure(&pools);
    struct cases cases = cases_create(&pools);
    struct effects effects =
        pools.is_secondary ? (struct effects){.pools = &pools} : effects_create(&pools);
    if (!analysis_is_small(analysis))
        add(summary,
            pools.is_secondary ? text_format("The extremes of each strategy's %s", measure->heading)
                               : text_copy("The extremes of each strategy"),
            pools_extremes(&pools, MOST_EXTREMES));
    if (!pools.is_secondary)
        add_pooled(summary, analysis);
    add_cases(summary, &cases);
    if (effects.count > 1)
        add(summary, text_format("How far each key moves the %s, on average", measure->noun),
            effects_grid(&effects));
    finding_write(&cases, &effects, finding);
    effects_free(&effects);
    cases_free(&cases);
    pools_free(&pools);
}

/* With too many line-ups for a row each, the summaries stand alone. There is always one. */
static void add_matches(struct summary *summary, const struct analysis *analysis, FILE *finding) {
    const struct pools *pools = &analysis->pools;
    if (analysis_is_small(analysis))
        add(summary, text_copy(shares_key(pools)), shares_grid(pools));
    summary->count += fairness_grid(pools, analysis->most_rows, summary->grids + summary->count);
    summary->count += gains_grid(pools, analysis->most_rows, summary->grids + summary->count);
    fairness_say(pools, finding);
    gains_say(pools, finding);
}

struct summary tables_summarize(const struct analysis *analysis) {
    struct summary summary = {0};
    struct text_builder builder;
    FILE *finding = text_begin(&builder);
    unsigned measures[MAX_MEASURES], rankings = pools_rankings(&analysis->pools, measures);
    if (analysis->pools.card.is_match)
        add_matches(&summary, analysis, finding);
    else if (points_cross(analysis))
        add(&summary, text_copy(CROSS_TABLE_KEY), points_cross_grid(analysis));
    else if (analysis->points && analysis_is_small(analysis))
        add(&summary, text_copy("Every point"), points_grid(analysis));
    for (unsigned i = 0; !analysis->pools.card.is_match && i < rankings; i++)
        add_ranking(&summary, analysis, measures[i], finding);
    if (analysis->capped)
        fprintf(finding, "The cap on games came before the precision in %s of %s point%s.\n",
                text_grouped((double)analysis->capped).text,
                text_grouped((double)analysis->points).text, analysis->points > 1 ? "s" : "");
    summary.finding = text_end(&builder);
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
    if (pools_seeds(&analysis->pools))
        fputs("The figures are over the seeds, as in replicates.csv.\n", file);
}

void tables_print(const struct analysis *analysis, FILE *file) {
    struct summary summary = tables_summarize(analysis);
    for (size_t i = 0; i < summary.count; i++) {
        if (i)
            fprintf(file, "\n%s\n", summary.grids[i].title);
        grid_print(&summary.grids[i].grid, file);
        if (!i)
            print_footnote(analysis, summary.grids[i].title, file);
        free(summary.grids[i].title);
    }
    fprintf(file, "%s%s", *summary.finding ? "\n" : "", summary.finding);
    free(summary.finding);
}

void tables_print_finding(const struct analysis *analysis, FILE *file) {
    struct summary summary = tables_summarize(analysis);
    for (size_t i = 0; i < summary.count; i++) {
        grid_free(&summary.grids[i].grid);
        free(summary.grids[i].title);
    }
    fputs(summary.finding, file);
    free(summary.finding);
}
