#include "engine/tables.h"

#include "base/memory.h"
#include "game/chips.h"

enum { TABLE_ALIGNMENT = 128 };

struct upload {
    cl_context context;
    cl_mem buffer;
    cl_event written;
    struct upload *next;
};

bool tables_can_list(const struct walk *walk) {
    return walk->policy->game->kind == &CHIPS && !walk->training.graph &&
           walk->policy->players[0].strategy.method == METHOD_RANKED;
}

void tables_borrow(struct tables *tables, enum table_id table, const void *data, size_t size) {
    size_t offset = (tables->size + TABLE_ALIGNMENT - 1) / TABLE_ALIGNMENT * TABLE_ALIGNMENT;
    tables->layout.offset[table] = (uint32_t)offset;
    tables->parts[table].data = data;
    tables->parts[table].size = size;
    tables->size = offset + size;
}

void *tables_add(struct tables *tables, enum table_id table, size_t size) {
    void *data = allocate(size, 1);
    tables_borrow(tables, table, data, size);
    tables->parts[table].owned = true;
    return data;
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

static const struct graph *find_graph(const struct walk *walk) {
    for (const struct tables *tables = walk->tables; tables; tables = tables->next)
        if (tables->graph)
            return tables->graph;
    return walk->training.graph;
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
    tables->graph = find_graph(walk);
    if (!tables->graph)
        tables->graph = tables->own_graph = graph_create(walk->policy);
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
        tables->next = walk->tables;
        walk->tables = tables;
    }
    return tables->graph && !tables->graph->next ? NULL : tables;
}

static void release_uploads(struct upload *upload) {
    for (struct upload *next; upload; upload = next) {
        next = upload->next;
        if (upload->written) {
            clWaitForEvents(1, &upload->written); /* The device may still be reading the parts. */
            clReleaseEvent(upload->written);
        }
        opencl_release(upload->buffer);
        clReleaseContext(upload->context);
        free(upload);
    }
}

void tables_destroy(struct tables *tables) {
    for (struct tables *next; tables; tables = next) {
        next = tables->next;
        release_uploads(tables->uploads);
        for (int table = 0; table < TABLE_COUNT; table++)
            if (tables->parts[table].owned)
                free((void *)tables->parts[table].data);
        graph_destroy(tables->own_graph);
        free(tables);
    }
}

/* Does not wait: a blocking write would queue behind the launches of the job before. */
static bool write_part(struct upload *upload, cl_command_queue queue, size_t offset,
                       const void *data, size_t size, struct error *error) {
    cl_event written;
    if (!size)
        return true;
    if (!OPENCL(error, clEnqueueWriteBuffer, queue, upload->buffer, CL_FALSE, offset, size, data, 0,
                NULL, &written))
        return false;
    if (upload->written)
        clReleaseEvent(upload->written);
    upload->written = written;
    return true;
}

cl_mem tables_on_device(struct tables *tables, cl_context context, cl_command_queue queue,
                        struct error *error) {
    for (const struct upload *upload = tables->uploads; upload; upload = upload->next)
        if (upload->context == context)
            return upload->buffer;

    struct upload *upload = NEW(struct upload);
    clRetainContext(context);
    *upload =
        (struct upload){context, opencl_buffer(context, tables->size, NULL, error), NULL, NULL};
    bool written = upload->buffer &&
                   write_part(upload, queue, 0, &tables->layout, sizeof tables->layout, error);
    for (int table = 0; written && table < TABLE_COUNT; table++)
        written = write_part(upload, queue, tables->layout.offset[table], tables->parts[table].data,
                             tables->parts[table].size, error);
    if (!written) {
        release_uploads(upload);
        return NULL;
    }
    upload->next = tables->uploads;
    tables->uploads = upload;
    return upload->buffer;
}
