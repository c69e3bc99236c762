/* A sweep's `exclude`. Each value has a hash, and a rule is the sum of its values' hashes, so a
 * combination is tested against all the rules over the same keys with one search. */
#include "study/config/sweep.h"

#include "base/bytes.h"
#include "base/digest.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

struct rule {
    uint64_t axes; /* A bit for each axis that it names. */
    wide_t hash;
    size_t strategy; /* From 1; 0 for all of them, and SIZE_MAX for one that the config lacks. */
    size_t source;   /* Which of the config's mappings it comes from. */
    bool has_matched;
};

/* A mapping with ranges or lists stands for a rule for each choice of their values. */
struct rule_list {
    struct rule *item;
    size_t count, capacity;
    size_t work; /* The values that have been looked at, which has a limit. */
};

enum { MOST_WORK = 4 * MAX_POINTS };

static int compare_rules(const void *a, const void *b) {
    const struct rule *left = a;
    const struct rule *right = b;
    if (left->axes != right->axes)
        return left->axes < right->axes ? -1 : 1;
    if (left->strategy != right->strategy)
        return left->strategy < right->strategy ? -1 : 1;
    return (left->hash > right->hash) - (left->hash < right->hash);
}

static wide_t hash_value(const struct axis *axis, const struct node *value) {
    struct digest digest =
        digest_of_json(json_pack("[so]", axis->key->text, keys_describe_node(axis->known, value)));
    wide_t hash;
    memcpy(&hash, digest.bytes, sizeof hash);
    return hash;
}

static bool add_rule(struct rule_list *rules, struct rule rule, const struct node *node,
                     struct error *error) {
    RESERVE(rules->item, rules->capacity, rules->count + 1);
    rules->item[rules->count++] = rule;
    return rules->count <= MAX_POINTS ||
           REFUSE(error, node,
                  "'exclude' stands for more than 1,000,000 combinations, which is the limit");
}

/* A list of dice that holds no list, such as [2d6, 3d4], is several values too. */
static bool is_one_value(const struct axis *axis, const struct node *list) {
    return axis->known && axis->known->takes_list &&
           !(strcmp(axis->known->name, "dice") == 0 && list->count &&
             list->items[0]->kind != NODE_LIST);
}

/* With no step, a range takes in every swept value between its ends. */
static bool read_range(struct axis *axis, struct node *node, struct rule_list *choices,
                       struct error *error) {
    struct axis range = {.values = node};
    struct error ignored = {0};
    fixed_t to = 0;
    fixed_t number = 0;
    bool has_step = node_get(node, "step") || node_get(node, "times"),
         valid =
             axis_read_range(&range, error) && value_fixed(node_get(node, "to"), "to", &to, error);
    struct axis *listed = has_step ? &range : axis;
    choices->work += valid ? listed->count : 0;
    if (choices->work > MOST_WORK)
        return REFUSE(error, node,
                      "the ranges in 'exclude' are past the limit of 4,000,000 values in all");

    for (size_t i = 0; valid && i < listed->count; i++) {
        const struct node *value = axis_value(listed, i);
        if (has_step ||
            (value_fixed(value, "", &number, &ignored) && number >= range.from && number <= to))
            valid = add_rule(choices, (struct rule){.hash = hash_value(axis, value)}, node, error);
    }
    error_clear(&ignored);
    return valid;
}

/* Gives `choices` a rule for each value that `node` stands for. `axis` is NULL for the strategy. */
static bool read_choices(struct axis *axis, const char *const *strategies, struct node *node,
                         struct rule_list *choices, struct error *error) {
    choices->count = 0;
    if (axis && (node_get(node, "from") || node_get(node, "to")))
        return read_range(axis, node, choices, error);
    bool is_several = node->kind == NODE_LIST && !(axis && is_one_value(axis, node));
    for (uint32_t i = 0; i < (is_several ? node->count : 1); i++) {
        const struct node *value = is_several ? node->items[i] : node;
        struct rule rule = {0};
        if (axis) {
            rule.hash = hash_value(axis, value);
        } else if (value->kind == NODE_TEXT) {
            int index = text_find(value->text, strategies);
            rule.strategy = index < 0 ? SIZE_MAX : (size_t)index + 1;
        } else {
            return REFUSE(error, value, "the strategy must be a name, or a list of names");
        }
        if (!add_rule(choices, rule, node, error))
            return false;
    }
    return true;
}

/* Replaces the rules from `first` on by one for each of them and each choice. */
static bool multiply(struct rule_list *rules, size_t first, const struct rule_list *choices,
                     uint64_t axes, const struct node *node, struct error *error) {
    size_t count = rules->count - first;
    struct rule *before = COPY_ARRAY(rules->item + first, count);
    bool valid = true;
    rules->count = first;
    for (const struct rule *rule = before; valid && rule < before + count; rule++)
        for (size_t i = 0; valid && i < choices->count; i++)
            valid = add_rule(rules,
                             (struct rule){rule->axes | axes, rule->hash + choices->item[i].hash,
                                           rule->strategy | choices->item[i].strategy,
                                           .source = rule->source},
                             node, error);
    free(before);
    return valid;
}

static bool read_mapping(struct sweep *sweep, const char *const *strategies,
                         const struct node *node, size_t source, struct rule_list *rules,
                         struct error *error) {
    const char *keys[MAX_AXES + 2] = {0};
    keys[sweep->axis_count] = "strategy";
    for (size_t i = 0; i < sweep->axis_count; i++)
        keys[i] = sweep->axes[i].key->text;
    if (node->kind != NODE_MAP || !node->count)
        return REFUSE(error, node, "this excludes nothing; write it like {%s: VALUE}", keys[0]);

    struct rule_list choices = {.work = rules->work};
    size_t first = rules->count;
    bool valid = add_rule(rules, (struct rule){.source = source}, node, error);
    for (uint32_t i = 0; valid && i < node->count; i += 2) {
        int index;
        valid = value_choice(node->items[i], "swept key", keys, &index, error);
        struct axis *axis = valid && (size_t)index < sweep->axis_count ? &sweep->axes[index] : NULL;
        valid = valid && read_choices(axis, strategies, node->items[i + 1], &choices, error) &&
                multiply(rules, first, &choices, axis ? UINT64_C(1) << index : 0, node, error);
    }
    rules->work = choices.work;
    free(choices.item);
    return valid;
}

static const struct node *mapping_at(const struct node *excludes, size_t index) {
    return excludes->kind == NODE_LIST ? excludes->items[index] : excludes;
}

/* Equal rules are neighbours, and a search marks only one of them. */
static void find_idle(struct sweep *sweep, const struct rule *rules, size_t count,
                      size_t mappings) {
    bool *has_matched = NEW_ARRAY(bool, mappings);
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        bool any = false;
        for (; end < count && compare_rules(&rules[begin], &rules[end]) == 0; end++)
            any |= rules[end].has_matched;
        for (size_t i = begin; i < end; i++)
            has_matched[rules[i].source] |= any;
    }

    for (size_t i = 0; i < mappings; i++)
        if (!has_matched[i])
            sweep->idle_exclude = mapping_at(sweep->excludes, i);
    for (const struct axis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        const struct node *value = node_get(sweep->idle_exclude, axis->key->text);
        sweep->idle_exclude_has_list |=
            value && value->kind == NODE_LIST && is_one_value(axis, value);
    }
    free(has_matched);
}

/* `excluded` has a row for each combination, and a column for each value of a rule's `strategy`. */
static void mark_excluded(struct sweep *sweep, wide_t **hashes, struct rule *rules, size_t count,
                          size_t strategies, bool *excluded) {
    for (size_t combination = 0; combination < sweep->combinations; combination++) {
        struct rule wanted = {.axes = rules->axes};
        for (uint64_t axes = rules->axes; axes; axes &= axes - 1) {
            int i = __builtin_ctzll(axes);
            struct axis *axis = &sweep->axes[i];
            if (!hashes[i]) {
                hashes[i] = NEW_ARRAY(wide_t, axis->count);
                for (size_t value = 0; value < axis->count; value++)
                    hashes[i][value] = hash_value(axis, axis_value(axis, value));
            }
            wanted.hash += hashes[i][axis_index(axis, combination)];
        }
        for (; wanted.strategy <= strategies; wanted.strategy++, excluded++) {
            struct rule *found = bsearch(&wanted, rules, count, sizeof wanted, compare_rules);
            if (found)
                *excluded = found->has_matched = true;
        }
    }
}

/* Returns the array `excluded` that mark_excluded() describes. */
static bool *apply_rules(struct sweep *sweep, struct rule *rules, size_t count, size_t strategies) {
    wide_t *hashes[MAX_AXES] = {0};
    bool *excluded = NEW_ARRAY(bool, (strategies + 1) * sweep->combinations);
    qsort(rules, count, sizeof *rules, compare_rules);
    for (size_t begin = 0, end = 1; begin < count; end++)
        if (end == count || rules[end].axes != rules[begin].axes) {
            mark_excluded(sweep, hashes, rules + begin, end - begin, strategies, excluded);
            begin = end;
        }
    for (size_t i = 0; i < MAX_AXES; i++)
        free(hashes[i]);
    return excluded;
}

bool sweep_exclude(struct sweep *sweep, const char *const *strategies, bool **excluded,
                   struct error *error) {
    const struct node *node = sweep->excludes;
    size_t named = 0;
    size_t count = !node ? 0 : node->kind == NODE_LIST ? node->count : 1;
    while (strategies[named])
        named++;
    struct rule_list rules = {0};
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++)
        valid = read_mapping(sweep, strategies, mapping_at(node, i), i, &rules, error);
    *excluded = valid && count ? apply_rules(sweep, rules.item, rules.count, named) : NULL;
    if (*excluded)
        find_idle(sweep, rules.item, rules.count, count);
    free(rules.item);
    return valid;
}
