#include "config/lineups.h"

#include "base/memory.h"
#include "base/text.h"

const char **strategy_names(const struct config *config) {
    const struct node *list = node_get(config->root, "strategies");
    const char **names = NEW_ARRAY(const char *, config->strategies + MAX_BUILTINS);
    for (size_t i = 0; i < config->strategies; i++)
        names[i] = path_strategy_name(list->items[i])->text;
    return names;
}

void strategies_index(struct config *config) {
    const char **names = strategy_names(config);
    config->strategy_numbers = json_object();
    for (size_t i = 0; i < config->strategies; i++) {
        char *lower = text_lower(names[i]);
        json_object_set_new(config->strategy_numbers, lower, json_integer((json_int_t)i));
        free(lower);
    }
    free(names);
}

bool strategy_find(const struct config *config, const struct node *node, size_t *number,
                   struct error *error) {
    char *lower = text_lower(node->kind == NODE_TEXT ? node->text : "");
    const json_t *found = json_object_get(config->strategy_numbers, lower);
    free(lower);
    *number = (size_t)json_integer_value(found);
    if (found)
        return true;
    const struct strategy *builtin = strategy_builtin(config->kind, node->text);
    if (builtin)
        return REFUSE(error, node, "unknown strategy '%s' here; add it to 'strategies'",
                      builtin->name);
    const char **names = strategy_names(config);
    int index;
    bool valid = value_choice(node, "strategy", names, &index, error);
    free(names);
    return valid;
}

/* One line-up alone needs no list around it. */
static bool is_one_lineup(const struct node *listed) {
    return listed->items[0]->kind != NODE_LIST;
}

static const struct node *listed_at(const struct node *listed, size_t lineup) {
    return is_one_lineup(listed) ? listed : listed->items[lineup];
}

static bool check_listed(const struct node *node, struct error *error) {
    return (node->kind == NODE_LIST && node->count >= 2 && node->count <= MAX_SEATS) ||
           REFUSE(
               error, node,
               "a line-up must list 2 to %d strategies; write 'seats' like [[fewest, optimal-win]]",
               MAX_SEATS);
}

/* A match of one round is the same whatever else it says, so it is given one form. */
static bool settle_rounds(const struct node *node, struct match_rules *match, struct error *error) {
    if (match->until && match->out_at)
        return REFUSE(error, node_get(node, "out_at"),
                      "a match cannot have both 'until', which ends it, and 'out_at', which puts a "
                      "player out; keep one");
    if ((match->until || match->out_at) && !node_get(node, "rounds"))
        match->rounds = MAX_MATCH_ROUNDS;
    if (!match_is_tournament(match))
        *match = (struct match_rules){match->players, match->shut_wins, .rounds = 1};
    return true;
}

bool seating_read(const struct config *config, struct seating *seating, struct error *error) {
    *seating = (struct seating){.seats = config->kind->seats};
    if (!config->most_players)
        return true;
    const struct node *node = config_value(config, POINT_MATCH), *listed = node_get(node, "seats");
    if (node->kind == NODE_TEXT && value_is_none(node))
        return REFUSE(error, node,
                      "matches and solo play have different columns, so they cannot share a sweep; "
                      "run a config for each");
    if (!value_read_table(node, "match", MATCH_KEYS, &seating->match, error) ||
        !settle_rounds(node, &seating->match, error))
        return false;
    seating->listed = value_is_none(listed) ? NULL : listed;
    if (seating->listed) {
        const struct node *first =
            listed->kind == NODE_LIST && listed->count ? listed_at(listed, 0) : listed;
        if (!check_listed(first, error))
            return false;
        if (!node_get(node, "players"))
            seating->match.players = first->count;
    }
    seating->seats = seating->match.players;
    return true;
}

bool seating_lineup(const struct config *config, const struct seating *seating, size_t lineup,
                    size_t strategies[MAX_SEATS], unsigned *seats, struct error *error) {
    *seats = seating->seats;
    if (!seating->listed || !config->strategies) {
        for (unsigned seat = *seats; seat--; lineup /= config->strategies ? config->strategies : 1)
            strategies[seat] = config->strategies ? lineup % config->strategies : 0;
        return true;
    }
    const struct node *node = listed_at(seating->listed, lineup);
    if (!check_listed(node, error))
        return false;
    for (unsigned seat = 0; seat < node->count; seat++)
        if (!strategy_find(config, node->items[seat], &strategies[seat], error))
            return false;
    *seats = node->count == seating->seats ? node->count : 0;
    return *seats || sweep_reaches(&config->sweep, "match.players") ||
           REFUSE(error, node,
                  "this line-up has %u seats, and the match %u players; make them agree, or sweep "
                  "match.players",
                  node->count, seating->seats);
}

static bool count_lineups(void *context, double *count, struct error *error) {
    struct config *config = context;
    struct seating seating;
    if (!seating_read(config, &seating, error))
        return false;
    if (seating.match.players > config->most_players)
        config->most_players = seating.match.players;
    *count = 1;
    for (unsigned seat = 0; config->strategies && seat < seating.seats; seat++)
        *count *= (double)config->strategies;
    if (!seating.listed || !config->strategies)
        return true;
    size_t listed = is_one_lineup(seating.listed) ? 1 : seating.listed->count;
    bool has_lineup = !sweep_reaches(&config->sweep, "match.players");
    for (size_t i = 0; i < listed; i++)
        has_lineup |= listed_at(seating.listed, i)->count == seating.seats;
    *count = (double)listed;
    return has_lineup ||
           REFUSE(error, seating.listed,
                  "no line-up has %u seats; add one, or sweep other numbers of players",
                  seating.seats);
}

static bool lineup_at(void *config, size_t lineup, size_t strategies[MAX_SEATS], unsigned *seats,
                      struct error *error) {
    struct seating seating;
    return seating_read(config, &seating, error) &&
           seating_lineup(config, &seating, lineup, strategies, seats, error);
}

struct lineup_source seating_source(struct config *config) {
    return (struct lineup_source){config, config->most_players > 0, count_lineups, lineup_at};
}
