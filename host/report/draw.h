/* Puts a chart on the page. */
#ifndef CHIPS_REPORT_DRAW_H
#define CHIPS_REPORT_DRAW_H

#include "report/layout.h"

/* Picks the form that suits the chart's marks, says what it leaves out, and frees the marks. */
void chart_draw(struct chart *chart, struct page *page);

/* The forms. Each explains its marks, and draws every panel. */
void draw_rows(const struct layout *layout, struct page *page);
void draw_lines(const struct layout *layout, struct page *page);
void draw_heat(const struct layout *layout, struct page *page);

#endif
