/* Writes SVG: a few kinds of shape, and the document around them. Lengths are in pixels, with y
 * running downwards. All text is escaped, so callers never pass markup. */
#ifndef CHIPS_REPORT_HTML_SVG_H
#define CHIPS_REPORT_HTML_SVG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Text is 12 pixels high. A character is taken to be this wide, which suits the widest of the
 * common fonts. */
#define SVG_CHARACTER_WIDTH 7.2

struct xy {
    double x, y;
};

/* How one series looks. Each has a marker and a dash pattern as well as a colour, so that series
 * can be told apart in grey print, and by readers who are colour-blind. */
struct look {
    const char *colour;
    const char *marker; /* A path around the origin. */
    bool is_hollow;
    const char *dashes; /* NULL for a solid line. */
};

enum { LOOK_COUNT = 8 };
extern const struct look LOOKS[LOOK_COUNT];

/* The colours of the scale from 0 to 1, which also runs from dark to light. */
enum { RAMP_STOPS = 5 };
extern const unsigned char RAMP[RAMP_STOPS][3];

struct colour {
    char text[8];
};
struct colour svg_ramp_colour(double share);

void svg_line(FILE *svg, struct xy from, struct xy to, const char *colour);
void svg_curve(FILE *svg, const struct xy *points, size_t count, const struct look *look);
void svg_band(FILE *svg, const struct xy *outline, size_t count, const char *colour);

/* `tooltip` may be NULL. A marker of size 0 is not seen, but has its tooltip. */
void svg_rectangle(FILE *svg, struct xy corner, struct xy opposite, const char *colour,
                   const char *tooltip);
void svg_marker(FILE *svg, struct xy at, const struct look *look, double size, const char *tooltip);

/* Zeroed, it gives plain black text that starts at its position. */
struct text_style {
    enum { ALIGN_START, ALIGN_MIDDLE, ALIGN_END } align;
    const char *colour;
    bool is_bold;
    int angle;   /* Degrees clockwise. */
    double room; /* If not 0, longer text is cut short, and has the rest as a tooltip. */
};

/* `at` is on the baseline. */
void svg_text(FILE *svg, struct xy at, const char *text, struct text_style style);
double svg_text_width(const char *text);

/* Returns a whole SVG file, for the caller to free. `source` says where its figures come from. */
char *svg_document(struct xy size, const char *title, const char *source, const char *shapes);

#endif
