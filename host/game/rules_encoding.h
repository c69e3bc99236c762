/* Encodes rules as bytes, for another process of the same build, and for the keys of the caches in
 * memory and on disk. If the struct changes, the cached results of an earlier build are not found,
 * and their work is done again. */
#ifndef CHIPS_GAME_RULES_ENCODING_H
#define CHIPS_GAME_RULES_ENCODING_H

#include "base/bytes.h"
#include "game/rules.h"

void rules_encode(const struct rules *rules, struct bytes *bytes);
void rules_decode(struct rules *rules, struct reader *reader);
bool rules_equal(const struct rules *a, const struct rules *b);

#endif
