#include "results/table.h"
#include "results/effects.h"
#include "results/fairness.h"
#include "results/finding.h"
#include "results/gains.h"
#include "results/pool_grids.h"
#include "results/spread.h"
#include "results/standings.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_CROSS_STRATEGIES = 6, MOST_EXTREMES = 30, MOST_WINNER_ROWS = 30 };

const char CROSS_TABLE_KEY[] =
    "Wins / draws / losses of the row, which moves first, against the column, in percent.";

struct table table_create(size_t most_rows) {
    return (struct table){.most_rows = most_rows,
                          .rows = NEW_ARRAY(struct result *, most_rows),
                          .payouts.is_of_payouts = true,
                          .largest_z = NAN};
}

void table_free(struct table *table) {
    for (size_t i = 0; i < table->row_count; i++)
        result_destroy(table->rows[i]);
    pools_free(&table->pools);
    pools_free(&table->payouts);
    free(table->rows);
    *table = (struct table){0};
}

uint32_t table_add(struct table *table, const struct result *result) {
    if (table->points++ < table->most_rows)
        table->rows[table->row_count++] = result_share(result);
    table->largest_z = fmax(table->largest_z, fabs(result->figures[FIGURE_Z]));
    table->capped += result->is_capped;
    if (measure_has_payout(result))
        pools_add(&table->payouts, result);
    return pools_add(&table->pools, result);
}

static bool is_of_matches(const struct table *table) {
    return table->pools.rate_count;
}

bool table_is_whole(const struct table *table) {
    return (is_of_matches(table) ? table->pools.count : table->points) <= table->most_rows;
}

static size_t tournament_size(const struct table *table) {
    return (size_t)lround(sqrt((double)table->points));
}

bool table_is_tournament(const struct table *table) {
    size_t size = tournament_size(table);
    return table->row_count && table_is_whole(table) && table->rows[0]->kind->seats == 2 &&
           !is_of_matches(table) && size * size == table->points && size <= MOST_CROSS_STRATEGIES &&
           !table->rows[0]->settings.count;
}

/* The rates from `first` on, in the order of their outcomes. With no result, their names. */
static char *rates_text(const struct game_kind *kind, const struct result *result, unsigned first) {
    char *text = text_copy("");
    for (unsigned outcome = 0; outcome < kind->rate_count; outcome++)
        for (unsigned i = 0; i < kind->rate_count; i++)
            if (kind->rates[i].outcome == outcome && !result)
                text_append(&text, "%s%s", *text ? "/" : "", kind->verdicts[0][outcome]);
            else if (kind->rates[i].outcome == outcome && !isnan(result->figures[first + i]))
                text_append(&text, "%s%s", *text ? "/" : "",
                            text_figure(2, 100 * result->figures[first + i]).text);
    return text;
}

static void add_figure_names(struct grid *grid, const struct result *first) {
    const struct game_kind *kind = first->kind;
    if (!kind->has_score) {
        char *names = rates_text(kind, NULL, 0);
        grid_cell(grid, "%s %%", names);
        free(names);
        grid_header(grid, (const char *const[]){"exact %", NULL});
        return;
    }
    grid_header(grid, (const char *const[]){"mean", "95% interval", "exact mean", NULL});
    for (unsigned i = 0; i < kind->rate_count; i++) {
        struct column column =
            result_column(kind, (first->games ? FIGURE_RATE : FIGURE_EXACT_RATE) + i);
        for (char *gap; (gap = strchr(column.name, '_'));)
            *gap = ' ';
        grid_cell(grid, "%s", column.name);
    }
    grid_header(grid,
                (const char *const[]){"published", "payout", "95% interval", "exact payout", NULL});
}

static void add_figures(struct grid *grid, const struct result *result) {
    if (!result->kind->has_score) {
        grid_take(grid, rates_text(result->kind, result, FIGURE_RATE));
        grid_take(grid, rates_text(result->kind, result, FIGURE_EXACT_RATE));
        return;
    }
    double mean = result->figures[FIGURE_MEAN], margin = result_margin(result);
    int decimals = result_headline(result) < 1e5 ? 4 : 0;
    grid_figure(grid, decimals, mean, "");
    grid_interval(grid, decimals, mean, margin);
    grid_figure(grid, decimals + 2, result->figures[FIGURE_EXACT_MEAN], "");
    for (unsigned i = 0; i < result->kind->rate_count; i++)
        grid_figure(grid, 4, 100 * result_figure(result, FIGURE_RATE + i), "%");
    grid_take(grid,
              isnan(result->published) ? text_copy("") : text_format("%.15g", result->published));
    struct reading payout = measure_read_payout(result);
    grid_figure(grid, 4, payout.played, "");
    grid_interval(grid, 4, payout.played, NORMAL_95 * payout.std_error);
    grid_figure(grid, 6, payout.exact, "");
}

struct grid table_rows(const struct table *table) {
    const struct settings *swept = &table->rows[0]->settings;
    struct grid grid = {.left = swept->count + 1};
    for (size_t i = 0; i < swept->count; i++)
        grid_cell(&grid, "%s", swept->item[i].key);
    grid_header(&grid, (const char *const[]){"strategy", "games", NULL});
    add_figure_names(&grid, table->rows[0]);
    for (size_t row = 0; row < table->row_count; row++) {
        const struct result *result = table->rows[row];
        for (size_t i = 0; i < swept->count; i++) {
            bool has_column = result->games && strcmp(swept->item[i].key, "games") == 0;
            grid_cell(&grid, "%s", has_column ? "" : result->settings.item[i].text);
        }
        grid_take(&grid, result_name(result));
        grid_cell(&grid, "%s", result->games ? text_grouped((double)result->games).text : "");
        add_figures(&grid, result);
    }
    return grid;
}

struct grid table_extremes(const struct table *table) {
    return pools_extremes(&table->pools, MOST_EXTREMES);
}

struct grid table_cross(const struct table *table) {
    size_t size = tournament_size(table);
    const struct game_kind *kind = table->rows[0]->kind;
    bool is_simulated = table->rows[0]->games > 0;
    struct grid grid = {.left = 2};
    grid_header(&grid, (const char *const[]){kind->seat_names[0], "", NULL});
    for (size_t column = 0; column < size; column++)
        grid_cell(&grid, "%s", table->rows[column]->names[1]);
    grid.columns = grid.count;
    for (size_t row = 0; row < size; row++)
        for (int exact = !is_simulated; exact < 2; exact++) {
            grid_cell(&grid, "%s", exact && is_simulated ? "" : table->rows[row * size]->names[0]);
            grid_cell(&grid, exact ? "exact" : "played");
            for (size_t column = 0; column < size; column++)
                grid_take(&grid, rates_text(kind, table->rows[row * size + column],
                                            exact ? FIGURE_EXACT_RATE : FIGURE_RATE));
        }
    return grid;
}

char *table_finding(const struct table *table) {
    struct text_builder builder;
    FILE *file = text_begin(&builder);
    if (is_of_matches(table)) {
        fairness_say(&table->pools, file);
        gains_say(&table->pools, file);
    } else if (table->points) {
        finding_write(&table->pools, file);
    }
    if (table->payouts.count)
        finding_write(&table->payouts, file);
    if (table->capped)
        fprintf(file, "The cap on games came before the precision in %s of %s point%s.\n",
                text_grouped((double)table->capped).text, text_grouped((double)table->points).text,
                table->points > 1 ? "s" : "");
    char *text = text_end(&builder);
    if (*text)
        text[strlen(text) - 1] = '\0';
    return text;
}

static struct titled_grid main_grid(const struct table *table) {
    if (table_is_tournament(table))
        return (struct titled_grid){text_copy(CROSS_TABLE_KEY), table_cross(table)};
    if (table_is_whole(table))
        return (struct titled_grid){text_copy("Every point"), table_rows(table)};
    return (struct titled_grid){text_copy("The extremes of each strategy"), table_extremes(table)};
}

static char *title_of_part(const char *title, size_t most_rows, size_t rows) {
    return rows <= most_rows ? text_copy(title)
                             : text_format("%s: the first %zu of %s rows", title, most_rows,
                                           text_grouped((double)rows).text);
}

static size_t add_pooled(const struct table *table, struct titled_grid *grids) {
    const struct pools *pools = &table->pools;
    size_t count = 0, rows = 0;
    if (pools->count < table->points && pools->count <= table->most_rows)
        grids[count++] =
            (struct titled_grid){text_copy("Over the seeds"), pools_grid(pools, table->most_rows)};
    if (!pools->comparison_count)
        return count;
    struct grid grid = pools_differences(pools, table->most_rows, &rows);
    const char *title = pools->count < table->points
                            ? "Differences on the same dice, over the seeds"
                            : "Differences on the same dice";
    grids[count++] = (struct titled_grid){title_of_part(title, table->most_rows, rows), grid};
    return count;
}

static size_t add_standings(const struct pools *pools, struct titled_grid *grids) {
    struct standings standings = standings_create(pools);
    size_t count = 0, rows = 0;
    if (standings.cases > 1 && standings.item->wins < standings.cases) {
        struct grid grid = standings_winners(&standings, MOST_WINNER_ROWS, &rows);
        char *title = text_format("Which strategy has the best %s where", pools->measure.noun);
        grids[count++] = (struct titled_grid){title_of_part(title, MOST_WINNER_ROWS, rows), grid};
        free(title);
    }
    if (rows > MOST_WINNER_ROWS)
        grids[count++] = (struct titled_grid){
            title_of_part(pools->is_of_payouts ? "How often each strategy pays best"
                                               : "How often each strategy is best",
                          MOST_WINNER_ROWS, standings.count),
            standings_grid(&standings, MOST_WINNER_ROWS)};
    standings_free(&standings);
    return count;
}

static size_t add_effects(const struct table *table, struct titled_grid *grids) {
    struct effects effects = effects_create(&table->pools);
    bool has_choice = effects.count > 1;
    if (has_choice)
        *grids = (struct titled_grid){
            text_format("How far each key moves the %s, on average", table->pools.measure.noun),
            effects_grid(&effects)};
    effects_free(&effects);
    return has_choice;
}

static size_t add_payouts(const struct table *table, struct titled_grid *grids) {
    size_t count = 0;
    if (!table->payouts.count)
        return 0;
    if (!table_is_whole(table))
        grids[count++] = (struct titled_grid){text_copy("The extremes of each strategy's payout"),
                                              pools_extremes(&table->payouts, MOST_EXTREMES)};
    return count + add_standings(&table->payouts, grids + count);
}

/* With too many line-ups for a row each, the summaries stand alone. There is always one. */
static size_t add_matches(const struct table *table, struct titled_grid *grids) {
    size_t count = 0;
    if (table_is_whole(table))
        grids[count++] = (struct titled_grid){text_copy(SHARES_KEY), shares_grid(&table->pools)};
    count += fairness_grid(&table->pools, table->most_rows, grids + count);
    return count + gains_grid(&table->pools, table->most_rows, grids + count);
}

size_t table_grids(const struct table *table, struct titled_grid *grids) {
    if (!table->points)
        return 0;
    if (is_of_matches(table))
        return add_matches(table, grids);
    size_t count = 0;
    grids[count++] = main_grid(table);
    count += add_pooled(table, grids + count);
    count += add_standings(&table->pools, grids + count);
    count += add_payouts(table, grids + count);
    return count + add_effects(table, grids + count);
}

static void print_footnote(const struct table *table, const char *title, FILE *file) {
    if (table_is_tournament(table) || is_of_matches(table))
        fprintf(file, "%s\n", title);
    if (table_is_whole(table))
        return;
    fprintf(file, "%s points in all; summary.csv has a row for each.",
            text_grouped((double)table->points).text);
    if (!isnan(table->largest_z))
        fprintf(file, " The largest |z| against the exact mean is %.2f.", table->largest_z);
    fputc('\n', file);
    if (table->pools.count < table->points)
        fputs("The figures are over the seeds, as in replicates.csv.\n", file);
}

void table_print(const struct table *table, FILE *file) {
    struct titled_grid grids[MOST_GRIDS];
    size_t count = table_grids(table, grids);
    for (size_t i = 0; i < count; i++) {
        if (i)
            fprintf(file, "\n%s\n", grids[i].title);
        grid_print(&grids[i].grid, file);
        if (!i)
            print_footnote(table, grids[i].title, file);
        free(grids[i].title);
    }
    char *finding = table_finding(table);
    if (*finding)
        fprintf(file, "\n%s\n", finding);
    free(finding);
}
