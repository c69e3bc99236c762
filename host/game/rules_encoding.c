#include "game/rules_encoding.h"

#include "base/memory.h"
#include "game/kinds.h"
#include "game/rule_keys.h"

#include <string.h>

/* The first keys of RULE_KEYS have fixed places in the encoding. keys_encode() handles any simple
 * key after them, so such a key needs no code here. */
enum { KEYS_WITH_PLACES = 8 };

void rules_encode(const struct rules *rules, struct bytes *bytes) {
    unsigned kind = 0;
    while (GAME_KINDS[kind] != rules->kind)
        kind++;
    const unsigned numbers[] = {kind,
                                rules->chips.count,
                                rules->dice.count,
                                rules->max_flip,
                                rules->one_die.when,
                                rules->one_die.at_most,
                                rules->one_die.optional,
                                rules->scoring,
                                rules->flip,
                                rules->front_counts,
                                rules->payout.is_set,
                                rules->payout.count};
    for (size_t i = 0; i < LENGTH(numbers); i++)
        bytes_put_number(bytes, numbers[i]);
    keys_encode(RULE_KEYS + KEYS_WITH_PLACES, rules, bytes);
    bytes_put_number(bytes, 2 * strlen(rules->allow) + rules->allow_reads_position);
    bytes_put(bytes, rules->allow, strlen(rules->allow));
    bytes_put(bytes, rules->chips.item, rules->chips.count);
    bytes_put(bytes, rules->chips.mark, rules->chips.count);
    bytes_put(bytes, &rules->payout.other, sizeof rules->payout.other);
    bytes_put(bytes, rules->payout.item, rules->payout.count * sizeof *rules->payout.item);
    bytes_put(bytes, rules->dice.faces, rules->dice.count * sizeof *rules->dice.faces);
}

void rules_decode(struct rules *rules, struct reader *reader) {
    *rules = (struct rules){.kind = GAME_KINDS[reader_number(reader)]};
    rules->chips.count = reader_small(reader);
    rules->dice.count = reader_small(reader);
    rules->max_flip = reader_small(reader);
    rules->one_die.when = reader_small(reader);
    rules->one_die.at_most = reader_small(reader);
    rules->one_die.optional = reader_small(reader);
    rules->scoring = reader_small(reader);
    rules->flip = reader_small(reader);
    rules->front_counts = reader_small(reader);
    rules->payout.is_set = reader_small(reader);
    rules->payout.count = reader_small(reader);
    keys_decode(RULE_KEYS + KEYS_WITH_PLACES, rules, reader);
    unsigned allow = reader_small(reader);
    rules->allow_reads_position = allow % 2;
    reader_take(reader, rules->allow, allow / 2);
    reader_take(reader, rules->chips.item, rules->chips.count);
    reader_take(reader, rules->chips.mark, rules->chips.count);
    reader_take(reader, &rules->payout.other, sizeof rules->payout.other);
    reader_take(reader, rules->payout.item, rules->payout.count * sizeof *rules->payout.item);
    reader_take(reader, rules->dice.faces, rules->dice.count * sizeof *rules->dice.faces);
}

bool rules_equal(const struct rules *a, const struct rules *b) {
    struct bytes left = {0}, right = {0};
    rules_encode(a, &left);
    rules_encode(b, &right);
    bool equal = left.size == right.size && memcmp(left.data, right.data, left.size) == 0;
    free(left.data);
    free(right.data);
    return equal;
}
