#include "report/html/svg.h"

#include "base/text.h"
#include "base/version.h"
#include "study/store/file_list.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#define CIRCLE "M-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0"
#define SQUARE "M-3.2-3.2h6.4v6.4h-6.4z"
#define TRIANGLE "M0-4.6L4.3 3.2H-4.3z"
#define DIAMOND "M0-4.8L4.8 0L0 4.8L-4.8 0z"

/* The colours are Okabe and Ito's, with grey in place of their yellow. */
const struct look LOOKS[LOOK_COUNT] = {
    {"#0072B2", CIRCLE, false, NULL},     {"#D55E00", DIAMOND, true, "7 3"},
    {"#009E73", TRIANGLE, false, "2 3"},  {"#CC79A7", SQUARE, false, "9 3 2 3"},
    {"#E69F00", DIAMOND, false, "4 4"},   {"#56B4E9", CIRCLE, true, "13 3"},
    {"#000000", SQUARE, true, "2 2 2 6"}, {"#777777", TRIANGLE, true, "7 2 2 2 2 2"}};

/* This is viridis. */
const unsigned char RAMP[RAMP_STOPS][3] = {
    {68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}};

struct colour svg_ramp_colour(double share) {
    double position = fmin(fmax(share, 0), 1) * (RAMP_STOPS - 1);
    size_t stop = (size_t)fmin(position, RAMP_STOPS - 2);
    unsigned char channels[3];
    for (size_t i = 0; i < 3; i++) {
        double step = RAMP[stop + 1][i] - RAMP[stop][i];
        channels[i] = (unsigned char)lround(RAMP[stop][i] + step * (position - (double)stop));
    }
    struct colour colour;
    snprintf(colour.text, sizeof colour.text, "#%02X%02X%02X", channels[0], channels[1],
             channels[2]);
    return colour;
}

static void write_element(FILE *svg, const char *tag, const char *text) {
    fprintf(svg, "<%s>", tag);
    text_write_xml(text, svg);
    fprintf(svg, "</%s>", tag);
}

/* Ends a shape whose attributes have been written. */
static void end_shape(FILE *svg, const char *tag, const char *tooltip) {
    fputc('>', svg);
    if (tooltip)
        write_element(svg, "title", tooltip);
    fprintf(svg, "</%s>\n", tag);
}

void svg_line(FILE *svg, struct xy from, struct xy to, const char *colour) {
    fprintf(svg, "<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" stroke=\"%s\"/>\n", from.x,
            from.y, to.x, to.y, colour);
}

static void write_points(FILE *svg, const char *tag, const struct xy *points, size_t count) {
    fprintf(svg, "<%s points=\"", tag);
    for (size_t i = 0; i < count; i++)
        fprintf(svg, "%s%.1f,%.1f", i ? " " : "", points[i].x, points[i].y);
    fputc('"', svg);
}

void svg_curve(FILE *svg, const struct xy *points, size_t count, const struct look *look) {
    write_points(svg, "polyline", points, count);
    fprintf(svg, " fill=\"none\" stroke=\"%s\" stroke-width=\"1.6\" stroke-linejoin=\"round\"",
            look->colour);
    if (look->dashes)
        fprintf(svg, " stroke-dasharray=\"%s\"", look->dashes);
    fputs("/>\n", svg);
}

void svg_band(FILE *svg, const struct xy *outline, size_t count, const char *colour) {
    write_points(svg, "polygon", outline, count);
    fprintf(svg, " fill=\"%s\" fill-opacity=\"0.2\"/>\n", colour);
}

void svg_rectangle(FILE *svg, struct xy corner, struct xy opposite, const char *colour,
                   const char *tooltip) {
    fprintf(svg, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"",
            fmin(corner.x, opposite.x), fmin(corner.y, opposite.y), fabs(corner.x - opposite.x),
            fabs(corner.y - opposite.y), colour);
    end_shape(svg, "rect", tooltip);
}

void svg_marker(FILE *svg, struct xy at, const struct look *look, double size,
                const char *tooltip) {
    fprintf(svg,
            "<path transform=\"translate(%.1f %.1f) scale(%g)\" d=\"%s\" pointer-events=\"all\"",
            at.x, at.y, size > 0 ? size : 1, look->marker);
    fprintf(svg, " fill=\"%s\" stroke=\"%s\" stroke-width=\"1.3\"",
            size > 0 && !look->is_hollow ? look->colour : "none", size > 0 ? look->colour : "none");
    end_shape(svg, "path", tooltip);
}

double svg_text_width(const char *text) {
    char *printable = text_printable(text, "");
    size_t columns = text_span(printable, SIZE_MAX).columns;
    free(printable);
    return SVG_CHARACTER_WIDTH * (double)columns;
}

void svg_text(FILE *svg, struct xy at, const char *text, struct text_style style) {
    fprintf(svg, "<text x=\"%.1f\" y=\"%.1f\"", at.x, at.y);
    if (style.align != ALIGN_START)
        fprintf(svg, " text-anchor=\"%s\"", style.align == ALIGN_END ? "end" : "middle");
    if (style.colour)
        fprintf(svg, " fill=\"%s\"", style.colour);
    if (style.is_bold)
        fputs(" font-weight=\"bold\"", svg);
    if (style.angle)
        fprintf(svg, " transform=\"rotate(%d %.1f %.1f)\"", style.angle, at.x, at.y);
    fputc('>', svg);

    char *shown = text_printable(text, "");
    bool is_cut = style.room > 0 && svg_text_width(shown) > style.room + 0.01;
    if (is_cut) {
        size_t columns = (size_t)fmax(style.room / SVG_CHARACTER_WIDTH - 1, 1);
        shown[text_span(shown, columns).bytes] = '\0';
        text_append(&shown, "…");
    }

    text_write_xml(shown, svg);
    if (is_cut)
        write_element(svg, "title", text);
    fputs("</text>\n", svg);
    free(shown);
}

/* The metadata is in Dublin Core, which drawing programs show as the document's properties. */
char *svg_document(struct xy size, const char *title, const char *source, const char *shapes) {
    struct text_builder document;
    FILE *svg = text_begin(&document);
    fputs("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n" CHART_COMMENT "\n", svg);
    fprintf(svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" "
            "font-size=\"12\">\n",
            size.x, size.y, size.x, size.y);
    write_element(svg, "title", title);
    fputs("\n<metadata><rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\" "
          "xmlns:dc=\"http://purl.org/dc/elements/1.1/\"><rdf:Description>",
          svg);
    write_element(svg, "dc:title", title);
    write_element(svg, "dc:source", source);
    fprintf(svg, "<dc:creator>chips %s</dc:creator>", CHIPS_VERSION);
    fputs("</rdf:Description></rdf:RDF></metadata>\n"
          "<rect width=\"100%\" height=\"100%\" fill=\"#FFFFFF\"/>\n",
          svg);
    fputs(shapes, svg);
    fputs("</svg>\n", svg);
    return text_end(&document);
}
