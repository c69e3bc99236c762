#include "analysis/pool.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

static void name_factors(struct pools *pools, const struct result *first) {
    const struct settings *settings = &first->settings;
    pools->card = first->card;
    pools->factors = NEW_ARRAY(struct factor, settings->count + first->card.seats + 1);
    for (const struct setting *at = settings->item; at < settings->item + settings->count; at++)
        if (!setting_is_seed(at))
            pools->factors[pools->factor_count++] =
                factor_create(at->key, pools->wording ? pools->wording->key(at->key) : NULL);
    pools->key_count = pools->factor_count;
    for (unsigned seat = 0; seat < first->card.seats; seat++)
        pools->factors[pools->factor_count++] = factor_create(first->card.seat_names[seat], NULL);
    pools->factors[pools->factor_count++] = factor_create("score", NULL);
}

static uint32_t add_setting(const struct pools *pools, struct factor *factor,
                            const struct setting *setting) {
    uint32_t value = factor_add(factor, setting->number, setting->text);
    if (pools->wording && value == factor->labels.count) {
        char *words = pools->wording->value(setting);
        factor_name_value(factor, words);
        free(words);
    }
    return value;
}

static uint32_t add_scale(struct factor *scales, const struct result *result) {
    static const char FIELD[] = "\"score\":\"";
    char scale[16] = "";
    const char *name = strstr(result->rules, FIELD);
    if (name && scorecard_has_score(&result->card)) {
        name += strlen(FIELD);
        snprintf(scale, sizeof scale, "%.*s", (int)strcspn(name, "\""), name);
    }
    return factor_add(scales, NAN, scale);
}

/* Returns the pool that has these values of the factors, and adds `fresh` as that pool if there is
 * none. Frees `place`. */
static uint32_t pool_at(struct pools *pools, uint32_t *place, struct pool fresh) {
    uint32_t pool = catalog_add(&pools->places, place, pools->factor_count * sizeof *place);
    free(place);
    if (pool == pools->count) {
        RESERVE(pools->item, pools->capacity, (size_t)pool + 1);
        pools->item[pools->count++] = fresh;
    }
    return pool;
}

static uint32_t find_pool(struct pools *pools, const struct result *result) {
    uint32_t *place = NEW_ARRAY(uint32_t, pools->factor_count);
    size_t at = 0;
    for (size_t i = 0; i < result->settings.count; i++)
        if (!setting_is_seed(&result->settings.item[i])) {
            place[at] = add_setting(pools, &pools->factors[at], &result->settings.item[i]);
            at++;
        }
    for (unsigned seat = 0; seat < result->card.seats; seat++, at++)
        place[at] = factor_add(&pools->factors[at], NAN, result->names[seat]);
    place[at] = add_scale(&pools->factors[at], result);
    return pool_at(pools, place, (struct pool){.seats = (uint8_t)result->seats});
}

static const struct pooled UNKNOWN = {{NAN, NAN}, {NAN, NAN}, .variances = NAN};

static struct pooled *entry_for(struct pooled_list *list, uint32_t pool) {
    RESERVE(list->item, list->capacity, (size_t)pool + 1);
    for (; list->count <= pool; list->count++)
        list->item[list->count] = list->count < pool ? UNKNOWN : (struct pooled){0};
    return &list->item[pool];
}

static struct pooled_comparison *comparison_for(struct pools *pools, uint32_t pool,
                                                const char *against) {
    RESERVE(pools->comparisons, pools->comparison_capacity, (size_t)pool + 1);
    while (pools->comparison_count <= pool)
        pools->comparisons[pools->comparison_count++] = (struct pooled_comparison){0};
    pools->comparisons[pool].against =
        1 + catalog_add(&pools->references, against, strlen(against) + 1);
    return &pools->comparisons[pool];
}

static void add_comparison(struct pools *pools, uint32_t pool, const struct comparison *from) {
    struct pooled_comparison *to = comparison_for(pools, pool, from->against);
    uint32_t seeds = pools->item[pool].seeds;
    pooled_add(&to->difference, seeds, from->difference);
    moments_add(&to->better_rate, seeds, from->better_rate);
    moments_add(&to->worse_rate, seeds, from->worse_rate);
}

static bool has_new_games(struct pools *pools, uint32_t pool, const struct result *result) {
    char entry[32] = "";
    uint32_t seen = pools->games_seen.count;
    memcpy(entry, &pool, sizeof pool);
    size_t size = strnlen(result->seed, sizeof entry - sizeof pool);
    memcpy(entry + sizeof pool, result->seed, size);
    return catalog_add(&pools->games_seen, entry, sizeof pool + size) == seen;
}

static bool is_played_by(const struct result *result, const char *builtin) {
    static const char START[] = "[{\"builtin\":\"";
    size_t start = strlen(START), length = strlen(builtin);
    return strncmp(result->players, START, start) == 0 &&
           strncmp(result->players + start, builtin, length) == 0 &&
           result->players[start + length] == '"';
}

/* A point that lacks the measure that it asks for is ranked by the usual one. */
static void note_rankings(struct pools *pools, struct pool *pool, const struct result *result) {
    unsigned asked = scorecard_ranked(&pools->card, result->rank_by),
             usual = scorecard_ranked(&pools->card, NULL);
    unsigned own = isnan(result_value(result, asked)) ? usual : asked, ranked_by = 1U << own,
             is_optimal = 0;
    for (unsigned i = 0; i < pools->card.count; i++) {
        const struct measure *measure = pools->card.measures[i];
        ranked_by |= (unsigned)(measure->is_optional && !isnan(result_value(result, i))) << i;
        is_optimal |= (unsigned)(measure->solved_by && is_played_by(result, measure->solved_by))
                      << i;
    }
    if (!pools->ranked_by || pools->ranked == usual)
        pools->ranked = own;
    pool->ranked_by = (uint8_t)ranked_by;
    pool->is_optimal = (uint8_t)is_optimal;
    pools->ranked_by |= ranked_by;
    pools->sampled += !result->is_solved;
}

uint32_t pools_add(struct pools *pools, const struct result *result) {
    if (!pools->factors)
        name_factors(pools, result);
    uint32_t index = find_pool(pools, result);
    struct pool *pool = &pools->item[index];
    if (!has_new_games(pools, index, result))
        return index;
    if (!pool->seeds)
        note_rankings(pools, pool, result);
    pool->learns |= result->round_count > 0;
    pool->games += (double)result->games;
    pool->seeds++;
    for (unsigned i = 0; i < pools->card.count; i++)
        if (!isnan(result_value(result, i)) || index < pools->figures[i].count)
            pooled_add(entry_for(&pools->figures[i], index), pool->seeds, result->figures[i]);
    if (result->comparison.against)
        add_comparison(pools, index, &result->comparison);
    return index;
}

static void copy_pool(struct pools *copy, const struct pools *pools, uint32_t pool) {
    uint32_t *place = NEW_ARRAY(uint32_t, copy->factor_count);
    for (size_t i = 0; i < copy->factor_count; i++)
        place[i] =
            factor_copy_value(&copy->factors[i], &pools->factors[i], pool_place(pools, pool)[i]);
    uint32_t own = pool_at(copy, place, pools->item[pool]);
    struct pooled figure = *entry_for(&copy->figures[copy->ranked], own) =
        pool_figure(pools, pool, copy->ranked);
    copy->sampled += isnan(figure.exact.mean) != 0;
    if (pool_against(pools, pool)) {
        struct pooled_comparison *comparison = comparison_for(copy, own, pool_against(pools, pool));
        comparison->difference = pool_comparison(pools, pool)->difference;
    }
}

struct pools pools_select(const struct pools *pools, unsigned measure) {
    struct pools copy = *pools;
    copy.is_borrowed = true;
    for (uint32_t pool = 0; pool < pools->count; pool++)
        copy.is_borrowed &= pools->item[pool].ranked_by >> measure & 1;
    if (!copy.is_borrowed)
        copy = (struct pools){pools->wording, pools->card,
                              .factors = NEW_ARRAY(struct factor, pools->factor_count),
                              .key_count = pools->key_count, .factor_count = pools->factor_count};
    copy.ranked = measure;
    copy.is_secondary = measure != pools->ranked;
    for (size_t i = 0; !copy.is_borrowed && i < copy.factor_count; i++)
        copy.factors[i] = factor_create(pools->factors[i].name, text_copy(pools->factors[i].label));
    for (uint32_t pool = 0; !copy.is_borrowed && pool < pools->count; pool++)
        if (pools->item[pool].ranked_by >> measure & 1)
            copy_pool(&copy, pools, pool);
    return copy;
}

unsigned pools_rankings(const struct pools *pools, unsigned measures[MAX_MEASURES]) {
    unsigned count = pools->count > 0;
    measures[0] = pools->ranked;
    for (unsigned i = 0; i < pools->card.count; i++)
        if (pools->ranked_by >> i & 1 && i != pools->ranked)
            measures[count++] = i;
    return count;
}

void pools_free(struct pools *pools) {
    if (pools->is_borrowed)
        return;
    catalog_free(&pools->games_seen);
    for (size_t i = 0; i < pools->factor_count; i++)
        factor_free(&pools->factors[i]);
    for (size_t i = 0; i < MAX_MEASURES; i++)
        free(pools->figures[i].item);
    free(pools->factors);
    free(pools->item);
    free(pools->comparisons);
    catalog_free(&pools->places);
    catalog_free(&pools->references);
    *pools = (struct pools){0};
}

struct pooled pool_figure(const struct pools *pools, uint32_t pool, unsigned measure) {
    return pool < pools->figures[measure].count ? pools->figures[measure].item[pool] : UNKNOWN;
}

const uint32_t *pool_place(const struct pools *pools, uint32_t pool) {
    return catalog_entry(&pools->places, pool);
}

const char *pool_text(const struct pools *pools, uint32_t pool, size_t factor) {
    return factor_text(&pools->factors[factor], pool_place(pools, pool)[factor]);
}

const char *pool_label(const struct pools *pools, uint32_t pool, size_t factor) {
    return factor_label(&pools->factors[factor], pool_place(pools, pool)[factor]);
}

const char *pool_strategy(const struct pools *pools, uint32_t pool) {
    return pool_text(pools, pool, pools->key_count);
}

const char *pool_scale(const struct pools *pools, uint32_t pool) {
    return pool_text(pools, pool, pools->factor_count - 1);
}

char *pool_settings_text(const struct pools *pools, uint32_t pool) {
    char *text = text_copy("");
    for (size_t i = 0; i < pools->key_count; i++)
        text_append(&text, "%s%s=%s", i ? " " : "", pools->factors[i].name,
                    pool_text(pools, pool, i));
    return text;
}

char *pool_name(const struct pools *pools, uint32_t pool) {
    const char *names[MAX_SEATS];
    unsigned seats = pools->item[pool].seats;
    for (unsigned seat = 0; seat < seats; seat++)
        names[seat] = pool_text(pools, pool, pools->key_count + seat);
    return names_against(names, seats);
}

const struct pooled_comparison *pool_comparison(const struct pools *pools, uint32_t pool) {
    return pool < pools->comparison_count && pools->comparisons[pool].against
               ? &pools->comparisons[pool]
               : NULL;
}

const char *pool_against(const struct pools *pools, uint32_t pool) {
    const struct pooled_comparison *comparison = pool_comparison(pools, pool);
    return comparison ? catalog_entry(&pools->references, comparison->against - 1) : NULL;
}
