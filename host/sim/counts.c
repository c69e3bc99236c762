#include "sim/counts.h"

#include "base/memory.h"
#include "base/system.h"

#include <string.h>

void range_encode(struct range range, struct bytes *bytes) {
    bytes_put_number(bytes, range.first);
    bytes_put_number(bytes, range.end);
}

struct range range_decode(struct reader *reader) {
    uint64_t first = reader_number(reader);
    return (struct range){first, reader_number(reader)};
}

struct counts counts_create(size_t size, size_t keys) {
    return (struct counts){size, NEW_ARRAY(wide_t, size), .keys = keys};
}

void counts_free(struct counts *counts) {
    free(counts->value);
    free(counts->tallies);
    *counts = (struct counts){0};
}

static void merge_tallies(struct counts *sum, const struct tally *more, size_t count) {
    if (!count)
        return;
    struct tally *merged = large_array(sum->listed + count, sizeof *merged), *end = merged;
    for (size_t own = 0, other = 0; own < sum->listed || other < count; end++) {
        size_t own_key = own < sum->listed ? sum->tallies[own].key : SIZE_MAX,
               other_key = other < count ? more[other].key : SIZE_MAX;
        *end = own_key <= other_key ? sum->tallies[own++] : (struct tally){.key = other_key};
        if (other_key <= own_key) {
            end->visits += more[other].visits;
            end->total += more[other++].total;
        }
    }
    free(sum->tallies);
    sum->tallies = merged;
    sum->listed = (size_t)(end - merged);
}

void counts_add_tallies(struct counts *sum, struct tally *tallies, size_t count) {
    if (sum->tallies) {
        merge_tallies(sum, tallies, count);
        free(tallies);
    } else {
        sum->tallies = tallies;
        sum->listed = count;
    }
}

void counts_add(struct counts *sum, const struct counts *more) {
    for (size_t i = 0; i < sum->size; i++)
        if (more->value[i])
            sum->value[i] += more->value[i];
    merge_tallies(sum, more->tallies, more->listed);
}

bool counts_equal(const struct counts *a, const struct counts *b) {
    bool is_equal = a->size == b->size && a->listed == b->listed &&
                    memcmp(a->value, b->value, a->size * sizeof *a->value) == 0;
    for (size_t i = 0; is_equal && i < a->listed; i++)
        is_equal = a->tallies[i].key == b->tallies[i].key &&
                   a->tallies[i].visits == b->tallies[i].visits &&
                   a->tallies[i].total == b->tallies[i].total;
    return is_equal;
}

static size_t count_all(const struct counts *counts) {
    return counts->keys ? counts_first_tally(counts->size) + 2 * counts->keys : counts->size;
}

/* `*passed` is the number of counters up to the one that was written last. */
static void put_counter(struct bytes *bytes, size_t index, wide_t value, size_t *passed) {
    if (!value)
        return;
    bytes_put_number(bytes, index + 1 - *passed);
    bytes_put_number(bytes, value);
    *passed = index + 1;
}

/* The encoding is the number of counters, then for each that is not zero the step from the previous
 * one and its value, and last a step of 0. */
void counts_encode(const struct counts *counts, struct bytes *bytes) {
    size_t passed = 0;
    bytes_put_number(bytes, count_all(counts));
    for (size_t i = 0; i < counts->size; i++)
        put_counter(bytes, i, counts->value[i], &passed);
    for (size_t i = 0; i < counts->listed; i++) {
        size_t index = counts_first_tally(counts->size) + 2 * counts->tallies[i].key;
        put_counter(bytes, index, counts->tallies[i].visits, &passed);
        put_counter(bytes, index + 1, counts->tallies[i].total, &passed);
    }
    bytes_put_number(bytes, 0);
}

bool counts_add_encoded(struct counts *sum, struct reader *reader) {
    size_t all = count_all(sum), first = counts_first_tally(sum->size), listed = 0, capacity = 0,
           step = 1;
    if (reader_number(reader) != all)
        return false;
    struct tally *tallies = NULL;
    for (size_t passed = 0; (step = reader_number(reader)) && step <= all - passed;) {
        size_t index = (passed += step) - 1;
        wide_t value = reader_wide(reader);
        if (index < sum->size)
            sum->value[index] += value;
        if (index < first)
            continue;
        size_t key = (index - first) / 2;
        if (!listed || tallies[listed - 1].key != key) {
            RESERVE(tallies, capacity, listed + 1);
            tallies[listed++] = (struct tally){.key = key};
        }
        if (index % 2)
            tallies[listed - 1].total = value;
        else
            tallies[listed - 1].visits = (uint64_t)value;
    }
    counts_add_tallies(sum, tallies, listed);
    return !step && !reader->overrun;
}

size_t counts_encoded_size(struct reader reader) {
    return reader_number(&reader);
}
