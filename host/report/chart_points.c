#include "report/charts.h"

#include "config/read_rules.h"
#include "game/chips.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DISTRIBUTIONS = 12, MOST_PLAIN_SCORE = 2080 };

/* How many results at the start share the first one's swept values, up to `most`. */
static size_t count_shown(const struct table *table, size_t most) {
    const struct settings *first = &table->rows[0]->settings;
    size_t count = 0;
    for (; count < most && count < table->row_count; count++)
        for (size_t i = 0; i < first->count; i++)
            if (strcmp(table->rows[count]->settings.item[i].text, first->item[i].text) != 0)
                return count;
    return count;
}

static void say_which(struct page *page, const struct table *table, size_t shown) {
    char *swept = settings_text(&table->rows[0]->settings);
    if (*swept)
        page_text(page, "p", "Shown for %s.", swept);
    if (count_shown(table, shown + 1) > shown)
        page_text(page, "p", "Only the first %zu strategies are shown.", shown);
    free(swept);
}

/* Scores that are read as digits span too much for an axis, so they are grouped by their length. */
static void draw_distribution(struct page *page, const struct result *result, size_t number) {
    size_t count = result->score_count;
    bool by_length = count && result->scores[count - 1].score > MOST_PLAIN_SCORE;
    double played = 0, exact = 0;
    char *name = result_name(result), *file_name = text_format("distribution-%zu", number);
    struct plot plot;
    plot_begin(&plot, name, by_length ? "digits in the score" : "score", "% of games");
    fputs(
        "set yrange [0:*]\nset offsets 1, 1, graph 0.05, 0\nset autoscale xfix\nset boxwidth 0.8\n"
        "$data << END\n",
        plot.file);
    for (size_t i = 0; i < count; i++) {
        const struct score_result *row = &result->scores[i];
        double x = (double)row->score, next = i + 1 < count ? (double)row[1].score : NAN;
        played += 100 * (double)row->games / (double)result->games;
        exact += 100 * row->exact_chance;
        if (by_length && ceil(log10(x + 1)) == ceil(log10(next + 1)))
            continue;
        fprintf(plot.file, "%g %g %g\n", by_length ? ceil(log10(x + 1)) : x, played, exact);
        played = exact = 0;
    }
    fputs("END\n", plot.file);
    if (result->games)
        plot_series(&plot, "simulated", "$data using 1:2 with boxes fill solid 1 noborder lt 6");
    if (result->is_solved)
        plot_series(&plot, "exact", "$data using 1:3 with points lt 7 pt 7 ps 0.45");
    page_figure(page, &plot, file_name);
    free(file_name);
    free(name);
}

void chart_distributions(struct page *page, const struct table *table) {
    if (table->rows[0]->kind->endings)
        return;
    size_t shown = count_shown(table, MOST_DISTRIBUTIONS);
    page_text(page, "h2", "Score distributions");
    say_which(page, table, shown);
    for (size_t i = 0; i < shown; i++)
        draw_distribution(page, table->rows[i], i + 1);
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

static void draw_open_at_end(struct page *page, const struct game *game, const struct table *table,
                             size_t shown) {
    struct plot plot;
    begin_chips_plot(&plot, "The chip is still open at the end", game);
    for (size_t i = 0; i < shown; i++) {
        const struct result *result = table->rows[i];
        fprintf(plot.file, "$data%zu << END\n", i);
        for (unsigned bit = 0; bit < game->bits && bit < result->open_count; bit++)
            fprintf(plot.file, "%u %g\n", game->number[bit], 100 * result->open_at_end[bit]);
        fputs("END\n", plot.file);
        char *name = result_name(result);
        plot_series(&plot, name, "$data%zu with linespoints lt %zu", i, i + 1);
        free(name);
    }
    page_figure(page, &plot, "open-at-end");
}

void chart_chips(struct page *page, const struct table *table) {
    const struct result *first = table->rows[0];
    if (!first->kind->has_chips || page->has_failed)
        return;
    size_t shown = count_shown(table, PLOT_SERIES);
    json_t *described = json_loads(first->rules, 0, NULL);
    struct tree tree = {0};
    struct rules rules;
    page->has_failed = !read_rules(tree_from_json(&tree, "results.json", described), first->kind,
                                   &rules, page->error);
    tree_free(&tree);
    json_decref(described);
    if (page->has_failed)
        return;
    struct game *game = game_create(&rules);
    page_text(page, "h2", "Chip by chip");
    say_which(page, table, shown);
    draw_first_roll(page, game);
    if (first->open_count)
        draw_open_at_end(page, game, table, shown);
    else
        page_text(page, "p",
                  "Which chips stay open comes from the exact solver, and this board is too large "
                  "for it.");
    game_destroy(game);
}

void chart_tournament(struct page *page, const struct table *table) {
    size_t size = (size_t)lround(sqrt((double)table->row_count));
    struct names names = {0};
    for (size_t i = 0; i < size; i++)
        names_take(&names, text_copy(table->rows[i]->names[1]));
    struct plot plot;
    plot_begin(&plot, "Games that the first player wins, %", "second player", "first player");
    plot_name_ticks(&plot, 'x', &names);
    plot_name_ticks(&plot, 'y', &names);
    fprintf(plot.file, "set yrange [%zu.5:-0.5]\nset cbrange [0:100]\nunset grid\n$data << END\n",
            size - 1);
    for (size_t i = 0; i < size * size; i++)
        fprintf(plot.file, "%zu %zu %g\n", i % size, i / size,
                100 * result_headline(table->rows[i]));
    fputs("END\n", plot.file);
    plot_series(&plot, NULL,
                "$data using 1:2:(0.5):(0.5):3 with boxxyerror fill solid 1 noborder lc palette");
    plot_series(&plot, NULL,
                "$data using 1:2:(sprintf('%%.1f', $3)):($3 < 55 ? 0xFFFFFF : 0) with labels tc "
                "rgb variable");
    page_figure(page, &plot, "cross-table");
    names_free(&names);
}
