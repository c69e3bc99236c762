#include "base/table.h"

#include "base/csv.h"
#include "base/grid.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

const char *const TABLE_FORMAT_NAMES[] = {"text", "csv", "json", "markdown", "latex", NULL};

size_t table_add_column(struct table *table, struct column column) {
    column.heading = text_copy(column.heading ? column.heading : column.name);
    column.name = text_copy(column.name);
    column.help = column.help ? text_copy(column.help) : NULL;
    column.cells = NEW_ARRAY(double, table->rows);
    for (size_t row = 0; row < table->rows; row++)
        column.cells[row] = NAN;
    column.own_factor = NULL;
    if (column.type == COLUMN_FACTOR && !column.factor)
        column.factor = column.own_factor = NEW(struct factor);

    RESERVE(table->columns, table->column_capacity, table->column_count + 1);
    table->columns[table->column_count] = column;
    return table->column_count++;
}

void table_free(struct table *table) {
    for (size_t i = 0; i < table->column_count; i++) {
        struct column *column = &table->columns[i];
        free((char *)column->name);
        free((char *)column->heading);
        free((char *)column->help);
        free(column->cells);
        if (column->own_factor)
            factor_free(column->own_factor);
        free(column->own_factor);
    }
    free(table->columns);
    free(table->title);
    *table = (struct table){0};
}

void table_set_level(struct table *table, size_t column, size_t row, struct level level) {
    table_set(table, column, row, factor_add(table->columns[column].own_factor, level));
}

void table_set_text(struct table *table, size_t column, size_t row, const char *text) {
    if (*text)
        table_set_level(table, column, row, level_of_text(text));
}

char *column_heading(const struct column *column) {
    const char *unit = column->type == COLUMN_RATE              ? ", %"
                       : column->type == COLUMN_RATE_DIFFERENCE ? ", % points"
                                                                : "";
    return text_format("%s%s", column->heading, unit);
}

/* ---- The formats for programs ---- */

static void write_csv_cell(const struct column *column, double cell, struct csv *csv) {
    if (column->type == COLUMN_FACTOR && !isnan(cell)) {
        struct level level = factor_level(column->factor, (uint32_t)cell);
        csv_value(csv, level.number, level.text);
    } else if (column->type == COLUMN_COUNT) {
        csv_value(csv, cell, "");
    } else {
        csv_real(csv, cell);
    }
}

static void write_csv(const struct table *table, FILE *file) {
    struct csv csv = {.file = file};
    for (size_t i = 0; i < table->column_count; i++)
        csv_text(&csv, table->columns[i].name);
    csv_end_row(&csv);
    for (size_t row = 0; row < table->rows; row++) {
        for (size_t i = 0; i < table->column_count; i++)
            write_csv_cell(&table->columns[i], table->columns[i].cells[row], &csv);
        csv_end_row(&csv);
    }
}

static void write_json_cell(const struct column *column, double cell, FILE *file) {
    if (column->type == COLUMN_FACTOR && !isnan(cell)) {
        struct level level = factor_level(column->factor, (uint32_t)cell);
        if (level.is_json)
            fputs(level.text, file);
        else
            json_put_text(file, *level.text ? level.text : NULL);
    } else if (column->type == COLUMN_COUNT && !isnan(cell)) {
        fprintf(file, "%.0f", cell);
    } else {
        json_put_real(file, cell);
    }
}

static void write_json(const struct table *table, FILE *file) {
    fputc('[', file);
    for (size_t row = 0; row < table->rows; row++) {
        fputs(row ? ",\n  {" : "\n  {", file);
        for (size_t i = 0; i < table->column_count; i++) {
            fputs(i ? ", " : "", file);
            json_put_text(file, table->columns[i].name);
            fputs(": ", file);
            write_json_cell(&table->columns[i], table->columns[i].cells[row], file);
        }
        fputc('}', file);
    }
    fputs("\n]\n", file);
}

/* ---- The formats for people ---- */

static struct figure_text figure_for_people(const struct column *column, double cell) {
    double figure = column->type == COLUMN_REAL ? cell : 100 * cell;
    return text_figure(fabs(figure) < 1e5 ? 4 : 0, figure);
}

/* The caller frees the text. The low end of an interval stands for both ends. */
static char *cell_for_people(const struct column *column, size_t row, enum table_format format) {
    double cell = column->cells[row];
    if (isnan(cell))
        return text_copy("");
    if (column->type == COLUMN_FACTOR && format == TABLE_TEXT)
        return factor_terminal_text(column->factor, (uint32_t)cell);
    if (column->type == COLUMN_FACTOR)
        return text_copy(factor_level(column->factor, (uint32_t)cell).label);
    if (column->type == COLUMN_COUNT)
        return text_copy(text_grouped(cell).text);
    if (column->end == LOW_END)
        return text_format("%s to %s", figure_for_people(column, cell).text,
                           figure_for_people(column, column[1].cells[row]).text);
    return text_copy(figure_for_people(column, cell).text);
}

/* A terminal shows a swept key by its name, which is what the user typed and can pass to --set. */
static char *heading_for_people(const struct column *column, enum table_format format) {
    if (column->end == LOW_END)
        return text_copy("95% interval");
    if (format == TABLE_TEXT && column->factor && column->factor->name)
        return text_copy(column->name);
    return column_heading(column);
}

static bool has_content(const struct table *table, const struct column *column) {
    for (size_t row = 0; row < table->rows; row++) {
        double cell = column->cells[row];
        if (!isnan(cell) && (!column->factor || *factor_level(column->factor, (uint32_t)cell).text))
            return true;
    }
    return !table->rows;
}

/* The columns that people see. */
struct shown {
    const struct column **columns;
    size_t count;
};

static struct shown columns_for_people(const struct table *table) {
    struct shown shown = {NEW_ARRAY(const struct column *, table->column_count), 0};
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        if (!column->is_detail && column->end != HIGH_END && has_content(table, column))
            shown.columns[shown.count++] = column;
    }
    return shown;
}

static void write_text(const struct table *table, struct shown shown, FILE *file) {
    struct grid grid = {.columns = shown.count};
    while (grid.left < shown.count && shown.columns[grid.left]->type == COLUMN_FACTOR)
        grid.left++;
    for (size_t i = 0; i < shown.count; i++)
        grid_take(&grid, heading_for_people(shown.columns[i], TABLE_TEXT));
    for (size_t row = 0; row < table->rows; row++)
        for (size_t i = 0; i < shown.count; i++)
            grid_take(&grid, cell_for_people(shown.columns[i], row, TABLE_TEXT));
    grid_print(&grid, file);
}

static void escape_markdown(const char *text, FILE *file) {
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|&~$", *text))
            fputc('\\', file);
        fputc(*text, file);
    }
}

static void escape_latex(const char *text, FILE *file) {
    static const char *const COMMANDS[128] = {
        ['\\'] = "textbackslash", ['~'] = "textasciitilde",  ['^'] = "textasciicircum",
        ['<'] = "textless",       ['>'] = "textgreater",     ['|'] = "textbar",
        ['`'] = "textasciigrave", ['\''] = "textquotesingle"};
    for (; *text; text++) {
        unsigned char letter = (unsigned char)*text;
        if (letter < LENGTH(COMMANDS) && COMMANDS[letter])
            fprintf(file, "\\%s{}", COMMANDS[letter]);
        else if (letter == '"')
            fputs("\\texttt{\\char34}", file);
        else if (strchr("#$%&_{}", letter))
            fprintf(file, "\\%c", letter);
        else if (strchr("[]*", letter)) /* The \\ before a row would take these as its options. */
            fprintf(file, "{%c}", letter);
        else if (letter == '-' && text[1] == '-') /* Two hyphens would make a dash. */
            fputs("-{}", file);
        else
            fputc(letter, file);
    }
}

#define HEADING_ROW SIZE_MAX

static void write_html_cell(const struct column *column, bool is_heading, const char *text,
                            FILE *file) {
    const char *tag = is_heading ? "th" : "td";
    fprintf(file, "<%s%s", tag, column->type == COLUMN_FACTOR ? " class=\"text\"" : "");
    if (is_heading && column->help) {
        fputs(" title=\"", file);
        text_write_xml(column->help, file);
        fputc('"', file);
    }
    fputc('>', file);
    text_write_xml(text, file);
    fprintf(file, "</%s>", tag);
}

/* Writes one row of Markdown, LaTeX or HTML. */
static void write_marked_up_row(struct shown shown, size_t row, enum table_format format,
                                FILE *file) {

    fputs(format == TABLE_HTML ? "<tr>" : "", file);
    for (size_t i = 0; i < shown.count; i++) {
        const struct column *column = shown.columns[i];
        char *text = row == HEADING_ROW ? heading_for_people(column, format)
                                        : cell_for_people(column, row, format);
        char *printable = text_printable(text, "");
        if (format == TABLE_MARKDOWN) {
            fputs(i ? " | " : "| ", file);
            escape_markdown(printable, file);
        } else if (format == TABLE_LATEX) {
            fputs(i ? " & " : "", file);
            escape_latex(printable, file);
        } else {
            write_html_cell(column, row == HEADING_ROW, printable, file);
        }
        free(printable);
        free(text);
    }
    fputs(format == TABLE_MARKDOWN ? " |\n" : format == TABLE_LATEX ? " \\\\\n" : "</tr>\n", file);
}

static void write_marked_up_body(const struct table *table, struct shown shown,
                                 enum table_format format, FILE *file) {
    for (size_t row = 0; row < table->rows; row++)
        write_marked_up_row(shown, row, format, file);
}

static void write_markdown(const struct table *table, struct shown shown, FILE *file) {
    write_marked_up_row(shown, HEADING_ROW, TABLE_MARKDOWN, file);
    for (size_t i = 0; i < shown.count; i++)
        fputs(shown.columns[i]->type == COLUMN_FACTOR ? "|:--" : "|--:", file);
    fputs("|\n", file);
    write_marked_up_body(table, shown, TABLE_MARKDOWN, file);
}

static void write_latex(const struct table *table, struct shown shown, FILE *file) {
    fputs("% This table needs \\usepackage{booktabs}.\n\\begin{tabular}{", file);
    for (size_t i = 0; i < shown.count; i++)
        fputc(shown.columns[i]->type == COLUMN_FACTOR ? 'l' : 'r', file);
    fputs("}\n\\toprule\n", file);
    write_marked_up_row(shown, HEADING_ROW, TABLE_LATEX, file);
    fputs("\\midrule\n", file);
    write_marked_up_body(table, shown, TABLE_LATEX, file);
    fputs("\\bottomrule\n\\end{tabular}\n", file);
}

static void write_html(const struct table *table, struct shown shown, FILE *file) {
    fputs("<table>\n", file);
    write_marked_up_row(shown, HEADING_ROW, TABLE_HTML, file);
    write_marked_up_body(table, shown, TABLE_HTML, file);
    fputs("</table>\n", file);
}

void table_write(const struct table *table, enum table_format format, FILE *file) {
    struct shown shown = columns_for_people(table);
    switch (format) {
    case TABLE_TEXT:
        write_text(table, shown, file);
        break;
    case TABLE_CSV:
        write_csv(table, file);
        break;
    case TABLE_JSON:
        write_json(table, file);
        break;
    case TABLE_MARKDOWN:
        write_markdown(table, shown, file);
        break;
    case TABLE_LATEX:
        write_latex(table, shown, file);
        break;
    case TABLE_HTML:
        write_html(table, shown, file);
        break;
    }
    free((void *)shown.columns);
}
