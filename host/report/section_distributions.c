#include "report/sections.h"

#include "report/axis.h"

#include <math.h>
#include <stdlib.h>

/* The axes that all the histograms share. */
struct shared_axes {
    bool by_length;
    struct number_axis x;
    double highest;
};

/* Widens the frame to hold the result's bars, and writes them if there is a file. */
static void visit_bars(struct shared_axes *frame, const struct result *result, FILE *file) {
    double played = 0, exact = 0;
    for (size_t i = 0; i < result->score_count; i++) {
        const struct score_result *row = &result->scores[i];
        double x = score_bar(row->score, frame->by_length);
        played += 100 * (double)row->games / (double)result->games;
        exact += 100 * row->exact_chance;
        if (i + 1 < result->score_count && x == score_bar(row[1].score, frame->by_length))
            continue;
        axis_include(&frame->x, x);
        frame->highest = fmax(frame->highest, fmax(played, exact));
        if (file)
            fprintf(file, "%g %g %g\n", x, played, exact);
        played = exact = 0;
    }
}

static void draw(struct page *page, struct shared_axes *frame, const struct result *result) {
    char *name = result_name(result);
    struct plot plot;
    plot_begin(&plot, name, frame->by_length ? "digits in the score" : "score", "% of games");
    plot.height = plot.height * 3 / 4;
    axis_draw(&frame->x, &plot, 'x');
    double margin = fmax(0.7, (frame->x.most - frame->x.least) / 30);
    fprintf(plot.file, "set xrange [%g:%g]\nset yrange [0:%g]\nset boxwidth 0.8\n$data << END\n",
            frame->x.least - margin, frame->x.most + margin, 1.05 * frame->highest);
    visit_bars(frame, result, plot.file);
    fputs("END\n", plot.file);
    if (result->games)
        plot_series(&plot, "simulated", "$data using 1:2 with boxes fill solid 1 noborder lt 6");
    if (result->is_solved)
        plot_series(&plot, "exact", "$data using 1:3 with points lt 7 pt 7 ps 0.3");
    page_figure(page, &plot, "distribution");
    free(name);
}

void section_distributions(struct page *page, const struct setup *setup) {
    if (!scorecard_has_score(&setup->shown.results[0]->card))
        return;
    page_section(page, "Score distributions");
    size_t shown = note_shown_combination(page, setup, MOST_SHOWN - 1);
    struct shared_axes frame = {0};
    for (size_t i = 0; i < shown; i++)
        frame.by_length |= result_has_long_scores(setup->shown.results[i]);
    for (size_t i = 0; i < shown; i++)
        visit_bars(&frame, setup->shown.results[i], NULL);
    for (size_t i = 0; i < shown; i++)
        draw(page, &frame, setup->shown.results[i]);
}
