/* The page's style sheet. */
#ifndef CHIPS_REPORT_STYLE_H
#define CHIPS_REPORT_STYLE_H

extern const char PAGE_STYLE[];

#endif
