/* Builds the "prefix table" and the "stride table": two lookup tables that each take several of an
 * automaton's first steps at once (see struct automaton). Each is sized to stay in a core's L2
 * cache. */
#include "engine/sim/table_buffer.h"

#include "base/memory.h"

enum { MOST_PREFIX = 200000, MOST_STRIDE = 1 << 20, MOST_ROLLS = 6 };

/* A graph of up to this many slots stays in the L1 cache. There, two single steps are faster than a
 * stride table of two rolls. */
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

static const uint16_t *table_at(const struct table_buffer *buffer, uint32_t line) {
    return (const uint16_t *)(buffer->bytes + (size_t)line * LINE_BYTES);
}

static void add_stride_table(struct table_buffer *buffer, struct automaton *automaton,
                             const uint16_t *node_of, size_t states, size_t width) {
    size_t terminals = automaton->terminals;
    size_t size = terminals + states * width;
    uint16_t *stride_table =
        buffer_add(buffer, size * sizeof *stride_table, &automaton->graph.stride_table);
    for (size_t terminal = 0; terminal < terminals; terminal++)
        stride_table[terminal] = (uint16_t)terminal;
    for (size_t state = 0; state < states; state++)
        follow_rolls(table_at(buffer, automaton->graph.next), automaton->columns, node_of[state],
                     stride_table + terminals + state * width, width);
}

void buffer_add_prefix_and_stride(struct table_buffer *buffer, struct automaton *automaton,
                                  unsigned max_steps) {
    bool rolls_alone_decide = !automaton->graph.slots && !automaton->one_die && !automaton->starts;
    bool columns_fit = automaton->columns >= 2 && automaton->columns <= UINT8_MAX;
    if (automaton->form != FORM_NARROW || !rolls_alone_decide || !columns_fit || max_steps < 3)
        return;

    size_t terminals = automaton->terminals;
    size_t states = 0;
    size_t entries =
        count_sequences(automaton->columns, MOST_PREFIX,
                        max_steps < MOST_ROLLS ? max_steps : MOST_ROLLS, &automaton->prefix_rolls);
    uint16_t *prefix_table =
        buffer_add(buffer, entries * sizeof *prefix_table, &automaton->prefix_table);
    uint16_t *state_of = NEW_ARRAY(uint16_t, UINT16_MAX);
    uint16_t *node_of = NEW_ARRAY(uint16_t, UINT16_MAX);
    follow_rolls(table_at(buffer, automaton->graph.next), automaton->columns, (uint16_t)terminals,
                 prefix_table, entries);

    for (size_t i = 0; i < entries; i++)
        if (prefix_table[i] >= terminals && !state_of[prefix_table[i]]) {
            state_of[prefix_table[i]] = (uint16_t)(terminals + states);
            node_of[states++] = prefix_table[i];
        }

    size_t most = MOST_STRIDE / (states + 1);
    uint32_t rolls;
    size_t width = count_sequences(automaton->columns,
                                   most < UINT16_MAX - terminals ? most : UINT16_MAX - terminals,
                                   MOST_ROLLS / 2, &rolls);
    if (rolls > 2 || (rolls == 2 && automaton->graph.edges > FEW_SLOTS)) {
        for (size_t i = 0; i < entries; i++)
            prefix_table[i] =
                prefix_table[i] < terminals ? prefix_table[i] : state_of[prefix_table[i]];
        automaton->graph.stride_rolls = rolls;
        add_stride_table(buffer, automaton, node_of, states, width);
    }
    free(state_of);
    free(node_of);
}
