/* The report's page, as it is being written. All that it is given is text, and never markup. After
 * a failure, further figures are skipped. */
#ifndef CHIPS_REPORT_PAGE_H
#define CHIPS_REPORT_PAGE_H

#include "base/grid.h"
#include "report/plot.h"
#include "store/folder.h"

#include <jansson.h>

struct page {
    struct folder *folder;
    struct text_builder html;
    FILE *file;
    struct error *error;
    bool has_failed;

    char *heading; /* Of a section that has nothing in it yet. */
    bool is_in_section;
    char *notes, *figures, *facts; /* Markup that waits for the end of its block. */
    json_t *file_counts;           /* How many charts have had each name. */
};

/* The finding has a sentence on each line. */
void page_begin(struct page *page, struct folder *folder, const char *title, const char *finding,
                struct error *error);

/* A section that stays empty is left out. */
PRINTF_LIKE(2) void page_section(struct page *page, const char *format, ...);
PRINTF_LIKE(2) void page_subheading(struct page *page, const char *format, ...);

/* Figures and notes gather in a block, which shows the notes first, and each of them once. A
 * heading or a table ends the block, as does this. */
void page_end_block(struct page *page);
PRINTF_LIKE(2) void page_note(struct page *page, const char *format, ...);
PRINTF_LIKE(3) void page_fact(struct page *page, const char *label, const char *format, ...);

/* Draws the plot into the page and into NAME.svg, or NAME-2.svg and so on if that is taken. */
void page_figure(struct page *page, struct plot *plot, const char *name);

/* Frees the grid. */
void page_grid(struct page *page, struct grid *grid);

/* Writes report.html. */
bool page_end(struct page *page);

#endif
