/* A walk in one of the forms that a kernel can read, and its copies on devices. */
#ifndef CHIPS_SIM_TABLES_H
#define CHIPS_SIM_TABLES_H

#include "sim/walk.h"

enum form {
    FORM_GRAPH,
    FORM_COMPOSED, /* The graph, and tables that take several rolls of 2d6 at once. */
    FORM_LISTS,    /* Lists of moves, for direct play. */
};

struct tables {
    enum form form;
    struct layout layout;
    uint8_t *image; /* What a device gets: room for the layout, and then the tables. */
    size_t size;

    const struct graph *graph;
    struct digest digest; /* Of the image. */
    struct tables *next;  /* The same walk in another form. */
};

/* Whether a walk can take FORM_LISTS. */
bool tables_can_list(const struct walk *walk);

/* Builds a form the first time that it is asked for; the walk owns it. FORM_COMPOSED is FORM_GRAPH
 * for a walk that cannot be composed. NULL if the walk's graph is too large. */
struct tables *tables_of(struct walk *walk, enum form form);

void tables_destroy(struct tables *tables);

/* For the builders of the forms. Makes room for a zeroed table, which moves when the next is added.
 */
void *tables_add(struct tables *tables, enum table_id table, size_t size);
void tables_add_copy(struct tables *tables, enum table_id table, const void *data, size_t size);
void tables_add_graph(struct tables *tables, const struct walk *walk);
void tables_add_composed(struct tables *tables);
void tables_add_lists(struct tables *tables, const struct policy *policy);

#endif
