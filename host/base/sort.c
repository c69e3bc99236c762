#include "base/sort.h"

static void sort_by_insertion(struct keyed *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        struct keyed item = items[i];
        size_t at = i;
        for (; at && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

void sort_by_key(struct keyed *items, size_t count, struct keyed *spare) {
    enum { FEW = 48, DIGIT_BITS = 9, DIGITS = 1 << DIGIT_BITS };
    if (count <= FEW) {
        sort_by_insertion(items, count);
        return;
    }

    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++)
        varying |= items[i].key ^ items->key;
    struct keyed *from = items;
    struct keyed *to = spare;
    while (varying) {
        int shift = __builtin_ctzll(varying);
        varying &= ~((uint64_t)(DIGITS - 1) << shift);
        uint32_t offsets[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            offsets[(from[i].key >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            offsets[digit] += offsets[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[offsets[(from[i].key >> shift) % DIGITS]++] = from[i];
        struct keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}
