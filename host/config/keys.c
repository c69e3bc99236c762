#include "config/keys.h"

#include "base/text.h"
#include "config/value.h"
#include "game/rule_keys.h"
#include "learn/table_learner.h"
#include "learn/weight_search.h"
#include "study/study.h"

#include <math.h>
#include <stdlib.h>

static const char *const ONE_DIE_USES[] = {"always", "never", NULL};
static const char *const ONE_DIE_WORDS[] = {"always taken", "never taken"};

const struct key STRATEGY_KEYS[] = {
    {"prefer", KEY_OTHER, .takes_list = true},
    {"weights", .type = KEY_OTHER},
    {"tune", KEY_MAPPING, .keys = WEIGHT_SEARCH_KEYS, .detail = &WEIGHT_SEARCH},
    {"learn", KEY_MAPPING, .keys = TABLE_LEARNER_KEYS, .detail = &TABLE_LEARNER},
    {"policy", KEY_TEXT, .takes_list = true},
    {"builtin", .type = KEY_OTHER},
    {"name", .type = KEY_TEXT},
    {"ties", KEY_CHOICE, KEY_AT(struct strategy, ties), .choices = TIES_NAMES, .what = "tie rule"},
    {"published", KEY_REAL, KEY_AT(struct strategy, published), .usual = NAN, .least = -1e15,
     .most = 1e15},
    {"one_die", KEY_CHOICE, KEY_AT(struct strategy, declines_one_die), .choices = ONE_DIE_USES,
     .none = "never", .what = "use of the one die", .choice_words = ONE_DIE_WORDS,
     .words_fit_labels = true},
    {"params", .type = KEY_OTHER},
    {0}};

/* Besides this, an exclusion can name any swept key. */
static const struct key EXCLUDE_KEYS[] = {{"strategy", .type = KEY_NAME}, {0}};

const struct key SWEEP_KEYS[] = {{"grid", .type = KEY_OTHER},
                                 {"zip", .type = KEY_OTHER},
                                 {"exclude", KEY_OTHER, .keys = EXCLUDE_KEYS},
                                 {0}};

#define AT(member) KEY_AT(struct point, member)

const struct key CONFIG_KEYS[] = {
    [POINT_GAMES] = {"games", KEY_WHOLE, AT(games), .least = 1, .most = MAX_GAMES},
    [POINT_STRATEGIES] = {"strategies", KEY_NAMED, .keys = STRATEGY_KEYS},
    [POINT_SEED] = {"seed", KEY_WHOLE, AT(seed), .usual = 1, .most = 0x1p64},
    [POINT_RULES] = {"rules", KEY_MAPPING, .keys = RULE_KEYS},
    [POINT_EXACT] = {"exact", KEY_BOOLEAN, AT(wants_exact), .usual = true},
    [POINT_COMPARE] = {"compare", KEY_OTHER, .none = "none"},
    [POINT_PRECISION] = {"precision", KEY_REAL, AT(precision), .least = 1e-9, .most = 1e15,
                         .none = "none"},
    [POINT_MATCH] = {"match", KEY_MAPPING, .none = "never", .keys = MATCH_KEYS},
    [POINT_RANK_BY] = {"rank_by", .type = KEY_OTHER},
    {"name", .type = KEY_TEXT},
    {"game", .type = KEY_OTHER},
    {"sweep", KEY_MAPPING, .keys = SWEEP_KEYS},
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
