#include "sim/image.h"

#include "base/memory.h"
#include "base/system.h"
#include "sim/draws.h"

#include <string.h>

_Static_assert(sizeof(struct walk) == LINE_BYTES, "a walk fills a line");

/* Each round of a learner frees an image and makes another of the same size, and clearing new pages
 * for it would take a quarter of the round. So the block of the last large image is kept, with its
 * capacity at its start. This is a global, as the heap is. */
enum { LEAST_SPARE_BYTES = 1 << 20, MOST_SPARE_BYTES = 1 << 27 };
static size_t *_Atomic spare;

void image_free(struct image *image) {
    size_t *block = (size_t *)image->bytes;
    if (image->size >= LEAST_SPARE_BYTES && image->size <= MOST_SPARE_BYTES) {
        *block = image->capacity;
        block = atomic_exchange(&spare, block);
    }
    free(block);
}

static void take_spare(struct image *image) {
    size_t *block = atomic_exchange(&spare, NULL);
    if (!block || *block <= image->capacity) {
        free(block);
        return;
    }
    image->capacity = *block;
    if (image->size)
        memcpy(block, image->bytes, image->size);
    free(image->bytes);
    image->bytes = (uint8_t *)block;
}

void image_reserve(struct image *image, size_t size) {
    if (size > image->capacity && size >= LEAST_SPARE_BYTES)
        take_spare(image);
    if (image->bytes && size <= image->capacity)
        return;
    RESERVE(image->bytes, image->capacity, size);
    with_huge_pages(image->bytes, image->capacity);
}

void *image_add_unset(struct image *image, size_t size, uint32_t *line) {
    size_t offset = image->size;
    size_t end = offset + (size + LINE_BYTES - 1) / LINE_BYTES * LINE_BYTES;
    image_reserve(image, end);
    image->size = end;
    *line = (uint32_t)(offset / LINE_BYTES);
    memset(image->bytes + offset + size, 0, image->size - offset - size);
    return image->bytes + offset;
}

void *image_add(struct image *image, size_t size, uint32_t *line) {
    return memset(image_add_unset(image, size, line), 0, size);
}

void image_add_copy(struct image *image, const void *table, size_t size, uint32_t *line) {
    large_copy(image_add_unset(image, size, line), table, size);
}

/* Adds the `weights` of struct dice_layout. With `by_throw`, they add up to the throw's number and
 * not to the total. */
static void add_weights(struct image *image, const struct dice *dice, bool by_throw,
                        uint32_t *line) {
    uint16_t *table = image_add(image, sizeof(uint16_t) * MAX_DICE * 2 * MAX_TOTAL, line);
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
static void add_faces(struct image *image, const struct dice *dice, bool by_throw, uint32_t *line) {
    size_t entries = 0;
    for (unsigned die = 0; die < dice->count; die++)
        entries += 1 + die_sides(dice, die);
    uint16_t *table = image_add(image, entries * sizeof *table, line);
    for (unsigned die = 0, unit = 1; die < dice->count; die++) {
        unsigned sides = die_sides(dice, die), lowest = die_lowest(dice, die);
        *table++ = (uint16_t)sides;
        for (unsigned face = 0; face < sides; face++)
            *table++ = (uint16_t)((die_face(dice, die, face) - lowest) * unit);
        unit *= by_throw ? die_highest(dice, die) - lowest + 1 : 1;
    }
}

static void add_columns(struct image *image, const struct game *game, uint32_t *line) {
    const struct dice *dice = &game->rules.dice;
    unsigned throws = (unsigned)dice_count_throws(dice), faces[MAX_DICE];
    uint16_t *columns = image_add(image, throws * sizeof *columns, line);
    for (unsigned number = 0; number < throws; number++)
        if (dice_throw(dice, number, faces) > 0)
            columns[number] = (uint16_t)(rolls_of_throw(&game->rolls[false], faces, dice->count) -
                                         game->rolls[false].item);
}

struct dice_layout image_dice_as_one(const struct game *game) {
    return (struct dice_layout){.batch = draws_dice_batch(&game->rules.dice),
                                .count = 1,
                                .sides = {(uint32_t)dice_ways(&game->rules.dice)},
                                .max_steps = game->max_steps,
                                .choice_steps = draws_choice_steps(game)};
}

struct dice_layout image_add_dice(struct image *image, const struct game *game, bool is_for_cpu) {
    const struct dice *dice = &game->rules.dice;
    struct dice_layout layout = image_dice_as_one(game);
    layout.count = dice->count;
    layout.lowest_total = game->rolls[false].item[0].id;
    layout.lowest_face = game->rolls[true].item[0].total;
    layout.needs_first = game->rules.one_die.when != ONE_DIE_NEVER;
    bool by_throw = rules_read_each_die(&game->rules), is_weighted = by_throw;
    for (unsigned die = 0; die < dice->count; die++) {
        layout.sides[die] = die_sides(dice, die);
        for (unsigned number = die_lowest(dice, die), top = die_highest(dice, die); number <= top;
             number++)
            is_weighted |= dice->faces[die][number] != 1;
    }
    layout.is_2d6 =
        dice->count == 2 && layout.sides[0] == 6 && layout.sides[1] == 6 && !is_weighted;
    if (!is_for_cpu && dice->count && (by_throw || !dice_are_plain(dice)))
        add_faces(image, dice, by_throw, &layout.faces);
    if (is_for_cpu && is_weighted)
        add_weights(image, dice, by_throw, &layout.weights);
    if (by_throw)
        add_columns(image, game, &layout.columns);
    return layout;
}

void image_add_one_die(struct image *image, struct walk *walk, const struct graph *graph) {
    uint16_t *one_die = image_add(image, graph->nodes * sizeof *one_die, &walk->one_die);
    for (uint32_t node = 0; node < graph->nodes; node++)
        one_die[node] = graph->one_die[node];
}
