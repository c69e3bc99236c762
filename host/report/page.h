/* The report's page, as it is being written. After a failure, further figures are skipped. */
#ifndef CHIPS_REPORT_PAGE_H
#define CHIPS_REPORT_PAGE_H

#include "report/plot.h"
#include "store/folder.h"

struct page {
    struct folder *folder;
    struct text_builder html;
    FILE *file;
    struct error *error;
    bool has_failed;
};

void page_begin(struct page *page, struct folder *folder, const char *title, struct error *error);

/* An element whose content is text. */
PRINTF_LIKE(3) void page_text(struct page *page, const char *tag, const char *format, ...);

/* Draws the plot into the page and into NAME.svg. */
void page_figure(struct page *page, struct plot *plot, const char *name);

/* Writes report.html. */
bool page_end(struct page *page);

#endif
