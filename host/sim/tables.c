#include "sim/tables.h"

#include "base/memory.h"
#include "game/chips.h"

#include <stdatomic.h>
#include <string.h>

enum { TABLE_ALIGNMENT = 128 };

bool tables_can_list(const struct walk *walk) {
    return walk->policy->game->kind == &CHIPS && !walk->layout.credit &&
           walk->policy->players[0].strategy.method == METHOD_RANKED;
}

void *tables_add(struct tables *tables, enum table_id table, size_t size) {
    size_t offset = (tables->size + TABLE_ALIGNMENT - 1) / TABLE_ALIGNMENT * TABLE_ALIGNMENT;
    tables->image = allocated(realloc(tables->image, offset + size));
    memset(tables->image + tables->size, 0, offset + size - tables->size);
    tables->layout.offset[table] = (uint32_t)offset;
    tables->size = offset + size;
    return tables->image + offset;
}

void tables_add_copy(struct tables *tables, enum table_id table, const void *data, size_t size) {
    memcpy(tables_add(tables, table, size), data, size);
}

static void add_faces(struct tables *tables, const struct dice *dice) {
    size_t size = 0;
    for (unsigned die = 0; die < dice->count; die++)
        size += tables->layout.sides[die];
    uint8_t *faces = tables_add(tables, TABLE_FACES, size);
    for (unsigned die = 0; die < dice->count; die++)
        for (unsigned face = 0; face < tables->layout.sides[die]; face++)
            *faces++ = (uint8_t)(die_face(dice, die, face) - die_lowest(dice, die));
}

static struct tables *build(struct walk *walk, enum form form) {
    struct tables *tables = NEW(struct tables);
    *tables = (struct tables){.form = form, .layout = walk->layout, .size = sizeof(struct layout)};
    if (walk->layout.weighted)
        add_faces(tables, &walk->policy->game->rules.dice);
    if (form == FORM_LISTS) {
        tables_add_lists(tables, walk->policy);
        return tables;
    }
    if (!walk->graph)
        walk->graph = graph_take(walk->cache, &walk->job->rules, walk->job->lineups);
    tables->graph = walk->graph;
    if (tables->graph->next)
        tables_add_graph(tables, walk);
    if (form == FORM_COMPOSED)
        tables_add_composed(tables);
    return tables;
}

struct tables *tables_of(struct walk *walk, enum form form) {
    if (form == FORM_COMPOSED) {
        struct tables *plain = tables_of(walk, FORM_GRAPH);
        if (!plain || plain->layout.choice_steps || !walk->layout.two_d6 ||
            walk->layout.outcomes > STILL_PLAYING)
            return plain;
    }
    struct tables *tables = walk->tables;
    while (tables && tables->form != form)
        tables = tables->next;
    if (!tables) {
        tables = build(walk, form);
        if (tables->image) {
            memcpy(tables->image, &tables->layout, sizeof tables->layout);
            tables->digest = digest_of(tables->image, tables->size);
        }
        tables->next = walk->tables;
        walk->tables = tables;
    }
    return tables->graph && !tables->graph->next ? NULL : tables;
}

void tables_destroy(struct tables *tables) {
    for (struct tables *next; tables; tables = next) {
        next = tables->next;
        free(tables->image);
        free(tables);
    }
}
