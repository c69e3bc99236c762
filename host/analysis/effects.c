#include "analysis/effects.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const char OF_STRATEGY[] = "strategies.";

bool key_is_of_strategy(const char *key) {
    return strncasecmp(key, OF_STRATEGY, strlen(OF_STRATEGY)) == 0;
}

bool key_is_of_pool(const struct pools *pools, const char *key, uint32_t pool) {
    if (!key_is_of_strategy(key))
        return false;
    const char *path = key + strlen(OF_STRATEGY);
    for (size_t seat = pools->key_count; seat + 1 < pools->factor_count; seat++) {
        const char *name = pool_text(pools, pool, seat);
        size_t length = strlen(name);
        if (strncasecmp(path, name, length) == 0 && (path[length] == '.' || !path[length]))
            return true;
    }
    return false;
}

/* Values are numbered as they first appear, so keys that change together have equal numbers. */
static bool change_together(const struct pools *pools, size_t a, size_t b) {
    for (uint32_t pool = 0; pool < pools->count; pool++)
        if (pool_place(pools, pool)[a] != pool_place(pools, pool)[b])
            return false;
    return true;
}

/* A strategy's own key counts only in the pools where that strategy plays. The others would dilute
 * its effect. */
static bool can_affect(const struct pools *pools, const bool *keys, uint32_t pool) {
    for (size_t i = 0; i < pools->key_count; i++)
        if (keys[i] && (!key_is_of_strategy(pools->factors[i].name) ||
                        key_is_of_pool(pools, pools->factors[i].name, pool)))
            return true;
    return false;
}

static char *keys_text(const struct pools *pools, const bool *keys) {
    char *text = NULL;
    for (size_t i = 0; i < pools->key_count; i++)
        if (keys[i])
            text_append(&text, "%s%s", text ? " with " : "", pools->factors[i].name);
    return text;
}

static void add_effects(struct effects *effects, size_t factor, const bool *keys) {
    const struct pools *pools = effects->pools;
    uint32_t scales = pools_scales(pools)->values.count;
    struct sum {
        double range, margin, count;
    } *sums = NEW_ARRAY(struct sum, scales);
    struct partition partition = pools_partition(pools, keys);
    for (uint32_t set = 0; set < partition.count; set++) {
        struct subset subset = partition_subset(&partition, set);
        if (subset.count < 2 || !can_affect(pools, keys, *subset.members))
            continue;
        struct estimate range = rank_subset(pools, subset).range;
        struct sum *sum = &sums[pool_place(pools, *subset.members)[pools->factor_count - 1]];
        sum->range += fabs(range.value);
        sum->margin += range.margin;
        sum->count++;
    }
    for (uint32_t scale = 0; scale < scales; scale++) {
        struct sum sum = sums[scale];
        if (sum.count == 0)
            continue;
        RESERVE(effects->item, effects->capacity, effects->count + 1);
        effects->item[effects->count++] = (struct effect){
            keys_text(pools, keys), factor, scale,
            .range = {.value = sum.range / sum.count, .margin = sum.margin / sum.count}};
    }
    partition_free(&partition);
    free(sums);
}

static int by_size(const void *first, const void *second) {
    const struct effect *a = first, *b = second;
    if (a->scale != b->scale)
        return a->scale < b->scale ? -1 : 1;
    if (gap_is_clear(a->range) != gap_is_clear(b->range))
        return gap_is_clear(a->range) ? -1 : 1;
    if (gap_is_clear(a->range) && a->range.value != b->range.value)
        return a->range.value > b->range.value ? -1 : 1;
    return (a->factor > b->factor) - (a->factor < b->factor);
}

/* A single key has nothing to be ranked against, so it gets no effect. */
struct effects effects_create(const struct pools *pools) {
    struct effects effects = {.pools = pools};
    if (pools->key_count < 2 && pools_scales(pools)->values.count < 2)
        return effects;
    bool *keys = NEW_ARRAY(bool, pools->factor_count);
    for (size_t factor = 0; factor < pools->key_count; factor++) {
        bool is_first = pools->factors[factor].values.count > 1;
        for (size_t i = 0; is_first && i < pools->key_count; i++) {
            keys[i] = change_together(pools, i, factor);
            is_first = !keys[i] || i >= factor;
        }
        if (is_first)
            add_effects(&effects, factor, keys);
    }
    free(keys);
    if (effects.count)
        qsort(effects.item, effects.count, sizeof *effects.item, by_size);
    return effects;
}

void effects_free(struct effects *effects) {
    for (size_t i = 0; i < effects->count; i++)
        free(effects->item[i].keys);
    free(effects->item);
    *effects = (struct effects){0};
}

struct grid effects_grid(const struct effects *effects) {
    const struct pools *pools = effects->pools;
    const struct factor *scales = pools_scales(pools);
    struct grid grid = {.left = 2};
    grid_header(&grid, (const char *const[]){"score", "key", "values", "range", "", NULL});
    for (size_t i = 0; i < effects->count; i++) {
        const struct effect *effect = &effects->item[i];
        grid_cell(&grid, "%s", scales->values.count > 1 ? factor_text(scales, effect->scale) : "");
        grid_cell(&grid, "%s", effect->keys);
        grid_cell(&grid, "%s", text_grouped(pools->factors[effect->factor].values.count).text);
        grid_figure(&grid, 4, effect->range.value, "");
        bool is_noise = !gap_is_clear(effect->range) && effect->range.margin != 0;
        grid_cell(&grid, "%s", is_noise ? "within the noise" : "");
    }
    return grid;
}
