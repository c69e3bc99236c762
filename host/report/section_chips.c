#include "report/sections.h"

#include "config/read_rules.h"
#include "game/chips.h"

#include <stdlib.h>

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

static void draw_open_at_end(struct page *page, const struct game *game,
                             const struct survey *survey, size_t shown) {
    struct plot plot;
    begin_chips_plot(&plot, "The chip is still open at the end", game);
    for (size_t i = 0; i < shown; i++) {
        const struct result *result = survey->firsts[i];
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

void section_chips(struct page *page, const struct survey *survey) {
    const struct result *first = survey->firsts[0];
    if (!first->kind->has_chips)
        return;
    json_t *described = json_loads(first->rules, 0, NULL);
    struct tree tree = {0};
    struct rules rules;
    struct error unknown = {0};
    bool is_known =
        read_rules(tree_from_json(&tree, "results.json", described), first->kind, &rules, &unknown);
    error_clear(&unknown);
    tree_free(&tree);
    json_decref(described);
    page_section(page, "Chip by chip");
    if (!is_known) {
        page_note(page, "This version of chips does not know all of these rules.");
        return;
    }
    struct game *game = game_create(&rules);
    size_t shown = note_first_combination(page, survey, PLOT_SERIES);
    draw_first_roll(page, game);
    if (first->open_count)
        draw_open_at_end(page, game, survey, shown);
    else
        page_note(page,
                  "Which chips stay open comes from the exact solver, which was not run here.");
    game_destroy(game);
}
