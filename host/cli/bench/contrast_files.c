/* Benchmark records side by side, as CSV and as a chart. */
#include "cli/bench/contrast.h"

#include "base/csv.h"
#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "report/html/plot.h"
#include "study/store/file_list.h"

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
        json_t *entry = json_array_get(records, i);
        json_t *rates;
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
    char *own = label ? json_text(label) : contrast_name(records, index);
    char *name = text_format("#%zu%s %s", index + 1,
                             contrast_is_doubted(records, index) ? " (disturbed)" : "", own);
    free(own);
    return name;
}

static double score_of(const json_t *records, size_t index, const char *field) {
    return json_field_number(contrast_field(records, index, "score"), field) / 1e6;
}

/* Has no series if no record has a score. A disturbed record's bar is grey. */
static struct plot plot_scores(const json_t *records) {
    enum { STEADY_LOOK = 5, DISTURBED_LOOK = 7 };
    struct plot plot = {text_copy("Benchmark score, with its 95% confidence interval"),
                        .x.label = "million games a second", .has_rows = true};
    size_t count = json_array_size(records);
    bool *is_placed = NEW_ARRAY(bool, count);
    for (;;) {
        size_t best = count;
        for (size_t i = 0; i < count; i++) {
            double score = score_of(records, i, "games_per_second");
            if (!is_placed[i] && !isnan(score) &&
                (best == count || score > score_of(records, best, "games_per_second")))
                best = i;
        }
        if (best == count)
            break;
        is_placed[best] = true;

        struct mark mark = {
            score_of(records, best, "games_per_second"), (double)plot.y.names.count,
            .interval = {score_of(records, best, "low"), score_of(records, best, "high")}};
        char *name = chart_name(records, best);
        mark.label = text_copy(text_figure(1, mark.x).text);
        mark.tooltip = text_format("%s\n%s million games a second (%s to %s)", name, mark.label,
                                   text_figure(1, mark.interval.low).text,
                                   text_figure(1, mark.interval.high).text);
        names_take(&plot.y.names, name);
        plot_begin_series(&plot, SERIES_BARS,
                          contrast_is_doubted(records, best) ? DISTURBED_LOOK : STEADY_LOOK, NULL);
        plot_add(&plot, mark);
    }
    free(is_placed);
    return plot;
}

/* Each record is shifted a little within a workload's row, so that equal rates stay visible. */
static void add_record(struct plot *plot, const json_t *records, size_t index) {
    const struct names *workloads = &plot->y.names;
    double shift = 0.4 * (((double)index + 0.5) / (double)json_array_size(records) - 0.5);
    char *name = chart_name(records, index);
    plot_begin_series(plot, SERIES_POINTS, (unsigned)index, name);
    for (size_t row = 0; row < workloads->count; row++) {
        const json_t *rates =
            json_object_get(contrast_field(records, index, "workloads"), workloads->item[row]);
        struct mark mark = {
            json_field_number(rates, "games_per_second"), (double)row + shift,
            .interval = {json_field_number(rates, "lowest"), json_field_number(rates, "highest")}};
        if (isnan(mark.x))
            continue;
        mark.tooltip = text_format("%s\n%s: %s games a second", name, workloads->item[row],
                                   text_grouped(mark.x).text);
        plot_add(plot, mark);
    }
    free(name);
}

static struct plot plot_workloads(const json_t *records) {
    struct plot plot = {text_copy("Each workload's median and range over the rounds"),
                        .x = {"games a second", .wants_logarithms = true}, .has_rows = true};
    json_t *listed = contrast_workloads(records);
    const char *name;
    json_t *unused;
    json_object_foreach(listed, name, unused)
        names_take(&plot.y.names, text_copy(name));
    json_decref(listed);
    for (size_t i = 0; i < json_array_size(records); i++)
        add_record(&plot, records, i);
    return plot;
}

static bool check_replaceable(const char *path, struct error *error) {
    char start[1024] = "";
    char *lower = text_lower(path);
    bool is_svg = text_matches("*.svg", lower);
    free(lower);
    if (!is_svg)
        return FAIL(error, STATUS_USAGE, "--chart %s: the chart is SVG, so end its name in .svg",
                    path);

    FILE *file = fs_stream(path, FS_READ);
    bool is_free =
        !file || (fread(start, 1, sizeof start - 1, file) && text_matches(CHART_PATTERN, start));
    if (file)
        fclose(file);
    return is_free ||
           FAIL(error, STATUS_USAGE,
                "%s is not a chart, so it is left alone; give --chart another file name", path);
}

/* The file is one SVG that holds the two plots, one above the other. */
bool contrast_draw(const json_t *contrast, const char *path, struct error *error) {
    struct draft draft;
    if (!check_replaceable(path, error) || !draft_begin(&draft, path, error))
        return false;
    const json_t *records = json_object_get(contrast, "records");
    char *source = text_copy("benchmark records");
    for (size_t i = 0; i < json_array_size(records); i++) {
        char *name = chart_name(records, i);
        text_append(&source, "%s %s", i ? "," : "", name);
        free(name);
    }

    struct plot plots[] = {plot_scores(records), plot_workloads(records)};
    size_t first = plots->series_count ? 0 : 1;
    char *svg = plots_draw(plots + first, LENGTH(plots) - first, source);
    fputs(svg, draft.file);
    free(svg);
    free(source);
    for (size_t i = 0; i < LENGTH(plots); i++)
        plot_free(&plots[i]);
    return draft_commit(&draft, error);
}
