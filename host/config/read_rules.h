/* The `rules` of a config. */
#ifndef CHIPS_CONFIG_READ_RULES_H
#define CHIPS_CONFIG_READ_RULES_H

#include "config/tree.h"
#include "game/game.h"

/* NULL gives Chips. */
bool read_game_kind(const struct node *node, const struct game_kind **kind, struct error *error);

/* NULL gives the game's defaults. */
bool read_rules(const struct node *node, const struct game_kind *kind, struct rules *rules,
                struct error *error);

#endif
