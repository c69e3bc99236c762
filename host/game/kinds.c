#include "game/kinds.h"

#include "game/chips.h"
#include "game/pick15.h"

const struct game_kind *const GAME_KINDS[] = {&CHIPS, &PICK15, NULL};
