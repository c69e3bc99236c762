#include "config/read_strategy.h"

#include "config/path.h"
#include "config/read_rules.h"
#include "config/value.h"
#include "game/board.h"
#include "game/match.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const double DEFAULT_EXPLORE = 0.2, MAX_WEIGHT = 1e8;

/* With more, a learner's tallies alone would take over a gigabyte. */
enum { MAX_TALLIED_MOVES = 1 << 25 };
enum { TUNE_GAMES = 320000, TUNE_ROUNDS = 100 };

/* A strategy has at most one of the first six. */
static const char *const KEYS[] = {"prefer", "weights", "tune",      "learn",   "policy", "builtin",
                                   "name",   "ties",    "published", "one_die", "params", NULL};
enum { KEY_PREFER, KEY_WEIGHTS, KEY_TUNE, KEY_LEARN, KEY_POLICY, KEY_BUILTIN, DEFINING_KEYS };

struct reading {
    const struct rules *rules;
    struct policy_files *policies;
    struct formula_shelf *formulas;
    const struct node *params;
    struct strategy *strategy;
    struct error *error;
};

bool check_name(const struct node *name, struct error *error) {
    if (name->kind != NODE_TEXT || !*name->text)
        return REFUSE(error, name, "a name must be text; give one, in quotes if need be");
    return strlen(name->text) <= MAX_NAME_BYTES ||
           REFUSE(error, name, "this name is past the limit of %d bytes; shorten it",
                  MAX_NAME_BYTES);
}

static bool read_tuning(const struct reading *reading, const struct node *node) {
    static const char *const TUNE_KEYS[] = {"games", "rounds", NULL};
    const struct node *games = node_get(node, "games"), *rounds = node_get(node, "rounds");
    struct learning *learning = &reading->strategy->learning;
    reading->strategy->method = METHOD_LEARNED;
    /* Each candidate has lists of all the moves, which take 15 MB on the largest board. */
    *learning =
        (struct learning){TUNE_GAMES, TUNE_ROUNDS,
                          .candidates = board_count_roll_moves(reading->rules) > 4096 ? 8 : 32};
    bool valid = value_check_keys(node, "tune", TUNE_KEYS, reading->error) &&
                 (!games || value_whole(games, "tune.games", learning->candidates, MAX_GAMES,
                                        &learning->games, reading->error)) &&
                 (!rounds ||
                  value_small(rounds, "rounds", 1, MAX_ROUNDS, &learning->rounds, reading->error));
    learning->games /= learning->candidates;
    return valid;
}

static bool read_builtin(const struct reading *reading, const struct node *node) {
    if (reading->rules->kind->has_chips && strcasecmp(node->text, "tune") == 0)
        return read_tuning(reading, NULL);
    const char *names[MAX_BUILTINS];
    int index;
    strategy_builtin_names(reading->rules->kind, names);
    if (strchr(node->text, ','))
        return REFUSE(reading->error, node,
                      "'%.60s' is one name to YAML; put brackets around a list", node->text);
    if (!value_choice(node, "strategy", names, &index, reading->error))
        return false;
    struct learning learning = reading->strategy->learning;
    *reading->strategy = *strategy_builtin(reading->rules->kind, names[index]);
    reading->strategy->learning = learning;
    return true;
}

static bool read_preferences(const struct reading *reading, const struct node *node) {
    return read_prefer(node, reading->params, reading->formulas, reading->strategy, reading->error);
}

static bool read_weights(const struct reading *reading, const struct node *node) {
    if (node->kind != NODE_MAP)
        return REFUSE(reading->error, node,
                      "weights must be a mapping; write it like {10: 9, 1: -2}");
    uint64_t seen = 0;
    reading->strategy->weighted = true;
    for (uint32_t i = 0; i < node->count; i += 2) {
        const struct node *key = node->items[i], *value = node->items[i + 1];
        unsigned chip;
        double weight;
        if (strchr(key->text, ':'))
            return REFUSE(reading->error, key,
                          "'%.60s' needs a space after its colon; write it like {10: 9}",
                          key->text);
        if (!value_small(key, "a chip's value", 1, MAX_CHIP_VALUE, &chip, reading->error) ||
            !value_real(value, "a weight", -MAX_WEIGHT, MAX_WEIGHT, &weight, reading->error))
            return false;
        if (seen >> (chip - 1) & 1)
            return REFUSE(reading->error, key, "chip %u has two weights; keep one", chip);
        seen |= UINT64_C(1) << (chip - 1);
        reading->strategy->weights[chip] = llround(weight * WEIGHT_UNIT);
    }
    return true;
}

static bool back_up_next(const struct reading *reading, const struct node *node) {
    const struct rules *rules = reading->rules;
    struct learning *learning = &reading->strategy->learning;
    double slots =
        board_count_positions(rules, dice_highest(&rules->dice)) * rules_count_rolls(rules);
    if (!rules->dice.count)
        return REFUSE(reading->error, node,
                      "'backup: next' counts rolls, and %s has no dice; remove it",
                      rules->kind->name);
    if (learning->credit == CREDIT_MOVE)
        return REFUSE(
            reading->error, node,
            "'backup: next' values positions, and credits no moves; remove 'credit: move'");
    learning->credit = CREDIT_ROLL;
    return slots <= MAX_TALLIED_MOVES || !board_has_tables(rules) ||
           REFUSE(reading->error, node,
                  "these rules have %.0f positions times rolls, and the limit for 'backup: next' "
                  "is %d; use 'backup: final'",
                  slots, MAX_TALLIED_MOVES);
}

static bool read_learning(const struct reading *reading, const struct node *node) {
    static const char *const LEARN_KEYS[] = {"games",  "rounds", "explore",
                                             "credit", "backup", NULL};
    struct learning *learning = &reading->strategy->learning;
    struct error *error = reading->error;
    const struct node *games = node_get(node, "games"), *rounds = node_get(node, "rounds");
    const struct node *explore = node_get(node, "explore"), *credit = node_get(node, "credit");
    static const char *const BACKUPS[] = {"final", "next", NULL};
    const struct node *backup = node_get(node, "backup");
    int index = 0, is_next = false;
    bool valid =
        value_check_keys(node, "learn", LEARN_KEYS, error) &&
        (!games || value_whole(games, "learn.games", 1, MAX_GAMES, &learning->games, error)) &&
        (!rounds || value_small(rounds, "rounds", 1, MAX_ROUNDS, &learning->rounds, error)) &&
        (!explore || value_real(explore, "explore", 0, 1, &learning->explore, error)) &&
        (!credit || value_choice(credit, "credit", CREDIT_NAMES, &index, error)) &&
        (!backup || value_choice(backup, "backup", BACKUPS, &is_next, error));
    reading->strategy->method = METHOD_LEARNED;
    learning->credit = (enum credit)(CREDIT_POSITION + index);
    if (valid && is_next)
        return back_up_next(reading, backup);
    if (!valid || learning->credit != CREDIT_MOVE || !board_has_tables(reading->rules))
        return valid;
    double moves = board_count_moves(reading->rules);
    return moves <= MAX_TALLIED_MOVES || REFUSE(error, node,
                                                "these rules have up to %.0f moves, and the limit "
                                                "for 'credit: move' is %d; use 'credit: position'",
                                                moves, MAX_TALLIED_MOVES);
}

static bool check_board_size(const struct reading *reading, const struct node *node) {
    return reading->strategy->method == METHOD_RANKED || reading->strategy->learning.candidates ||
           board_has_tables(reading->rules) ||
           REFUSE(reading->error, node,
                  "%s have %s; use fewer chips, or a strategy that rates the move alone, such as "
                  "fewest, weights or tune",
                  reading->strategy->has_formulas ? "formulas that read the position"
                                                  : "solved, learned and saved strategies",
                  table_limit_text(reading->rules).text);
}

static bool read_saved(const struct reading *reading, const struct node *node) {
    struct strategy *strategy = reading->strategy;
    struct rules rules =
        reading->rules->players ? match_turn_rules(reading->rules) : *reading->rules;
    unsigned seats = rules.kind->seats;
    strategy->method = METHOD_SAVED;
    strategy->ties = TIES_RANDOM;
    if (seats > 1 && (node->kind != NODE_LIST || node->count != seats))
        return REFUSE(reading->error, node,
                      "this game needs a policy for each seat; write [first.json, second.json]");
    for (unsigned seat = 0; seat < seats; seat++) {
        const struct node *path = seats > 1 ? node->items[seat] : node;
        if (path->kind != NODE_TEXT)
            return REFUSE(reading->error, path, "a policy must be a path; write it like loop.json");
        if (!check_board_size(reading, node) ||
            !(strategy->tables[seat] =
                  policy_files_take(reading->policies, path, &rules, seat, reading->error)))
            return false;
    }
    for (unsigned seat = 1; seat < reading->rules->players; seat++)
        strategy->tables[seat] = strategy->tables[0];
    return true;
}

static bool read_definition(const struct reading *reading, const struct node *node) {
    int key = -1;
    for (int i = 0; i < DEFINING_KEYS; i++) {
        const struct node *value = node_get(node, KEYS[i]);
        if (value && key >= 0)
            return REFUSE(reading->error, value,
                          "a strategy cannot have both '%s' and '%s'; keep one", KEYS[key],
                          KEYS[i]);
        key = value ? i : key;
    }
    if (key < 0)
        return read_builtin(reading, path_strategy_name(node));
    const struct node *value = node_get(node, KEYS[key]);
    if (key <= KEY_TUNE && !reading->rules->kind->has_chips)
        return REFUSE(reading->error, value,
                      "'%s' ranks chips, and %s has none; use a built-in strategy", KEYS[key],
                      reading->rules->kind->name);
    static bool (*const READERS[DEFINING_KEYS])(const struct reading *, const struct node *) = {
        read_preferences, read_weights, read_tuning, read_learning, read_saved, read_builtin};
    return READERS[key](reading, value);
}

static bool read_ties(const struct reading *reading, const struct node *node) {
    int index;
    if (reading->strategy->method == METHOD_LEARNED || reading->strategy->method == METHOD_SAVED)
        return REFUSE(reading->error, node, "a learned or saved policy has no ties; remove 'ties'");
    if (!value_choice(node, "tie rule", TIES_NAMES, &index, reading->error))
        return false;
    reading->strategy->ties = (enum ties)index;
    return true;
}

static bool read_one_die(const struct reading *reading, const struct node *node) {
    static const char *const NAMES[] = {"always", "never", NULL};
    enum method method = reading->strategy->method;
    int index = value_is_none(node);
    if (!reading->rules->kind->has_chips)
        return REFUSE(reading->error, node, "%s has no dice; remove 'one_die'",
                      reading->rules->kind->name);
    if (method == METHOD_SOLVED || method == METHOD_SAVED)
        return REFUSE(
            reading->error, node,
            "a solved or saved policy chooses its dice in each position; remove 'one_die'");
    if (!index && !value_choice(node, "use of the one die", NAMES, &index, reading->error))
        return false;
    reading->strategy->declines_one_die = index;
    return true;
}

static bool check_fit(const struct reading *reading, const struct node *node) {
    const char *misfit = strategy_misfit(reading->strategy, reading->rules);
    return !misfit || REFUSE(reading->error, node, "%s", misfit);
}

bool read_strategy(const struct node *node, const struct rules *rules, uint64_t games,
                   struct policy_files *policies, struct formula_shelf *formulas,
                   struct strategy *strategy, struct error *error) {
    const struct node *prefer = node_get(node, "prefer"), *params = node_get(node, "params");
    struct reading reading = {rules, policies, formulas, params, strategy, error};
    const struct node *name = path_strategy_name(node), *ties = node_get(node, "ties");
    const struct node *published = node_get(node, "published"),
                      *one_die = node_get(node, "one_die");
    *strategy = (struct strategy){.published = NAN,
                                  .learning = {games, 1, DEFAULT_EXPLORE, CREDIT_POSITION, 0}};
    if ((node->kind == NODE_MAP && !value_check_keys(node, "a strategy", KEYS, error)) ||
        !check_name(name, error) || !read_definition(&reading, node))
        return false;
    if (params && !prefer)
        return REFUSE(error, params, "params are for the formulas in 'prefer'; remove them");
    if (!strategy->builtin || strcasecmp(strategy->builtin, name->text) != 0)
        strategy->name = name->text;
    return (!ties || read_ties(&reading, ties)) && (!one_die || read_one_die(&reading, one_die)) &&
           check_fit(&reading, name) &&
           (!published ||
            value_real(published, "published", -1e15, 1e15, &strategy->published, error)) &&
           check_board_size(&reading, name) &&
           (!prefer || check_formulas(prefer, rules, formulas, strategy, error));
}
