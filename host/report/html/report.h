/* Writes report.html, a page that opens offline, and its SVG charts. It needs nothing but the files
 * in the result folder. */
#ifndef CHIPS_REPORT_HTML_REPORT_H
#define CHIPS_REPORT_HTML_REPORT_H

#include "study/store/folder.h"

/* `history` lists the run.json entries that played games. */
bool report_write(struct folder *folder, const char *rank_by, const json_t *history,
                  struct error *error);

#endif
