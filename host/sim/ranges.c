#include "sim/ranges.h"

#include "base/memory.h"

#include <string.h>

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
