#include "engine/sim/table_buffer.h"

#include "base/memory.h"
#include "base/system.h"
#include "engine/sim/job.h"

#include <assert.h>
#include <string.h>

_Static_assert(sizeof(struct automaton) == LINE_BYTES, "an automaton fills a line");

/* Each round of a learner frees a table buffer and makes another of the same size, and clearing new
 * pages for it would take a quarter of the round. So the block of the last large table buffer is
 * kept, with its capacity at its start. This is a global, as the heap is. */
enum { LEAST_SPARE_BYTES = 1 << 20, MOST_SPARE_BYTES = 1 << 27 };
static size_t *_Atomic spare;

void buffer_free(struct table_buffer *buffer) {
    size_t *block = (size_t *)buffer->bytes;
    if (buffer->size >= LEAST_SPARE_BYTES && buffer->size <= MOST_SPARE_BYTES) {
        *block = buffer->capacity;
        block = atomic_exchange(&spare, block);
    }
    free(block);
}

static void take_spare(struct table_buffer *buffer) {
    size_t *block = atomic_exchange(&spare, NULL);
    if (!block || *block <= buffer->capacity) {
        free(block);
        return;
    }
    buffer->capacity = *block;
    if (buffer->size)
        memcpy(block, buffer->bytes, buffer->size);
    free(buffer->bytes);
    buffer->bytes = (uint8_t *)block;
}

void buffer_reserve(struct table_buffer *buffer, size_t size) {
    if (size > buffer->capacity && size >= LEAST_SPARE_BYTES)
        take_spare(buffer);
    if (buffer->bytes && size <= buffer->capacity)
        return;
    RESERVE(buffer->bytes, buffer->capacity, size);
    with_huge_pages(buffer->bytes, buffer->capacity);
}

void *buffer_add_unset(struct table_buffer *buffer, size_t size, uint32_t *line) {
    size_t offset = buffer->size;
    assert(offset % LINE_BYTES == 0);
    size_t end = offset + (size + LINE_BYTES - 1) / LINE_BYTES * LINE_BYTES;
    buffer_reserve(buffer, end);
    buffer->size = end;
    *line = (uint32_t)(offset / LINE_BYTES);
    memset(buffer->bytes + offset + size, 0, buffer->size - offset - size);
    return buffer->bytes + offset;
}

void *buffer_add(struct table_buffer *buffer, size_t size, uint32_t *line) {
    return memset(buffer_add_unset(buffer, size, line), 0, size);
}

void buffer_add_copy(struct table_buffer *buffer, const void *table, size_t size, uint32_t *line) {
    large_copy(buffer_add_unset(buffer, size, line), table, size);
}

/* Adds the `weights` of struct dice_layout. With `by_throw`, they add up to the throw's number and
 * not to the total. */
static void add_weights(struct table_buffer *buffer, const struct dice *dice, bool by_throw,
                        uint32_t *line) {
    uint16_t *table = buffer_add(buffer, sizeof(uint16_t) * MAX_DICE * 2 * MAX_TOTAL, line);
    for (unsigned die = 0, unit = 1; die < dice->count; die++) {
        uint16_t *count = table++;
        for (unsigned last = die_lowest(dice, die), face = dice->faces[die][last],
                      number = last + 1;
             number <= MAX_TOTAL; number++) {
            if (!dice->faces[die][number])
                continue;
            ++*count;
            *table++ = (uint16_t)face;
            *table++ = (uint16_t)((number - last) * unit);
            face += dice->faces[die][last = number];
        }
        unit *= by_throw ? die_highest(dice, die) - die_lowest(dice, die) + 1 : 1;
    }
}

/* Adds the `faces` of struct dice_layout. `by_throw` is as for add_weights(). */
static void add_faces(struct table_buffer *buffer, const struct dice *dice, bool by_throw,
                      uint32_t *line) {
    size_t entries = 0;
    for (unsigned die = 0; die < dice->count; die++)
        entries += 1 + die_sides(dice, die);
    uint16_t *table = buffer_add(buffer, entries * sizeof *table, line);
    for (unsigned die = 0, unit = 1; die < dice->count; die++) {
        unsigned sides = die_sides(dice, die);
        unsigned lowest = die_lowest(dice, die);
        *table++ = (uint16_t)sides;
        for (unsigned face = 0; face < sides; face++)
            *table++ = (uint16_t)((die_face(dice, die, face) - lowest) * unit);
        unit *= by_throw ? die_highest(dice, die) - lowest + 1 : 1;
    }
}

static void add_columns(struct table_buffer *buffer, const struct game *game, uint32_t *line) {
    const struct dice *dice = &game->rules.dice;
    unsigned throws = (unsigned)dice_count_throws(dice);
    unsigned faces[MAX_DICE];
    uint16_t *columns = buffer_add(buffer, throws * sizeof *columns, line);
    for (unsigned number = 0; number < throws; number++)
        if (dice_throw(dice, number, faces) > 0)
            columns[number] = (uint16_t)(rolls_of_throw(&game->rolls[false], faces, dice->count) -
                                         game->rolls[false].item);
}

struct dice_layout dice_as_one(const struct game *game) {
    return (struct dice_layout){.batch = draws_dice_batch(&game->rules.dice),
                                .count = 1,
                                .sides = {(uint32_t)dice_ways(&game->rules.dice)},
                                .max_steps = game->max_steps,
                                .choice_steps = draws_choice_steps(game)};
}

struct dice_layout buffer_add_dice(struct table_buffer *buffer, const struct game *game,
                                   bool is_for_cpu) {
    const struct dice *dice = &game->rules.dice;
    struct dice_layout layout = dice_as_one(game);
    layout.count = dice->count;
    layout.lowest_total = game->rolls[false].item[0].id;
    layout.lowest_face = game->rolls[true].item[0].total;
    layout.needs_first = game->rules.one_die.when != ONE_DIE_NEVER;

    bool by_throw = rules_read_each_die(&game->rules);
    bool is_weighted = by_throw;
    for (unsigned die = 0; die < dice->count; die++) {
        layout.sides[die] = die_sides(dice, die);
        for (unsigned number = die_lowest(dice, die), top = die_highest(dice, die); number <= top;
             number++)
            is_weighted |= dice->faces[die][number] != 1;
    }

    layout.is_2d6 =
        dice->count == 2 && layout.sides[0] == 6 && layout.sides[1] == 6 && !is_weighted;
    if (!is_for_cpu && dice->count && (by_throw || !dice_are_plain(dice)))
        add_faces(buffer, dice, by_throw, &layout.faces);
    if (is_for_cpu && is_weighted)
        add_weights(buffer, dice, by_throw, &layout.weights);
    if (by_throw)
        add_columns(buffer, game, &layout.columns);
    return layout;
}

void buffer_add_one_die(struct table_buffer *buffer, struct automaton *automaton,
                        const struct graph *graph) {
    uint16_t *one_die = buffer_add(buffer, graph->nodes * sizeof *one_die, &automaton->one_die);
    for (uint32_t node = 0; node < graph->nodes; node++)
        one_die[node] = graph->one_die[node];
}
