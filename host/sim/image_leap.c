/* Builds the "lead" and the "leap": two lookup tables that each take several of a walk's first
 * steps at once (see struct walk). Each is sized to stay in a core's L2 cache. */
#include "sim/image.h"

#include "base/memory.h"

enum { MOST_LEAD = 200000, MOST_LEAP = 1 << 20, MOST_ROLLS = 6 };

/* A graph of up to this many slots stays in the L1 cache. There, two single steps are faster than a
 * leap of two rolls. */
enum { FEW_SLOTS = 1 << 15 };

/* Writes where each of `entries` sequences of rolls leads from `node`. Each roll turns an entry
 * into several. Going backwards, none is overwritten before it is read. */
static void follow_rolls(const uint16_t *next, size_t columns, uint16_t node, uint16_t *table,
                         size_t entries) {
    table[0] = node;
    for (size_t filled = 1; filled < entries; filled *= columns)
        for (size_t i = filled; i--;) {
            const uint16_t *row = next + table[i] * columns;
            for (size_t column = 0; column < columns; column++)
                table[i * columns + column] = row[column];
        }
}

/* Sets `*rolls` to the largest number of rolls, from 1 to `most_rolls`, that has at most `most`
 * sequences. Returns the number of sequences. */
static size_t count_sequences(size_t columns, size_t most, unsigned most_rolls, uint32_t *rolls) {
    size_t sequences = columns;
    for (*rolls = 1; *rolls < most_rolls && sequences * columns <= most; ++*rolls)
        sequences *= columns;
    return sequences;
}

static const uint16_t *table_at(const struct image *image, uint32_t line) {
    return (const uint16_t *)(image->bytes + (size_t)line * LINE_BYTES);
}

static void add_leap(struct image *image, struct walk *walk, const uint16_t *node_of, size_t states,
                     size_t width) {
    size_t ends = walk->ends, size = ends + states * width;
    uint16_t *leap = image_add(image, size * sizeof *leap, &walk->leap);
    for (size_t end = 0; end < ends; end++)
        leap[end] = (uint16_t)end;
    for (size_t state = 0; state < states; state++)
        follow_rolls(table_at(image, walk->next), walk->columns, node_of[state],
                     leap + ends + state * width, width);
}

void image_add_leap(struct image *image, struct walk *walk, unsigned max_steps) {
    if (walk->form != FORM_NARROW || walk->slots || walk->one_die || walk->starts ||
        walk->columns < 2 || walk->columns > UINT8_MAX || max_steps < 3)
        return;
    size_t ends = walk->ends, states = 0;
    size_t entries =
        count_sequences(walk->columns, MOST_LEAD, max_steps < MOST_ROLLS ? max_steps : MOST_ROLLS,
                        &walk->lead_rolls);
    uint16_t *lead = image_add(image, entries * sizeof *lead, &walk->lead);
    uint16_t *state_of = NEW_ARRAY(uint16_t, UINT16_MAX),
             *node_of = NEW_ARRAY(uint16_t, UINT16_MAX);
    follow_rolls(table_at(image, walk->next), walk->columns, (uint16_t)ends, lead, entries);
    for (size_t i = 0; i < entries; i++)
        if (lead[i] >= ends && !state_of[lead[i]]) {
            state_of[lead[i]] = (uint16_t)(ends + states);
            node_of[states++] = lead[i];
        }

    size_t most = MOST_LEAP / (states + 1);
    uint32_t rolls;
    size_t width = count_sequences(
        walk->columns, most < UINT16_MAX - ends ? most : UINT16_MAX - ends, MOST_ROLLS / 2, &rolls);
    if (rolls > 2 || (rolls == 2 && walk->edges > FEW_SLOTS)) {
        for (size_t i = 0; i < entries; i++)
            lead[i] = lead[i] < ends ? lead[i] : state_of[lead[i]];
        walk->leap_rolls = rolls;
        add_leap(image, walk, node_of, states, width);
    }
    free(state_of);
    free(node_of);
}
