#include "report/plot.h"

#include "base/memory.h"
#include "base/process.h"
#include "results/grid.h"

#include <string.h>

enum { WIDTH = 640, HEIGHT = 420, KEY_ROW_HEIGHT = 22, KEY_CHARACTERS = 56, MOST_CHARACTERS = 56 };

/* Okabe and Ito's palette for colour-blind readers, with a marker of its own for each colour.
 * Viridis for heat maps. Where gnuplot picks the ticks, its own six digits would make neighbours
 * read alike, and 15 would show the error of its sums. */
static const char STYLE[] =
    "set encoding utf8\nset format '%.13g'\nset format cb '%.13g'\n"
    "set linetype 1 lc '#0072B2' lw 2 pt 7\nset linetype 2 lc '#D55E00' lw 2 pt 5\n"
    "set linetype 3 lc '#009E73' lw 2 pt 9\nset linetype 4 lc '#CC79A7' lw 2 pt 13\n"
    "set linetype 5 lc '#E69F00' lw 2 pt 11\nset linetype 6 lc '#56B4E9' lw 2 pt 6\n"
    "set linetype 7 lc '#000000' lw 2 pt 4\nset linetype 8 lc '#888888' lw 2 pt 8\n"
    "set linetype cycle 8\n"
    "set palette defined (0 '#440154', 1 '#3B528B', 2 '#21918C', 3 '#5EC962', 4 '#FDE725')\n"
    "set border 3 lc '#444444'\nset tics nomirror out\nset grid ytics lt 1 lw 1 lc '#E4E4E4'\n"
    "set pointsize 0.7\nset key below Left reverse samplen 2 height 1\n";

void names_take(struct names *names, char *name) {
    RESERVE(names->item, names->capacity, names->count + 1);
    names->item[names->count++] = name;
}

void names_free(struct names *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->item[i]);
    free(names->item);
}

struct token plot_text(struct plot *plot, const char *text) {
    char *shown = text_printable(text, "");
    struct span span = text_span(shown, MOST_CHARACTERS);
    size_t width = span.columns;
    struct token token = {{0}};
    size_t length = (size_t)snprintf(token.text, sizeof token.text, "'|%zu|", plot->texts.count);
    int padding = length <= width ? (int)(width + 1 - length) : 0;
    snprintf(token.text + length, sizeof token.text - length, "%.*s'", padding,
             "________________________________________________________");
    names_take(&plot->texts,
               text_format("%.*s%s", (int)span.bytes, shown, shown[span.bytes] ? "…" : ""));
    free(shown);
    return token;
}

void plot_begin(struct plot *plot, const char *title, const char *x_label, const char *y_label) {
    *plot = (struct plot){0};
    plot->file = text_begin(&plot->script);
    fputs(STYLE, plot->file);
    fprintf(plot->file, "set title %s\n", plot_text(plot, title).text);
    fprintf(plot->file, "set xlabel %s\n", plot_text(plot, x_label).text);
    fprintf(plot->file, "set ylabel %s\n", plot_text(plot, y_label).text);
}

void plot_series(struct plot *plot, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *element = text_vformat(format, arguments);
    va_end(arguments);
    struct token title = name ? plot_text(plot, name) : (struct token){"''"};
    text_append(&plot->series, "%s %s title %s", plot->series ? "," : "plot", element, title.text);
    plot->keyed += name != NULL;
    if (strlen(title.text) > plot->widest_name)
        plot->widest_name = strlen(title.text);
    free(element);
}

void plot_name_ticks(struct plot *plot, char axis, const struct names *names) {
    enum { MOST_TICKS = 12, ACROSS = 48 };
    size_t count = names->count, stride = count / (MOST_TICKS + 1) + 1, widest = 0;
    fprintf(plot->file, "set %crange [-0.5:%zu.5]\nset %ctics (", axis, count - 1, axis);
    for (size_t i = 0; i < count; i += stride) {
        const char *name = names->item[i];
        widest = strlen(name) > widest ? strlen(name) : widest;
        fprintf(plot->file, "%s%s %zu", i ? ", " : "", plot_text(plot, name).text, i);
    }
    bool is_crowded = axis == 'x' && (widest + 1) * ((count + stride - 1) / stride) > ACROSS;
    fprintf(plot->file, ")%s\n", is_crowded ? " rotate by 35 right" : "");
}

static char *fill_in_texts(const char *svg, const struct names *texts) {
    struct text_builder filled;
    FILE *file = text_begin(&filled);
    for (const char *bar; (bar = strchr(svg, '|'));) {
        char *end;
        size_t index = strtoul(bar + 1, &end, 10);
        bool is_token = index < texts->count && end > bar + 1 && *end == '|';
        fwrite(svg, 1, (size_t)(bar - svg) + !is_token, file);
        if (is_token)
            html_escape(texts->item[index], file);
        svg = is_token ? end + 1 + strspn(end + 1, "_") : bar + 1;
    }
    fputs(svg, file);
    return text_end(&filled);
}

char *plot_render(struct plot *plot, struct error *error) {
    size_t columns = KEY_CHARACTERS / (plot->widest_name + 5);
    size_t key_rows = columns ? (plot->keyed + columns - 1) / columns : plot->keyed;
    char *settings = text_end(&plot->script);
    char *script =
        text_format("set terminal svg size %d,%zu dynamic noenhanced font 'sans-serif,15' "
                    "background '#FFFFFF'\n%s%s\n",
                    WIDTH, HEIGHT + KEY_ROW_HEIGHT * key_rows, settings, plot->series);
    char *drawn =
        process_run((const char *const[]){"gnuplot", "--default-settings", NULL}, script, error);
    char *svg = drawn ? fill_in_texts(drawn, &plot->texts) : NULL;
    if (!drawn)
        text_append(&error->message, "; reports need gnuplot 5 or later (the package gnuplot-nox)");
    free(drawn);
    free(script);
    free(settings);
    free(plot->series);
    names_free(&plot->texts);
    return svg;
}
