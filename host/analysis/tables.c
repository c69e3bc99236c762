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

char *tables_finding(const struct analysis *analysis) {
    struct text_builder builder;
    FILE *file = text_begin(&builder);
    if (analysis->pools.card.is_match) {
        fairness_say(&analysis->pools, file);
        gains_say(&analysis->pools, file);
    } else if (analysis->points) {
        finding_write(&analysis->pools, file);
    }
    for (unsigned i = 0; i < analysis->pools.card.count; i++)
        if (analysis_also_ranks(analysis, i)) {
            struct pools selected = pools_select(&analysis->pools, i);
            finding_write(&selected, file);
            pools_free(&selected);
        }
    if (analysis->capped)
        fprintf(file, "The cap on games came before the precision in %s of %s point%s.\n",
                text_grouped((double)analysis->capped).text,
                text_grouped((double)analysis->points).text, analysis->points > 1 ? "s" : "");
    char *text = text_end(&builder);
    if (*text)
        text[strlen(text) - 1] = '\0';
    return text;
}

static struct titled_grid main_grid(const struct analysis *analysis) {
    if (points_cross(analysis))
        return (struct titled_grid){text_copy(CROSS_TABLE_KEY), points_cross_grid(analysis)};
    if (analysis_is_small(analysis))
        return (struct titled_grid){text_copy("Every point"), points_grid(analysis)};
    return (struct titled_grid){text_copy("The extremes of each strategy"),
                                pools_extremes(&analysis->pools, MOST_EXTREMES)};
}

static char *title_of_part(const char *title, size_t most_rows, size_t rows) {
    return rows <= most_rows ? text_copy(title)
                             : text_format("%s: the first %zu of %s rows", title, most_rows,
                                           text_grouped((double)rows).text);
}

static size_t add_pooled(const struct analysis *analysis, struct titled_grid *grids) {
    const struct pools *pools = &analysis->pools;
    size_t count = 0, rows = 0;
    if (pools->count < analysis->points && pools->count <= analysis->most_rows)
        grids[count++] = (struct titled_grid){text_copy("Over the seeds"),
                                              pools_grid(pools, analysis->most_rows)};
    if (!pools->comparison_count)
        return count;
    struct grid grid = pools_differences(pools, analysis->most_rows, &rows);
    const char *title = pools->count < analysis->points
                            ? "Differences on the same dice, over the seeds"
                            : "Differences on the same dice";
    grids[count++] = (struct titled_grid){title_of_part(title, analysis->most_rows, rows), grid};
    return count;
}

static size_t add_cases(const struct pools *pools, struct titled_grid *grids) {
    struct cases cases = cases_create(pools);
    size_t count = 0, rows = 0;
    if (cases.count > 1 && cases.board.item->wins < cases.count) {
        struct grid grid = cases_winners(&cases, MOST_WINNER_ROWS, &rows);
        char *title =
            text_format("Which strategy has the best %s where", pools_measure(pools)->noun);
        grids[count++] = (struct titled_grid){title_of_part(title, MOST_WINNER_ROWS, rows), grid};
        free(title);
    }
    if (rows > MOST_WINNER_ROWS) {
        char *title =
            text_format("How often each strategy %s best", measure_verb(pools_measure(pools)));
        grids[count++] =
            (struct titled_grid){title_of_part(title, MOST_WINNER_ROWS, cases.board.count),
                                 cases_grid(&cases, MOST_WINNER_ROWS)};
        free(title);
    }
    cases_free(&cases);
    return count;
}

static size_t add_effects(const struct analysis *analysis, struct titled_grid *grids) {
    struct effects effects = effects_create(&analysis->pools);
    bool has_choice = effects.count > 1;
    if (has_choice)
        *grids = (struct titled_grid){text_format("How far each key moves the %s, on average",
                                                  pools_measure(&analysis->pools)->noun),
                                      effects_grid(&effects)};
    effects_free(&effects);
    return has_choice;
}

static size_t add_measure(const struct analysis *analysis, unsigned measure,
                          struct titled_grid *grids) {
    struct pools selected = pools_select(&analysis->pools, measure);
    size_t count = 0;
    if (!analysis_is_small(analysis))
        grids[count++] = (struct titled_grid){
            text_format("The extremes of each strategy's %s", pools_measure(&selected)->heading),
            pools_extremes(&selected, MOST_EXTREMES)};
    count += add_cases(&selected, grids + count);
    pools_free(&selected);
    return count;
}

/* With too many line-ups for a row each, only the tables of fairness and gains are made. At least
 * one of those always applies. */
static size_t add_matches(const struct analysis *analysis, struct titled_grid *grids) {
    size_t count = 0;
    if (analysis_is_small(analysis))
        grids[count++] = (struct titled_grid){text_copy(SHARES_KEY), shares_grid(&analysis->pools)};
    count += fairness_grid(&analysis->pools, analysis->most_rows, grids + count);
    return count + gains_grid(&analysis->pools, analysis->most_rows, grids + count);
}

size_t tables_make(const struct analysis *analysis, struct titled_grid *grids) {
    if (!analysis->points)
        return 0;
    if (analysis->pools.card.is_match)
        return add_matches(analysis, grids);
    size_t count = 0;
    grids[count++] = main_grid(analysis);
    count += add_pooled(analysis, grids + count);
    count += add_cases(&analysis->pools, grids + count);
    for (unsigned i = 0; i < analysis->pools.card.count; i++)
        if (analysis_also_ranks(analysis, i))
            count += add_measure(analysis, i, grids + count);
    return count + add_effects(analysis, grids + count);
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
    if (analysis->pools.count < analysis->points)
        fputs("The figures are over the seeds, as in replicates.csv.\n", file);
}

void tables_print(const struct analysis *analysis, FILE *file) {
    struct titled_grid grids[MOST_GRIDS];
    size_t count = tables_make(analysis, grids);
    for (size_t i = 0; i < count; i++) {
        if (i)
            fprintf(file, "\n%s\n", grids[i].title);
        grid_print(&grids[i].grid, file);
        if (!i)
            print_footnote(analysis, grids[i].title, file);
        free(grids[i].title);
    }
    char *finding = tables_finding(analysis);
    if (*finding)
        fprintf(file, "\n%s\n", finding);
    free(finding);
}
