/* Builds report.html, section by section. All the text that it is given is escaped, so callers
 * never pass markup. After a failure, further figures are skipped. */
#ifndef CHIPS_REPORT_HTML_PAGE_H
#define CHIPS_REPORT_HTML_PAGE_H

#include "base/table.h"
#include "report/html/plot.h"
#include "study/store/folder.h"

#include <jansson.h>

struct page {
    struct folder *folder;
    const char *source; /* Names the run, in the metadata of each chart. */
    struct text_builder html;
    struct error *error;
    bool has_failed;

    char *heading; /* The current section's heading, held back until it has some content. */
    bool is_in_section;
    char *notes, *figures, *facts; /* Markup that waits for the end of its block. */
    json_t *file_counts;           /* How many charts have had each name. */
    struct names left_out;         /* The titles of the charts that were too large to draw. */
};

/* `finding` is the summary at the top of the page, with one paragraph on each line. */
void page_begin(struct page *page, struct folder *folder, const char *title, const char *finding,
                const char *source, struct error *error);

/* A section that stays empty is left out. */
PRINTF_LIKE(2) void page_section(struct page *page, const char *format, ...);
PRINTF_LIKE(2) void page_subheading(struct page *page, const char *format, ...);

/* Notes, facts and figures gather in a block, which shows them in that order and repeats no note.
 * This function ends the block, and so does a heading or a table. */
void page_end_block(struct page *page);
PRINTF_LIKE(2) void page_note(struct page *page, const char *format, ...);
/* Adds a label and its value to a definition list. */
PRINTF_LIKE(3) void page_fact(struct page *page, const char *label, const char *format, ...);

/* Draws the plot into the page and into NAME.svg, or NAME-2.svg and so on if that is taken. It
 * frees the plot. */
void page_figure(struct page *page, struct plot *plot, const char *name);

/* Records that a chart is not drawn, for the caller to tell of later. */
void page_leave_out(struct page *page, const char *title);

/* Adds JSON for the page's script, and frees it. */
void page_data(struct page *page, const char *id, char *json);

/* Adds the table under its title, if it has one, and frees it. */
void page_table(struct page *page, struct table *table);

/* Writes report.html. */
bool page_end(struct page *page);

#endif
