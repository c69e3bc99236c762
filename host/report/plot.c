#include "report/plot.h"

#include "base/grid.h"
#include "base/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { HEIGHT = 200, AXIS_HEIGHT = 54, LINE_HEIGHT = 20, MOST_TITLE_LINES = 4 };

/* Lines use Okabe and Ito's palette for colour-blind readers, with a marker for each colour, and
 * heat maps use viridis. Ticks that gnuplot picks get 13 digits: its default of six can make
 * neighbours read alike, and 15 would show rounding error. */
static const char STYLE[] =
    "set encoding utf8\nset format '%.13g'\nset format cb '%.13g'\n"
    "set linetype 1 lc '#0072B2' lw 2 pt 7 ps 0.85\nset linetype 2 lc '#D55E00' lw 2 pt 5\n"
    "set linetype 3 lc '#009E73' lw 2 pt 9\nset linetype 4 lc '#CC79A7' lw 2 pt 13\n"
    "set linetype 5 lc '#E69F00' lw 2 pt 11\nset linetype 6 lc '#56B4E9' lw 2 pt 6\n"
    "set linetype 7 lc '#000000' lw 2 pt 4\nset linetype 8 lc '#888888' lw 2 pt 8\n"
    "set linetype cycle 8\n"
    "set palette defined (0 '#440154', 1 '#3B528B', 2 '#21918C', 3 '#5EC962', 4 '#FDE725')\n"
    "set border 3 lc '#444444'\nset tics nomirror out scale 0.6\nset grid ytics lt 1 lw 1 lc "
    "'#E4E4E4'\n"
    "set pointsize 0.55\nset pointintervalbox 0\nset errorbars 0.6\nset xtics offset 0,0.3\nset "
    "ytics offset 0.5,0\n";

struct token plot_text(struct plot *plot, const char *text) {
    char *shown = text_printable(text, "");
    struct span span = text_span(shown, PLOT_CHARACTERS);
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

/* Returns the length in bytes of a title's next line. It breaks at a semicolon if it can, or else
 * at a space. */
static size_t line_length(const char *text) {
    size_t fits = text_span(text, PLOT_CHARACTERS - 2).bytes;
    if (!text[fits])
        return fits;
    for (const char *gap = "; "; *gap; gap++)
        for (size_t length = fits; length > fits / 3; length--)
            if (text[length - 1] == *gap)
                return length;
    return fits;
}

static void set_title(struct plot *plot, const char *title) {
    char *shown = text_printable(title, "");
    fputs("set label ''", plot->file);
    for (const char *rest = shown; *rest; rest += strspn(rest, " ")) {
        size_t length = ++plot->title_lines < MOST_TITLE_LINES ? line_length(rest) : strlen(rest);
        char *line = text_format("%.*s", (int)length, rest);
        fprintf(plot->file, "%s.%s", rest > shown ? ".\"\\n\"" : "", plot_text(plot, line).text);
        free(line);
        rest += length;
    }
    fputs(" at screen 0.5, screen 1 center offset 0,-0.7 font 'sans-serif Bold,13'\n", plot->file);
    free(shown);
}

void plot_begin(struct plot *plot, const char *title, const char *x_label, const char *y_label) {
    *plot = (struct plot){.height = HEIGHT};
    plot->file = text_begin(&plot->script);
    fputs(STYLE, plot->file);
    if (title)
        set_title(plot, title);
    if (x_label)
        fprintf(plot->file, "set xlabel %s offset 0,0.8\n", plot_text(plot, x_label).text);
    if (y_label)
        fprintf(plot->file, "set ylabel %s offset 1,0\n", plot_text(plot, y_label).text);
}

void plot_key_title(struct plot *plot, const char *title) {
    fprintf(plot->file, "set key title %s\n", plot_text(plot, title).text);
    plot->has_key_title = true;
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
    enum { MOST_TICKS = 12, ACROSS = 44 };
    size_t count = names->count, stride = count > MOST_TICKS ? count / (MOST_TICKS / 2) : 1,
           widest = 0;
    fprintf(plot->file, "set %crange [-0.5:%zu.5]\nset %ctics (", axis, count - 1, axis);
    for (size_t i = 0; i < count; i += stride) {
        const char *name = names->item[i];
        widest = strlen(name) > widest ? strlen(name) : widest;
        fprintf(plot->file, "%s%s %zu", i ? ", " : "", plot_text(plot, name).text, i);
    }
    bool is_crowded = axis == 'x' && (widest + 1) * ((count + stride - 1) / stride) > ACROSS;
    fprintf(plot->file, ")%s\n", is_crowded ? " rotate by 35 right offset 0,0" : "");
    if (is_crowded)
        plot->tick_height = 4 * (widest < PLOT_CHARACTERS ? widest : PLOT_CHARACTERS);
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

/* The margins are set here, so that panels with the same axes have them at the same size. */
static char *finish_script(struct plot *plot) {
    size_t columns = PLOT_CHARACTERS / (plot->widest_name + 4);
    size_t key_rows = columns ? (plot->keyed + columns - 1) / columns : plot->keyed;
    size_t above = LINE_HEIGHT * plot->title_lines + LINE_HEIGHT * 2 / 3;
    size_t below = AXIS_HEIGHT + plot->tick_height + LINE_HEIGHT * (key_rows + plot->has_key_title);
    size_t height = plot->height += above + below;
    char *settings = text_end(&plot->script);
    char *script = text_format(
        "set terminal svg size %d,%zu dynamic noenhanced font 'sans-serif,13' "
        "background '#FFFFFF'\nset tmargin at screen %g\nset bmargin at screen %g\n"
        "set key at screen 0.5, screen 0.005 center bottom Left reverse samplen 1.5 maxrows %zu\n"
        "%s%s\n",
        PLOT_WIDTH, height, 1 - (double)above / (double)height, (double)below / (double)height,
        key_rows ? key_rows : 1, settings, plot->series);
    free(settings);
    return script;
}

bool plot_can_render(void) {
    struct error ignored = {0};
    char *version = process_run((const char *const[]){"gnuplot", "--version", NULL}, "", &ignored);
    bool runs = version || errno == EMFILE; /* Rendering will then fail, and say why. */
    error_clear(&ignored);
    free(version);
    return runs;
}

char *plot_render(struct plot *plot, struct error *error) {
    char *script = finish_script(plot);
    char *drawn =
        process_run((const char *const[]){"gnuplot", "--default-settings", NULL}, script, error);
    char *svg = drawn ? fill_in_texts(drawn, &plot->texts) : NULL;
    if (!drawn && errno != EMFILE)
        text_append(&error->message, "; for charts, " GNUPLOT_ADVICE ", version 5 or later");
    free(drawn);
    free(script);
    free(plot->series);
    names_free(&plot->texts);
    return svg;
}
