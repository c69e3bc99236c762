/* Writes the data for the part of the page that the reader explores: the table of points, with its
 * filters and its chart. The scripts in page/report/ draw it, and data.js describes the format. */
#ifndef CHIPS_REPORT_HTML_EXPLORER_H
#define CHIPS_REPORT_HTML_EXPLORER_H

#include "report/analysis/ranking.h"
#include "report/html/page.h"

/* What the page shows of a row that is chosen: a line of JSON for each pool's first point. Starts
 * zeroed. */
struct details {
    struct text_builder lines;
    uint32_t count;
};
void details_add(struct details *details, const json_t *config, const struct result *result,
                 uint32_t pool);
void details_free(struct details *details);

void explorer_write(struct page *page, const struct verdicts *verdicts, struct details *details);

#endif
