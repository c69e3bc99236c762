#include "report/html/case_charts.h"

#include "base/memory.h"
#include "model/game/chips.h"
#include "report/analysis/words.h"
#include "study/config/read_rules.h"

#include <string.h>

/* ---- Picking the case ---- */

static bool have_same_values(const struct result *a, const struct result *b) {
    for (size_t i = 0; i < a->settings.count; i++)
        if (strcmp(a->settings.item[i].text, b->settings.item[i].text) != 0)
            return false;
    return true;
}

static void combination_free(struct combination *combination) {
    while (combination->count)
        result_destroy(combination->results[--combination->count]);
}

/* Lower is better. */
static double total_score(const struct combination *combination) {
    double total = 0;
    for (size_t i = 0; i < combination->count; i++) {
        const struct result *result = combination->results[i];
        total += result->is_solved ? result->figures->exact : result->figures->played;
    }
    return total;
}

/* Between equally good combinations, the one with more games shows more. */
void case_picker_finish(struct case_picker *picker) {
    const struct result *shown = picker->shown.results[0];
    const struct result *next = picker->current.results[0];
    bool is_rival = shown && picker->current.count == picker->shown.count &&
                    strcmp(shown->rules, next->rules) == 0 && strcmp(shown->seed, next->seed) == 0;
    double gain = is_rival ? total_score(&picker->shown) - total_score(&picker->current) : 0;
    picker->is_best_of_several |= gain != 0;
    if (!shown || gain > 0 || (is_rival && gain == 0 && next->games > shown->games)) {
        combination_free(&picker->shown);
        picker->shown = picker->current;
        picker->current.count = 0;
    }
    combination_free(&picker->current);
}

void case_picker_add(struct case_picker *picker, const struct result *result) {
    struct combination *current = &picker->current;
    if (current->count && !have_same_values(current->results[0], result))
        case_picker_finish(picker);
    if (current->count < LENGTH(current->results))
        current->results[current->count++] = result_share(result);
}

void case_picker_free(struct case_picker *picker) {
    combination_free(&picker->shown);
    combination_free(&picker->current);
}

/* Returns the case's swept values in words, or NULL if nothing is swept. The caller frees it. */
static char *describe_case(const struct case_picker *picker) {
    const struct settings *swept = &picker->shown.results[0]->settings;
    char *text = NULL;
    for (size_t i = 0; i < swept->count; i++) {
        char *key = words_of_key(swept->item[i].key);
        char *words = words_of_setting(&swept->item[i]);
        text_append(&text, "%s%s: %s", text ? "; " : "", key, words);
        free(words);
        free(key);
    }
    return text;
}

/* Says on the page what is left out. Returns how many results to show, up to `most`. */
static size_t note_case(struct page *page, const struct case_picker *picker, size_t most) {
    if (picker->shown.results[0]->settings.count)
        page_note(page, "Only one case of the sweep is shown%s.",
                  picker->is_best_of_several ? ": the one that scored best under the first rules"
                                             : "");
    if (picker->shown.count > most)
        page_note(page, "Only the first %zu strategies are shown.", most);
    return picker->shown.count < most ? picker->shown.count : most;
}

/* ---- Distributions of scores ---- */

/* Adds a mark for each bar of the histogram, from the games that were played or the exact chances.
 */
static void add_histogram(struct plot *plot, const struct result *result, bool by_length,
                          bool is_exact) {
    double percent = 0;
    for (size_t i = 0; i < result->score_count; i++) {
        const struct score_result *row = &result->scores[i];
        double bar = score_bar(row->score, by_length);
        percent +=
            100 * (is_exact ? row->exact_chance : (double)row->games / (double)result->games);
        if (i + 1 < result->score_count && bar == score_bar(row[1].score, by_length))
            continue;
        char *tooltip = text_format("%s %.0f: %s%% of games, %s", plot->x.label, bar,
                                    text_figure(4, percent).text, is_exact ? "exact" : "simulated");
        plot_add(plot, (struct mark){bar, percent, .tooltip = tooltip});
        percent = 0;
    }
}

static void draw_distributions(struct page *page, const struct case_picker *picker) {
    enum { BAR_LOOK = 5, DOT_LOOK = 0 };
    page_section(page, "Score distributions");
    size_t count = note_case(page, picker, MOST_PANELS);
    bool by_length = false;
    for (size_t i = 0; i < count; i++)
        by_length |= result_has_long_scores(picker->shown.results[i]);

    struct plot plots[MOST_PANELS];
    for (size_t i = 0; i < count; i++) {
        const struct result *result = picker->shown.results[i];
        plots[i] = (struct plot){
            text_format("Scores of %s", result->names[0]), describe_case(picker),
            .x.label = by_length ? "digits in the score" : "score", .y.label = "share of games, %"};
        plot_begin_series(&plots[i], SERIES_BARS, BAR_LOOK, result->games ? "simulated" : "exact");
        add_histogram(&plots[i], result, by_length, !result->games);
        if (result->games && result->is_solved) {
            plot_begin_series(&plots[i], SERIES_POINTS, DOT_LOOK, "exact");
            add_histogram(&plots[i], result, by_length, true);
        }
    }
    plots_share_axes(plots, count);
    for (size_t i = 0; i < count; i++)
        page_figure(page, &plots[i], "distribution");
}

/* ---- Chip by chip ---- */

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
        unsigned mark = game->rules.chips.mark[place];
        unsigned column = mark / MARK_COLUMN - 1;
        if ((mark & MARK_BACK) == is_back) {
            row.x[column] = column;
            row.place[column] = place;
        }
    }
    return row;
}

/* Takes over `title`. */
static struct plot begin_chips_plot(char *title, const struct case_picker *picker,
                                    const struct game *game, const struct chart_chips *row) {
    struct plot plot = {title, describe_case(picker),
                        .x.label = row->is_by_column ? "chip, in the order of the columns" : "chip",
                        .y = {"chance, %", .starts_at_zero = true}};
    extent_include(&plot.y.extent, 100);
    for (unsigned i = 0; row->is_by_column && i < row->count; i++)
        names_take(&plot.x.names, text_format("%u", game->number[row->place[i]]));
    return plot;
}

static void add_chances(struct plot *plot, const struct game *game, const struct chart_chips *row,
                        const char *subject, const double *chances) {
    for (unsigned i = 0; i < row->count; i++) {
        double percent = 100 * chances[row->place[i]];
        char *tooltip = text_format("%s\nchip %u: %s%%", subject, game->number[row->place[i]],
                                    text_figure(4, percent).text);
        plot_add(plot, (struct mark){row->x[i], percent, .tooltip = tooltip});
    }
}

static void draw_first_roll(struct page *page, const struct case_picker *picker,
                            const struct game *game, const struct chart_chips *row) {
    double chances[MAX_CHIPS];
    chips_first_roll_chances(game, chances);
    /* Of equal chips, the highest place is flipped first. */
    for (unsigned place = 0; place < game->bits; place++)
        chances[place] = chances[highest_bit(game->board.alike[place])];

    struct plot plot = begin_chips_plot(
        text_format("Chance that the first roll can flip %s", row->chip), picker, game, row);
    plot_begin_series(&plot, SERIES_BARS, 0, NULL);
    add_chances(&plot, game, row, "the first roll", chances);
    page_figure(page, &plot, "first-roll");
}

static void draw_open_at_end(struct page *page, const struct case_picker *picker,
                             const struct game *game, const struct chart_chips *row, size_t count) {
    struct plot plot = begin_chips_plot(text_format("Chance that %s is open at the end", row->chip),
                                        picker, game, row);
    for (unsigned i = 0; i < count; i++) {
        const struct result *result = picker->shown.results[i];
        if (!result->open_count)
            continue;
        plot_begin_series(&plot, SERIES_LINE, i, result->names[0]);
        add_chances(&plot, game, row, result->names[0], result->open_at_end);
    }
    page_figure(page, &plot, "open-at-end");
}

static void draw_chips(struct page *page, const struct case_picker *picker) {
    const struct result *first = picker->shown.results[0];
    struct rules rules;
    if (!read_spelled_rules(first->rules, first->card.kind, &rules))
        return;

    page_section(page, "Chip by chip");
    size_t count = note_case(page, picker, LOOK_COUNT);
    struct game *game = game_create(&rules);
    struct chart_chips rows[2];
    unsigned row_count = rules.front_counts ? 2 : 1;
    for (unsigned i = 0; i < row_count; i++) {
        rows[i] = row_count > 1 ? row_of_two(game, i) : only_row(game);
        draw_first_roll(page, picker, game, &rows[i]);
    }

    for (unsigned i = 0; i < row_count && first->open_count; i++)
        draw_open_at_end(page, picker, game, &rows[i], count);
    if (!first->open_count)
        page_note(page,
                  "Which chips stay open comes from the exact solver, which was not run here.");
    game_destroy(game);
}

void case_charts_draw(struct page *page, const struct case_picker *picker) {
    if (!scorecard_has_score(&picker->shown.results[0]->card))
        return;
    draw_distributions(page, picker);
    draw_chips(page, picker);
}
