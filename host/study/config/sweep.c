#include "study/config/sweep.h"

#include "base/memory.h"

#include <string.h>

static bool count_range(struct axis *axis, fixed_t to, const struct node *stride,
                        struct error *error) {
    fixed_t count = 0;
    if (node_get(axis->values, "times")) {
        if (axis->times % FIXED_ONE || axis->times < (fixed_t)2 * FIXED_ONE)
            return REFUSE(error, stride,
                          "'times' is %.60s, but must be a whole number from 2 to keep the values "
                          "exact; use 'step', or list the values",
                          stride->text);
        if (axis->from <= 0)
            return REFUSE(error, stride, "this range cannot grow; give 'from' a number above 0");
        axis->times /= FIXED_ONE;
        for (fixed_t room = to / axis->from; room > 0; room /= axis->times)
            count++;
    } else if (axis->step == 0) {
        return REFUSE(error, stride, "this range never ends; give a step other than 0");
    } else if (to == axis->from || (to > axis->from) == (axis->step > 0)) {
        count = (to - axis->from) / axis->step + 1;
    }

    axis->count = count > (fixed_t)1e18 ? (size_t)1e18 : (size_t)count;
    return count ||
           REFUSE(error, axis->values,
                  "this range is empty; swap 'from' and 'to', or give a step towards 'to'");
}

bool axis_read_range(struct axis *axis, struct error *error) {
    static const char *const KEYS[] = {"from", "to", "step", "times", NULL};
    const struct node *range = axis->values;
    const struct node *from = node_get(range, "from");
    const struct node *to = node_get(range, "to");
    const struct node *step = node_get(range, "step");
    const struct node *times = node_get(range, "times");
    if (!from && !to)
        return REFUSE(
            error, range,
            "this is neither a list nor a range; write [a, b] or {from: 1, to: 9}, under a "
            "dotted key such as rules.chips");
    if (!value_check_keys(range, "a range", KEYS, error))
        return false;
    if (!from || !to || (step && times))
        return REFUSE(error, range,
                      "a range has 'from', 'to', and at most one of 'step' and 'times'; "
                      "write it like {from: 1, to: 9}");

    fixed_t last;
    axis->step = times ? 0 : FIXED_ONE;
    if (!value_fixed(from, "from", &axis->from, error) || !value_fixed(to, "to", &last, error))
        return false;
    if (step)
        return value_fixed(step, "step", &axis->step, error) &&
               count_range(axis, last, step, error);
    if (times)
        return value_fixed(times, "times", &axis->times, error) &&
               count_range(axis, last, times, error);
    return count_range(axis, last, range, error);
}

size_t axis_index(const struct axis *axis, size_t number) {
    return number / axis->stride % axis->count;
}

struct node *axis_value(struct axis *axis, size_t index) {
    if (axis->values->kind != NODE_MAP)
        return axis->values->kind == NODE_LIST ? axis->values->items[index] : axis->values;
    fixed_t value = axis->from + axis->step * (fixed_t)index;
    for (size_t i = 0; axis->times && i < index; i++)
        value *= axis->times;
    axis->current_text = fixed_text(value);
    axis->current =
        (struct node){axis->values->location, NODE_TEXT, .text = axis->current_text.text};
    return &axis->current;
}

static bool check_key(const struct sweep *sweep, const struct node *key, struct error *error) {
    const char *dot = strrchr(key->text, '.');
    if (path_contains("name", key->text) || path_contains("game", key->text) ||
        path_contains("sweep", key->text) || path_contains(key->text, "strategies") ||
        (dot && path_contains("name", dot + 1)))
        return REFUSE(
            error, key,
            "'%.60s' cannot be swept; sweep seed, games, exact, rules or a strategy's settings",
            key->text);

    for (size_t i = 0; i < sweep->axis_count; i++) {
        const struct node *other = sweep->axes[i].key;
        if (path_contains(other->text, key->text) || path_contains(key->text, other->text))
            return REFUSE(error, key, "'%.60s' is already swept by '%.60s'; keep one", key->text,
                          other->text);
    }
    return sweep->axis_count < MAX_AXES ||
           REFUSE(error, key, "more than %d keys are swept, which is the limit", MAX_AXES);
}

static bool read_axes(struct sweep *sweep, const struct node *map, bool is_zipped,
                      struct error *error) {
    if (map->kind != NODE_MAP || !map->count)
        return REFUSE(error, map, "this sweeps nothing; write it like {rules.chips: [9, 10]}");
    const struct axis *first = NULL;
    for (uint32_t i = 0; i < map->count; i += 2) {
        if (!check_key(sweep, map->items[i], error))
            return false;
        struct axis *axis = &sweep->axes[sweep->axis_count++];
        struct node *values = map->items[i + 1];
        *axis = (struct axis){.key = map->items[i], .values = values, .is_zipped = is_zipped};
        axis->known = keys_find(CONFIG_KEYS, axis->key->text);
        axis->count = values->kind == NODE_TEXT ? 1 : values->count;
        if (values->kind == NODE_MAP && !axis_read_range(axis, error))
            return false;
        if (!axis->count)
            return REFUSE(error, values, "'%.60s' has no values, so the sweep is empty; list some",
                          axis->key->text);
        if (!values->location.line && axis->count == 1) /* A lone value from --set fits any zip. */
            continue;
        first = first ? first : axis;
        if (is_zipped && axis->count != first->count)
            return REFUSE(
                error, values,
                "zip has %zu values of '%.60s' and %zu of '%.60s'; give each the same number",
                first->count, first->key->text, axis->count, axis->key->text);
    }
    return true;
}

/* The first key changes slowest, and zipped keys change together. */
static double set_strides(struct sweep *sweep) {
    double combinations = 1;
    const struct axis *zipped = NULL;
    for (size_t i = sweep->axis_count; i--;) {
        struct axis *axis = &sweep->axes[i];
        bool follows = axis->is_zipped && zipped;
        axis->stride = follows                             ? zipped->stride
                       : combinations > (double)MAX_POINTS ? 0
                                                           : (size_t)combinations;
        combinations *= follows ? 1 : (double)axis->count;
        zipped = axis->is_zipped && axis->count > 1 ? axis : zipped;
    }
    return combinations;
}

bool sweep_read(struct sweep *sweep, struct tree *tree, struct node *root, size_t least_lineups,
                struct error *error) {
    const struct node *node = node_get(root, "sweep");
    if (!value_check_table(node, "sweep", SWEEP_KEYS, error))
        return false;
    for (uint32_t i = 0; node && i < node->count; i += 2) {
        bool is_zip = strcasecmp(node->items[i]->text, "zip") == 0;
        if ((is_zip || strcasecmp(node->items[i]->text, "grid") == 0) &&
            !read_axes(sweep, node->items[i + 1], is_zip, error))
            return false;
    }
    if (node && node->count && !sweep->axis_count)
        return REFUSE(error, node, "the sweep is empty; give it a grid or a zip, or remove it");

    sweep->location = node ? node : root;
    double combinations = set_strides(sweep);
    double points = combinations * (double)least_lineups;
    if (points > (double)MAX_POINTS)
        return REFUSE(
            error, sweep->location,
            "this makes %.15g sweep points, and the limit is 1,000,000; sweep fewer values",
            points);

    sweep->combinations = (size_t)combinations;
    for (size_t i = 0; i < sweep->axis_count; i++)
        if (!path_open(tree, root, sweep->axes[i].key, &sweep->axes[i].slot, error))
            return false;

    const struct node *excludes = node_get(node, "exclude");
    if (excludes && (excludes->kind == NODE_LIST ? excludes->count : excludes->kind != NODE_NULL))
        sweep->excludes = excludes;
    sweep->points_each = least_lineups;
    return true;
}

void sweep_free(struct sweep *sweep) {
    free(sweep->kept);
    free(sweep->kept_points);
}

bool sweep_reaches(const struct sweep *sweep, const char *path) {
    bool found = false;
    for (size_t i = 0; i < sweep->axis_count; i++)
        found |= path_contains(path, sweep->axes[i].key->text);
    return found;
}

size_t sweep_point(const struct sweep *sweep, size_t index) {
    return sweep->kept_points ? sweep->kept_points[index] : index;
}

static struct node *value_in(struct sweep *sweep, struct axis *axis, size_t combination) {
    size_t number = sweep->kept ? sweep->kept[combination] : combination;
    return axis_value(axis, axis_index(axis, number));
}

void sweep_apply(struct sweep *sweep, size_t combination) {
    for (struct axis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++)
        axis->slot.parent->items[axis->slot.index] = value_in(sweep, axis, combination);
}

json_t *sweep_describe_values(struct sweep *sweep, size_t combination) {
    json_t *values = json_object();
    for (struct axis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++)
        json_object_set_new(values, axis->key->text,
                            keys_describe_node(axis->known, value_in(sweep, axis, combination)));
    return values;
}

json_t *sweep_describe(const struct sweep *sweep) {
    json_t *json = json_object();
    for (const struct axis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        const char *part = axis->is_zipped ? "zip" : "grid";
        if (!json_object_get(json, part))
            json_object_set_new(json, part, json_object());
        json_object_set_new(json_object_get(json, part), axis->key->text,
                            keys_describe_node(axis->known, axis->values));
    }
    if (sweep->excludes)
        json_object_set_new(json, "exclude",
                            keys_describe_node(keys_find(SWEEP_KEYS, "exclude"), sweep->excludes));
    return json;
}
