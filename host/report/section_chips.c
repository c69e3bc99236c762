#include "report/sections.h"

#include "config/read_rules.h"
#include "game/chips.h"

#include <ctype.h>
#include <stdlib.h>

/* The chips that one chart shows, from left to right. A chip's "place" is its bit in a position. */
struct chart_chips {
    const char *chip; /* What the chart's title calls one of these chips. */
    bool is_by_column;
    unsigned count;
    unsigned place[MAX_CHIPS], x[MAX_CHIPS];
};

/* Equal chips are shown as one, by their lowest place, which is the last to stay open. */
static struct chart_chips only_row(const struct game *game) {
    struct chart_chips row = {.chip = game->board.is_stacked ? "a chip of the value" : "the chip"};
    for (unsigned place = 0; place < game->bits; place++)
        if (!place || game->number[place] != game->number[place - 1]) {
            row.x[row.count] = game->number[place];
            row.place[row.count++] = place;
        }
    return row;
}

static struct chart_chips row_of_two(const struct game *game, bool is_back) {
    struct chart_chips row = {is_back ? "the back chip" : "the front chip", .is_by_column = true,
                              .count = game->bits / 2};
    for (unsigned place = 0; place < game->bits; place++) {
        unsigned mark = game->rules.chips.mark[place], column = mark / MARK_COLUMN - 1;
        if ((mark & MARK_BACK) == is_back) {
            row.x[column] = column;
            row.place[column] = place;
        }
    }
    return row;
}

/* Takes over `title`. */
static void begin_chips_plot(struct plot *plot, char *title, const struct game *game,
                             const struct chart_chips *row) {
    *title = (char)toupper((unsigned char)*title);
    plot_begin(plot, title, row->is_by_column ? "chip, in the order of the columns" : "chip",
               "chance, %");
    free(title);
    fputs("set yrange [0:100]\nset boxwidth 0.7\n", plot->file);
    if (!row->is_by_column) {
        unsigned last = row->x[row->count - 1];
        fprintf(plot->file, "set xrange [%u.4:%u.6]\nset xtics %d\n", row->x[0] - 1, last,
                last > 16 ? 4 : 1);
        return;
    }
    struct names names = {0};
    for (unsigned i = 0; i < row->count; i++)
        names_take(&names, text_format("%u", game->number[row->place[i]]));
    plot_name_ticks(plot, 'x', &names);
    names_free(&names);
}

static void write_chances(struct plot *plot, size_t series, const struct chart_chips *row,
                          const double *chances) {
    fprintf(plot->file, "$data%zu << END\n", series);
    for (unsigned i = 0; i < row->count; i++)
        fprintf(plot->file, "%u %g\n", row->x[i], 100 * chances[row->place[i]]);
    fputs("END\n", plot->file);
}

static void draw_first_roll(struct page *page, const struct game *game,
                            const struct chart_chips *row) {
    double chances[MAX_CHIPS];
    struct plot plot;
    chips_first_roll_chances(game, chances);
    /* Of equal chips, the highest place is flipped first. */
    for (unsigned place = 0; place < game->bits; place++)
        chances[place] = chances[highest_bit(game->board.alike[place])];
    begin_chips_plot(&plot, text_format("The first roll can flip %s", row->chip), game, row);
    write_chances(&plot, 0, row, chances);
    plot_series(&plot, NULL, "$data0 with boxes fill solid 1 noborder lt 1");
    page_figure(page, &plot, "first-roll");
}

static void draw_open_at_end(struct page *page, const struct game *game,
                             const struct chart_chips *row, const struct setup *setup,
                             size_t shown) {
    struct plot plot;
    begin_chips_plot(&plot, text_format("%s is still open at the end", row->chip), game, row);
    for (size_t i = 0; i < shown; i++) {
        const struct result *result = setup->shown.results[i];
        if (!result->open_count)
            continue;
        write_chances(&plot, i, row, result->open_at_end);
        char *name = result_name(result);
        plot_series(&plot, name, "$data%zu with linespoints lt %zu", i, i + 1);
        free(name);
    }
    page_figure(page, &plot, "open-at-end");
}

void section_chips(struct page *page, const struct setup *setup) {
    const struct result *first = setup->shown.results[0];
    if (!first->card.kind->has_chips || first->card.is_match)
        return;
    struct rules rules;
    if (!read_spelled_rules(first->rules, first->card.kind, &rules))
        return;
    page_section(page, "Chip by chip");
    struct game *game = game_create(&rules);
    size_t shown = note_shown_combination(page, setup, PLOT_SERIES);
    struct chart_chips rows[2];
    unsigned row_count = rules.front_counts ? 2 : 1;
    for (unsigned i = 0; i < row_count; i++) {
        rows[i] = row_count > 1 ? row_of_two(game, i) : only_row(game);
        draw_first_roll(page, game, &rows[i]);
    }
    for (unsigned i = 0; i < row_count && first->open_count; i++)
        draw_open_at_end(page, game, &rows[i], setup, shown);
    if (!first->open_count)
        page_note(page,
                  "Which chips stay open comes from the exact solver, which was not run here.");
    game_destroy(game);
}
