#include "model/game/kinds.h"

#include "base/memory.h"
#include "model/game/chips.h"
#include "model/game/pick15.h"

#include <string.h>

const struct game_kind *const GAME_KINDS[] = {&CHIPS, &PICK15, NULL};

/* The struct is copied in three parts, each of which ends in the used part of a long array. */
static const size_t STARTS[] = {offsetof(struct rules, chips), offsetof(struct rules, payout),
                                offsetof(struct rules, allow)};

void rules_encode(const struct rules *rules, struct bytes *bytes) {
    const void *ends[] = {rules->dice.faces + rules->dice.count,
                          rules->payout.item + rules->payout.count, strchr(rules->allow, '\0')};
    unsigned kind = 0;
    while (GAME_KINDS[kind] && GAME_KINDS[kind] != rules->kind)
        kind++;
    bytes_put_number(bytes, kind);
    for (size_t i = 0; i < LENGTH(STARTS); i++) {
        const char *start = (const char *)rules + STARTS[i];
        size_t size = (size_t)((const char *)ends[i] - start);
        bytes_put_number(bytes, size);
        bytes_put(bytes, start, size);
    }
}

void rules_decode(struct rules *rules, struct reader *reader) {
    *rules = (struct rules){.kind = GAME_KINDS[reader_number(reader)]};
    for (size_t i = 0; i < LENGTH(STARTS); i++)
        reader_take(reader, (char *)rules + STARTS[i], reader_number(reader));
}

bool rules_equal(const struct rules *a, const struct rules *b) {
    struct bytes left = {0};
    struct bytes right = {0};
    rules_encode(a, &left);
    rules_encode(b, &right);
    bool equal = left.size == right.size && memcmp(left.data, right.data, left.size) == 0;
    free(left.data);
    free(right.data);
    return equal;
}
