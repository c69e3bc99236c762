#include "study/config/keys.h"

#include "base/text.h"
#include "model/game/rule_keys.h"
#include "study/config/value.h"
#include "study/learn/learner.h"
#include "study/run/study.h"

#include <math.h>
#include <stdlib.h>

static const char *const ONE_DIE_WORDS[] = {"always taken", "never taken",
                                            "taken once the sum is low"};

const struct key STRATEGY_KEYS[] = {
    {"prefer", KEY_OTHER, .takes_list = true,
     .help = "Rules or formulas that rate the moves. Each breaks the ties of the one before.",
     .schema = "{'type': ['string', 'array']}"},
    {"weights", .type = KEY_OTHER, .help = "A weight for each chip. The heaviest move is played.",
     .schema = "{'type': 'object'}"},
    {"tune", KEY_MAPPING, .keys = WEIGHT_SEARCH_KEYS, .detail = &WEIGHT_SEARCH,
     .help = "Finds weights by simulation."},
    {"learn", KEY_MAPPING, .keys = TABLE_LEARNER_KEYS, .detail = &TABLE_LEARNER,
     .help = "Learns a policy by reinforcement."},
    {"policy", KEY_TEXT, .takes_list = true,
     .help = "The path of a policy file, or one for each seat."},
    {"builtin", .type = KEY_OTHER, .help = "The built-in strategy to play.",
     .schema = "{'type': 'string'}"},
    {"name", .type = KEY_TEXT, .help = "What the results call the strategy."},
    {"ties", KEY_CHOICE, KEY_AT(struct strategy, ties), .choices = TIES_NAMES, .what = "tie rule",
     .help = "Which of several equal moves to take."},
    {"published", KEY_REAL, KEY_AT(struct strategy, published), .usual = NAN, .least = -1e15,
     .most = 1e15, .help = "A figure to show beside the result."},
    {"one_die", KEY_CHOICE, KEY_AT(struct strategy, one_die_setting), .usual = ONE_DIE_IF_LOW,
     .choices = ONE_DIE_USE_NAMES, .none = "never", .what = "use of the one die",
     .choice_words = ONE_DIE_WORDS, .words_fit_labels = true,
     .help = "When to roll one die, if the rules make that optional. low: once the open chips add "
             "up to no more than its highest face."},
    {"params", .type = KEY_OTHER, .help = "Named numbers for the formulas.",
     .schema = "{'type': 'object'}"},
    {0}};

/* Besides this, an exclusion can name any swept key. */
static const struct key EXCLUDE_KEYS[] = {{"strategy", .type = KEY_NAME}, {0}};

const struct key SWEEP_KEYS[] = {
    {"grid", KEY_PATHS, .help = "Plays every combination of these values."},
    {"zip", KEY_PATHS,
     .help = "Plays the first values of these keys together, then the second values, and so on."},
    {"exclude", KEY_OTHER, .keys = EXCLUDE_KEYS, .help = "Combinations or strategies to leave out.",
     .schema = "{'type': ['array', 'object', 'null'], 'items': {'type': 'object'}}"},
    {0}};

static const char *const ALWAYS[] = {"always", NULL};

#define AT(member) KEY_AT(struct point, member)

const struct key CONFIG_KEYS[] = {
    [POINT_GAMES] =
        {"games", KEY_WHOLE, AT(games), .least = 1, .most = MAX_GAMES,
         .help = "The games to play with each strategy and each combination of swept values."},
    [POINT_STRATEGIES] = {"strategies", KEY_NAMED, .keys = STRATEGY_KEYS,
                          .help = "The strategies to play: built-in names, or mappings."},
    [POINT_SEED] = {"seed", KEY_WHOLE, AT(seed), .usual = 1, .most = 0x1p64,
                    .help = "Chooses the dice. The same seed gives the same results."},
    [POINT_RULES] = {"rules", KEY_MAPPING, .keys = RULE_KEYS, .help = "The rules of Chips."},
    [POINT_EXACT] = {"exact", KEY_BOOLEAN, AT(exact), .usual = true, .choices = ALWAYS,
                     .help = "Whether to work out the exact results too. The value always does so "
                             "even on large boards."},
    [POINT_COMPARE] =
        {"compare", KEY_NAME, .none = "none",
         .help = "The strategy to compare the others with, game by game on the same dice."},
    [POINT_PRECISION] = {"precision", KEY_REAL, AT(precision), .least = 1e-9, .most = 1e15,
                         .none = "none",
                         .help = "Stops once the 95% interval is this narrow on each side."},
    [POINT_MATCH] = {"match", KEY_MAPPING, .none = "never", .keys = MATCH_KEYS,
                     .help = "Makes the strategies play against each other."},
    [POINT_RANK_BY] = {"rank_by", .type = KEY_OTHER, .none = "none",
                       .help = "What to rank the strategies by: mean, clear_rate or payout.",
                       .schema = "{'type': 'string'}"},
    {"name", .type = KEY_TEXT, .help = "The results go to results/NAME."},
    {"game", .type = KEY_OTHER, .help = "The game to play: chips or pick15.",
     .schema = "{'type': 'string'}"},
    {"sweep", KEY_MAPPING, .keys = SWEEP_KEYS, .help = "Keys to vary."},
    {0}};

static const struct key *find_inner(const struct key *key, const char *name) {
    const struct key *inner = key ? keys_find(key->keys, name) : NULL;
    return !inner && key && key->keys == EXCLUDE_KEYS ? keys_find(CONFIG_KEYS, name) : inner;
}

json_t *keys_describe_node(const struct key *key, const struct node *node) {
    if (node->kind == NODE_NULL || node->kind == NODE_TEXT)
        return value_describe(node, key);
    json_t *json = node->kind == NODE_LIST ? json_array() : json_object();
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->kind == NODE_LIST) {
            json_array_append_new(json, keys_describe_node(key, node->items[i]));
        } else if (i % 2) {
            char *name = text_lower(node->items[i - 1]->text);
            json_object_set_new(json, name,
                                keys_describe_node(find_inner(key, name), node->items[i]));
            free(name);
        }
    }
    return json;
}
