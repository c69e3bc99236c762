#include "analysis/verdict_tables.h"

#include "base/csv.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const BASIS_NAMES[] = {"exact", "paired", "independent", "seeds", "one-seed"};

/* Outside a match, every verdict ranks the first seat. */
static bool is_column(const struct pools *pools, size_t factor) {
    return pools->card.is_match || factor != pools->key_count;
}

static void write_estimate(struct csv *csv, struct estimate estimate) {
    csv_real(csv, estimate.value);
    struct interval ends =
        estimate_seeds_agree(estimate) ? (struct interval){NAN, NAN} : estimate_interval(estimate);
    csv_real(csv, ends.low);
    csv_real(csv, ends.high);
}

static void write_row(struct csv *csv, const struct pools *pools, const struct verdict *row) {
    struct verdict_figures figures = verdict_figures(pools, row);
    for (size_t i = 0; i + 1 < pools->factor_count; i++)
        if (verdict_holds(pools, row, i))
            pool_write_value(pools, verdict_subject(row), i, csv);
        else if (is_column(pools, i))
            csv_text(csv, "");
    csv_text(csv, pools->card.measures[row->measure]->name);
    csv_text(csv, verdict_strategy(pools, row, row->best));
    csv_text(csv, verdict_strategy(pools, row, row->runner_up));
    write_estimate(csv, figures.lead);
    csv_text(csv, gap_is_clear(figures.lead) ? "true" : "false");
    csv_text(csv, BASIS_NAMES[figures.basis]);
    write_estimate(csv, figures.gap);
    csv_text(csv, verdict_strategy(pools, row, row->solved));
    write_estimate(csv, figures.value);
    csv_end_row(csv);
}

void verdicts_write_csv(const struct pools *pools, FILE *file) {
    struct verdicts verdicts = verdicts_create(pools);
    struct csv csv = {.file = file};
    for (size_t i = 0; i + 1 < pools->factor_count; i++)
        if (is_column(pools, i))
            csv_text(&csv, pools->factors[i].name);
    csv_header(&csv, (const char *const[]){"measure", "best", "runner_up", "lead", "lead_low",
                                           "lead_high", "is_clear", "basis", "gap_to_optimal",
                                           "gap_low", "gap_high", "solved", "value", "value_low",
                                           "value_high", NULL});
    EACH_VERDICT(row, &verdicts)
        write_row(&csv, pools, row);
    free(verdicts.item);
}

static void add_row(struct grid *grid, const struct pools *pools, const struct verdict *row) {
    double unit = measure_unit(pools->card.measures[row->measure]);
    struct verdict_figures figures = verdict_figures(pools, row);
    struct estimate lead = estimate_times(figures.lead, unit);
    for (size_t i = 0; i + 1 < pools->factor_count; i++)
        grid_cell(grid, "%s",
                  verdict_holds(pools, row, i) ? pool_label(pools, row->best, i)
                  : pools->card.is_match       ? (i == pools->key_count + row->measure ? "*" : "-")
                                               : "");
    grid_cell(grid, "%s", verdict_strategy(pools, row, row->best));
    grid_cell(grid, "%s", verdict_strategy(pools, row, row->runner_up));
    grid_figure(grid, 4, lead.value, "");
    grid_interval(grid, 4, lead.margin == 0 ? NAN : estimate_interval(lead).low,
                  estimate_interval(lead).high);
    grid_figure(grid, 4, unit * figures.gap.value, "");
    grid_cell(grid, "%s", gap_is_clear(lead) ? "" : gap_is_tie(lead) ? "tied" : "within the noise");
}

struct titled_grid verdicts_grid(const struct verdicts *family, size_t most_rows) {
    const struct pools *pools = family->pools;
    struct grid grid = {.left = pools->factor_count + 1};
    for (size_t i = 0; i + 1 < pools->factor_count; i++)
        grid_cell(&grid, "%s", pools->factors[i].label);
    grid_header(&grid, (const char *const[]){"best", "runner-up", "lead", "interval",
                                             "behind optimal", "", NULL});
    size_t rows = 0, wins = 0;
    const char *first = NULL;
    EACH_VERDICT(row, family) {
        if (row->runner_up == NO_POOL)
            continue;
        const char *best = verdict_strategy(pools, row, row->best);
        first = first ? first : best;
        wins += strcmp(best, first) == 0 && gap_is_clear(verdict_figures(pools, row).lead);
        if (rows++ < most_rows)
            add_row(&grid, pools, row);
    }
    if (pools->card.is_match ? !rows : rows < 2 || wins == rows) {
        grid_free(&grid);
        return (struct titled_grid){0};
    }
    char *title = pools->card.is_match
                      ? text_copy("Which strategy wins the most in the seat marked *")
                      : text_format("Which strategy has the best %s where",
                                    pools->card.measures[family->item->measure]->noun);
    if (rows > most_rows)
        text_append(&title, ": the first %zu of %s cases", most_rows,
                    text_grouped((double)rows).text);
    return (struct titled_grid){title, grid};
}
