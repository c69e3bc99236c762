#include "study/config/description.h"

#include "base/text.h"
#include "model/policy/describe.h"
#include "study/config/points.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A config is described for results.json, or for the hash by which shards are matched. */
enum purpose { FOR_RESULTS, FOR_IDENTITY };

static void describe_seat(json_t *entry, const struct strategy *strategy,
                          struct one_die_facts facts, enum purpose purpose) {
    json_object_set_new(entry, "name", json_string(strategy->name));
    json_object_update_new(
        entry, describe_player(strategy, purpose == FOR_RESULTS ? facts.is_offered : facts.is_low));
    if (!isnan(strategy->published))
        json_object_set_new(entry, "published", json_real(strategy->published));
}

/* A strategy that is excluded from every point is never read, so it has only its name. */
static json_t *describe_strategies(struct config *config, enum purpose purpose) {
    json_t *list = json_array();
    const char **names = strategy_names(config);
    for (size_t i = 0; i < config->strategies; i++)
        json_array_append_new(list, json_pack("{ss}", "name", names[i]));
    free(names);
    for (size_t index = 0; config->strategies && index < config->points; index++) {
        struct error never = {0};
        struct seating seating;
        size_t strategies[MAX_SEATS];
        bool is_seated = point_seating(config, index, &seating, strategies, &never);
        for (unsigned seat = 0; is_seated && seat < seating.seats; seat++) {
            json_t *entry = json_array_get(list, strategies[seat]);
            if (json_object_size(entry) > 1)
                continue;
            struct point point;
            config_point(config, index, &point);
            describe_seat(entry, &point.lineup.seats[seat], config->one_die_facts[strategies[seat]],
                          purpose);
        }
    }
    return list;
}

/* A key that is left at its default, and not swept, is left out. */
static json_t *unless_default(const struct config *config, enum point_key key, bool is_default,
                              json_t *value) {
    if (!is_default || sweep_reaches(&config->sweep, CONFIG_KEYS[key].name))
        return value;
    json_decref(value);
    return NULL;
}

static json_t *describe_compare(const struct config *config, json_t *strategies) {
    const struct node *node = config_value(config, POINT_COMPARE);
    struct error never = {0};
    size_t number;
    bool compares =
        config->strategies && !value_is_none(node) && strategy_find(config, node, &number, &never);
    error_clear(&never);
    return unless_default(
        config, POINT_COMPARE, !compares,
        compares ? json_incref(json_object_get(json_array_get(strategies, number), "name"))
                 : json_null());
}

static json_t *describe_seating(const struct config *config, const struct point *point) {
    json_t *json = match_describe(&point->match);
    const struct node *listed = node_get(config_value(config, POINT_MATCH), "seats");
    if (json && !value_is_none(listed))
        json_object_set_new(json, "seats",
                            keys_describe_node(&(struct key){.type = KEY_NAME}, listed));
    if (json)
        json_object_set_new(json, "most_players", json_integer(config->most_players));
    return json;
}

/* Shards are matched by the result FOR_IDENTITY, so that must stay as it is. */
static json_t *describe_first_point(struct config *config, enum purpose purpose) {
    struct point point;
    json_t *strategies = describe_strategies(config, purpose);
    config_point(config, 0, &point);
    json_t *exact = unless_default(config, POINT_EXACT, point.exact == EXACT_IF_QUICK,
                                   point.exact == EXACT_ALWAYS ? json_string("always")
                                                               : json_boolean(point.exact));
    json_t *precision =
        unless_default(config, POINT_PRECISION, point.precision == 0,
                       point.precision > 0 ? json_real(point.precision) : json_null());
    json_t *compare = describe_compare(config, strategies);
    return json_pack("{ss ss so sI so* so* so* ss* so so* so so}", "name", config->name, "game",
                     config->kind->name, "seed", describe_seed(point.seed), "games",
                     (json_int_t)point.games, "exact", exact, "compare", compare, "precision",
                     precision, "rank_by", point.rank_by, "rules", describe_rules(&point.rules),
                     "match", describe_seating(config, &point), "strategies", strategies, "sweep",
                     sweep_describe(&config->sweep));
}

static json_t *as_written(const struct config *config, enum point_key key) {
    const struct node *node = config_value(config, key);
    return node ? keys_describe_node(&CONFIG_KEYS[key], node) : NULL;
}

json_t *config_as_written(const struct config *config) {
    json_t *json = json_pack("{ss}", "name", config->name);
    json_object_update_new(json,
                           keys_describe_node(&(struct key){.keys = CONFIG_KEYS}, config->root));
    if (config->sweep.axis_count)
        json_object_set_new(json, "sweep", sweep_describe(&config->sweep));
    return json;
}

/* Whether a sweep could turn the strategy at `path` into one that takes no `one_die`. */
static bool sweeps_method(const struct config *config, const char *path) {
    char *builtin = text_format("%s.builtin", path);
    bool is_swept = sweep_reaches(&config->sweep, builtin);
    free(builtin);
    return is_swept;
}

/* Adds the keys of a section, such as `rules`, that are left out because they are at their
 * defaults. A key that is swept has its values in the sweep. */
static void add_defaults(const struct config *config, enum point_key section, json_t *settings) {
    for (const struct key *key = CONFIG_KEYS[section].keys; settings && key->name; key++) {
        char *path = text_format("%s.%s", CONFIG_KEYS[section].name, key->name);
        if (!json_object_get(settings, key->name) && !sweep_reaches(&config->sweep, path) &&
            key->type != KEY_NAME)
            json_object_set_new(settings, key->name, key_describe_usual(key));
        free(path);
    }
}

/* The first point can lack a setting that only others use, and can fix a default that follows a
 * swept key. So where that could happen, the config's own words are given. */
json_t *config_describe(struct config *config) {
    json_t *json = describe_first_point(config, FOR_RESULTS);
    json_t *rules = as_written(config, POINT_RULES);
    json_t *match = as_written(config, POINT_MATCH);
    json_t *written = as_written(config, POINT_STRATEGIES);
    json_t *strategies = json_object_get(json, "strategies");
    for (size_t i = 0; i < config->sweep.axis_count; i++)
        if (strncmp(config->sweep.axes[i].key->text, "rules.", strlen("rules.")) == 0)
            json_object_del(rules, config->sweep.axes[i].key->text + strlen("rules."));
    if (sweep_reaches(&config->sweep, "rules"))
        json_object_update_missing(json_object_get(json, "rules"), rules);
    if (sweep_reaches(&config->sweep, "match") &&
        json_object_set_new(match, "most_players", json_integer(config->most_players)) == 0)
        json_object_set(json, "match", match);
    else
        add_defaults(config, POINT_MATCH, json_object_get(json, "match"));

    if (json_is_object(match) && !json_object_get(match, "shut_wins"))
        json_object_set_new(match, "shut_wins", json_boolean(config->defaults.shut_wins));
    if (config->kind->has_chips)
        add_defaults(config, POINT_RULES, json_object_get(json, "rules"));
    for (size_t i = 0; i < json_array_size(strategies); i++) {
        json_t *entry = json_array_get(strategies, i);
        json_t *own = json_array_get(written, i);
        char *path =
            text_format("strategies.%s", json_string_value(json_object_get(entry, "name")));
        if (!json_object_get(own, "one_die") && !sweeps_method(config, path))
            json_object_set(own, "one_die", json_object_get(entry, "one_die"));
        if (sweep_reaches(&config->sweep, path) || json_object_size(entry) == 1 ||
            json_object_get(entry, "policy"))
            json_array_set(strategies, i, own);
        else if (sweep_reaches(&config->sweep, "games") &&
                 !json_object_get(json_object_get(own, "learn"), "games"))
            json_object_del(json_object_get(entry, "learn"), "games");
        free(path);
    }

    json_decref(rules);
    json_decref(match);
    json_decref(written);
    return json;
}

struct digest config_identity(struct config *config) {
    json_t *files = policy_files_list(&config->policies);
    json_t *axes = json_array();
    for (size_t i = 0; i < config->sweep.axis_count; i++)
        json_array_append_new(axes, json_string(config->sweep.axes[i].key->text));
    json_t *described = describe_first_point(config, FOR_IDENTITY);
    /* Where the whole of `match` is swept, the first point need not show its default. */
    for (size_t i = 0; i < config->sweep.axis_count; i++)
        if (config->sweep.axes[i].known == &CONFIG_KEYS[POINT_MATCH] &&
            config->uses_shut_wins_default && !config->defaults.shut_wins)
            json_object_set_new(described, "shut_wins", json_false());
    json_object_del(described, "rank_by"); /* It changes no count, so shards may differ in it. */
    return digest_of_json(json_pack("[iooo]", STREAM_VERSION, described, axes, files));
}
