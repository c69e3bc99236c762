#include "study/config/lineups.h"

#include "base/memory.h"
#include "base/text.h"

const char **strategy_names(const struct config *config) {
    const struct node *list = node_get(config->root, "strategies");
    const char **names = NEW_ARRAY(const char *, config->strategies + MAX_BUILTINS);
    for (size_t i = 0; i < config->strategies; i++)
        names[i] = path_strategy_name(list->items[i])->text;
    return names;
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

static bool seating_read(const struct config *config, struct seating *seating,
                         struct error *error) {
    *seating = (struct seating){.seats = config->kind->seats};
    if (!config->most_players)
        return true;
    const struct node *node = config_value(config, POINT_MATCH);
    const struct node *listed = node_get(node, "seats");
    if (node->kind == NODE_TEXT && value_is_none(node))
        return REFUSE(error, node,
                      "matches and solo play have different columns, so they cannot share a sweep; "
                      "run a config for each");
    if (!value_read_table(node, "match", MATCH_KEYS, &seating->match, error) ||
        !settle_rounds(node, &seating->match, error))
        return false;
    if (!node_get(node, "shut_wins"))
        seating->match.shut_wins = config->defaults.shut_wins;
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

/* For the line-up with this index, sets the index of each seat's strategy and the number of seats.
 * That number is 0 if the line-up is listed for another number of players. */
static bool seating_lineup(const struct config *config, const struct seating *seating,
                           size_t lineup, size_t strategies[MAX_SEATS], unsigned *seats,
                           struct error *error) {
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

static bool count_lineups(const struct config *config, const struct seating *seating, double *count,
                          struct error *error) {
    *count = 1;
    for (unsigned seat = 0; config->strategies && seat < seating->seats; seat++)
        *count *= (double)config->strategies;
    if (!seating->listed || !config->strategies)
        return true;

    size_t listed = is_one_lineup(seating->listed) ? 1 : seating->listed->count;
    bool has_lineup = !sweep_reaches(&config->sweep, "match.players");
    for (size_t i = 0; i < listed; i++)
        has_lineup |= listed_at(seating->listed, i)->count == seating->seats;
    *count = (double)listed;
    return has_lineup ||
           REFUSE(error, seating->listed,
                  "no line-up has %u seats; add one, or sweep other numbers of players",
                  seating->seats);
}

/* Keeps the line-ups that `row` does not exclude, as points of the next kept combination. `row` is
 * from sweep_exclude(), or NULL. `considered` adds up the line-ups of all combinations. */
static bool keep_lineups(struct config *config, const bool *row, double *considered,
                         struct error *error) {
    struct sweep *sweep = &config->sweep;
    struct seating seating;
    double count;
    if (!seating_read(config, &seating, error) || !count_lineups(config, &seating, &count, error))
        return false;
    if (seating.match.players > config->most_players)
        config->most_players = seating.match.players;
    if ((*considered += count) > (double)MAX_POINTS)
        return REFUSE(
            error, sweep->location,
            "this makes %.15g sweep points or more, and the limit is 1,000,000; list fewer "
            "line-ups in 'seats', or sweep fewer values",
            *considered);

    for (size_t lineup = 0; lineup < (size_t)count; lineup++) {
        size_t strategies[MAX_SEATS];
        unsigned seats;
        if (!seating_lineup(config, &seating, lineup, strategies, &seats, error))
            return false;
        bool is_kept = seats > 0;
        while (row && config->strategies && seats)
            is_kept &= !row[1 + strategies[--seats]];
        if (!is_kept)
            continue;
        /* One default holds for the whole config, so that a sweep over rounds varies nothing else.
         */
        if (match_is_tournament(&seating.match) && !config->is_stored)
            config->defaults.shut_wins = false;
        RESERVE(sweep->kept_points, sweep->kept_capacity, config->points + 1);
        sweep->kept_points[config->points++] = sweep->combinations * MAX_POINTS + lineup;
    }
    return true;
}

/* Counts the combinations and the points afresh, without those that are excluded. */
static bool keep_points(struct config *config, const bool *excluded, struct error *error) {
    struct sweep *sweep = &config->sweep;
    size_t all = sweep->combinations;
    uint32_t *kept = NEW_ARRAY(uint32_t, all);
    double considered = 0;
    bool valid = true;
    sweep->combinations = config->points = 0;
    for (uint32_t combination = 0; valid && combination < all; combination++) {
        const bool *row = excluded ? excluded + combination * (config->strategies + 1) : NULL;
        size_t before = config->points;
        sweep_apply(sweep, combination);
        valid = (row && *row) || keep_lineups(config, row, &considered, error);
        if (config->points > before)
            kept[sweep->combinations++] = combination;
    }

    sweep->kept = kept;
    sweep->points_each = MAX_POINTS;
    return valid && (config->points ||
                     REFUSE(error, sweep->excludes ? sweep->excludes : sweep->location,
                            "this excludes everything, so the sweep is empty; exclude less"));
}

bool lineups_list(struct config *config, struct error *error) {
    const char **names = strategy_names(config);
    config->strategy_numbers = json_object();
    for (size_t i = 0; i < config->strategies; i++) {
        char *lower = text_lower(names[i]);
        json_object_set_new(config->strategy_numbers, lower, json_integer((json_int_t)i));
        free(lower);
    }

    config->points = config->sweep.combinations * config->sweep.points_each;
    bool *excluded;
    bool valid = sweep_exclude(&config->sweep, names, &excluded, error) &&
                 (!(excluded || config->most_players) || keep_points(config, excluded, error));
    free(excluded);
    free(names);
    return valid;
}

bool point_seating(struct config *config, size_t index, struct seating *seating,
                   size_t strategies[MAX_SEATS], struct error *error) {
    size_t number = sweep_point(&config->sweep, index);
    unsigned seats;
    sweep_apply(&config->sweep, number / config->sweep.points_each);
    return seating_read(config, seating, error) &&
           seating_lineup(config, seating, number % config->sweep.points_each, strategies, &seats,
                          error);
}
