/* A config, and the points that it stands for. docs/config.md is the reference. */
#ifndef CHIPS_CONFIG_CONFIG_H
#define CHIPS_CONFIG_CONFIG_H

#include "base/bytes.h"
#include "config/read_prefer.h"
#include "config/read_strategy.h"
#include "config/sweep.h"
#include "study/study.h"

/* What a command needs of a config. */
enum { NEEDS_GAMES = 1, NEEDS_STRATEGIES = 2, NEEDS_EXACT = 4 };

/* The keys of a config that a point is read from. */
enum point_key {
    POINT_GAMES,
    POINT_STRATEGIES,
    POINT_SEED,
    POINT_RULES,
    POINT_EXACT,
    POINT_COMPARE,
    POINT_PRECISION,
    POINT_MATCH,
    POINT_KEYS
};

struct config {
    const char *name;
    const struct game_kind *kind; /* In a match, for its most players. */
    struct extra_columns extra;
    size_t strategies;
    size_t points; /* Combination by combination, and within one in the order of the strategies. */
    struct sweep sweep;
    struct node *warnings; /* A list of texts, each with its place, on what has no effect. */

    unsigned needs;
    struct tree tree;
    struct node *root;
    uint32_t slots[POINT_KEYS]; /* Of their values in `root`, which can be long, or 0. */
    struct policy_files policies;
    struct formula_shelf formulas;
    json_t *strategy_numbers; /* By name in lower case. */
};

static inline const struct node *config_value(const struct config *config, enum point_key key) {
    return config->slots[key] ? config->root->items[config->slots[key]] : NULL;
}

struct config_request {
    const char *path;      /* NULL for the defaults alone. */
    const char **settings; /* Each KEY=VALUE, as given to --set. */
    size_t setting_count;
    unsigned needs;
};

/* Checks every point before it returns. NULL on failure. */
struct config *config_load(struct config_request request, struct error *error);
void config_destroy(struct config *config);

/* A config with its settings applied and its policy files inside, for a shard's folder. */
json_t *config_pack(const struct config *config);
struct config *config_unpack(json_t *packed, const char *source, struct error *error);

/* Names and saved policies in the point belong to the config. */
void config_point(struct config *config, size_t index, struct point *point);

/* Puts the strategy called `name` in one seat of the point that was asked for last: the config's,
 * or else a built-in one. `source` says in a message where the name came from. */
bool config_seat(struct config *config, struct point *point, unsigned seat, const char *name,
                 const char *source, struct error *error);

/* The resolved config. A swept key holds its first value, and a strategy is as in its first point.
 */
json_t *config_describe(struct config *config);

/* Equal for configs that resolve alike, however they were written. */
struct digest config_identity(struct config *config);

/* It lasts as long as the config. */
struct study config_study(struct config *config);

#endif
