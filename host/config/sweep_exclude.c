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
        digest_of_json(json_pack("[so]", axis->key->text, keys_describe_node(axis->known, value)));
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

struct keeper {
    struct sweep *sweep;
    const struct lineup_source *lineups;
    size_t points, capacity;
    double considered;
};

/* Keeps the line-ups of one combination that are not excluded. `row` is that combination's row of
 * `excluded`, or NULL. */
static bool keep_lineups(struct keeper *keeper, size_t kept, const bool *row, struct error *error) {
    const struct lineup_source *lineups = keeper->lineups;
    double count;
    if (!lineups->count(lineups->context, &count, error))
        return false;
    if ((keeper->considered += count) > MAX_POINTS)
        return REFUSE(error, keeper->sweep->place,
                      "this makes %.15g points or more, and the limit is 1,000,000; list fewer "
                      "line-ups in 'seats', or sweep fewer values",
                      keeper->considered);
    for (size_t lineup = 0; lineup < (size_t)count; lineup++) {
        size_t strategies[MAX_SEATS];
        unsigned seats;
        if (!lineups->at(lineups->context, lineup, strategies, &seats, error))
            return false;
        bool is_kept = seats > 0;
        while (row && seats)
            is_kept &= !row[1 + strategies[--seats]];
        if (!is_kept)
            continue;
        RESERVE(keeper->sweep->kept_points, keeper->capacity, keeper->points + 1);
        keeper->sweep->kept_points[keeper->points++] = kept * MAX_POINTS + lineup;
    }
    return true;
}

static bool keep_the_rest(struct sweep *sweep, const struct lineup_source *lineups,
                          const bool *excluded, size_t strategies, struct error *error) {
    struct keeper keeper = {.sweep = sweep, .lineups = lineups};
    uint32_t *kept = NEW_ARRAY(uint32_t, sweep->combinations);
    size_t count = 0;
    bool valid = true;
    for (uint32_t combination = 0; valid && combination < sweep->combinations; combination++) {
        const bool *row = excluded ? excluded + combination * (strategies + 1) : NULL;
        size_t before = keeper.points;
        sweep_apply(sweep, combination);
        valid = (row && *row) || keep_lineups(&keeper, count, strategies ? row : NULL, error);
        if (keeper.points > before)
            kept[count++] = combination;
    }
    sweep->kept = kept;
    sweep->combinations = count;
    sweep->points = keeper.points;
    sweep->points_each = MAX_POINTS;
    return valid;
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
    for (size_t i = 0; i < count; i++)
        if (i + 1 < count && compare_rules(&rules[i], &rules[i + 1]) == 0)
            rules[i + 1].has_matched |= rules[i].has_matched;
        else if (!rules[i].has_matched)
            sweep->idle_exclude = rules[i].node;

    for (size_t i = 0; i < MAX_AXES; i++)
        free(hashes[i]);
    return excluded;
}

bool sweep_exclude(struct sweep *sweep, const char *const *strategies,
                   const struct lineup_source *lineups, struct error *error) {
    const struct node *node = sweep->excludes;
    size_t named = 0;
    while (strategies[named])
        named++;
    size_t count = !node ? 0 : node->kind == NODE_LIST ? node->count : node->kind != NODE_NULL;
    struct rule *rules = NEW_ARRAY(struct rule, count);
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++)
        valid = read_rule(sweep, strategies, node->kind == NODE_LIST ? node->items[i] : node,
                          &rules[i], error);
    sweep->has_excludes = count;
    bool *excluded = valid && count ? apply_rules(sweep, rules, count, named) : NULL;
    valid = valid &&
            (!(count || lineups->varies) || keep_the_rest(sweep, lineups, excluded, named, error));
    free(excluded);
    free(rules);
    return valid && (sweep->combinations ||
                     REFUSE(error, node ? node : sweep->place,
                            "this excludes every point, so the sweep is empty; exclude less"));
}
