#include "report/analysis/tables.h"

#include "base/memory.h"
#include "base/text.h"
#include "report/analysis/fairness.h"

#include <string.h>
#include <strings.h>

/* The first is the most columns that a spreadsheet can have. */
enum { MOST_CASE_COLUMNS = 16384, MOST_CASE_CELLS = 100000000 };

/* ---- Columns that several tables have ---- */

static enum column_type type_of_value(const struct measure *measure) {
    return measure_is_rate(measure) ? COLUMN_RATE : COLUMN_REAL;
}

static enum column_type type_of_difference(const struct measure *measure) {
    return measure_is_rate(measure) ? COLUMN_RATE_DIFFERENCE : COLUMN_REAL;
}

/* Adds a column for each of the pools' first `count` factors. */
static void add_factors(struct table *table, const struct pools *pools, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const struct factor *factor = &pools->factors[i];
        char *help = i < pools->key_count ? text_format("The swept key %s.", factor->name)
                     : pools->card.seats > 1
                         ? text_format("The strategy that played as %s.", factor->label)
                         : text_copy("The strategy that played.");
        table_add_column(table, (struct column){factor->name, factor->label, help, COLUMN_FACTOR,
                                                .factor = factor});
        free(help);
    }
}

static void set_factors(struct table *table, size_t row, const struct pools *pools, uint32_t pool,
                        size_t count) {
    for (size_t i = 0; i < count; i++)
        table_set(table, i, row, pool_levels(pools, pool)[i]);
}

/* Adds a column for a value, and two more for the ends of its interval. Those are named `stem`_low
 * and `stem`_high. Returns the index of the first. */
static size_t add_estimate_as(struct table *table, struct column value, const char *stem) {
    size_t first = table_add_column(table, value);
    for (enum interval_end end = LOW_END; end <= HIGH_END; end++) {
        const char *side = end == LOW_END ? "low" : "high";
        char *name = text_format("%s_%s", stem, side);
        char *heading = text_format("%s, %s end", value.heading, side);
        char *help = text_format("The %s end of the 95%% confidence interval of the column '%s'.",
                                 side, value.heading);
        table_add_column(table, (struct column){name, heading, help, value.type, end,
                                                .is_detail = value.is_detail});
        free(help);
        free(heading);
        free(name);
    }
    return first;
}

static size_t add_estimate(struct table *table, struct column value) {
    return add_estimate_as(table, value, value.name);
}

static void set_interval(struct table *table, size_t first, size_t row, struct estimate estimate) {
    struct interval ends = estimate_interval(estimate);
    table_set(table, first + 1, row, ends.low);
    table_set(table, first + 2, row, ends.high);
}

/* An exact value gets no interval. */
static void set_estimate(struct table *table, size_t first, size_t row, struct estimate estimate) {
    table_set(table, first, row, estimate.value);
    if (!estimate.is_exact || estimate.margin != 0)
        set_interval(table, first, row, estimate);
}

/* ---- The table of points ---- */

static void add_sample(struct table *table, const struct pools *pools) {
    bool sweeps_games = false;
    for (size_t i = 0; i < pools->key_count; i++)
        sweeps_games |= strcasecmp(pools->factors[i].name, "games") == 0;
    if (!sweeps_games) {
        size_t games = table_add_column(
            table, (struct column){"games", .type = COLUMN_COUNT,
                                   .help = "How many games were simulated, over all the seeds."});
        for (uint32_t pool = 0; pool < pools->count; pool++)
            if (pools->item[pool].sample.games > 0)
                table_set(table, games, pool, pools->item[pool].sample.games);
    }

    if (pools_have_replicates(pools)) {
        size_t seeds = table_add_column(
            table, (struct column){"seeds", .type = COLUMN_COUNT,
                                   .help = "How many seeds the figures are averaged over."});
        for (uint32_t pool = 0; pool < pools->count; pool++)
            table_set(table, seeds, pool, pools->item[pool].sample.seeds);
    }

    size_t basis = table_add_column(
        table, (struct column){"basis", .type = COLUMN_FACTOR,
                               .help = "Whether the figures are exact or come from simulation."});
    for (uint32_t pool = 0; pool < pools->count; pool++)
        table_set_text(table, basis, pool,
                       pool_estimate(pools, pool, 0).is_exact ? "exact" : "simulated");
}

static bool has_published(const struct pools *pools) {
    for (uint32_t pool = 0; pool < pools->count; pool++)
        if (!isnan(pools->item[pool].published))
            return true;
    return false;
}

/* Beside a published mean and a simulated one, the usual one has to say what it is. */
static const char *heading_of(const struct pools *pools, unsigned measure) {
    bool says_exact = measure == 0 && has_published(pools);
    for (uint32_t pool = 0; says_exact && pool < pools->count; pool++)
        says_exact = !isnan(pool_figure(pools, pool, measure).exact.mean);
    return says_exact ? "exact mean" : pools->card.measures[measure]->noun;
}

static void add_measures(struct table *table, const struct pools *pools) {
    for (unsigned i = 0; i < pools->card.count; i++) {
        const struct measure *measure = pools->card.measures[i];
        if (!pools->figures[i].count)
            continue;
        size_t first =
            add_estimate(table, (struct column){measure->name, heading_of(pools, i), measure->help,
                                                .type = type_of_value(measure)});
        for (uint32_t pool = 0; pool < pools->count; pool++)
            set_estimate(table, first, pool, pool_estimate(pools, pool, i));
    }
}

static void add_rolls(struct table *table, const struct pools *pools) {
    struct column column = {"mean_rolls", "rolls in a game",
                            "How long a game takes: its exact mean number of rolls.",
                            .type = COLUMN_REAL};
    if (pools->card.is_match) {
        column.heading = "rolls in a match";
        column.help = "How long a match takes: the exact mean number of rolls of all the players.";
    }
    size_t rolls = table_add_column(table, column);
    for (uint32_t pool = 0; pool < pools->count; pool++)
        table_set(table, rolls, pool, pools->item[pool].mean_rolls);
}

static void add_gap(struct table *table, const struct pools *pools) {
    const struct measure *measure = pools->card.measures[pools->ranked];
    bool has_one_measure = count_bits(pools->measures) == 1;
    char *help = text_format(
        "How far the %s is behind that of the best strategy%s, with all else the same.",
        has_one_measure ? measure->noun : "measure that rank_by names (as a fraction, for a rate)",
        pools->card.seats > 1 ? " in the first seat" : "");
    size_t column = table_add_column(
        table,
        (struct column){
            "gap", pools->card.is_match ? "seat 1 behind its best strategy" : "behind the best",
            help, .type = has_one_measure ? type_of_difference(measure) : COLUMN_REAL});
    struct estimate *gaps = gaps_to_best(pools);
    for (uint32_t pool = 0; pool < pools->count; pool++)
        table_set(table, column, pool, gaps[pool].value);
    free(gaps);
    free(help);
}

static void add_difference(struct table *table, const struct pools *pools) {
    size_t first = add_estimate(
        table, (struct column){"difference", "paired difference",
                               "The mean score less that of the strategy that 'compare' names, on "
                               "the same dice. Below 0 is better.",
                               .type = type_of_difference(pools->card.measures[0])});
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        const struct pooled_comparison *comparison = pool_comparison(pools, pool);
        if (comparison)
            set_estimate(table, first, pool,
                         estimate_best(&comparison->difference, pool_compared(pools, pool)));
    }
}

/* A published figure comes from simulation, so it is shown with this run's simulated one. */
static void add_published(struct table *table, const struct pools *pools) {
    bool has_both = false;
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        struct pooled mean = pool_figure(pools, pool, 0);
        has_both |= !isnan(mean.played.mean) && !isnan(mean.exact.mean);
    }
    if (!has_published(pools))
        return;

    size_t published =
        table_add_column(table, (struct column){"published", "published mean",
                                                "The published mean score, as the config gives it.",
                                                .type = COLUMN_REAL});
    for (uint32_t pool = 0; pool < pools->count; pool++)
        table_set(table, published, pool, pools->item[pool].published);
    if (!has_both)
        return;

    size_t first =
        add_estimate(table, (struct column){"simulated_mean", "simulated mean",
                                            "The mean score of the games that this run played.",
                                            .type = COLUMN_REAL});
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        struct pooled mean = pool_figure(pools, pool, 0);
        set_estimate(table, first, pool, estimate_played(&mean, pools->item[pool].sample));
    }
}

static const struct column SEAT_GAP = {
    "seat_gap", "gap between seats",
    "How unfair the seats are: the largest share of the wins less the smallest, with one strategy "
    "in every seat. 0 is fair.",
    .type = COLUMN_RATE_DIFFERENCE};

static void add_seat_gap(struct table *table, const struct pools *pools) {
    struct estimate *gaps = seat_gaps(pools);
    if (extremes_of(gaps, pools->count).count) {
        size_t first = add_estimate(table, SEAT_GAP);
        for (uint32_t pool = 0; pool < pools->count; pool++)
            set_estimate(table, first, pool, gaps[pool]);
    }
    free(gaps);
}

static void add_solved_match(struct table *table, const struct pools *pools) {
    bool is_solved = false;
    for (uint32_t pool = 0; pool < pools->count; pool++)
        is_solved |= !isnan(pools->seat_clear_rates[pool][0]);
    if (!is_solved)
        return;

    for (unsigned seat = 0; seat < pools->card.seats; seat++) {
        char *name = text_format("clear_rate_%u", seat + 1);
        char *heading = text_format("clear rate of seat %u", seat + 1);
        char *help =
            text_format("How often seat %u shuts the box in a game that it plays.", seat + 1);
        size_t column =
            table_add_column(table, (struct column){name, heading, help, .type = COLUMN_RATE});
        for (uint32_t pool = 0; pool < pools->count; pool++)
            table_set(table, column, pool, pools->seat_clear_rates[pool][seat]);
        free(help);
        free(heading);
        free(name);
    }
    add_rolls(table, pools);
}

/* Scripts rely on the order of the columns, so new ones go at the end. */
struct table points_table(const struct pools *pools) {
    struct table table = {.rows = pools->count};
    add_factors(&table, pools, points_first_figure(pools));
    for (uint32_t pool = 0; pool < pools->count; pool++)
        set_factors(&table, pool, pools, pool, points_first_figure(pools));
    add_sample(&table, pools);
    add_measures(&table, pools);
    if (scorecard_has_score(&pools->card))
        add_rolls(&table, pools);
    add_gap(&table, pools);
    if (pools->comparison_count)
        add_difference(&table, pools);
    add_published(&table, pools);
    if (pools->card.is_match) {
        add_seat_gap(&table, pools);
        add_solved_match(&table, pools);
    }
    return table;
}

/* ---- The table of cases ---- */

struct case_layout case_layout_create(const struct pools *pools) {
    struct case_layout layout = {.case_of = NEW_ARRAY(uint32_t, pools->count),
                                 .lineup_of = NEW_ARRAY(uint32_t, pools->count)};
    struct catalog cases = {0};
    struct catalog lineups = {0};
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        const uint32_t *keys = pool_levels(pools, pool);
        const uint32_t *seats = keys + pools->key_count;
        if (pools->key_count)
            layout.case_of[pool] = catalog_add(&cases, keys, pools->key_count * sizeof *keys);
        layout.lineup_of[pool] = catalog_add(&lineups, seats, pools->card.seats * sizeof *seats);
        if (layout.lineup_of[pool] == layout.lineups.count)
            names_take(&layout.lineups, pool_name(pools, pool));
    }

    layout.case_count = pools->key_count ? cases.count : 1;
    catalog_free(&cases);
    catalog_free(&lineups);
    return layout;
}

void case_layout_free(struct case_layout *layout) {
    free(layout->case_of);
    free(layout->lineup_of);
    names_free(&layout->lineups);
}

static void add_lineup_column(struct table *table, const char *lineup, struct column figure) {
    char *name = text_format("%s.%s", lineup, figure.name);
    char *heading = text_format("%s: %s", lineup, figure.heading);
    /* How the figures were obtained would take up most of a table for people. */
    bool is_detail = figure.type == COLUMN_COUNT || figure.type == COLUMN_FACTOR;
    table_add_column(table, (struct column){name, heading, figure.help, figure.type, figure.end,
                                            .is_detail = is_detail});
    free(heading);
    free(name);
}

static void fill_cases(struct table *table, const struct pools *pools, const struct table *points,
                       const struct case_layout *layout) {
    const struct column *figures = points->columns + points_first_figure(pools);
    size_t figure_count = points->column_count - points_first_figure(pools);
    *table = (struct table){.rows = layout->case_count};
    add_factors(table, pools, pools->key_count);
    for (size_t lineup = 0; lineup < layout->lineups.count; lineup++)
        for (size_t i = 0; i < figure_count; i++)
            add_lineup_column(table, layout->lineups.item[lineup], figures[i]);

    for (uint32_t pool = 0; pool < pools->count; pool++) {
        size_t row = layout->case_of[pool];
        size_t first = pools->key_count + layout->lineup_of[pool] * figure_count;
        set_factors(table, row, pools, pool, pools->key_count);
        for (size_t i = 0; i < figure_count; i++) {
            double cell = figures[i].cells[pool];
            if (figures[i].factor)
                table_set_level(table, first + i, row,
                                factor_level(figures[i].factor, (uint32_t)cell));
            else
                table_set(table, first + i, row, cell);
        }
    }
}

bool cases_table(const struct pools *pools, struct table *table, struct error *error) {
    struct table points = points_table(pools);
    struct case_layout layout = case_layout_create(pools);
    size_t columns = layout.lineups.count * (points.column_count - points_first_figure(pools));
    bool fits = columns <= MOST_CASE_COLUMNS && columns * layout.case_count <= MOST_CASE_CELLS;
    if (fits)
        fill_cases(table, pools, &points, &layout);
    else
        error_set(error, STATUS_USAGE,
                  "with %s strategies or line-ups, the table of cases is past the limit of 16,384 "
                  "columns or 100 million cells; use --table, which has the same figures",
                  text_grouped((double)layout.lineups.count).text);
    case_layout_free(&layout);
    table_free(&points);
    return fits;
}

/* ---- Verdicts ---- */

/* Sets the swept keys and the seats that name a verdict's case, in the table's first columns.
 * Outside a match, every verdict ranks the first seat, which therefore has no column. */
static void set_case(struct table *table, size_t row, const struct pools *pools,
                     const struct verdict *verdict) {
    for (size_t i = 0, column = 0; i < points_first_figure(pools); i++) {
        if (!pools->card.is_match && i == pools->key_count)
            continue;
        if (verdict_holds(pools, verdict, i))
            table_set(table, column, row, pool_levels(pools, verdict_subject(verdict))[i]);
        column++;
    }
}

static void add_case_columns(struct table *table, const struct pools *pools) {
    for (size_t i = 0; i < points_first_figure(pools); i++) {
        const struct factor *factor = &pools->factors[i];
        if (pools->card.is_match || i != pools->key_count)
            table_add_column(table, (struct column){factor->name, factor->label,
                                                    .type = COLUMN_FACTOR, .factor = factor});
    }
}

static size_t add_text(struct table *table, const char *name, const char *heading,
                       const char *help) {
    return table_add_column(table, (struct column){name, heading, help, .type = COLUMN_FACTOR});
}

static void set_measure(struct table *table, size_t column, size_t row,
                        const struct measure *measure) {
    table_set_level(table, column, row, (struct level){measure->name, NAN, false, measure->noun});
}

/* Seeds that all agree give no interval. An exact figure has an interval of no width. */
static void set_verdict_figure(struct table *table, size_t first, size_t row,
                               struct estimate estimate) {
    table_set(table, first, row, estimate.value);
    if (!estimate_seeds_agree(estimate))
        set_interval(table, first, row, estimate);
}

/* People need no interval of an exact figure. */
static void hide_intervals_of_no_width(struct table *table) {
    for (struct column *low = table->columns; low < table->columns + table->column_count; low++) {
        bool has_width = false;
        for (size_t row = 0; low->end == LOW_END && row < table->rows; row++)
            has_width |= low->cells[row] < low[1].cells[row];
        low->is_detail |= low->end == LOW_END && !has_width;
    }
}

struct table verdicts_table(const struct verdicts *verdicts) {
    static const char *const BASIS_NAMES[] = {"exact", "paired", "independent", "seeds",
                                              "one-seed"};
    const struct pools *pools = verdicts->pools;
    bool are_rates = true;
    EACH_VERDICT(verdict, verdicts)
        are_rates &= measure_is_rate(pools->card.measures[verdict->measure]);
    enum column_type value_type = are_rates ? COLUMN_RATE : COLUMN_REAL;
    enum column_type gap_type = are_rates ? COLUMN_RATE_DIFFERENCE : COLUMN_REAL;

    struct table table = {.rows = verdicts->count};
    add_case_columns(&table, pools);
    size_t measure = add_text(&table, "measure", NULL, NULL);
    size_t best = add_text(&table, "best", NULL, NULL);
    size_t runner_up = add_text(&table, "runner_up", "runner-up", NULL);
    size_t lead = add_estimate(&table, (struct column){"lead", "lead", .type = gap_type});
    size_t is_clear = add_text(&table, "is_clear", "lead is clear", NULL);
    size_t basis = add_text(&table, "basis", NULL, NULL);
    size_t gap = add_estimate_as(
        &table, (struct column){"gap_to_optimal", "behind the best possible", .type = gap_type},
        "gap");
    size_t solved = add_text(&table, "solved", "best possible", NULL);
    size_t value = add_estimate(&table, (struct column){"value", "value", .type = value_type});

    for (size_t row = 0; row < verdicts->count; row++) {
        const struct verdict *verdict = &verdicts->item[row];
        struct verdict_figures figures = verdict_figures(pools, verdict);
        set_case(&table, row, pools, verdict);
        set_measure(&table, measure, row, pools->card.measures[verdict->measure]);
        table_set_text(&table, best, row, verdict_strategy(pools, verdict, verdict->best));
        table_set_text(&table, runner_up, row,
                       verdict_strategy(pools, verdict, verdict->runner_up));
        set_verdict_figure(&table, lead, row, figures.lead);
        table_set_level(&table, is_clear, row,
                        gap_is_clear(figures.lead) ? (struct level){"true", NAN, true, "yes"}
                                                   : (struct level){"false", NAN, true, "no"});
        table_set_text(&table, basis, row, BASIS_NAMES[figures.basis]);
        set_verdict_figure(&table, gap, row, figures.gap);
        table_set_text(&table, solved, row, verdict_strategy(pools, verdict, verdict->solved));
        set_verdict_figure(&table, value, row, figures.value);
    }
    hide_intervals_of_no_width(&table);
    return table;
}

/* Returns how many cases have a runner-up, or 0 if they need no table. */
static size_t count_contests(const struct verdicts *family) {
    size_t contests = 0;
    size_t wins_of_first = 0;
    const char *first = NULL;
    EACH_VERDICT(verdict, family) {
        if (verdict->runner_up == NO_POOL)
            continue;
        const char *best = verdict_strategy(family->pools, verdict, verdict->best);
        first = first ? first : best;
        wins_of_first += strcmp(best, first) == 0 && verdict->kind == LEAD_CLEAR;
        contests++;
    }
    bool finding_says_it = contests < 2 || wins_of_first == contests;
    return finding_says_it && !family->pools->card.is_match ? 0 : contests;
}

static void note_cut(struct table *table, size_t all_rows) {
    if (table->rows < all_rows)
        text_append(&table->title, " (the first %zu of %s rows)", table->rows,
                    text_grouped((double)all_rows).text);
}

struct table winners_table(const struct verdicts *family, size_t most_rows) {
    static const char *const NOTES[] = {
        [LEAD_CLEAR] = "", [LEAD_TIED] = "tied", [LEAD_UNCLEAR] = "within the noise"};
    const struct pools *pools = family->pools;
    const struct measure *ranked = pools->card.measures[family->item->measure];
    size_t contests = count_contests(family);
    if (!contests)
        return (struct table){0};

    struct table table = {.rows = contests < most_rows ? contests : most_rows};
    table.title = pools->card.is_match
                      ? text_copy("Which strategy wins the most in each seat")
                      : text_format("Which strategy has the best %s in each case", ranked->noun);
    note_cut(&table, contests);

    add_case_columns(&table, pools);
    size_t measure = add_text(&table, "ranked by", NULL, "The seat whose strategies are compared.");
    size_t best = add_text(&table, "best", NULL,
                           "The leading strategy, apart from any that is best by construction.");
    size_t runner_up = add_text(&table, "runner-up", NULL, "The strategy in second place.");
    size_t lead = add_estimate(
        &table, (struct column){"lead", "lead", "How far the best is ahead of the runner-up.",
                                .type = type_of_difference(ranked)});
    size_t gap = table_add_column(
        &table, (struct column){"behind the best possible", NULL,
                                "How far it is behind the strategy that is best by construction.",
                                .type = type_of_difference(ranked)});
    size_t note = add_text(&table, "note", NULL, "Why the leader is not clearly the best.");

    const struct verdict *verdict = family->item;
    for (size_t row = 0; row < table.rows; row++, verdict++) {
        while (verdict->runner_up == NO_POOL)
            verdict++;
        struct verdict_figures figures = verdict_figures(pools, verdict);
        set_case(&table, row, pools, verdict);
        if (pools->card.is_match)
            set_measure(&table, measure, row, pools->card.measures[verdict->measure]);
        table_set_text(&table, best, row, verdict_strategy(pools, verdict, verdict->best));
        table_set_text(&table, runner_up, row,
                       verdict_strategy(pools, verdict, verdict->runner_up));
        set_estimate(&table, lead, row, figures.lead);
        table_set(&table, gap, row, figures.gap.value);
        table_set_text(&table, note, row, NOTES[verdict->kind]);
    }
    return table;
}

/* ---- Seeds, differences and fairness ---- */

struct table replicates_table(const struct pools *pools) {
    const struct measure *measure = pools->card.measures[0];
    struct table table = {.rows = pools->count};
    table.title = text_format("The %s over the seeds", measure->noun);
    add_factors(&table, pools, points_first_figure(pools));
    const struct column columns[] = {
        {"seeds", "seeds", "How many seeds were played.", .type = COLUMN_COUNT},
        {"mean", "simulated", "The simulated value, averaged over the seeds.",
         .type = type_of_value(measure)},
        {"std_dev", "its std dev", "The standard deviation of the seeds' simulated values.",
         .type = type_of_difference(measure)},
        {"exact_mean", "exact", "The exact value, averaged over the seeds.",
         .type = type_of_value(measure)},
        {"exact_std_dev", "exact std dev",
         "The standard deviation of the seeds' exact values, which differ only for a learner.",
         type_of_difference(measure), .is_detail = true}};
    size_t first = table.column_count;
    for (size_t i = 0; i < LENGTH(columns); i++)
        table_add_column(&table, columns[i]);

    for (uint32_t pool = 0; pool < pools->count; pool++) {
        struct sample sample = pools->item[pool].sample;
        struct pooled figure = pool_figure(pools, pool, 0);
        const double cells[LENGTH(columns)] = {
            sample.seeds, figure.played.mean, moments_deviation(figure.played, sample.seeds),
            figure.exact.mean, moments_deviation(figure.exact, sample.seeds)};
        set_factors(&table, pool, pools, pool, first);
        for (size_t i = 0; i < LENGTH(columns); i++)
            table_set(&table, first + i, pool, cells[i]);
        if (sample.learns)
            table.columns[table.column_count - 1].is_detail = false;
    }
    return table;
}

struct table differences_table(const struct pools *pools, size_t most_rows) {
    size_t compared = 0;
    for (uint32_t pool = 0; pool < pools->count; pool++)
        compared += pool_comparison(pools, pool) != NULL;
    if (!compared)
        return (struct table){0};

    struct table table = {.rows = compared < most_rows ? compared : most_rows};
    table.title = text_format("Differences on the same dice%s",
                              pools_have_replicates(pools) ? ", over the seeds" : "");
    note_cut(&table, compared);

    add_factors(&table, pools, points_first_figure(pools));
    size_t against = add_text(&table, "against", NULL, "The strategy that it is compared with.");
    size_t played = add_estimate(
        &table, (struct column){"difference", "difference",
                                "Its simulated mean score less the other's. Below 0 is better.",
                                .type = COLUMN_REAL});
    size_t exact = table_add_column(
        &table, (struct column){"exact difference", NULL, "Its exact mean score less the other's.",
                                .type = COLUMN_REAL});
    size_t better = table_add_column(
        &table, (struct column){"better", NULL, "The share of games in which it scored lower.",
                                .type = COLUMN_RATE});
    size_t worse = table_add_column(
        &table, (struct column){"worse", NULL, "The share of games in which it scored higher.",
                                .type = COLUMN_RATE});

    for (uint32_t pool = 0, row = 0; row < table.rows; pool++) {
        const struct pooled_comparison *comparison = pool_comparison(pools, pool);
        if (!comparison)
            continue;
        set_factors(&table, row, pools, pool, against);
        table_set_text(&table, against, row,
                       catalog_entry(&pools->references, comparison->against));
        set_estimate(&table, played, row,
                     estimate_played(&comparison->difference, pool_compared(pools, pool)));
        table_set(&table, exact, row, comparison->difference.exact.mean);
        table_set(&table, better, row, comparison->better_rate.mean);
        table_set(&table, worse, row, comparison->worse_rate.mean);
        row++;
    }
    return table;
}

/* A row of the fairness table. */
struct fairness_row {
    uint32_t pool;
    const char *note;
};

static const char *fairness_note(const struct extremes *ends, struct estimate gap) {
    if (ends->kind != LEAD_CLEAR)
        return "";
    if (extreme_is_level(&ends->low, gap))
        return ends->low.level_count > 1 ? "among the fairest" : "fairest";
    if (extreme_is_level(&ends->high, gap))
        return ends->high.level_count > 1 ? "among the least fair" : "least fair";
    return "";
}

/* Lists the cases of one line-up, or only its extremes. Returns how many rows it has added. */
static size_t list_fairness(struct subset cases, const struct estimate *all_gaps,
                            bool only_extremes, struct fairness_row *rows) {
    struct estimate *gaps = NEW_ARRAY(struct estimate, cases.count);
    for (uint32_t i = 0; i < cases.count; i++)
        gaps[i] = all_gaps[cases.members[i]];
    struct extremes ends = extremes_of(gaps, cases.count);

    size_t count = 0;
    for (uint32_t i = 0; i < cases.count; i++) {
        /* Where no case stands out, the first stands for all. */
        bool is_extreme =
            ends.kind == LEAD_CLEAR ? i == ends.low.index || i == ends.high.index : i == 0;
        if (is_extreme || !only_extremes)
            rows[count++] = (struct fairness_row){cases.members[i], fairness_note(&ends, gaps[i])};
    }
    free(gaps);
    return count;
}

static void fill_fairness(struct table *table, const struct pools *pools,
                          const struct estimate *gaps, const struct fairness_row *rows) {
    add_factors(table, pools, pools->key_count);
    size_t lineup = add_text(table, "line-up", NULL, "The strategies in the seats.");
    size_t favours = add_text(table, "favours", NULL, "The seat that wins most often.");
    size_t gap = add_estimate(table, SEAT_GAP);
    size_t relative = table_add_column(
        table, (struct column){"of a fair share", NULL,
                               "The gap between seats as a part of an equal share, which can be "
                               "compared across numbers of players.",
                               .type = COLUMN_RATE});
    size_t note = add_text(table, "note", NULL, "How it compares with the line-up's other cases.");

    for (size_t row = 0; row < table->rows; row++) {
        uint32_t pool = rows[row].pool;
        char *name = pool_name(pools, pool);
        char *seats = gap_is_clear(gaps[pool]) ? favoured_seats(pools, pool)
                      : gap_is_tie(gaps[pool]) ? text_copy("none")
                                               : text_copy("within the noise");
        set_factors(table, row, pools, pool, pools->key_count);
        table_set_text(table, lineup, row, name);
        table_set_text(table, favours, row, seats);
        set_estimate(table, gap, row, gaps[pool]);
        table_set(table, relative, row, gaps[pool].value * pools->item[pool].seats);
        table_set_text(table, note, row, rows[row].note);
        free(seats);
        free(name);
    }
}

struct table fairness_table(const struct pools *pools, size_t most_rows) {
    size_t alike = 0;
    for (uint32_t pool = 0; pool < pools->count; pool++)
        alike += seats_are_alike(pools, pool);
    if (!alike)
        return (struct table){0};

    struct estimate *gaps = seat_gaps(pools);
    struct fairness_row *rows = NEW_ARRAY(struct fairness_row, alike);
    size_t row_count = 0;
    struct partition lineups = partition_by_lineup(pools, ANY_MEASURE);
    for (uint32_t set = 0; set < lineups.count; set++) {
        struct subset cases = partition_subset(&lineups, set);
        if (seats_are_alike(pools, *cases.members))
            row_count += list_fairness(cases, gaps, alike > most_rows, rows + row_count);
    }
    partition_free(&lineups);

    struct table table = {.rows = row_count < most_rows ? row_count : most_rows};
    table.title = text_copy("Fairness by seat: the largest share of the wins less the smallest");
    if (alike > most_rows)
        text_append(&table.title, ", at the extremes of %s cases",
                    text_grouped((double)alike).text);
    note_cut(&table, row_count);
    fill_fairness(&table, pools, gaps, rows);
    free(rows);
    free(gaps);
    return table;
}
