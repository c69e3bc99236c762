/* Reads and checks a config's `game` and `rules`. */
#ifndef CHIPS_STUDY_CONFIG_READ_RULES_H
#define CHIPS_STUDY_CONFIG_READ_RULES_H

#include "model/game/game.h"
#include "model/match/scorecard.h"
#include "study/config/tree.h"

/* A NULL node gives the default game, Chips. */
bool read_game_kind(const struct node *node, const struct game_kind **kind, struct error *error);

/* A NULL node gives the game's default rules. */
bool read_rules(const struct node *node, const struct game_kind *kind, struct rules *rules,
                struct error *error);

/* Part of an error message for rules that are too large for lookup tables, such as "a limit of 20
 * chips, and this board has 24". */
struct limit_text {
    char text[192];
};
struct limit_text table_limit_text(const struct rules *rules, bool only_solves);

/* Reads rules as results.json has them. Returns false if this version does not know them. */
bool read_spelled_rules(const char *json, const struct game_kind *kind, struct rules *rules);

/* Reads a `rank_by`. It gives NULL for the measure that is used without one. */
bool read_rank_by(const struct node *node, const struct scorecard *card, const char **name,
                  struct error *error);

#endif
