/* The games that a config can name, and the encoding of any game's rules as bytes. */
#ifndef CHIPS_MODEL_GAME_KINDS_H
#define CHIPS_MODEL_GAME_KINDS_H

#include "base/bytes.h"
#include "model/game/game.h"
#include "model/game/rules.h"

/* The list ends in NULL, and its first game is the default. */
extern const struct game_kind *const GAME_KINDS[];

/* ---- Rules as bytes ---- */

/* Encodes rules as bytes, for another process of the same build, and for the keys of the caches in
 * memory and on disk. If the struct changes, the cached results of an earlier build are not found,
 * and their work is done again. */

void rules_encode(const struct rules *rules, struct bytes *bytes);
void rules_decode(struct rules *rules, struct reader *reader);
bool rules_equal(const struct rules *a, const struct rules *b);

#endif
