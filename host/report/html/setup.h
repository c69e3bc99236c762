/* The report's account of the run itself: what was played, and on which devices. */
#ifndef CHIPS_REPORT_HTML_SETUP_H
#define CHIPS_REPORT_HTML_SETUP_H

#include "report/analysis/analysis.h"
#include "report/html/page.h"

/* The settings under one key of the results, such as `rules`. */
struct common_settings {
    json_t *values; /* Each setting that some point has: its value, or null if that varies. */
    char *last;     /* The last point's settings, as JSON text. */
};

/* What the account needs and the analysis does not keep. Starts zeroed. */
struct setup {
    size_t points;
    uint64_t least_games, most_games;
    struct common_settings rules, match;
};

void setup_add(struct setup *setup, const struct result *result);
void setup_free(struct setup *setup);

/* Each adds a section. `history` lists the run.json entries that played games. */
void setup_describe(struct page *page, const struct setup *setup, const struct analysis *analysis);
void setup_describe_devices(struct page *page, const json_t *history);

#endif
