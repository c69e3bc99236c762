/* Benchmark records side by side, as CSV and as a chart. */
#include "bench/contrast.h"

#include "base/csv.h"
#include "base/file.h"
#include "base/json.h"
#include "report/axis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_json_cell(struct csv *csv, const json_t *value) {
    char *text = json_text(json_is_null(value) ? NULL : value);
    csv_value(csv, json_is_number(value) ? json_number_value(value) : NAN, text);
    free(text);
}

/* Where each column after the record's name comes from: an object of the entry, or the entry
 * itself, or the workload. */
static const struct column {
    const char *name, *object, *field;
} COLUMNS[] = {{"label", NULL, "label"},
               {"date", NULL, "date"},
               {"commit", NULL, "commit"},
               {"kernels", NULL, "kernels"},
               {"processor", "machine", "processor"},
               {"os", "machine", "os"},
               {"load", "machine", "load"},
               {"device", "device", "name"},
               {"driver", "device", "driver"},
               {"threads", NULL, "threads"},
               {0}};
static const char *const WORKLOAD_COLUMNS[] = {"kernel", "games_per_second", "lowest", "highest",
                                               "spread", "times_first",      "low",    "high",
                                               NULL};

void contrast_write_csv(const json_t *contrast, FILE *file) {
    const json_t *records = json_object_get(contrast, "records");
    struct csv csv = {.file = file};
    csv_text(&csv, "record");
    for (const struct column *column = COLUMNS; column->name; column++)
        csv_text(&csv, column->name);
    csv_text(&csv, "score");
    csv_text(&csv, "workload");
    for (const char *const *column = WORKLOAD_COLUMNS; *column; column++)
        csv_text(&csv, *column);
    csv_header(&csv, (const char *const[]){"valid", NULL});
    for (size_t i = 0; i < json_array_size(records); i++) {
        json_t *entry = json_array_get(records, i), *rates;
        char *record = contrast_name(records, i);
        const char *workload;
        json_object_foreach(json_object_get(entry, "workloads"), workload, rates) {
            csv_text(&csv, record);
            for (const struct column *column = COLUMNS; column->name; column++)
                write_json_cell(
                    &csv,
                    json_object_get(column->object ? json_object_get(entry, column->object) : entry,
                                    column->field));
            csv_real(&csv,
                     json_field_number(json_object_get(entry, "score"), "games_per_second") / 1e6);
            csv_text(&csv, workload);
            for (const char *const *column = WORKLOAD_COLUMNS; *column; column++)
                write_json_cell(&csv, json_object_get(rates, *column));
            write_json_cell(&csv, json_object_get(entry, "valid"));
            csv_end_row(&csv);
        }
        free(record);
    }
}

/* The caller frees the name. */
static char *chart_name(const json_t *records, size_t index) {
    const json_t *label = contrast_field(records, index, "label");
    char *own = label ? json_text(label) : contrast_name(records, index),
         *name = text_format("#%zu%s %s", index + 1,
                             contrast_is_doubted(records, index) ? " (disturbed)" : "", own);
    free(own);
    return name;
}

static double score_of(const json_t *records, size_t index, const char *field) {
    return json_field_number(contrast_field(records, index, "score"), field) / 1e6;
}

/* Returns false if no record has a score. A disturbed record's bar is grey. */
static bool plot_scores(struct plot *plot, const json_t *records) {
    struct number_axis axis = {0};
    size_t count = json_array_size(records), rows = 0;
    char *data = NULL;
    for (size_t i = 0; i < count; i++) {
        double score = score_of(records, i, "games_per_second");
        if (isnan(score))
            continue;
        if (!rows++)
            plot_begin(plot, "Score, with its 95% interval", "million games a second", NULL);
        size_t row = 0;
        for (size_t other = 0; other < count; other++) {
            double rival = score_of(records, other, "games_per_second");
            row += rival > score || (rival == score && other < i);
        }
        char *name = chart_name(records, i),
             *label = text_format("%s for %s", text_figure(1, score).text, name);
        fprintf(plot->file, "set label %s at 0, %zu left offset 0,1\n", plot_text(plot, label).text,
                row);
        text_append(&data, "%zu %g %g %g %d\n", row, score, score_of(records, i, "low"),
                    score_of(records, i, "high"),
                    contrast_is_doubted(records, i) ? 0xBBBBBB : 0x56B4E9);
        axis_include(&axis, score_of(records, i, "high"));
        free(label);
        free(name);
    }
    if (!rows)
        return false;
    axis_include(&axis, 0);
    axis_draw(&axis, plot, 'x');
    plot->height = 44 * rows;
    fprintf(plot->file,
            "set border 1\nset lmargin 2\nunset ytics\nset xrange [0:]\nset yrange "
            "[%zu.35:-0.7]\n$data << END\n%sEND\n",
            rows - 1, data);
    plot_series(plot, NULL,
                "$data using 2:1:(0):2:($1-0.2):($1+0.2):5 with boxxyerror fill solid noborder lc "
                "rgb variable");
    plot_series(plot, NULL, "$data using 2:1:3:4 with xerrorbars lt 7 lw 1 ps 0");
    free(data);
    return true;
}

/* Each record is shifted a little within a workload's row, so that equal rates stay visible. */
static void add_record(struct plot *plot, struct number_axis *axis, const json_t *records,
                       size_t index, const struct names *workloads) {
    double shift = 0.6 * (((double)index + 0.5) / (double)json_array_size(records) - 0.5);
    fprintf(plot->file, "$data%zu << END\n", index);
    for (size_t row = 0; row < workloads->count; row++) {
        const json_t *rates =
            json_object_get(contrast_field(records, index, "workloads"), workloads->item[row]);
        double lowest = json_field_number(rates, "lowest"),
               highest = json_field_number(rates, "highest");
        axis_include(axis, lowest);
        axis_include(axis, highest);
        fprintf(plot->file, "%g %g %g %g\n", json_field_number(rates, "games_per_second"),
                (double)row + shift, lowest, highest);
    }
    fputs("END\n", plot->file);
    char *key = chart_name(records, index);
    plot_series(plot, key, "$data%zu with xerrorbars lt %zu lw 1 ps 0.6", index, index + 1);
    free(key);
}

static bool check_replaceable(const char *path, struct error *error) {
    char start[1024] = "", *lower = text_lower(path);
    bool is_svg = text_matches("*.svg", lower);
    free(lower);
    if (!is_svg)
        return FAIL(error, STATUS_USAGE, "--chart %s: the chart is SVG, so end its name in .svg",
                    path);
    FILE *file = fs_stream(path, FS_READ);
    bool is_free =
        !file || (fread(start, 1, sizeof start - 1, file) && strstr(start, "Produced by GNUPLOT"));
    if (file)
        fclose(file);
    return is_free ||
           FAIL(error, STATUS_USAGE,
                "%s is not a chart, so it is left alone; give --chart another file name", path);
}

static void plot_workloads(struct plot *plot, const json_t *records) {
    json_t *listed = contrast_workloads(records), *unused;
    struct names workloads = {0};
    struct number_axis axis = {.wants_logarithms = true};
    const char *name;
    json_object_foreach(listed, name, unused)
        names_take(&workloads, text_copy(name));
    plot_begin(plot, "The median and the range of the rounds", "games a second", NULL);
    plot->height = workloads.count * (20 + 4 * json_array_size(records));
    plot_name_ticks(plot, 'y', &workloads);
    fprintf(plot->file, "set yrange [%zu.5:-0.5]\nset grid xtics\n", workloads.count - 1);
    for (size_t i = 0; i < json_array_size(records); i++)
        add_record(plot, &axis, records, i, &workloads);
    axis_draw(&axis, plot, 'x');
    names_free(&workloads);
    json_decref(listed);
}

/* The file is one SVG that holds the two plots, one above the other. */
bool contrast_draw(const json_t *contrast, const char *path, struct error *error) {
    const json_t *records = json_object_get(contrast, "records");
    char *plots = NULL;
    size_t height = 0;
    bool is_drawn = check_replaceable(path, error);
    for (int part = 0; is_drawn && part < 2; part++) {
        struct plot plot;
        if (part)
            plot_workloads(&plot, records);
        else if (!plot_scores(&plot, records))
            continue;
        char *svg = plot_render(&plot, error), *element = svg ? strstr(svg, "<svg") : NULL;
        if (element)
            text_append(&plots, "<svg y=\"%zu\" height=\"%zu\"%s", height, plot.height,
                        element + 4);
        height += plot.height;
        is_drawn = svg;
        free(svg);
    }
    struct draft draft;
    is_drawn = is_drawn && draft_begin(&draft, path, error);
    if (is_drawn)
        fprintf(draft.file,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %zu\">\n%s</svg>\n",
                PLOT_WIDTH, height, plots ? plots : "");
    free(plots);
    return is_drawn && draft_commit(&draft, error);
}
