#include "model/policy/move_table.h"

#include "base/memory.h"
#include "base/system.h"

struct move_table *move_table_create(size_t positions, bool has_values) {
    struct move_table *table = NEW(struct move_table);
    table->users = 1;
    table->positions = positions;
    table->flags = NEW_ARRAY(uint8_t, positions);
    if (has_values)
        table->loss = large_array(positions, sizeof *table->loss);
    else
        table->rows = NEW_ARRAY(struct move_range, positions);
    for (size_t index = 0; has_values && index < positions; index++)
        table->loss[index] = UNKNOWN_LOSS;
    return table;
}

struct move_table *move_table_retain(struct move_table *table) {
    if (table)
        table->users++;
    return table;
}

void move_table_release(struct move_table *table) {
    if (!table || --table->users)
        return;
    free(table->flags);
    free(table->loss);
    free(table->rows);
    free(table->moves);
    free(table);
}

void move_table_add_position(struct move_table *table, size_t index, bool declines_one_die) {
    table->flags[index] = TABLE_HAS_POSITION | (declines_one_die ? TABLE_DECLINES_ONE_DIE : 0);
    if (!table->rows)
        return;
    table->last = &table->rows[index];
    *table->last = (struct move_range){(uint32_t)table->count, 0};
}

void move_table_add_move(struct move_table *table, uint32_t move) {
    RESERVE(table->moves, table->capacity, table->count + 1);
    size_t at = table->count++;
    for (; at > table->last->first && table->moves[at - 1] > move; at--)
        table->moves[at] = table->moves[at - 1];
    table->moves[at] = move;
    table->last->count++;
}

static int compare_moves(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

bool move_table_has_move(const struct move_table *table, size_t index, uint32_t move) {
    const struct move_range *row = &table->rows[index];
    return row->count &&
           bsearch(&move, table->moves + row->first, row->count, sizeof move, compare_moves);
}

static struct bytes spell_out(const struct move_table *table) {
    struct bytes bytes = {0};
    for (size_t index = 0; index < table->positions; index++) {
        const struct move_range *row = &table->rows[index];
        if (!table->flags[index])
            continue;
        bytes_put_number(&bytes, index * 2 + !!(table->flags[index] & TABLE_DECLINES_ONE_DIE));
        bytes_put_number(&bytes, row->count);
        for (uint32_t i = 0; i < row->count; i++)
            bytes_put_number(&bytes, table->moves[row->first + i]);
    }
    return bytes;
}

void move_table_finish(struct move_table *table) {
    if (table->loss) {
        const struct digest parts[] = {
            digest_of(table->flags, table->positions),
            digest_of(table->loss, table->positions * sizeof *table->loss)};
        table->digest = digest_of(parts, sizeof parts);
        return;
    }
    struct bytes bytes = spell_out(table);
    table->digest = digest_of_bytes(&bytes);
}

/* A table of values is encoded as a 0, the number of positions, their flags, and then each known
 * loss after the step to its index. A step of 0 ends them. */
static void encode_values(const struct move_table *table, struct bytes *bytes) {
    bytes_put_number(bytes, 0);
    bytes_put_number(bytes, table->positions);
    bytes_put(bytes, table->flags, table->positions);
    for (size_t index = 0, passed = 0; index < table->positions; index++) {
        if (table->loss[index] == UNKNOWN_LOSS)
            continue;
        bytes_put_number(bytes, index + 1 - passed);
        bytes_put(bytes, &table->loss[index], sizeof *table->loss);
        passed = index + 1;
    }
    bytes_put_number(bytes, 0);
}

static struct move_table *decode_values(struct reader *reader) {
    struct move_table *table = move_table_create(reader_number(reader), true);
    reader_take(reader, table->flags, table->positions);
    for (size_t passed = 0, step; (step = reader_number(reader));) {
        passed += step;
        reader_take(reader, &table->loss[passed - 1], sizeof *table->loss);
    }
    return table;
}

static struct move_table *decode_moves(struct reader *reader, size_t positions) {
    struct move_table *table = move_table_create(positions, false);
    size_t size = reader_number(reader);
    for (size_t after = reader->left - size; reader->left > after;) {
        uint64_t heading = reader_number(reader);
        move_table_add_position(table, heading / 2, heading % 2);
        for (uint64_t count = reader_number(reader); count--;)
            move_table_add_move(table, reader_small(reader));
    }
    return table;
}

void move_table_encode(const struct move_table *table, struct bytes *bytes) {
    if (table->loss) {
        encode_values(table, bytes);
        return;
    }
    struct bytes rows = spell_out(table);
    bytes_put_number(bytes, table->positions);
    bytes_put_number(bytes, rows.size);
    bytes_put(bytes, rows.data, rows.size);
    free(rows.data);
}

struct move_table *move_table_decode(struct reader *reader) {
    size_t positions = reader_number(reader);
    struct move_table *table = positions ? decode_moves(reader, positions) : decode_values(reader);
    move_table_finish(table);
    return table;
}
