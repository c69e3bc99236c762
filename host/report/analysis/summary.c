#include "report/analysis/summary.h"

#include "base/grid.h"
#include "base/text.h"
#include "report/analysis/fairness.h"
#include "report/analysis/finding.h"
#include "report/analysis/words.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CROSS_STRATEGIES = 6, MOST_EXTREMES = 30, MOST_WINNERS = 30 };

static void add_level(struct grid *grid, const struct pools *pools, uint32_t pool, size_t key) {
    grid_take(grid, factor_terminal_text(&pools->factors[key], pool_levels(pools, pool)[key]));
}

/* ---- A row for each point ---- */

/* Lists the rates of a game's outcomes in order, with slashes between. If `result` is NULL, it
 * lists the outcomes' names. */
static char *rates_text(const struct scorecard *card, const struct result *result, bool is_exact) {
    char *text = text_copy("");
    for (unsigned outcome = 0; outcome < card->count; outcome++)
        for (unsigned i = 0; i < card->count; i++) {
            if (card->measures[i]->value != measure_has_score ||
                card->measures[i]->which != outcome)
                continue;
            const char *slash = *text ? "/" : "";
            if (!result) {
                text_append(&text, "%s%s", slash, card->kind->verdicts[0][outcome]);
                continue;
            }
            double rate = is_exact ? result->figures[i].exact : result->figures[i].played;
            if (!isnan(rate))
                text_append(&text, "%s%s", slash, text_figure(2, 100 * rate).text);
        }
    return text;
}

/* A rate has a single column, unless the run is ranked by it. */
static bool is_brief(const struct pools *pools, unsigned measure) {
    return measure_is_rate(pools->card.measures[measure]) && !(pools->ranked_by >> measure & 1);
}

/* The published figure stands before the optional measures. */
static void add_headings(struct grid *grid, const struct pools *pools, bool are_optional) {
    for (unsigned i = 0; i < pools->card.count; i++) {
        const struct measure *measure = pools->card.measures[i];
        if (measure->is_optional != are_optional)
            continue;
        grid_cell(grid, "%s%s",
                  is_brief(pools, i) && pools->item->sample.games == 0 ? "exact " : "",
                  measure->heading);
        if (!is_brief(pools, i)) {
            grid_cell(grid, "95%% interval");
            grid_cell(grid, "exact %s", measure->heading);
        }
    }
}

static void add_figures(struct grid *grid, const struct pools *pools, const struct result *result,
                        bool are_optional) {
    for (unsigned i = 0; i < result->card.count; i++) {
        const struct measure *measure = result->card.measures[i];
        struct figure figure = result->figures[i];
        struct interval interval = figure_interval(figure, result->games);
        double unit = measure_scale(measure);
        int decimals = measure_is_score(measure) && result_value(result, i) >= 1e5 ? 0 : 4;
        if (measure->is_optional != are_optional)
            continue;
        grid_figure(grid, decimals,
                    unit * (is_brief(pools, i) ? result_value(result, i) : figure.played),
                    measure_suffix(measure));
        if (!is_brief(pools, i)) {
            grid_interval(grid, decimals, unit * interval.low, unit * interval.high);
            grid_figure(grid, decimals + 2, unit * figure.exact, measure_suffix(measure));
        }
    }
}

static void finish_header(struct grid *grid, const struct pools *pools) {
    if (scorecard_has_score(&pools->card)) {
        add_headings(grid, pools, false);
        grid_cell(grid, "published");
        add_headings(grid, pools, true);
    } else {
        char *names = rates_text(&pools->card, NULL, false);
        grid_cell(grid, "%s %%", names);
        grid_cell(grid, "exact %%");
        free(names);
    }
    grid->columns = grid->count;
}

static void finish_row(struct grid *grid, const struct pools *pools, const struct result *result) {
    if (scorecard_has_score(&result->card)) {
        add_figures(grid, pools, result, false);
        grid_take(grid, isnan(result->published) ? text_copy("")
                                                 : text_format("%.15g", result->published));
        add_figures(grid, pools, result, true);
    } else {
        grid_take(grid, rates_text(&result->card, result, false));
        grid_take(grid, rates_text(&result->card, result, true));
    }
}

static struct grid list_points(const struct analysis *analysis) {
    const struct settings *swept = &analysis->rows[0]->settings;
    struct grid grid = {.left = swept->count + 1};
    for (size_t i = 0; i < swept->count; i++)
        grid_cell(&grid, "%s", swept->item[i].key);
    grid_header(&grid, (const char *const[]){"strategy", "games", NULL});
    finish_header(&grid, &analysis->pools);

    for (size_t row = 0; row < analysis->row_count; row++) {
        const struct result *result = analysis->rows[row];
        size_t key = 0; /* The pools have no factor for the seed. */
        for (size_t i = 0; i < swept->count; i++) {
            const struct setting *setting = &result->settings.item[i];
            if (setting_is_seed(setting))
                grid_cell(&grid, "%s", setting->text);
            else if (result->games && strcmp(setting->key, "games") == 0)
                grid_cell(&grid, "%s", ""); /* The games have a column of their own. */
            else
                add_level(&grid, &analysis->pools, analysis->row_pools[row], key);
            key += !setting_is_seed(setting);
        }
        grid_take(&grid, result_name(result));
        grid_cell(&grid, "%s", result->games ? text_grouped((double)result->games).text : "");
        finish_row(&grid, &analysis->pools, result);
    }
    return grid;
}

/* ---- A cross table, with a row for each first player and a column for each second ---- */

static size_t cross_size(const struct analysis *analysis) {
    return (size_t)lround(sqrt((double)analysis->points));
}

/* Whether a few strategies all play each other in a game of two seats, with nothing swept. */
static bool is_round_robin(const struct analysis *analysis) {
    size_t size = cross_size(analysis);
    return analysis->pools.card.seats == 2 && size * size == analysis->points &&
           size <= MOST_CROSS_STRATEGIES && !analysis->rows[0]->settings.count;
}

static struct grid cross_points(const struct analysis *analysis) {
    struct result *const *rows = analysis->rows;
    const struct scorecard *card = &analysis->pools.card;
    size_t size = cross_size(analysis);
    bool is_simulated = rows[0]->games > 0;
    struct grid grid = {.left = 2};
    grid_header(&grid, (const char *const[]){card->seat_names[0], "", NULL});
    for (size_t column = 0; column < size; column++)
        grid_cell(&grid, "%s", rows[column]->names[1]);
    grid.columns = grid.count;

    for (size_t row = 0; row < size; row++)
        for (int exact = !is_simulated; exact < 2; exact++) {
            grid_cell(&grid, "%s", exact && is_simulated ? "" : rows[row * size]->names[0]);
            grid_cell(&grid, exact ? "exact" : "played");
            for (size_t column = 0; column < size; column++)
                grid_take(&grid, rates_text(card, rows[row * size + column], exact));
        }
    return grid;
}

/* ---- The seats' shares of a match ---- */

static void add_shares(struct grid *grid, const struct pools *pools, uint32_t pool, bool is_exact,
                       bool has_rounds) {
    double widest_margin = NAN;
    grid_cell(grid, is_exact ? "exact" : "played");
    /* The measure after the seats' shares is the rate of ties. */
    for (unsigned measure = 0; measure <= pools->card.seats; measure++) {
        struct pooled figure = pool_figure(pools, pool, measure);
        struct estimate played = estimate_played(&figure, pools->item[pool].sample);
        if (measure == pools->card.seats)
            grid_figure(grid, 4, is_exact ? NAN : 100 * widest_margin, "");
        grid_figure(grid, 4, 100 * (is_exact ? figure.exact.mean : played.value), "");
        widest_margin = fmax(widest_margin, played.margin);
    }
    struct pooled rounds = pool_figure(pools, pool, pools->card.count - 1);
    grid_figure(grid, 4, !has_rounds ? NAN : is_exact ? rounds.exact.mean : rounds.played.mean, "");
}

/* A pool has a row of simulated shares, a row of exact ones, or both. */
static struct grid list_shares(const struct pools *pools) {
    struct grid grid = {.left = pools->key_count + 1};
    for (size_t key = 0; key < pools->key_count; key++)
        grid_cell(&grid, "%s", pools->factors[key].name);
    grid_header(&grid, (const char *const[]){"line-up", "seeds", "games", NULL});
    size_t label_columns = grid.count;
    grid_cell(&grid, "%s", "");
    for (unsigned seat = 1; seat <= pools->card.seats; seat++)
        grid_cell(&grid, "seat %u", seat);
    grid_header(&grid, (const char *const[]){"+/-", "ties", "rounds", NULL});

    bool has_rounds = matches_have_rounds(pools);
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        struct sample sample = pools->item[pool].sample;
        bool is_played = sample.games > 0;
        for (size_t key = 0; key < pools->key_count; key++)
            add_level(&grid, pools, pool, key);
        grid_take(&grid, pool_name(pools, pool));
        grid_cell(&grid, "%s", sample.seeds > 1 ? text_grouped(sample.seeds).text : "");
        grid_cell(&grid, "%s", is_played ? text_grouped(sample.games).text : "");
        add_shares(&grid, pools, pool, !is_played, has_rounds);
        if (!is_played || isnan(pool_figure(pools, pool, 0).exact.mean))
            continue;
        for (size_t i = 0; i < label_columns; i++)
            grid_cell(&grid, "%s", "");
        add_shares(&grid, pools, pool, true, has_rounds);
    }
    return grid;
}

/* ---- Each line-up's lowest and highest value in a large sweep ---- */

static void add_value(struct grid *grid, const struct measure *measure, double value) {
    grid_figure(grid, 4, measure_scale(measure) * value, measure_suffix(measure));
}

static void add_extreme(struct grid *grid, const struct pools *pools, unsigned measure,
                        struct subset cases, const char *which, const struct extreme *extreme) {
    char *where = NULL;
    for (size_t key = 0; key < pools->key_count; key++)
        words_append_setting(&where, &pools->factors[key],
                             pool_levels(pools, cases.members[extreme->index])[key]);
    if (extreme->level_count > 1)
        text_append(&where, " (%s %s more)",
                    extreme->kind == LEAD_TIED ? "tied with" : "within the noise of",
                    text_grouped(extreme->level_count - 1).text);
    grid_cell(grid, "%s", which);
    grid_take(grid, where ? where : text_copy(""));
    add_value(grid, pools->card.measures[measure], extreme->value.value);
}

static void add_extremes(struct grid *grid, const struct pools *pools, unsigned measure,
                         struct subset cases) {
    struct estimate *estimates = subset_estimates(pools, cases, measure);
    struct extremes ends = extremes_of(estimates, cases.count);
    double points = 0;
    double total = 0;
    for (uint32_t i = 0; i < cases.count; i++) {
        points += pools->item[cases.members[i]].sample.seeds;
        total += estimates[i].value;
    }
    free(estimates);

    grid_take(grid, pool_name(pools, *cases.members));
    grid_cell(grid, "%s", text_grouped(points).text);
    if (cases.count == 1) {
        add_extreme(grid, pools, measure, cases, "", &ends.low);
    } else if (ends.kind == LEAD_CLEAR) {
        add_extreme(grid, pools, measure, cases, "lowest", &ends.low);
        grid_cell(grid, "%s", "");
        grid_cell(grid, "%s", "");
        add_extreme(grid, pools, measure, cases, "highest", &ends.high);
    } else {
        bool has_scales = factor_count(pools_scales(pools)) > 1;
        const char *scale = pool_level(pools, *cases.members, pools->factor_count - 1).text;
        grid_cell(grid, "%s", "");
        grid_cell(grid, "everywhere%s%s%s", has_scales ? " with score " : "",
                  has_scales ? scale : "", ends.kind == LEAD_TIED ? "" : ", within the noise");
        add_value(grid, pools->card.measures[measure], total / cases.count);
    }
}

static void print_extremes(const struct pools *pools, unsigned measure, FILE *file) {
    const char *heading = pools->card.measures[measure]->heading;
    struct grid grid = {.left = 4};
    grid_header(&grid,
                (const char *const[]){"strategy", "sweep points", "", "where", heading, NULL});
    struct partition lineups = partition_by_lineup(pools, 1U << measure);
    for (uint32_t set = 0; set < lineups.count && set < MOST_EXTREMES; set++)
        add_extremes(&grid, pools, measure, partition_subset(&lineups, set));
    partition_free(&lineups);
    grid_print(&grid, file);
}

/* ---- The whole summary ---- */

static void add_table(struct further_tables *tables, struct table table) {
    if (table.title)
        tables->item[tables->count++] = table;
}

struct further_tables further_tables(const struct analysis *analysis,
                                     const struct verdicts *verdicts) {
    const struct pools *pools = &analysis->pools;
    struct further_tables tables = {0};
    if (pools->card.is_match) {
        add_table(&tables, fairness_table(pools, analysis->most_rows));
    } else {
        if (pools_have_replicates(pools) && pools->count <= analysis->most_rows)
            add_table(&tables, replicates_table(pools));
        add_table(&tables, differences_table(pools, analysis->most_rows));
    }

    for (size_t at = 0; at < verdicts->count;) {
        struct verdicts family = verdicts_family(verdicts, at);
        add_table(&tables,
                  winners_table(&family, analysis_is_small(analysis) ? SIZE_MAX : MOST_WINNERS));
        at += family.count;
    }
    return tables;
}

static void print_every_point(const struct analysis *analysis, FILE *file) {
    const struct pools *pools = &analysis->pools;
    bool is_cross = !pools->card.is_match && is_round_robin(analysis);
    struct grid grid = pools->card.is_match ? list_shares(pools)
                       : is_cross           ? cross_points(analysis)
                                            : list_points(analysis);
    grid_print(&grid, file);
    if (is_cross)
        fputs("Wins / draws / losses of the row, which moves first, against the column, in "
              "percent.\n",
              file);
    if (pools->card.is_match)
        fprintf(file, "Shares of the win, and ties, in percent%s.\n",
                pools->item->sample.games > 0 ? "; +/- is the widest 95% margin of a row's shares"
                                              : "");
}

static void print_size(const struct analysis *analysis, FILE *file) {
    fprintf(file, "%s sweep points in all; summary.csv has a row for each.",
            text_grouped((double)analysis->points).text);
    if (!isnan(analysis->largest_z))
        fprintf(file, " The largest |z| against the exact mean is %.2f.", analysis->largest_z);
    fputc('\n', file);
    if (pools_have_replicates(&analysis->pools))
        fputs("The figures are over the seeds, as in replicates.csv.\n", file);
}

static void print_overview(const struct analysis *analysis, FILE *file) {
    const struct pools *pools = &analysis->pools;
    unsigned measures[MAX_MEASURES];
    unsigned count = pools_rankings(pools, measures);
    print_extremes(pools, measures[0], file);
    print_size(analysis, file);
    for (unsigned i = 1; i < count; i++) {
        fprintf(file, "\nThe extremes of each strategy's %s\n",
                pools->card.measures[measures[i]]->heading);
        print_extremes(pools, measures[i], file);
    }
}

void summary_print_legends(const struct pools *pools, FILE *file) {
    for (size_t key = 0; key < pools->key_count; key++)
        if (factor_has_legend(&pools->factors[key])) {
            fputc('\n', file);
            factor_print_legend(&pools->factors[key], file);
        }
}

void summary_print(const struct analysis *analysis, FILE *file) {
    const struct pools *pools = &analysis->pools;
    if (!analysis->points)
        return;
    struct verdicts verdicts = verdicts_create(pools);
    struct further_tables tables = further_tables(analysis, &verdicts);

    /* Too many matches for a row each have no main table, so the next one takes its place. */
    size_t printed = 0;
    if (analysis_is_small(analysis)) {
        print_every_point(analysis, file);
    } else if (!pools->card.is_match) {
        print_overview(analysis, file);
    } else {
        if (tables.count) {
            table_write(&tables.item[printed++], TABLE_TEXT, file);
            fprintf(file, "%s\n", tables.item->title);
        }
        print_size(analysis, file);
    }

    if (analysis_is_small(analysis) || tables.count)
        summary_print_legends(pools, file);
    for (size_t i = 0; i < tables.count; i++) {
        if (i >= printed) {
            fprintf(file, "\n%s\n", tables.item[i].title);
            table_write(&tables.item[i], TABLE_TEXT, file);
        }
        table_free(&tables.item[i]);
    }

    fputc('\n', file);
    if (analysis->capped)
        fprintf(file, "%s of %s sweep point%s ran out of games before reaching the precision.\n\n",
                text_grouped((double)analysis->capped).text,
                text_grouped((double)analysis->points).text, analysis->points > 1 ? "s" : "");
    finding_write(&verdicts, file);
    verdicts_free(&verdicts);
}
