/* Draws a chart on the report's page. */
#ifndef CHIPS_REPORT_DRAW_H
#define CHIPS_REPORT_DRAW_H

#include "report/layout.h"

/* Picks the form that suits the chart's marks, draws it, notes on the page what it leaves out, and
 * frees the marks. */
void chart_draw(struct chart *chart, struct page *page);

/* There is a function for each form. Each draws every panel, and adds a note on how to read it. */
void draw_rows(const struct layout *layout, struct page *page);
void draw_lines(const struct layout *layout, struct page *page);
void draw_heat(const struct layout *layout, struct page *page);

#endif
