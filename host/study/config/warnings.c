#include "study/config/warnings.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/game/kinds.h"
#include "study/config/value.h"

/* The keys of a match that can be set to no effect, each with what it needs to have one. */
static const char *const MATCH_NEEDS[][2] = {
    {"until", "more than one round, and a total that a player can reach in them"},
    {"out_at", "more than one round, and a total that a player can reach in them"},
    {"rotate", "more than one round and 'shut_wins: true', since the order of play only decides "
               "who can shut the box first"}};

/* What is noticed of one strategy. The sets have a bit for every chip value, from 1. */
struct mentions {
    uint64_t weighed, named; /* By a strategy's weights, and by its formulas. */
    uint64_t found;          /* On a board where the strategy mentions them. */
    bool names_no_chip;
    bool has_small_rounds;
    double tuning_seconds; /* An estimate, for one core, of building its candidates' tables. */
};

struct suspicions {
    struct config *config;
    struct mentions *mentions; /* By strategy. */
    bool pays_out, plays_for_payout;

    unsigned match_keys_set, match_keys_used; /* A bit for each of MATCH_NEEDS. */

    struct mentions allow;   /* By the rules' formula. */
    struct rules last_rules; /* The last that had such a formula. */
    char *allows_no_start;   /* The first formula that allows no first move, or NULL. */

    size_t points, points_with_idle_chips;
    unsigned highest_roll; /* At the first such point. */
};

struct suspicions *suspicions_create(struct config *config) {
    struct suspicions *suspicions = NEW(struct suspicions);
    suspicions->config = config;
    suspicions->mentions = NEW_ARRAY(struct mentions, config->strategies);
    return suspicions;
}

static void add_mentions(struct mentions *mentions, const struct strategy *strategy,
                         const struct numbers *chips) {
    uint64_t weighed = 0;
    uint64_t named = 0;
    for (unsigned value = 1; strategy->weighted && value <= MAX_CHIP_VALUE; value++)
        weighed |= (uint64_t)(strategy->weights[value] != 0) << (value - 1);
    for (unsigned entry = 0; entry < strategy->preferences; entry++) {
        const struct formula *formula = strategy->formulas[entry];
        named |= formula ? formula->named_chips : 0;
        mentions->names_no_chip |= formula && formula->names_no_chip;
    }

    mentions->weighed |= weighed;
    mentions->named |= named;
    for (unsigned location = 0; (weighed | named) && location < chips->count; location++)
        mentions->found |= (weighed | named) & UINT64_C(1) << (chips->item[location] - 1);
}

/* Learn's final scores settle within a few rounds, at a level that the size of a round sets. Under
 * a rule that reads the position, each candidate of a weight search needs a graph of its own. */
static void add_learning(struct mentions *mentions, const struct strategy *strategy,
                         const struct rules *rules) {
    enum { FEW_ROUNDS = 9, GAMES_FOR_A_POSITION = 500 };
    static const double SECONDS_FOR_A_ROLL = 30e-9;
    const struct learning *learning = &strategy->learning;
    if (!learning->kind || !rules->kind->has_chips)
        return;

    double positions = board_count_positions(rules, rules_highest_total(rules));
    if (!learning->kind->has_many_rounds)
        mentions->has_small_rounds |=
            learning->rounds > FEW_ROUNDS && !learning->backs_up_next &&
            (double)learning->games < (double)GAMES_FOR_A_POSITION * positions;
    else if (rules->allow_reads_position)
        mentions->tuning_seconds += positions * rules_count_rolls(rules) * learning->lineups *
                                    learning->rounds * SECONDS_FOR_A_ROLL;
}

static bool has_first_move(const struct game *game) {
    bool one_die = game_offers_one_die(game, game->start);
    bool found = false;
    move_t *moves = game_new_moves(game);
    for (int dice = one_die && !game->rules.one_die.optional; dice <= one_die; dice++)
        EACH_ROLL(roll, &game->rolls[dice])
            found = found || game->kind->moves(game, game->start, roll, moves);
    free(moves);
    return found;
}

static void add_allow(struct suspicions *suspicions, const struct rules *rules) {
    if (!*rules->allow ||
        (suspicions->last_rules.kind && rules_equal(rules, &suspicions->last_rules)))
        return;
    struct game *game = game_create(rules);
    suspicions->last_rules = *rules;
    add_mentions(&suspicions->allow,
                 &(struct strategy){.preferences = 1, .formulas = {game->allow}}, &rules->chips);
    if (!suspicions->allows_no_start && !has_first_move(game))
        suspicions->allows_no_start = text_copy(rules->allow);
    game_destroy(game);
}

static void add_match(struct suspicions *suspicions, const struct point *point) {
    const struct node *node = config_value(suspicions->config, POINT_MATCH);
    const struct match_rules *match = &point->match;
    bool can_reach = match_limit(match, &point->rules);
    const bool is_used[] = {match->until && can_reach, match->out_at && can_reach,
                            match->rotate && match->shut_wins};
    for (unsigned i = 0; i < LENGTH(MATCH_NEEDS); i++) {
        suspicions->match_keys_set |= (unsigned)!value_is_none(node_get(node, MATCH_NEEDS[i][0]))
                                      << i;
        suspicions->match_keys_used |= (unsigned)is_used[i] << i;
    }
}

void suspicions_add(struct suspicions *suspicions, const struct point *point,
                    const size_t strategies[MAX_SEATS]) {
    const struct numbers *chips = &point->rules.chips;
    for (unsigned seat = 0; suspicions->config->strategies && seat < point_seats(point); seat++) {
        add_mentions(&suspicions->mentions[strategies[seat]], &point->lineup.seats[seat], chips);
        add_learning(&suspicions->mentions[strategies[seat]], &point->lineup.seats[seat],
                     &point->rules);
        suspicions->plays_for_payout |= point->lineup.seats[seat].payoff == payoff_payout;
    }

    suspicions->pays_out |= point->rules.payout.is_set;
    add_allow(suspicions, &point->rules);
    if (point->match.players)
        add_match(suspicions, point);
    suspicions->points++;
    unsigned highest = rules_highest_total(&point->rules);
    if (chips->count && chips->item[chips->count - 1] > highest &&
        !suspicions->points_with_idle_chips++)
        suspicions->highest_roll = highest;
}

PRINTF_LIKE(3)
static void warn(const struct config *config, const struct node *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    struct error warning = {0};
    location_error(&warning, (node ? node : config->root)->location, "%s", text);
    if (config->observer)
        observer_tell(config->observer, URGENCY_WARNING, "%s", warning.message);
    error_clear(&warning);
    free(text);
}

static void warn_of_chips(struct config *config, const struct node *node, const char *name,
                          const char *verb, uint64_t values) {
    struct numbers idle = {0};
    for (; values; values &= values - 1)
        idle.item[idle.count++] = (uint8_t)(__builtin_ctzll(values) + 1);
    if (idle.count)
        warn(config, node, "'%.60s' %s chips that none of its boards has: %s", name, verb,
             numbers_text(idle).text);
}

static void warn_of_mentions(struct config *config, const struct node *node, const char *name,
                             const struct mentions *mentions) {
    if (mentions->names_no_chip)
        warn(config, node,
             "flips() or left() is always 0 here; a chip's value is a whole number from 1 to 64");
    if (mentions->has_small_rounds)
        warn(config, node,
             "'%.60s' has too few games in a round for more rounds to help, since old rounds "
             "are soon forgotten; add 'backup: next', or play fewer and larger rounds",
             name);

    if (mentions->tuning_seconds >= 15)
        warn(config, node,
             "'%.60s' will take about %s seconds, since 'allow' reads the position and so each set "
             "of weights that it tries needs a table of all positions; use fewer chips or rounds",
             name, text_grouped(mentions->tuning_seconds).text);
    warn_of_chips(config, node, name, "weighs", mentions->weighed & ~mentions->found);
    warn_of_chips(config, node, name, "has a formula that counts",
                  mentions->named & ~mentions->found);
}

static void warn_of_idle_chips(const struct suspicions *suspicions) {
    char *share = suspicions->points_with_idle_chips < suspicions->points
                      ? text_format("; %s of the %s sweep points have such chips",
                                    text_grouped((double)suspicions->points_with_idle_chips).text,
                                    text_grouped((double)suspicions->points).text)
                      : text_copy("");
    warn(suspicions->config, config_value(suspicions->config, POINT_RULES),
         "the dice total at most %u, so the chips above that can never be flipped%s",
         suspicions->highest_roll, share);
    free(share);
}

void suspicions_tell(const struct suspicions *suspicions) {
    struct config *config = suspicions->config;
    if (suspicions->pays_out && config->most_players && config->strategies &&
        !suspicions->plays_for_payout)
        warn(config, config_value(config, POINT_RULES),
             "a match counts only wins, so 'payout' has no effect unless optimal-payout "
             "has a seat");

    for (unsigned i = 0; i < LENGTH(MATCH_NEEDS); i++)
        if ((suspicions->match_keys_set & ~suspicions->match_keys_used) >> i & 1)
            warn(config, config_value(config, POINT_MATCH), "'%s' has no effect here; it needs %s",
                 MATCH_NEEDS[i][0], MATCH_NEEDS[i][1]);
    if (config->sweep.idle_exclude)
        warn(config, config->sweep.idle_exclude,
             "this excludes nothing, as the sweep has no such values%s",
             config->sweep.idle_exclude_has_list
                 ? "; for this key a list is one value, so to exclude several, write a range or an "
                   "entry for each"
                 : "");

    if (suspicions->points_with_idle_chips)
        warn_of_idle_chips(suspicions);
    if (config->formulas.hides_nan)
        warn(config, config->formulas.hides_nan,
             "a step of this formula, such as 0 / 0, gives no number for some moves, and "
             "the rest hides that; guard a division like \"x == 0 ? 0 : 1 / x\"");

    for (size_t i = 0; i < config->strategies; i++) {
        const struct node *strategy = config_value(config, POINT_STRATEGIES)->items[i];
        warn_of_mentions(config, strategy, path_strategy_name(strategy)->text,
                         &suspicions->mentions[i]);
    }

    warn_of_mentions(config, config_value(config, POINT_RULES), "allow", &suspicions->allow);
    if (suspicions->allows_no_start)
        warn(config, config_value(config, POINT_RULES),
             "'%.200s' allows no first move, so every game ends at once",
             suspicions->allows_no_start);
}

void suspicions_destroy(struct suspicions *suspicions) {
    free(suspicions->allows_no_start);
    free(suspicions->mentions);
    free(suspicions);
}
