#include "device/plan.h"

#include "base/memory.h"

#include <math.h>

enum {
    /* PoCL deals work-groups out in batches. With fewer than this, some core gets none. */
    CPU_GROUPS_PER_UNIT = 4,
    GROUPS_PER_UNIT = 16,  /* With so many, the units finish at about the same time. */
    ITEMS_PER_UNIT = 2048, /* The most that a GPU's compute unit runs at once. */
    COUNTERS_A_GAME = 16,  /* Playing a game takes about as long as clearing and reading so many. */
    USUAL_QUADS_PER_ITEM = 8, /* Enough to pay for a work-group's set-up. */
};

static void add_piece(struct plan *plan, const struct part *part, const struct pass *pass,
                      uint32_t line, struct range games) {
    struct planned_call *call = &plan->calls[pass->variant];
    struct kernel_call *kernel = &call->kernel;
    struct piece *piece = &plan->pieces[plan->count++];
    *piece = pass->piece;
    piece->seed = part->job->stream.seed;
    piece->purpose = part->job->stream.purpose;
    piece->first = games.first;
    piece->games = (uint32_t)range_games(games);
    piece->tables = line;
    /* A copy of the tallies can cost more to clear and read than it saves. */
    if (piece->credit)
        piece->copies = (uint32_t)fmin(
            piece->copies, 1 + floor(piece->games * (double)COUNTERS_A_GAME / piece->counters));
    piece->out = plan->counters;
    plan->counters += piece->counters * piece->copies;
    call->games += piece->games;
    call->job = call->job ? call->job : part->job;

    size_t local_bytes = piece->local_counters * sizeof(uint32_t) + pass->local_table_bytes;
    enum shape shape = highest_bit(pass->shapes);
    kernel->local_bytes = local_bytes > kernel->local_bytes ? local_bytes : kernel->local_bytes;
    kernel->shape = shape > kernel->shape ? shape : kernel->shape;
    kernel->end_piece = plan->count;
}

/* Adds a part's passes of one variant, each in as many pieces as its counters need. */
static void add_part(struct plan *plan, const struct part *parts, size_t index,
                     const struct tables *tables, uint32_t line, unsigned variant) {
    struct range whole = parts[index].range;
    for (const struct pass *pass = tables->passes; pass < tables->passes + tables->pass_count;
         pass++)
        for (struct range games = whole; pass->variant == variant && games.first < whole.end;
             games = (struct range){games.end, whole.end}) {
            if (range_games(games) > tables->piece_games)
                games.end = games.first + tables->piece_games;
            plan->part_of[plan->count] = index;
            add_piece(plan, &parts[index], pass, line, games);
        }
}

struct plan *plan_create(const struct part *parts, const struct tables *const *tables,
                         const uint32_t *lines, size_t count) {
    struct plan *plan = NEW(struct plan);
    size_t pieces = 1;
    for (size_t i = 0; i < count; i++)
        pieces +=
            tables[i]->pass_count * (range_games(parts[i].range) / tables[i]->piece_games + 1);
    plan->pieces = NEW_ARRAY(struct piece, pieces);
    plan->part_of = NEW_ARRAY(size_t, pieces);
    bool is_called[VARIANTS] = {false};
    for (size_t i = 0; i < count; i++)
        tables_mark_variants(tables[i], is_called);
    for (unsigned variant = 0; variant < VARIANTS; variant++) {
        plan->calls[variant].kernel =
            (struct kernel_call){.variant = variant, .first_piece = plan->count};
        for (size_t i = 0; is_called[variant] && i < count; i++)
            add_part(plan, parts, i, tables[i], lines[i], variant);
    }
    return plan;
}

void plan_destroy(struct plan *plan) {
    free(plan->pieces);
    free(plan->part_of);
    free(plan);
}

bool plan_fills_device(const struct planned_call *call, const struct backend *backend) {
    return call->games / (double)QUAD >= (double)backend->info.units * (double)ITEMS_PER_UNIT;
}

void plan_spread(struct plan *plan, struct planned_call *call, size_t work_group,
                 const struct backend *backend) {
    struct kernel_call *kernel = &call->kernel;
    double units = backend->info.units, items = (double)work_group;
    kernel->work_group = work_group;
    if (kernel->variant == VARIANT_CPU) {
        kernel->groups = (size_t)units * CPU_GROUPS_PER_UNIT;
        return;
    }
    double full = units * (backend->traits.is_cpu
                               ? (double)GROUPS_PER_UNIT
                               : fmax(GROUPS_PER_UNIT, ceil((double)ITEMS_PER_UNIT / items)));
    double quads_per_item =
        fmax(fmin(floor(call->games / (double)QUAD / (full * items)), USUAL_QUADS_PER_ITEM), 1);
    if (backend->traits.limits_loops && kernel->variant & VARIANT_TOURNAMENT)
        quads_per_item = 1;
    kernel->groups = 0;
    for (uint32_t i = kernel->first_piece; i < kernel->end_piece; i++) {
        struct piece *piece = &plan->pieces[i];
        double quads = ceil((double)(piece->first % QUAD + piece->games) / (double)QUAD),
               groups = ceil(quads / (items * quads_per_item));
        /* Once a piece fills the device, its work-items loop for longer, unless the driver limits
         * loops. */
        piece->groups = (uint32_t)(backend->traits.limits_loops ? groups : fmin(groups, full));
        piece->first_group = (uint32_t)kernel->groups;
        kernel->groups += piece->groups;
    }
}
