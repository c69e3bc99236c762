/* Which of a chart's dimensions goes where, and so which marks share a panel. */
#ifndef CHIPS_REPORT_LAYOUT_H
#define CHIPS_REPORT_LAYOUT_H

#include "report/chart.h"

enum { MOST_PANELS = 24, MOST_ROWS = 24, MOST_CELLS_ACROSS = 64, MOST_LINE_POINTS = 500 };

enum layout_form { FORM_ROWS, FORM_LINES, FORM_HEAT };

/* The values of a dimension that are drawn. Without a dimension, there is one value. */
struct role {
    const struct dimension *dimension;
    size_t index; /* Of the dimension. */
    uint32_t *places;
    size_t count, available;
    size_t widest; /* The columns of its longest name. */
};

struct panel {
    char *title;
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
    char *common; /* What all the marks share though other points do not, in words; or NULL. */
};

#define EACH_PANEL(at, layout)                                                                     \
    for (const struct panel *(at) = (layout)->panels;                                              \
         (at) < (layout)->panels + (layout)->panel_count; (at)++)
#define EACH_PLACED(at, panel)                                                                     \
    for (const struct placed *(at) = (panel)->marks; (at) < (panel)->marks + (panel)->count; (at)++)

/* The chart must have a mark. */
struct layout layout_create(const struct chart *chart);
void layout_free(struct layout *layout);

/* In words, and empty without a dimension. */
const char *role_name(const struct role *role, size_t index);

/* Names the places 0, 1, 2... on the 'x' or 'y' axis by the role's values. */
void role_name_ticks(const struct role *role, struct plot *plot, char axis);

#endif
