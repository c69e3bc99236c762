#include "study/config/read_strategy.h"

#include "base/text.h"
#include "model/game/board.h"
#include "study/config/keys.h"
#include "study/config/path.h"
#include "study/config/read_rules.h"
#include "study/config/value.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const double MAX_WEIGHT = 1e8;

struct strategy_reader {
    const struct point *point;
    const struct rules *rules;
    struct policy_files *policies;
    struct formula_shelf *formulas;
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

/* `node` has the learner's settings, and is NULL for its defaults. */
static bool read_learner(const struct strategy_reader *reader, const struct key *key,
                         const struct node *node) {
    struct learning *learning = &reader->strategy->learning;
    const char *at_fault = "";
    reader->strategy->method = METHOD_LEARNED;
    learning->kind = key->detail;
    if (!value_read_table(node, key->name, key->keys, learning, reader->error))
        return false;
    if (learning->kind->prepare(learning, reader->rules, reader->point->games, &at_fault,
                                reader->error))
        return true;
    const struct node *culprit = node_get(node, at_fault) ? node_get(node, at_fault) : node;
    return culprit && REFUSE(reader->error, culprit, "%s", reader->error->message);
}

static bool ranks_chips(const struct key *key) {
    const struct learner_kind *learner = key->detail;
    return learner && learner->ranks_chips;
}

/* A learner's name alone stands for that learner with its defaults. */
static bool read_builtin(const struct strategy_reader *reader, const struct node *node) {
    const struct key *key = keys_find(STRATEGY_KEYS, node->text);
    if (key && key->detail && (reader->rules->kind->has_chips || !ranks_chips(key))) {
        const struct strategy *builtin = strategy_builtin(reader->rules->kind, key->name);
        *reader->strategy = builtin ? *builtin : *reader->strategy;
        return read_learner(reader, key, NULL);
    }

    const char *names[MAX_BUILTINS];
    int index;
    strategy_builtin_names(reader->rules->kind, names);
    if (strchr(node->text, ','))
        return REFUSE(reader->error, node,
                      "YAML reads '%.60s' as one name; put brackets around a list", node->text);
    if (!value_choice(node, "strategy", names, &index, reader->error))
        return false;
    *reader->strategy = *strategy_builtin(reader->rules->kind, names[index]);
    return true;
}

static bool read_weights(const struct strategy_reader *reader, const struct node *node) {
    if (node->kind != NODE_MAP)
        return REFUSE(reader->error, node,
                      "weights must be a mapping; write it like {10: 9, 1: -2}");
    uint64_t seen = 0;
    reader->strategy->weighted = true;
    for (uint32_t i = 0; i < node->count; i += 2) {
        const struct node *key = node->items[i];
        const struct node *value = node->items[i + 1];
        unsigned chip;
        double weight;
        if (strchr(key->text, ':'))
            return REFUSE(reader->error, key,
                          "'%.60s' needs a space after its colon; write it like {10: 9}",
                          key->text);
        if (!value_small(key, "a chip's value", 1, MAX_CHIP_VALUE, &chip, reader->error) ||
            !value_real(value, "a weight", -MAX_WEIGHT, MAX_WEIGHT, &weight, reader->error))
            return false;
        if (seen >> (chip - 1) & 1)
            return REFUSE(reader->error, key, "chip %u has two weights; keep one", chip);
        seen |= UINT64_C(1) << (chip - 1);
        reader->strategy->weights[chip] = llround(weight * (double)WEIGHT_UNIT);
    }
    return true;
}

static bool check_board_size(const struct strategy_reader *reader, const struct node *node) {
    const struct strategy *strategy = reader->strategy;
    if (strategy_ends_up_ranked(strategy))
        return true;
    bool only_solves = strategy->method == METHOD_SOLVED && strategy->ties != TIES_RANDOM;
    if (only_solves ? board_is_solvable(reader->rules) : board_has_tables(reader->rules))
        return true;

    const char *kind = "learned and saved strategies";
    if (strategy->has_formulas)
        kind = "formulas that read the position";
    else if (strategy->method == METHOD_SOLVED)
        kind = only_solves ? "solved strategies" : "solved strategies with random ties";
    return REFUSE(reader->error, node,
                  "%s have %s; use fewer chips, or a strategy that rates the move alone, such as "
                  "fewest, weights or tune",
                  kind, table_limit_text(reader->rules, only_solves).text);
}

static bool read_saved(const struct strategy_reader *reader, const struct node *node) {
    struct strategy *strategy = reader->strategy;
    unsigned seats = reader->rules->kind->seats;
    strategy->method = METHOD_SAVED;
    strategy->ties = TIES_RANDOM;
    if (seats > 1 && (node->kind != NODE_LIST || node->count != seats))
        return REFUSE(reader->error, node,
                      "this game needs a policy for each seat; write [first.json, second.json]");

    for (unsigned seat = 0; seat < seats; seat++) {
        const struct node *path = seats > 1 ? node->items[seat] : node;
        if (path->kind != NODE_TEXT)
            return REFUSE(reader->error, path, "a policy must be a path; write it like loop.json");
        if (!check_board_size(reader, node) ||
            !(strategy->tables[seat] =
                  policy_files_take(reader->policies, path, reader->rules, seat, reader->error)))
            return false;
    }
    for (unsigned seat = 1; seat < reader->point->match.players; seat++)
        strategy->tables[seat] = strategy->tables[0];
    return true;
}

static bool read_definition(const struct strategy_reader *reader, const struct node *node) {
    /* The keys that say how a strategy plays, besides those of learners. */
    enum { PREFER, WEIGHTS, POLICY, BUILTIN };
    static const char *const WAYS[] = {"prefer", "weights", "policy", "builtin", NULL};
    const struct key *key = NULL;
    for (const struct key *other = STRATEGY_KEYS; other->name; other++) {
        const struct node *value = node_get(node, other->name);
        if (!value || !(other->detail || text_find(other->name, WAYS) >= 0))
            continue;
        if (key)
            return REFUSE(reader->error, value,
                          "a strategy cannot have both '%s' and '%s'; keep one", key->name,
                          other->name);
        key = other;
    }

    if (!key)
        return read_builtin(reader, path_strategy_name(node));
    const struct node *value = node_get(node, key->name);
    int way = text_find(key->name, WAYS);
    bool is_random = way == PREFER && value->kind == NODE_LIST && !value->count;
    if ((way == PREFER || way == WEIGHTS || ranks_chips(key)) && !is_random &&
        !reader->rules->kind->has_chips)
        return REFUSE(reader->error, value,
                      "'%s' ranks chips, and %s has none; use a built-in strategy", key->name,
                      reader->rules->kind->name);
    if (way == PREFER)
        return read_prefer(value, node_get(node, "params"), reader->formulas, reader->strategy,
                           reader->error);

    return way == WEIGHTS   ? read_weights(reader, value)
           : way == POLICY  ? read_saved(reader, value)
           : way == BUILTIN ? read_builtin(reader, value)
                            : read_learner(reader, key, value);
}

static bool read_key(const struct strategy_reader *reader, const char *name,
                     const struct node *node) {
    return value_read_key(node, keys_find(STRATEGY_KEYS, name), reader->strategy, reader->error);
}

static bool read_ties(const struct strategy_reader *reader, const struct node *node) {
    if (reader->strategy->method == METHOD_LEARNED || reader->strategy->method == METHOD_SAVED)
        return REFUSE(reader->error, node, "a learned or saved policy has no ties; remove 'ties'");
    return read_key(reader, "ties", node);
}

/* `node` is NULL if the strategy does not say. */
static bool read_one_die(const struct strategy_reader *reader, const struct node *node,
                         enum one_die_use usual) {
    struct strategy *strategy = reader->strategy;
    if (!reader->rules->kind->has_chips)
        return !node || REFUSE(reader->error, node, "%s has no dice; remove 'one_die'",
                               reader->rules->kind->name);
    if (!strategy_has_one_die_rule(strategy))
        return !node || REFUSE(reader->error, node,
                               "a solved or saved policy chooses its dice itself, in each "
                               "position; remove 'one_die'");

    strategy->one_die_setting = usual;
    if (node && !read_key(reader, "one_die", node))
        return false;
    bool is_like_always =
        strategy->one_die_setting == ONE_DIE_IF_LOW && !one_die_low_matters(reader->rules);
    strategy->one_die = is_like_always ? ONE_DIE_TAKEN : strategy->one_die_setting;
    return true;
}

static bool check_fit(const struct strategy_reader *reader, const struct node *node) {
    const char *misfit = strategy_misfit(reader->strategy, reader->rules);
    misfit = misfit ? misfit : match_misfit(&reader->point->match, reader->strategy);
    return !misfit || REFUSE(reader->error, node, "%s", misfit);
}

bool read_strategy(struct config *config, const struct node *node, const struct point *point,
                   struct strategy *strategy, struct error *error) {
    struct formula_shelf *formulas = &config->formulas;
    const struct node *prefer = node_get(node, "prefer");
    const struct node *params = node_get(node, "params");
    struct strategy_reader reader = {point,    &point->rules, &config->policies,
                                     formulas, strategy,      error};
    const struct node *name = path_strategy_name(node);
    const struct node *ties = node_get(node, "ties");
    const struct node *one_die = node_get(node, "one_die");
    *strategy = (struct strategy){0};
    if ((node->kind == NODE_MAP && !value_check_table(node, "a strategy", STRATEGY_KEYS, error)) ||
        !check_name(name, error) || !read_definition(&reader, node))
        return false;
    if (params && !prefer)
        return REFUSE(error, params, "params are for the formulas in 'prefer'; remove them");
    if (!strategy->builtin || strcasecmp(strategy->builtin, name->text) != 0)
        strategy->name = name->text;

    if (ties && !read_ties(&reader, ties))
        return false;
    if (!read_one_die(&reader, one_die, config->defaults.one_die) || !check_fit(&reader, name))
        return false;
    if (!read_key(&reader, "published", node_get(node, "published")))
        return false;
    if (!check_board_size(&reader, name))
        return false;
    return !prefer || check_formulas(prefer, &point->rules, formulas, strategy, error);
}
