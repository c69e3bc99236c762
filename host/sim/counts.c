#include "sim/counts.h"

#include "base/memory.h"

void range_encode(struct range range, struct bytes *bytes) {
    bytes_put_number(bytes, range.first);
    bytes_put_number(bytes, range.end);
}

struct range range_decode(struct reader *reader) {
    uint64_t first = reader_number(reader);
    return (struct range){first, reader_number(reader)};
}

struct counts counts_create(size_t size) {
    return (struct counts){size, NEW_ARRAY(wide_t, size)};
}

void counts_free(struct counts *counts) {
    free(counts->value);
    *counts = (struct counts){0};
}

void counts_add(struct counts *sum, const struct counts *more) {
    for (size_t i = 0; i < sum->size; i++)
        if (more->value[i])
            sum->value[i] += more->value[i];
}

/* The encoding is the size, then for each counter that is not zero the step from the previous one
 * and its value, and last a step of 0. */
void counts_encode(const struct counts *counts, struct bytes *bytes) {
    bytes_put_number(bytes, counts->size);
    for (size_t i = 0, passed = 0; i < counts->size; i++)
        if (counts->value[i]) {
            bytes_put_number(bytes, i + 1 - passed);
            bytes_put_number(bytes, counts->value[i]);
            passed = i + 1;
        }
    bytes_put_number(bytes, 0);
}

bool counts_add_encoded(struct counts *sum, struct reader *reader) {
    if (reader_number(reader) != sum->size)
        return false;
    for (size_t passed = 0, step; (step = reader_number(reader));) {
        if (step > sum->size - passed)
            return false;
        passed += step;
        sum->value[passed - 1] += reader_wide(reader);
    }
    return !reader->overrun;
}

size_t counts_encoded_size(struct reader reader) {
    return reader_number(&reader);
}
