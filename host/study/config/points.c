#include "study/config/points.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/text.h"
#include "model/game/board.h"
#include "model/match/exact.h"
#include "model/match/players.h"
#include "study/config/read_rules.h"
#include "study/config/read_strategy.h"
#include "study/config/warnings.h"
#include "study/results/fields.h"

#include <string.h>

static bool read_simple_keys(const struct config *config, struct point *point,
                             struct error *error) {
    /* The config in the results of `chips solve` has "games": 0 if none were given. */
    const struct node *games = config_value(config, POINT_GAMES);
    bool lacks_games = games && !(config->needs & NEEDS_GAMES) && strcmp(games->text, "0") == 0;
    for (enum point_key key = 0; key < POINT_KEYS; key++)
        if (key_is_simple(&CONFIG_KEYS[key]) &&
            !value_read_key(key == POINT_GAMES && lacks_games ? NULL : config_value(config, key),
                            &CONFIG_KEYS[key], point, error))
            return false;

    return point->exact != EXACT_NEVER ||
           !(config->needs & NEEDS_EXACT && config->needs & NEEDS_STRATEGIES) ||
           REFUSE(
               error, config_value(config, POINT_EXACT),
               "'exact: false' leaves nothing to solve; use 'chips run', or add --set exact=true");
}

/* The inverse of sweep_point(). Returns NO_POINT for a point that is excluded. */
static size_t find_point(const struct config *config, size_t number) {
    size_t low = 0;
    for (size_t high = config->points; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(sweep_point(&config->sweep, middle) <= number ? &low : &high) = middle;
    }
    return sweep_point(&config->sweep, low) == number ? low : NO_POINT;
}

static bool read_comparison(const struct config *config, struct point *point, struct error *error) {
    const struct node *compare = config_value(config, POINT_COMPARE);
    size_t number;
    point->against = NO_POINT;
    if (value_is_none(compare) || !config->strategies)
        return true;
    if (point_seats(point) > 1)
        return REFUSE(error, compare,
                      "'compare' is for strategies that play alone, and here the strategies play "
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
    for (unsigned seat = point_seats(point); config->strategies && seat--;)
        if (!read_strategy(config, list->items[strategies[seat]], point, &point->lineup.seats[seat],
                           error))
            return false;
    return !point->match.players ||
           match_is_solvable(&point->match, &point->rules, &point->lineup) ||
           REFUSE(error, list, "%s", MATCH_LIMIT_TEXT);
}

/* Refuses a point that is too large to solve, if the command needs its exact values. */
static bool check_solvable(struct config *config, const struct point *point, struct error *error) {
    if (!(config->needs & NEEDS_EXACT))
        return true;

    const struct node *rules = config_value(config, POINT_RULES);
    const struct node *chips = node_get(rules, "chips");
    bool only_solves = !(config->needs & NEEDS_TABLES);
    bool board_fits =
        only_solves ? board_is_solvable(&point->rules) : board_has_tables(&point->rules);
    if (!board_fits)
        return REFUSE(error, chips ? chips : rules,
                      "%s have %s; 'chips run' and 'chips replay' take a larger board",
                      only_solves ? "exact values" : "lists of a policy's moves",
                      table_limit_text(&point->rules, only_solves).text);

    if (config->needs & NEEDS_STRATEGIES && !tournament_is_solvable(&point->match, &point->rules))
        return REFUSE(error, config_value(config, POINT_MATCH),
                      "to be solved, a tournament has a limit of %s on a player's total, and here "
                      "one can reach %s; use 'chips run'",
                      text_grouped(MAX_SOLVED_TOTAL).text,
                      text_grouped((double)match_highest_total(&point->match, &point->rules)).text);
    return true;
}

/* `strategies` gets the index of the strategy in each seat. */
static bool read_point(struct config *config, size_t index, struct point *point,
                       size_t strategies[MAX_SEATS], struct error *error) {
    struct seating seating;
    const struct node *root = config->root;
    if (index % 1024 == 1023)
        observer_task(config->observer, "checking", (double)index / (double)config->points);
    point->index = index;
    point->combination = sweep_point(&config->sweep, index) / config->sweep.points_each;
    if (!point_seating(config, index, &seating, strategies, error))
        return false;

    const struct node *rules = config_value(config, POINT_RULES);
    struct scorecard card = scorecard_of(config->kind, config->most_players);
    point->match = seating.match;
    point->has_open_end = match_is_tournament(&point->match) && !config->is_stored &&
                          !node_get(config_value(config, POINT_MATCH), "rounds");

    if (!read_simple_keys(config, point, error) ||
        !read_rank_by(config_value(config, POINT_RANK_BY), &card, &point->rank_by, error) ||
        !read_rules(rules, config->kind, &point->rules, error))
        return false;
    if (*point->rules.allow &&
        !check_allow(node_get(rules, "allow"), &point->rules, &config->formulas, error))
        return false;
    if (!read_comparison(config, point, error) || !check_solvable(config, point, error) ||
        !read_lineup(config, strategies, point, error))
        return false;

    return point->games || !(config->needs & NEEDS_GAMES) ||
           REFUSE(error, root,
                  point->precision > 0
                      ? "'precision' needs an upper limit on the games to play; add a line like "
                        "'games: 1e10'"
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
        tree_add(&config->tree, NODE_TEXT, (struct location){source, 0, 0}, name);
    const char **names = strategy_names(config);
    int index = text_find(name, names);
    bool found = index >= 0 || strategy_builtin(config->kind, name);
    if (!config->strategies)
        strategy_builtin_names(config->kind, names);
    found = found || value_choice(node, "strategy", names, &index, error);
    free(names);
    return found && read_strategy(config, index >= 0 ? list->items[index] : node, point,
                                  &point->lineup.seats[seat], error);
}

/* `bytes` adds up the points that are compared, since they are in memory together. */
static bool check_memory(const struct config *config, const struct point *point, double *bytes,
                         struct error *error) {
    *bytes += config->needs ? point_bytes(point, config->needs & NEEDS_EXACT) : 0;
    return *bytes == 0 || *bytes <= (double)system_memory() ||
           REFUSE(error, config_value(config, POINT_RULES),
                  "solving this board needs %.1f GB of memory, and this process may use %.1f GB; "
                  "use fewer chips",
                  *bytes / 1e9, (double)system_memory() / 1e9);
}

static void note_defaults(struct config *config, const struct point *point,
                          const size_t strategies[MAX_SEATS]) {
    for (unsigned seat = 0; config->strategies && seat < point_seats(point); seat++) {
        struct one_die_facts *facts = &config->one_die_facts[strategies[seat]];
        facts->is_offered |= point->rules.one_die.optional;
        facts->is_low |= point->lineup.seats[seat].one_die == ONE_DIE_IF_LOW;
    }
    config->uses_shut_wins_default |=
        point->match.players && !node_get(config_value(config, POINT_MATCH), "shut_wins");
}

static bool check_points(struct config *config, struct suspicions *suspicions,
                         struct error *error) {
    struct point point;
    struct scorecard card = scorecard_of(config->kind, config->most_players);
    unsigned asked = 0;
    unsigned applying = 0; /* A bit for each measure. */
    double bytes = 0;
    for (size_t index = 0, combination = 0; index < config->points; index++) {
        size_t strategies[MAX_SEATS];
        bool is_read = read_point(config, index, &point, strategies, error);
        bytes =
            is_read && point.against != NO_POINT && point.combination == combination ? bytes : 0;
        combination = point.combination;
        if (!is_read || !check_memory(config, &point, &bytes, error)) {
            json_t *values = sweep_describe_values(&config->sweep, point.combination);
            char *text = json_text(values);
            if (point.combination)
                text_append(&error->message, " (where the sweep has %.300s)", text);
            free(text);
            json_decref(values);
            return false;
        }
        suspicions_add(suspicions, &point, strategies);
        note_defaults(config, &point, strategies);
        config->extras |= fields_extras(&card, &point.rules, &point.match, &point.lineup);
        unsigned ranked = scorecard_ranked(&card, point.rank_by);
        asked |= 1U << ranked;
        applying |= (unsigned)measure_applies(card.measures[ranked], &point.rules, card.seats)
                    << ranked;
    }
    return asked == applying || REFUSE(error, config_value(config, POINT_RANK_BY),
                                       "there is no %s to rank by; add one to the rules",
                                       card.measures[highest_bit(asked ^ applying)]->name);
}

static bool find_match(struct config *config, struct error *error) {
    const struct node *node = config_value(config, POINT_MATCH);
    if (!node || (node->kind == NODE_TEXT && value_is_none(node) &&
                  !sweep_reaches(&config->sweep, CONFIG_KEYS[POINT_MATCH].name)))
        return true;
    if (!config->kind->has_chips)
        return REFUSE(error, node, "%s already has %u players; remove 'match'", config->kind->name,
                      config->kind->seats);
    config->most_players = 2;
    return true;
}

bool points_read(struct config *config, struct error *error) {
    for (unsigned key = 0; key < POINT_KEYS; key++)
        config->slots[key] = node_find(config->root, CONFIG_KEYS[key].name);
    if (!find_match(config, error) || !lineups_list(config, error))
        return false;
    config->one_die_facts = NEW_ARRAY(struct one_die_facts, config->strategies);
    struct suspicions *suspicions = suspicions_create(config);
    bool valid = check_points(config, suspicions, error);
    if (valid)
        suspicions_tell(suspicions);
    suspicions_destroy(suspicions);
    return valid;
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
    return (struct study){scorecard_of(config->kind, config->most_players),
                          config->points,
                          config,
                          point_at,
                          settings_of,
                          config->extras};
}
