#include "report/charts.h"

#include "results/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_CURVES = 12, MOST_ROWS = 2000 };

/* A point of several rounds is a curve. Points of one round join up where only their games differ.
 */
static char *curve_name(const json_t *record, bool is_one_round) {
    json_t *values = json_copy(json_object_get(record, "swept")), *value;
    const char *key;
    json_object_foreach(json_object_get(record, "swept"), key, value) {
        const char *dot = strrchr(key, '.');
        if (is_one_round && strcasecmp(dot ? dot + 1 : key, "games") == 0)
            json_object_del(values, key);
    }
    char *name = record_name(record), *text = record_values_text(values);
    text_append(&name, "%s%s", *text ? " " : "", text);
    free(text);
    json_decref(values);
    return name;
}

void learning_chart_add(json_t *curves, const json_t *record) {
    json_t *rounds = json_object_get(record, "learning");
    if (!json_array_size(rounds))
        return;
    char *name = curve_name(record, json_array_size(rounds) == 1);
    json_t *curve = json_object_get(curves, name);
    if (curve && json_array_size(rounds) == 1 && json_array_size(curve) < MOST_ROWS)
        json_array_extend(curve, rounds);
    else if (!curve && json_object_size(curves) <= MOST_CURVES)
        json_object_set_new(curves, name, json_copy(rounds));
    free(name);
}

static void draw(json_t *curves, struct page *page, const char *field, const char *file_name,
                 struct plot *plot) {
    const char *name;
    json_t *curve;
    size_t number = 0;
    double least = INFINITY, most = 0;
    json_object_foreach(curves, name, curve) {
        if (++number > MOST_CURVES)
            break;
        fprintf(plot->file, "$data%zu << END\n", number);
        for (size_t i = 0; i < json_array_size(curve); i++) {
            const json_t *round = json_array_get(curve, i);
            double games = record_number(round, "training_games");
            fprintf(plot->file, "%.15g %.15g\n", games, record_number(round, field));
            least = fmin(least, games);
            most = fmax(most, games);
        }
        fputs("END\n", plot->file);
        plot_series(plot, name, "$data%zu with linespoints lt %zu dt %zu", number, number,
                    1 + (number - 1) / PLOT_SERIES);
    }
    fprintf(plot->file,
            most > 30 * least ? "set logscale x\nset xrange [%g/1.5:%g*1.5]\n"
                              : "set xrange [%g*0:%g*1.05]\n",
            least, most);
    fputs("set format x '%.0s%c'\nset offsets 0, 0, graph 0.05, graph 0.05\n", plot->file);
    page_figure(page, plot, file_name);
}

void learning_chart_draw(json_t *curves, bool is_duel, struct page *page) {
    if (!json_object_size(curves))
        return;
    const json_t *first = json_array_get(json_object_iter_value(json_object_iter(curves)), 0);
    double optimal = record_number(first, "optimal_mean");
    bool shares_optimal = true, has_gap = false;
    const char *name;
    json_t *curve;
    json_object_foreach(curves, name, curve) {
        shares_optimal &= record_number(json_array_get(curve, 0), "optimal_mean") == optimal;
        has_gap |= json_array_size(curve) > 1 &&
                   record_number(json_array_get(curve, 0), "gap_to_optimal") > 0;
    }
    page_text(page, "h2", "Learning");
    page_text(page, "p", "The solver's verdict on the learned policy after each round.%s%s",
              is_duel ? " A win for the first player scores 0, a draw 1 and a loss 2." : "",
              json_object_size(curves) > MOST_CURVES
                  ? " Only the first curves are shown; learning.csv has all."
                  : "");

    struct plot plot;
    if (shares_optimal) {
        plot_begin(&plot, "Learned policies against optimal play", "training games",
                   "exact mean score");
        plot_series(&plot, "optimal", "%.15g with lines lt 7 dt 2", optimal);
        draw(curves, page, "exact_mean", "learning", &plot);
    }
    if (shares_optimal && !has_gap)
        return;
    plot_begin(&plot, "The gap to optimal play", "training games", "exact mean less the optimal");
    if (shares_optimal)
        fputs("set logscale y\n", plot.file);
    else
        plot_series(&plot, "optimal", "0 with lines lt 7 dt 2");
    draw(curves, page, "gap_to_optimal", "learning-gap", &plot);
}
