/* Lays out a chart: picks its form, assigns dimensions to the rows, the axes or the colours, and
 * makes a panel for each combination of the other dimensions. */
#ifndef CHIPS_REPORT_LAYOUT_H
#define CHIPS_REPORT_LAYOUT_H

#include "report/chart.h"

enum { MOST_PANELS = 24, MOST_ROWS = 24, MOST_CELLS_ACROSS = 64, MOST_LINE_POINTS = 500 };

enum layout_form { FORM_ROWS, FORM_LINES, FORM_HEAT };

/* A role is a dimension in use as an axis or as the colours, with those of its values that are
 * drawn. A role with no dimension has one value. */
struct role {
    const struct dimension *dimension;
    size_t index; /* The dimension's index in the survey. */
    uint32_t *places;
    size_t count, available; /* How many values are drawn, and how many the marks have. */
    size_t widest;           /* The width of its longest name, in characters. */
};

struct panel {
    char *title;
    bool begins_row; /* It is the first of a case that has a panel for each strategy. */
    struct placed {
        const struct mark *mark;
        size_t major, minor; /* Its index in each of the roles. */
    } * marks;
    size_t count, capacity;
};

struct layout {
    const struct chart *chart;
    enum layout_form form;
    struct role major; /* The rows, or the x axis. */
    struct role minor; /* The colours of lines, or a heat map's y axis. */
    struct panel panels[MOST_PANELS];
    size_t panel_count;
    bool has_more_panels;
    /* The settings that all the marks share but other points do not, in words; or NULL. */
    char *common;
};

#define EACH_PANEL(at, layout)                                                                     \
    for (const struct panel *(at) = (layout)->panels;                                              \
         (at) < (layout)->panels + (layout)->panel_count; (at)++)
#define EACH_PLACED(at, panel)                                                                     \
    for (const struct placed *(at) = (panel)->marks; (at) < (panel)->marks + (panel)->count; (at)++)

/* The chart must have a mark. */
struct layout layout_create(const struct chart *chart);
void layout_free(struct layout *layout);

/* Draws a panel's finished plot into the page. */
void panel_draw(const struct layout *layout, const struct panel *panel, struct plot *plot,
                struct page *page);

/* Returns the label of one of the role's values, or "" if the role has no dimension. */
const char *role_name(const struct role *role, size_t index);

/* Labels the ticks 0, 1, 2... of the 'x' or 'y' axis with the role's values. */
void role_name_ticks(const struct role *role, struct plot *plot, char axis);

#endif
