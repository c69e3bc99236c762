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

/* For rules that are too large for tables: "a limit of 20 chips, and this board has 24". */
struct limit_text {
    char text[192];
};
struct limit_text table_limit_text(const struct rules *rules);

#endif
