#include "engine/sim/counts.h"

#include "base/memory.h"
#include "base/system.h"

#include <assert.h>
#include <math.h>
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
    struct tally *merged = large_array(sum->listed + count, sizeof *merged);
    struct tally *end = merged;
    for (size_t own = 0, other = 0; own < sum->listed || other < count; end++) {
        size_t own_key = own < sum->listed ? sum->tallies[own].key : SIZE_MAX;
        size_t other_key = other < count ? more[other].key : SIZE_MAX;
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
    assert(sum->size == more->size);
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
    size_t all = count_all(sum);
    size_t first = counts_first_tally(sum->size);
    size_t listed = 0;
    size_t capacity = 0;
    size_t step = 1;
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

void ranges_free(struct ranges *ranges) {
    free(ranges->item);
    *ranges = (struct ranges){0};
}

static void remove_at(struct ranges *ranges, size_t at) {
    memmove(ranges->item + at, ranges->item + at + 1,
            (--ranges->count - at) * sizeof *ranges->item);
}

void ranges_add(struct ranges *ranges, struct range range) {
    if (range.first == range.end)
        return;
    RESERVE(ranges->item, ranges->capacity, ranges->count + 1);
    struct range *item = ranges->item;
    size_t at = ranges->count++;
    for (; at && item[at - 1].first > range.first; at--)
        item[at] = item[at - 1];
    item[at] = range;

    /* A game that was counted twice would spoil the results unseen. */
    assert(!at || item[at - 1].end <= range.first);
    assert(at + 1 == ranges->count || range.end <= item[at + 1].first);

    if (at + 1 < ranges->count && item[at + 1].first == range.end) {
        item[at].end = item[at + 1].end;
        remove_at(ranges, at + 1);
    }
    if (at && item[at - 1].end == range.first) {
        item[at - 1].end = item[at].end;
        remove_at(ranges, at);
    }
}

void ranges_drop_start(struct ranges *ranges, uint64_t end) {
    assert(ranges->count && ranges->item[0].first <= end && end <= ranges->item[0].end);
    ranges->item[0].first = end;
    if (ranges->item[0].end == end)
        remove_at(ranges, 0);
}

struct range ranges_first_gap(const struct ranges *ranges, struct range whole) {
    size_t next = ranges->count && ranges->item[0].first == whole.first;
    return (struct range){next ? ranges->item[0].end : whole.first,
                          next < ranges->count ? ranges->item[next].first : whole.end};
}

uint64_t ranges_games(const struct ranges *ranges) {
    uint64_t games = 0;
    for (size_t i = 0; i < ranges->count; i++)
        games += ranges->item[i].end - ranges->item[i].first;
    return games;
}

void pair_count(wide_t *pair, uint64_t score, uint64_t against, uint64_t games) {
    wide_t distance = score < against ? against - score : score - against;
    wide_t square = distance * distance;
    pair[PAIR_BETTER] += score < against ? games : 0;
    pair[PAIR_WORSE] += score > against ? games : 0;
    for (unsigned limb = PAIR_SQUARES; limb < PAIR_COUNTERS; limb++, square >>= 32)
        pair[limb] += (wide_t)(uint32_t)square * games;
}

double pair_squares(const wide_t *pair) {
    double squares = 0;
    for (unsigned limb = PAIR_COUNTERS; limb-- > PAIR_SQUARES;)
        squares = ldexp(squares, 32) + (double)pair[limb];
    return squares;
}

bool pair_check(const wide_t *pair, uint64_t games, struct error *error) {
    wide_t unequal = pair[PAIR_BETTER] + pair[PAIR_WORSE];
    double squares = pair_squares(pair);
    return (unequal <= games && squares >= (double)unequal && (unequal || squares == 0)) ||
           FAIL(error, STATUS_CHECK, "%.0f of %.0f games differed, by squares that add up to %.0f",
                (double)unequal, (double)games, squares);
}
