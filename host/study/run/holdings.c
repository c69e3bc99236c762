#include "study/run/holdings.h"

#include "base/memory.h"

struct adding {
    struct holdings *holdings;
    unsigned shard;
};

static void add_record(void *context, struct digest key, struct range games) {
    struct adding *adding = context;
    struct holdings *holdings = adding->holdings;
    RESERVE(holdings->item, holdings->capacity, holdings->count + 1);
    holdings->item[holdings->count++] = (struct holding){key, games, .shard = adding->shard};
}

void holdings_add(struct holdings *holdings, const struct checkpoint *checkpoint, unsigned shard) {
    checkpoint_visit(checkpoint, add_record, &(struct adding){holdings, shard});
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

/* The order is by key, and then by the end of the range. */
static int compare_ends(const struct holding *holding, struct digest key, uint64_t end) {
    int order = digest_compare(&holding->key, &key);
    return order ? order : compare_numbers(holding->games.end, end);
}

static int in_order(const void *a, const void *b) {
    const struct holding *left = a;
    const struct holding *right = b;
    int order = compare_ends(left, right->key, right->games.end);
    order = order ? order : compare_numbers(left->games.first, right->games.first);
    return order ? order : compare_numbers(left->shard, right->shard);
}

/* The index of the first holding that does not come before this key and end. */
static size_t lower_bound(const struct holdings *holdings, struct digest key, uint64_t end) {
    size_t low = 0;
    for (size_t high = holdings->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_ends(&holdings->item[middle], key, end) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct holding *find_linked(const struct holdings *holdings, struct digest key,
                                   uint64_t end) {
    for (size_t at = lower_bound(holdings, key, end);
         at < holdings->count && compare_ends(&holdings->item[at], key, end) == 0; at++)
        if (holdings->item[at].is_linked)
            return &holdings->item[at];
    return NULL;
}

/* A record can only follow one that ends earlier, so one pass in order links them all. */
void holdings_link(struct holdings *holdings) {
    if (!holdings->count)
        return;
    qsort(holdings->item, holdings->count, sizeof *holdings->item, in_order);
    size_t distinct = 1; /* A checkpoint can hold the same games under two wanted ranges. */
    for (size_t i = 1; i < holdings->count; i++)
        if (in_order(&holdings->item[i], &holdings->item[distinct - 1]) != 0)
            holdings->item[distinct++] = holdings->item[i];
    holdings->count = distinct;

    for (size_t i = 0; i < holdings->count; i++) {
        struct holding *holding = &holdings->item[i];
        if (holding->games.first)
            holding->previous = find_linked(holdings, holding->key, holding->games.first);
        holding->is_linked = !holding->games.first || holding->previous;
    }
}

struct holdings holdings_of(const struct holdings *holdings, struct digest key) {
    size_t first = lower_bound(holdings, key, 0);
    size_t count = lower_bound(holdings, key, UINT64_MAX) - first;
    return (struct holdings){count ? holdings->item + first : NULL, .count = count};
}

const struct holding *holdings_find(const struct holdings *holdings, struct digest key,
                                    struct range games, unsigned shard) {
    struct holding wanted = {key, games, .shard = shard};
    return holdings->count
               ? bsearch(&wanted, holdings->item, holdings->count, sizeof wanted, in_order)
               : NULL;
}

bool holdings_need(struct holdings *holdings, struct digest key, uint64_t games) {
    struct holding *last = find_linked(holdings, key, games);
    if (!last)
        return false;
    last->ends_a_chain = last->previous != NULL;
    for (struct holding *holding = last; holding; holding = holding->previous)
        holding->is_needed = true;
    return true;
}
