#include "report/charts.h"

#include "base/memory.h"
#include "report/axis.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { MOST_ROWS = 2000 };

/* A point of several rounds is a curve. Points of one round join up where only their games differ.
 */
static char *curve_name(const struct result *result) {
    char *name = result_name(result);
    for (size_t i = 0; i < result->settings.count; i++) {
        const char *key = result->settings.item[i].key, *dot = strrchr(key, '.');
        if (result->round_count > 1 || strcasecmp(dot ? dot + 1 : key, "games") != 0)
            text_append(&name, " %s=%s", key, result->settings.item[i].text);
    }
    return name;
}

void learning_chart_add(struct learning_chart *chart, const struct result *result) {
    if (!result->round_count)
        return;
    char *name = curve_name(result);
    size_t at = 0;
    while (at < chart->count && strcmp(chart->curves[at].name, name) != 0)
        at++;
    struct curve *curve = &chart->curves[at];
    if (at == chart->count && at <= MOST_CURVES)
        chart->curves[chart->count++].name = text_copy(name);
    free(name);
    if (at > MOST_CURVES ||
        (curve->count && (result->round_count > 1 || curve->count >= MOST_ROWS)))
        return;
    RESERVE(curve->rounds, curve->capacity, curve->count + result->round_count);
    for (size_t i = 0; i < result->round_count; i++)
        curve->rounds[curve->count++] = result->rounds[i];
}

void learning_chart_free(struct learning_chart *chart) {
    for (size_t i = 0; i < chart->count; i++) {
        free(chart->curves[i].name);
        free(chart->curves[i].rounds);
    }
}

/* Two equally good policies can differ by the rounding of the solver's sums. */
static double gap_of(const struct round_result *round) {
    return fabs(round->gap_to_optimal) > 1e-13 * fabs(round->optimal_mean) ? round->gap_to_optimal
                                                                           : 0;
}

static double figure_of(const struct round_result *round, bool is_gap) {
    return is_gap ? gap_of(round) : round->exact_mean;
}

static void draw(const struct learning_chart *chart, struct page *page, bool is_gap,
                 struct number_axis y, struct plot *plot) {
    size_t shown = chart->count < MOST_CURVES ? chart->count : MOST_CURVES;
    struct number_axis x = {0};
    for (const struct curve *curve = chart->curves; curve < chart->curves + shown; curve++)
        for (size_t i = 0; i < curve->count; i++) {
            axis_include(&x, (double)curve->rounds[i].training_games);
            axis_include(&y, figure_of(&curve->rounds[i], is_gap));
        }
    x.wants_logarithms = x.most > 30 * x.least;
    if (!x.wants_logarithms)
        axis_include(&x, 0);
    axis_draw(&x, plot, 'x');
    axis_draw(&y, plot, 'y');
    for (size_t number = 1; number <= shown; number++) {
        const struct curve *curve = &chart->curves[number - 1];
        fprintf(plot->file, "$data%zu << END\n", number);
        for (size_t i = 0; i < curve->count; i++)
            fprintf(plot->file, "%.17g %.17g\n",
                    axis_place(&x, (double)curve->rounds[i].training_games),
                    axis_place(&y, figure_of(&curve->rounds[i], is_gap)));
        fputs("END\n", plot->file);
        plot_series(plot, curve->name, "$data%zu with linespoints lt %zu dt %zu", number, number,
                    1 + (number - 1) / PLOT_SERIES);
    }
    page_figure(page, plot, is_gap ? "learning-gap" : "learning");
}

/* Draws the line of optimal play, and returns an axis that reaches it. */
static struct number_axis draw_optimal(struct plot *plot, double value) {
    struct number_axis y = {0};
    axis_include(&y, value);
    plot_series(plot, "optimal", "%.17e with lines lt 7 dt 2", value);
    return y;
}

/* What the mean score means, in a game that names its endings. */
static char *explain_scores(const struct game_kind *kind) {
    if (!kind->endings)
        return text_copy("");
    char *text =
        text_format(" A %s for the %s player scores 0", kind->verdicts[0][0], kind->seat_names[0]);
    for (unsigned outcome = 1; outcome < kind->rate_count; outcome++)
        text_append(&text, outcome + 1 < kind->rate_count ? ", a %s %u" : " and a %s %u.",
                    kind->verdicts[0][outcome], outcome);
    return text;
}

void learning_chart_draw(const struct learning_chart *chart, const struct game_kind *kind,
                         struct page *page) {
    if (!chart->count)
        return;
    double optimal = chart->curves->rounds->optimal_mean;
    bool shares_optimal = true, has_gap = false;
    for (const struct curve *curve = chart->curves; curve < chart->curves + chart->count; curve++) {
        shares_optimal &= curve->rounds->optimal_mean == optimal;
        for (size_t i = 0; i < curve->count; i++)
            has_gap |= curve->count > 1 && gap_of(&curve->rounds[i]) > 0;
    }
    char *scores = explain_scores(kind);
    page_text(page, "h2", "Learning");
    page_text(page, "p", "The solver's verdict on the learned policy after each round.%s%s", scores,
              chart->count > MOST_CURVES ? " Only the first curves are shown; learning.csv has all."
                                         : "");
    free(scores);

    struct plot plot;
    if (shares_optimal) {
        plot_begin(&plot, "Learned policies against optimal play", "training games",
                   "exact mean score");
        draw(chart, page, false, draw_optimal(&plot, optimal), &plot);
    }
    if (shares_optimal && !has_gap)
        return;
    plot_begin(&plot, "The gap to optimal play", "training games", "exact mean less the optimal");
    draw(chart, page, true,
         shares_optimal ? (struct number_axis){.wants_logarithms = true} : draw_optimal(&plot, 0),
         &plot);
}
