#include "config/config.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "config/lineups.h"
#include "config/read_rules.h"
#include "game/board.h"
#include "policy/describe.h"
#include "solve/match.h"

#include <ctype.h>
#include <libgen.h>
#include <math.h>
#include <string.h>
#include <strings.h>

/* The first are in the order of `enum point_key`. */
static const char *const KEYS[] = {"games",     "strategies", "seed", "rules", "exact", "compare",
                                   "precision", "match",      "name", "game",  "sweep", NULL};

/* Which of the config's strategies sit in the seats of a point. It leaves the point's combination
 * in the tree. */
static bool seat_point(struct config *config, size_t index, struct seating *seating,
                       size_t strategies[MAX_SEATS], struct error *error) {
    size_t number = sweep_point(&config->sweep, index);
    unsigned seats;
    sweep_apply(&config->sweep, number / config->sweep.points_each);
    return seating_read(config, seating, error) &&
           seating_lineup(config, seating, number % config->sweep.points_each, strategies, &seats,
                          error);
}

static bool is_swept(const struct config *config, enum point_key key) {
    bool found = false;
    for (size_t i = 0; i < config->sweep.axis_count; i++)
        found |= path_contains(KEYS[key], config->sweep.axes[i].key->text);
    return found;
}

static size_t points_per_combination(const struct config *config) {
    size_t points = 1;
    for (unsigned seat = 0; seat < config->kind->seats && config->strategies; seat++)
        points *= config->strategies;
    return points;
}

static bool read_exact(const struct config *config, struct point *point, struct error *error) {
    const struct node *node = config_value(config, POINT_EXACT);
    bool exact = true;
    if (node && !value_boolean(node, "exact", &exact, error))
        return false;
    point->skips_exact = !exact;
    return exact || !(config->needs & NEEDS_EXACT && config->needs & NEEDS_STRATEGIES) ||
           REFUSE(
               error, node,
               "'exact: false' leaves nothing to solve; use 'chips run', or add --set exact=true");
}

/* The index of the point that sweep_point() gives this number, or NO_POINT if it is excluded. */
static size_t find_point(const struct config *config, size_t number) {
    size_t low = 0;
    for (size_t high = config->points; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(sweep_point(&config->sweep, middle) <= number ? &low : &high) = middle;
    }
    return sweep_point(&config->sweep, low) == number ? low : NO_POINT;
}

static bool read_comparison(const struct config *config, struct point *point, struct error *error) {
    const struct node *compare = config_value(config, POINT_COMPARE),
                      *precision = config_value(config, POINT_PRECISION);
    size_t number;
    point->precision = 0;
    point->against = NO_POINT;
    if (!value_is_none(precision) &&
        !value_real(precision, "precision", 1e-9, 1e15, &point->precision, error))
        return false;
    if (value_is_none(compare) || !config->strategies)
        return true;
    if (config->kind->seats > 1)
        return REFUSE(error, compare,
                      "'compare' takes the difference of two scores, and here the strategies play "
                      "each other; remove it");
    if (!strategy_find(config, compare, &number, error))
        return false;
    point->against = find_point(config, point->combination * config->sweep.points_each + number);
    return true;
}

static bool read_lineup(struct config *config, const size_t *strategies, struct point *point,
                        struct error *error) {
    const struct node *list = config_value(config, POINT_STRATEGIES);
    point->lineup = (struct lineup){0};
    for (unsigned seat = rules_seats(&point->rules); config->strategies && seat--;)
        if (!read_strategy(list->items[strategies[seat]], &point->rules, point->games,
                           &config->policies, &config->formulas, &point->lineup.seats[seat], error))
            return false;
    return !point->rules.players || match_is_solvable(&point->rules, &point->lineup) ||
           REFUSE(error, list, "%s", MATCH_LIMIT_TEXT);
}

/* `strategies` gets the number of the one in each seat. */
static bool read_point(struct config *config, size_t index, struct point *point,
                       size_t strategies[MAX_SEATS], struct error *error) {
    struct seating seating;
    const struct node *root = config->root;
    point->index = index;
    point->combination = sweep_point(&config->sweep, index) / config->sweep.points_each;
    point->seed = 1;
    point->games = 0;
    if (!seat_point(config, index, &seating, strategies, error))
        return false;
    const struct node *seed = config_value(config, POINT_SEED),
                      *games = config_value(config, POINT_GAMES);
    const struct node *rules = config_value(config, POINT_RULES);
    if ((seed && !value_whole(seed, "seed", 0, UINT64_MAX, &point->seed, error)) ||
        (games && !value_whole(games, "games", 1, MAX_GAMES, &point->games, error)) ||
        !read_rules(rules, config->kind, &point->rules, error) ||
        !read_exact(config, point, error) || !read_comparison(config, point, error))
        return false;
    point->rules.kind = config->kind;
    point->rules.players = config->kind->is_match ? seating.seats : 0;
    point->rules.shut_wins = seating.shut_wins;
    if (config->needs & NEEDS_EXACT && !board_has_tables(&point->rules))
        return REFUSE(
            error, node_get(rules, "chips") ? node_get(rules, "chips") : rules,
            "exact values have %s; only 'chips run' and 'chips replay' take a larger board",
            table_limit_text(&point->rules).text);
    if (!read_lineup(config, strategies, point, error))
        return false;
    return games || !(config->needs & NEEDS_GAMES) ||
           REFUSE(error, root,
                  point->precision > 0
                      ? "'precision' needs the most games to play; add a line like 'games: 1e10'"
                      : "the config does not say how many games; add a line like 'games: 1e6'");
}

void config_point(struct config *config, size_t index, struct point *point) {
    struct error never = {0}; /* Every point was read once when the config was loaded. */
    *point = (struct point){0};
    read_point(config, index, point, (size_t[MAX_SEATS]){0}, &never);
    error_clear(&never);
}

bool config_seat(struct config *config, struct point *point, unsigned seat, const char *name,
                 const char *source, struct error *error) {
    const struct node *list = node_get(config->root, "strategies");
    const struct node *node =
        tree_add(&config->tree, NODE_TEXT, (struct place){source, 0, 0}, name);
    const char **names = strategy_names(config);
    int index = text_find(name, names);
    bool found = index >= 0 || strategy_builtin(config->kind, name);
    if (!config->strategies)
        strategy_builtin_names(config->kind, names);
    found = found || value_choice(node, "strategy", names, &index, error);
    free(names);
    return found &&
           read_strategy(index >= 0 ? list->items[index] : node, &point->rules, point->games,
                         &config->policies, &config->formulas, &point->lineup.seats[seat], error);
}

static void warn(struct config *config, const struct node *node, const char *text) {
    node_append(config->warnings, tree_add(&config->tree, NODE_TEXT, node->place, text));
}

/* A bit for each value that a strategy weighs in some point, and in one that has such a chip. */
struct weighed {
    uint64_t given, used;
};

static void note_weights(const struct point *point, unsigned seat, struct weighed *weighed) {
    const int64_t *weights = point->lineup.seats[seat].weights;
    for (unsigned value = 1; value <= MAX_CHIP_VALUE; value++) {
        uint64_t bit = (uint64_t)(weights[value] != 0) << (value - 1);
        weighed->given |= bit;
        if (bit && memchr(point->rules.chips.item, (int)value, point->rules.chips.count))
            weighed->used |= bit;
    }
}

static void warn_of_weights(struct config *config, const struct node *strategy,
                            struct weighed weighed) {
    struct numbers idle = {0};
    for (uint64_t bits = weighed.given & ~weighed.used; bits; bits &= bits - 1)
        idle.item[idle.count++] = (uint8_t)(__builtin_ctzll(bits) + 1);
    if (!idle.count)
        return;
    char *text = text_format("'%.60s' weighs chips that none of its boards has: %s",
                             path_strategy_name(strategy)->text, numbers_text(idle).text);
    warn(config, strategy, text);
    free(text);
}

static bool check_points(struct config *config, struct weighed *weighed, struct error *error) {
    struct point point;
    bool plays_for_payout = false;
    for (size_t index = 0; index < config->points; index++) {
        size_t strategies[MAX_SEATS];
        if (!read_point(config, index, &point, strategies, error)) {
            json_t *values = sweep_describe_values(&config->sweep, point.combination);
            char *text = json_text(values);
            if (point.combination)
                text_append(&error->message, " (where the sweep has %.300s)", text);
            free(text);
            json_decref(values);
            return false;
        }
        for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
            if (point.lineup.seats[seat].weighted)
                note_weights(&point, seat, &weighed[strategies[seat]]);
            plays_for_payout |= point.lineup.seats[seat].payoff == payoff_payout;
        }
        config->extra.payout |= point.rules.payout.is_set;
        config->extra.tuning |= lineup_tunes(&point.lineup);
    }
    if (config->extra.payout && config->kind->is_match && config->strategies && !plays_for_payout)
        warn(
            config, config_value(config, POINT_RULES),
            "a match counts only wins, so 'payout' has no effect unless optimal-payout has a seat");
    return true;
}

static int compare_names(const void *a, const void *b) {
    const struct node *left = *(const struct node *const *)a,
                      *right = *(const struct node *const *)b;
    int order = strcasecmp(left->text, right->text);
    return order ? order
                 : (left->place.line > right->place.line) - (left->place.line < right->place.line);
}

static bool check_distinct_names(const struct node *list, struct error *error) {
    const struct node **names = NEW_ARRAY(const struct node *, list->count);
    for (uint32_t i = 0; i < list->count; i++)
        names[i] = path_strategy_name(list->items[i]);
    qsort(names, list->count, sizeof(const struct node *), compare_names);
    bool distinct = true;
    for (uint32_t i = 1; distinct && i < list->count; i++)
        if (*names[i]->text && strcasecmp(names[i - 1]->text, names[i]->text) == 0)
            distinct = REFUSE(error, names[i],
                              "a strategy on line %u is also named '%.60s'; give each its own name",
                              names[i - 1]->place.line, names[i]->text);
    free(names);
    return distinct;
}

static bool find_match(struct config *config, struct error *error) {
    const struct node *node = config_value(config, POINT_MATCH);
    if (!node || (node->kind == NODE_TEXT && value_is_none(node) && !is_swept(config, POINT_MATCH)))
        return true;
    if (!config->kind->has_chips)
        return REFUSE(error, node, "%s already has %u players; remove 'match'", config->kind->name,
                      config->kind->seats);
    config->kind = match_kind(2);
    return true;
}

static bool read_points(struct config *config, struct error *error) {
    for (unsigned key = 0; key < POINT_KEYS; key++)
        config->slots[key] = node_find(config->root, KEYS[key]);
    if (!find_match(config, error))
        return false;
    const char **names = strategy_names(config);
    strategies_index(config);
    struct weighed *weighed = NEW_ARRAY(struct weighed, config->strategies);
    struct lineup_source lineups = seating_source(config);
    bool valid = sweep_exclude(&config->sweep, names, &lineups, error);
    config->points = config->sweep.points;
    config->warnings = tree_add(&config->tree, NODE_LIST, config->root->place, "");
    valid = valid && check_points(config, weighed, error);
    if (config->sweep.idle_exclude)
        warn(config, config->sweep.idle_exclude,
             "this excludes nothing, as the sweep has no such values");
    for (size_t i = 0; i < config->strategies; i++)
        warn_of_weights(config, config_value(config, POINT_STRATEGIES)->items[i], weighed[i]);
    free(weighed);
    free(names);
    return valid;
}

static bool resolve(struct config *config, struct error *error) {
    struct node *root = config->root;
    path_list_strategies(&config->tree, root);
    const struct node *name = node_get(root, "name"), *strategies = node_get(root, "strategies");
    if (!value_check_keys(root, "a config", KEYS, error) || (name && !check_name(name, error)) ||
        !read_game_kind(node_get(root, "game"), &config->kind, error))
        return false;
    config->name = name ? name->text : config->name;
    config->strategies = strategies ? strategies->count : 0;
    if (!config->strategies && config->needs & NEEDS_STRATEGIES)
        return REFUSE(error, strategies ? strategies : root,
                      "the config has no strategies; add a line like 'strategies: [random]'");
    size_t points_each = points_per_combination(config);
    if (!sweep_read(&config->sweep, &config->tree, root, points_each, error) ||
        !value_check_keys(root, "a config", KEYS, error)) /* Now with the swept keys. */
        return false;
    path_name_strategies(&config->tree, root);
    if (config->strategies && !check_distinct_names(node_get(root, "strategies"), error))
        return false;
    return read_points(config, error);
}

/* What a setting says of a swept key: its value, a part of its value, or nothing. */
static struct node *find_pinned(const struct node *key, struct node *value, const char *swept) {
    if (!path_contains(key->text, swept))
        return NULL;
    char *rest = text_copy(swept + strlen(key->text)), *state = NULL;
    for (char *name = strtok_r(rest, ".", &state); name; name = strtok_r(NULL, ".", &state))
        value = node_get(value, name);
    free(rest);
    return value;
}

/* A setting wins over a sweep of the same key, which is left with that one value. */
static bool pin_swept(struct config *config, const char *part, const struct node *key,
                      struct node *value, struct error *error) {
    const struct node *axes = node_get(node_get(config->root, "sweep"), part);
    for (uint32_t i = 0; axes && axes->kind == NODE_MAP && i < axes->count; i += 2) {
        const char *swept = axes->items[i]->text;
        struct node *pinned = find_pinned(key, value, swept);
        if (!pinned && path_contains(swept, key->text))
            return REFUSE(error, key, "the sweep replaces all of '%.60s'; set that key as a whole",
                          swept);
        if (!pinned)
            continue;
        char *path = text_format("sweep.%s.%s", part, swept);
        struct node *axis = tree_add(&config->tree, NODE_TEXT, key->place, path);
        free(path);
        struct slot slot;
        if (!path_open(&config->tree, config->root, axis, &slot, error))
            return false;
        slot.parent->items[slot.index] = tree_add(&config->tree, NODE_LIST, key->place, "");
        node_append(slot.parent->items[slot.index], pinned);
    }
    return true;
}

static bool apply_setting(struct config *config, const char *setting, struct error *error) {
    const char *equals = strchr(setting, '=');
    json_t *text = json_string(setting);
    json_decref(text);
    if (!equals || !text)
        return FAIL(error, STATUS_USAGE, "--set %s: write KEY=VALUE in UTF-8, like --set games=1e6",
                    setting);
    char *source = text_format("--set %.200s", setting);
    struct node *value = tree_read_text(&config->tree, source, equals + 1, error);
    free(source);
    if (!value)
        return false;
    struct node *key = tree_add(&config->tree, NODE_TEXT, value->place, setting);
    key->text[equals - setting] = '\0';
    struct slot slot;
    if (!path_open(&config->tree, config->root, key, &slot, error))
        return false;
    slot.parent->items[slot.index] = value;
    return pin_swept(config, "grid", key, value, error) &&
           pin_swept(config, "zip", key, value, error);
}

static void name_after_file(struct config *config, const char *path) {
    char *copy = text_copy(path), *name = basename(copy), *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    json_t *text = json_string(name);
    char *safe = text ? text_copy(name) : text_file_name(name); /* JSON holds only UTF-8. */
    config->name = tree_keep(&config->tree, safe);
    json_decref(text);
    free(safe);
    free(copy);
}

static bool read_root(struct config *config, const char *path, struct error *error) {
    char *copy = text_copy(path ? path : "chips");
    name_after_file(config, copy);
    config->policies.folder = text_copy(dirname(copy));
    free(copy);
    config->root =
        path ? tree_read_file(&config->tree, path, error)
             : tree_add(&config->tree, NODE_MAP, (struct place){"the defaults", 0, 0}, "");
    if (config->root && config->root->kind == NODE_NULL)
        return REFUSE(error, config->root,
                      "the file is empty; a config needs 'games' and 'strategies'");
    return config->root && (config->root->kind == NODE_MAP ||
                            value_check_keys(config->root, "a config", KEYS, error));
}

static struct config *finish(struct config *config, bool valid, struct error *error) {
    if (valid && resolve(config, error))
        return config;
    config_destroy(config);
    return NULL;
}

struct config *config_load(struct config_request request, struct error *error) {
    struct config *config = NEW(struct config);
    config->needs = request.needs;
    config->policies.files = json_object();
    bool valid = read_root(config, request.path, error);
    for (size_t i = 0; valid && i < request.setting_count; i++)
        valid = apply_setting(config, request.settings[i], error);
    return finish(config, valid, error);
}

json_t *config_pack(const struct config *config) {
    return json_pack("{ss so sO}", "name", config->name, "config", node_to_json(config->root),
                     "files", config->policies.files);
}

struct config *config_unpack(json_t *packed, const char *source, struct error *error) {
    struct config *config = NEW(struct config);
    const char *name = json_string_value(json_object_get(packed, "name"));
    config->needs = NEEDS_GAMES | NEEDS_STRATEGIES;
    config->name = tree_keep(&config->tree, name ? name : "chips");
    config->policies.files = json_incref(json_object_get(packed, "files"));
    config->root = tree_from_json(&config->tree, tree_keep(&config->tree, source),
                                  json_object_get(packed, "config"));
    return finish(config, true, error);
}

void config_destroy(struct config *config) {
    if (!config)
        return;
    sweep_free(&config->sweep);
    policy_files_free(&config->policies);
    formula_shelf_free(&config->formulas);
    json_decref(config->strategy_numbers);
    tree_free(&config->tree);
    free(config);
}

static void describe_seat(json_t *entry, const struct strategy *strategy) {
    json_object_set_new(entry, "name", json_string(strategy->name));
    json_object_update_new(entry, describe_strategy(strategy));
    if (!isnan(strategy->published))
        json_object_set_new(entry, "published", json_real(strategy->published));
}

/* One that is excluded from every point is never read, so it has only its name. */
static json_t *describe_strategies(struct config *config) {
    json_t *list = json_array();
    const char **names = strategy_names(config);
    for (size_t i = 0; i < config->strategies; i++)
        json_array_append_new(list, json_pack("{ss}", "name", names[i]));
    free(names);
    for (size_t index = 0; config->strategies && index < config->points; index++) {
        struct error never = {0};
        struct seating seating;
        size_t strategies[MAX_SEATS];
        bool is_seated = seat_point(config, index, &seating, strategies, &never);
        for (unsigned seat = 0; is_seated && seat < seating.seats; seat++) {
            json_t *entry = json_array_get(list, strategies[seat]);
            if (json_object_size(entry) > 1)
                continue;
            struct point point;
            config_point(config, index, &point);
            describe_seat(entry, &point.lineup.seats[seat]);
        }
    }
    return list;
}

/* A key that is left at its default, and not swept, is left out. */
static json_t *unless_default(const struct config *config, enum point_key key, bool is_default,
                              json_t *value) {
    if (!is_default || is_swept(config, key))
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
    json_t *json = describe_match(&point->rules);
    const struct node *listed = node_get(config_value(config, POINT_MATCH), "seats");
    if (json && !value_is_none(listed))
        json_object_set_new(json, "seats", value_describe(listed, "strategy"));
    if (json)
        json_object_set_new(json, "most_players", json_integer(config->kind->seats));
    return json;
}

json_t *config_describe(struct config *config) {
    struct point point;
    json_t *strategies = describe_strategies(config);
    config_point(config, 0, &point);
    json_t *exact =
        unless_default(config, POINT_EXACT, !point.skips_exact, json_boolean(!point.skips_exact));
    json_t *precision =
        unless_default(config, POINT_PRECISION, point.precision == 0,
                       point.precision > 0 ? json_real(point.precision) : json_null());
    json_t *compare = describe_compare(config, strategies);
    return json_pack("{ss ss so sI so* so* so* so so* so so}", "name", config->name, "game",
                     config->kind->name, "seed", describe_seed(point.seed), "games",
                     (json_int_t)point.games, "exact", exact, "compare", compare, "precision",
                     precision, "rules", describe_rules(&point.rules), "match",
                     describe_seating(config, &point), "strategies", strategies, "sweep",
                     sweep_describe(&config->sweep));
}

struct digest config_identity(struct config *config) {
    json_t *files = json_array(), *axes = json_array(), *file;
    const char *name;
    json_object_foreach(config->policies.files, name, file) {
        json_array_append(files, file);
    }
    for (size_t i = 0; i < config->sweep.axis_count; i++)
        json_array_append_new(axes, json_string(config->sweep.axes[i].key->text));
    return digest_of_json(
        json_pack("[iooo]", STREAM_VERSION, config_describe(config), axes, files));
}

static void point_at(void *config, size_t index, struct point *point) {
    config_point(config, index, point);
}

static struct settings settings_of(void *config, const struct point *point) {
    json_t *values = sweep_describe_values(&((struct config *)config)->sweep, point->combination);
    struct settings settings = settings_from_json(values);
    json_decref(values);
    return settings;
}

struct study config_study(struct config *config) {
    return (struct study){config->kind, config->points, config,
                          point_at,     settings_of,    config->extra};
}
