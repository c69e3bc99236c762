/* A sweep's `exclude`. Each value has a hash, and a rule is the sum of its values' hashes, so a
 * combination is tested against all the rules over the same keys with one search. */
#include "config/sweep.h"

#include "base/bytes.h"
#include "base/digest.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

struct rule {
    uint64_t axes; /* A bit for each axis that it names. */
    wide_t hash;
    size_t strategy; /* From 1; 0 for all of them, and SIZE_MAX for one that the config lacks. */
    const struct node *node;
    bool has_matched;
};

static int compare_rules(const void *a, const void *b) {
    const struct rule *left = a, *right = b;
    if (left->axes != right->axes)
        return left->axes < right->axes ? -1 : 1;
    if (left->strategy != right->strategy)
        return left->strategy < right->strategy ? -1 : 1;
    return (left->hash > right->hash) - (left->hash < right->hash);
}

static wide_t hash_value(const struct axis *axis, const struct node *value) {
    struct digest digest =
        digest_of_json(json_pack("[so]", axis->key->text, value_describe(value, axis->key->text)));
    wide_t hash;
    memcpy(&hash, digest.bytes, sizeof hash);
    return hash;
}

static bool read_rule(const struct sweep *sweep, const char *const *strategies,
                      const struct node *node, struct rule *rule, struct error *error) {
    const char *keys[MAX_AXES + 2] = {0};
    keys[sweep->axis_count] = "strategy";
    for (size_t i = 0; i < sweep->axis_count; i++)
        keys[i] = sweep->axes[i].key->text;
    if (node->kind != NODE_MAP || !node->count)
        return REFUSE(error, node, "this excludes nothing; write it like {%s: VALUE}", keys[0]);
    rule->node = node;
    for (uint32_t i = 0; i < node->count; i += 2) {
        int axis;
        if (!value_choice(node->items[i], "swept key", keys, &axis, error))
            return false;
        const struct node *value = node->items[i + 1];
        if ((size_t)axis < sweep->axis_count) {
            rule->axes |= UINT64_C(1) << axis;
            rule->hash += hash_value(&sweep->axes[axis], value);
        } else if (value->kind == NODE_TEXT) {
            int index = text_find(value->text, strategies);
            rule->strategy = index < 0 ? SIZE_MAX : (size_t)index + 1;
        } else {
            return REFUSE(error, value, "the strategy must be one name; write a mapping for each");
        }
    }
    return true;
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

static bool is_excluded(const struct sweep *sweep, const bool *row, size_t strategies,
                        size_t lineup) {
    bool excluded = row[0];
    /* A lone strategy has one line-up however many seats there are. */
    for (size_t lineups = sweep->points_each; strategies; lineup /= strategies) {
        excluded |= row[1 + lineup % strategies];
        if ((lineups /= strategies) <= 1)
            break;
    }
    return excluded;
}

static void keep_the_rest(struct sweep *sweep, const bool *excluded, size_t strategies) {
    size_t kept = 0, points = 0;
    sweep->kept = NEW_ARRAY(uint32_t, sweep->combinations);
    sweep->kept_points = NEW_ARRAY(uint32_t, sweep->points);
    for (uint32_t combination = 0; combination < sweep->combinations; combination++) {
        size_t before = points;
        for (size_t lineup = 0; lineup < sweep->points_each; lineup++)
            if (!is_excluded(sweep, excluded + combination * (strategies + 1), strategies, lineup))
                sweep->kept_points[points++] = (uint32_t)(kept * sweep->points_each + lineup);
        if (points > before)
            sweep->kept[kept++] = combination;
    }
    sweep->combinations = kept;
    sweep->points = points;
}

static void apply_rules(struct sweep *sweep, struct rule *rules, size_t count, size_t strategies) {
    wide_t *hashes[MAX_AXES] = {0};
    bool *excluded = NEW_ARRAY(bool, (strategies + 1) * sweep->combinations);
    qsort(rules, count, sizeof *rules, compare_rules);
    for (size_t begin = 0, end = 1; begin < count; end++)
        if (end == count || rules[end].axes != rules[begin].axes) {
            mark_excluded(sweep, hashes, rules + begin, end - begin, strategies, excluded);
            begin = end;
        }
    for (size_t i = 0; i < count; i++)
        if (i + 1 < count && compare_rules(&rules[i], &rules[i + 1]) == 0)
            rules[i + 1].has_matched |= rules[i].has_matched;
        else if (!rules[i].has_matched)
            sweep->idle_exclude = rules[i].node;
    keep_the_rest(sweep, excluded, strategies);
    free(excluded);
    for (size_t i = 0; i < MAX_AXES; i++)
        free(hashes[i]);
}

bool sweep_exclude(struct sweep *sweep, const char *const *strategies, struct error *error) {
    const struct node *node = sweep->excludes;
    if (!node)
        return true;
    size_t named = 0;
    while (strategies[named])
        named++;
    size_t count = node->kind == NODE_LIST ? node->count : node->kind != NODE_NULL;
    struct rule *rules = NEW_ARRAY(struct rule, count);
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++)
        valid = read_rule(sweep, strategies, node->kind == NODE_LIST ? node->items[i] : node,
                          &rules[i], error);
    if (valid && count)
        apply_rules(sweep, rules, count, named);
    free(rules);
    return valid &&
           (sweep->combinations ||
            REFUSE(error, node, "this excludes every point, so the sweep is empty; exclude less"));
}
