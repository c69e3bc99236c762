#include "bench/contrast_files.h"

#include "base/csv.h"
#include "base/file.h"
#include "base/json.h"
#include "bench/contrast.h"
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
                                               "spread", "times_first",      NULL};

void contrast_write_csv(const json_t *contrast, FILE *file) {
    const json_t *records = json_object_get(contrast, "records");
    struct csv csv = {.file = file};
    csv_text(&csv, "record");
    for (const struct column *column = COLUMNS; column->name; column++)
        csv_text(&csv, column->name);
    csv_text(&csv, "score");
    csv_text(&csv, "workload");
    csv_header(&csv, WORKLOAD_COLUMNS);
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
            csv_end_row(&csv);
        }
        free(record);
    }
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
    const json_t *label = contrast_field(records, index, "label");
    char *name = label ? json_text(label) : contrast_name(records, index),
         *key = text_format("#%zu %s", index + 1, name);
    plot_series(plot, key, "$data%zu with xerrorbars lt %zu lw 1 ps 0.6", index, index + 1);
    free(key);
    free(name);
}

static bool check_replaceable(const char *path, struct error *error) {
    char start[512] = "";
    FILE *file = fs_stream(path, FS_READ);
    bool is_free =
        !file || (fread(start, 1, sizeof start - 1, file) && strstr(start, "Produced by GNUPLOT"));
    if (file)
        fclose(file);
    return is_free ||
           FAIL(error, STATUS_USAGE,
                "%s is not a chart, so it is left alone; give --chart another file name", path);
}

bool contrast_draw(const json_t *contrast, const char *path, struct error *error) {
    if (!check_replaceable(path, error))
        return false;
    const json_t *records = json_object_get(contrast, "records");
    json_t *listed = contrast_workloads(records), *unused;
    struct names workloads = {0};
    struct number_axis axis = {.wants_logarithms = true};
    struct plot plot;
    const char *name;
    json_object_foreach(listed, name, unused)
        names_take(&workloads, text_copy(name));
    plot_begin(&plot, "The median and the range of the rounds", "games a second", NULL);
    plot.height = workloads.count * (20 + 4 * json_array_size(records));
    plot_name_ticks(&plot, 'y', &workloads);
    fprintf(plot.file, "set yrange [%zu.5:-0.5]\nset grid xtics\n", workloads.count - 1);
    for (size_t i = 0; i < json_array_size(records); i++)
        add_record(&plot, &axis, records, i, &workloads);
    axis_draw(&axis, &plot, 'x');
    char *svg = plot_render(&plot, error);
    struct draft draft;
    bool is_drawn = svg && draft_begin(&draft, path, error);
    if (is_drawn)
        fputs(svg, draft.file);
    free(svg);
    names_free(&workloads);
    json_decref(listed);
    return is_drawn && draft_commit(&draft, error);
}
