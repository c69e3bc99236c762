#include "report/charts.h"

#include "config/read_rules.h"
#include "config/value.h"
#include "game/chips.h"
#include "results/record.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_DISTRIBUTIONS = 12, MOST_PLAIN_SCORE = 2080 };

static double item_of(const json_t *record, const char *field, size_t index) {
    const json_t *item = json_array_get(json_object_get(record, field), index);
    return json_is_number(item) ? json_number_value(item) : NAN;
}

/* How many records at the start share the first one's swept values, up to `most`. */
static size_t count_shown(const json_t *records, size_t most) {
    const json_t *first = json_array_get(records, 0);
    size_t count = 0;
    while (json_object_get(first, "strategy") && count < most && count < json_array_size(records) &&
           json_equal(json_object_get(json_array_get(records, count), "swept"),
                      json_object_get(first, "swept")))
        count++;
    return count;
}

static void say_which(struct page *page, const json_t *records, size_t shown) {
    char *swept = record_values_text(json_object_get(json_array_get(records, 0), "swept"));
    if (*swept)
        page_text(page, "p", "Shown for %s.", swept);
    if (count_shown(records, shown + 1) > shown)
        page_text(page, "p", "Only the first %zu strategies are shown.", shown);
    free(swept);
}

/* Scores that are read as digits span too much for an axis, so they are grouped by their length. */
static void draw_distribution(struct page *page, const json_t *record, size_t number) {
    size_t count = json_array_size(json_object_get(record, "scores"));
    bool by_length = item_of(record, "scores", count - 1) > MOST_PLAIN_SCORE;
    double games = record_number(record, "games"), played = 0, exact = 0;
    char *name = record_name(record), *file_name = text_format("distribution-%zu", number);
    struct plot plot;
    plot_begin(&plot, name, by_length ? "digits in the score" : "score", "% of games");
    fputs(
        "set yrange [0:*]\nset offsets 1, 1, graph 0.05, 0\nset autoscale xfix\nset boxwidth 0.8\n"
        "$data << END\n",
        plot.file);
    for (size_t i = 0; i < count; i++) {
        double x = item_of(record, "scores", i), next = item_of(record, "scores", i + 1);
        played += 100 * item_of(record, "counts", i) / games;
        exact += 100 * item_of(record, "exact_chances", i);
        if (by_length && ceil(log10(x + 1)) == ceil(log10(next + 1)))
            continue;
        fprintf(plot.file, "%g %g %g\n", by_length ? ceil(log10(x + 1)) : x, played, exact);
        played = exact = 0;
    }
    fputs("END\n", plot.file);
    if (!isnan(games))
        plot_series(&plot, "simulated", "$data using 1:2 with boxes fill solid 1 noborder lt 6");
    if (!isnan(item_of(record, "exact_chances", 0)))
        plot_series(&plot, "exact", "$data using 1:3 with points lt 7 pt 7 ps 0.45");
    page_figure(page, &plot, file_name);
    free(file_name);
    free(name);
}

void chart_distributions(struct page *page, const json_t *records) {
    size_t shown = count_shown(records, MOST_DISTRIBUTIONS);
    if (!shown)
        return;
    page_text(page, "h2", "Score distributions");
    say_which(page, records, shown);
    for (size_t i = 0; i < shown; i++)
        draw_distribution(page, json_array_get(records, i), i + 1);
}

static void begin_chips_plot(struct plot *plot, const char *title, const struct game *game) {
    plot_begin(plot, title, "chip", "chance, %");
    fprintf(plot->file,
            "set yrange [0:100]\nset xrange [%u.4:%u.6]\nset xtics %d\nset boxwidth 0.7\n",
            game->number[0] - 1U, game->number[game->bits - 1],
            game->number[game->bits - 1] > 16 ? 4 : 1);
}

static void draw_first_roll(struct page *page, const struct game *game) {
    double chances[MAX_CHIPS];
    struct plot plot;
    chips_first_roll_chances(game, chances);
    begin_chips_plot(&plot, "The first roll can flip the chip", game);
    fputs("$data << END\n", plot.file);
    for (unsigned bit = 0; bit < game->bits; bit++)
        fprintf(plot.file, "%u %g\n", game->number[bit], 100 * chances[bit]);
    fputs("END\n", plot.file);
    plot_series(&plot, NULL, "$data with boxes fill solid 1 noborder lt 1");
    page_figure(page, &plot, "first-roll");
}

static void draw_open_at_end(struct page *page, const struct game *game, const json_t *records,
                             size_t shown) {
    struct plot plot;
    begin_chips_plot(&plot, "The chip is still open at the end", game);
    for (size_t i = 0; i < shown; i++) {
        const json_t *record = json_array_get(records, i);
        fprintf(plot.file, "$data%zu << END\n", i);
        for (unsigned bit = 0; bit < game->bits; bit++)
            fprintf(plot.file, "%u %g\n", game->number[bit],
                    100 * item_of(record, "exact_open_at_end", bit));
        fputs("END\n", plot.file);
        char *name = record_name(record);
        plot_series(&plot, name, "$data%zu with linespoints lt %zu", i, i + 1);
        free(name);
    }
    page_figure(page, &plot, "open-at-end");
}

void chart_chips(struct page *page, const json_t *records) {
    size_t shown = count_shown(records, PLOT_SERIES);
    if (!shown || page->has_failed)
        return;
    const json_t *first = json_array_get(records, 0);
    struct tree tree = {0};
    struct rules rules;
    page->has_failed =
        !read_rules(tree_from_json(&tree, "results.json", json_object_get(first, "rules")), &CHIPS,
                    &rules, page->error);
    tree_free(&tree);
    if (page->has_failed)
        return;
    struct game *game = game_create(&rules);
    page_text(page, "h2", "Chip by chip");
    say_which(page, records, shown);
    draw_first_roll(page, game);
    if (json_object_get(first, "exact_open_at_end"))
        draw_open_at_end(page, game, records, shown);
    else
        page_text(page, "p",
                  "Which chips stay open comes from the exact solver, and this board is too large "
                  "for it.");
    game_destroy(game);
}

void chart_tournament(struct page *page, const json_t *records) {
    size_t size = (size_t)lround(sqrt((double)json_array_size(records)));
    json_t *names = json_array();
    for (size_t i = 0; i < size; i++) {
        char *name = value_text(json_object_get(json_array_get(records, i), "second"));
        json_array_append_new(names, json_string(name));
        free(name);
    }
    struct plot plot;
    plot_begin(&plot, "Games that the first player wins, %", "second player", "first player");
    plot_name_ticks(&plot, 'x', names);
    plot_name_ticks(&plot, 'y', names);
    fprintf(plot.file, "set yrange [%zu.5:-0.5]\nset cbrange [0:100]\nunset grid\n$data << END\n",
            size - 1);
    for (size_t i = 0; i < size * size; i++)
        fprintf(plot.file, "%zu %zu %g\n", i % size, i / size,
                100 * record_figure(json_array_get(records, i), "first_win_rate"));
    fputs("END\n", plot.file);
    plot_series(&plot, NULL,
                "$data using 1:2:(0.5):(0.5):3 with boxxyerror fill solid 1 noborder lc palette");
    plot_series(&plot, NULL,
                "$data using 1:2:(sprintf('%%.1f', $3)):($3 < 55 ? 0xFFFFFF : 0) with labels tc "
                "rgb variable");
    page_figure(page, &plot, "cross-table");
    json_decref(names);
}
