#include "report/analysis/pool.h"

#include "base/keys.h"
#include "base/memory.h"
#include "base/text.h"
#include "report/analysis/words.h"

#include <math.h>
#include <string.h>

/* Welford's update, under which equal figures have a deviation of exactly 0. */
void moments_add(struct moments *moments, uint32_t seeds, double value) {
    double distance = value - moments->mean;
    moments->mean += distance / seeds;
    moments->squares += distance * (value - moments->mean);
}

double moments_deviation(struct moments moments, uint32_t seeds) {
    return seeds > 1 ? sqrt(moments.squares / (seeds - 1)) : NAN;
}

static void pooled_add(struct pooled *pooled, uint32_t seeds, struct figure figure) {
    moments_add(&pooled->played, seeds, figure.played);
    moments_add(&pooled->exact, seeds, figure.exact);
    pooled->bounds = figure.bounds;
    pooled->variances += figure.std_error * figure.std_error;
}

static void name_factors(struct pools *pools, const struct result *first) {
    const struct settings *settings = &first->settings;
    pools->card = first->card;
    pools->factors = NEW_ARRAY(struct factor, settings->count + first->card.seats + 1);
    for (const struct setting *at = settings->item; at < settings->item + settings->count; at++)
        if (!setting_is_seed(at))
            pools->factors[pools->factor_count++] = factor_create(at->key, words_of_key(at->key));
    pools->key_count = pools->factor_count;

    for (unsigned seat = 0; seat < first->card.seats; seat++) {
        const char *name = first->card.seat_names[seat];
        bool has_opponent = first->card.seats > 1 && !first->card.is_match;
        char *label = has_opponent ? text_format("%s player", name) : key_spaced(name);
        pools->factors[pools->factor_count++] = factor_create(name, label);
    }
    pools->factors[pools->factor_count++] = factor_create("score", NULL);
}

static uint32_t add_setting(struct factor *factor, const struct setting *setting) {
    struct level level = {setting->text, setting->number, .is_json = *setting->spelled != '"'};
    uint32_t index = factor_find(factor, level);
    if (index != NOT_IN_CATALOG)
        return index;
    char *words = words_of_setting(setting);
    level.label = words;
    index = factor_add(factor, level);
    free(words);
    return index;
}

/* Adds the result's pool if it is new. */
static uint32_t find_pool(struct pools *pools, const struct result *result) {
    uint32_t *levels = NEW_ARRAY(uint32_t, pools->factor_count);
    size_t at = 0;
    for (size_t i = 0; i < result->settings.count; i++)
        if (!setting_is_seed(&result->settings.item[i])) {
            levels[at] = add_setting(&pools->factors[at], &result->settings.item[i]);
            at++;
        }

    for (unsigned seat = 0; seat < result->card.seats; seat++, at++)
        levels[at] = factor_add(&pools->factors[at], level_of_text(result->names[seat]));
    const char *scale = scorecard_has_score(&result->card) ? SCORING_NAMES[result->scoring] : "";
    levels[at] = factor_add(&pools->factors[at], level_of_text(scale));

    uint32_t pool = catalog_add(&pools->by_levels, levels, pools->factor_count * sizeof *levels);
    free(levels);
    if (pool == pools->count) {
        RESERVE(pools->item, pools->capacity, (size_t)pool + 1);
        pools->item[pools->count++] = (struct pool){.seats = (uint8_t)result->seats,
                                                    .learners = (uint8_t)result_learners(result)};
    }
    return pool;
}

static const struct pooled UNKNOWN = {{NAN, NAN}, {NAN, NAN}, .variances = NAN};

static struct pooled *entry_for(struct pooled_list *list, uint32_t pool) {
    RESERVE(list->item, list->capacity, (size_t)pool + 1);
    for (; list->count <= pool; list->count++)
        list->item[list->count] = list->count < pool ? UNKNOWN : (struct pooled){0};
    return &list->item[pool];
}

/* Returns the number of seeds so far. */
static uint32_t sample_add(struct sample *sample, const struct result *result) {
    sample->learns |= result->round_count > 0;
    sample->games += (double)result->games;
    return ++sample->seeds;
}

static void add_comparison(struct pools *pools, uint32_t pool, const struct result *result) {
    RESERVE(pools->comparisons, pools->comparison_capacity, (size_t)pool + 1);
    while (pools->comparison_count <= pool)
        pools->comparisons[pools->comparison_count++] = (struct pooled_comparison){0};
    const struct comparison *from = &result->comparison;
    struct pooled_comparison *to = &pools->comparisons[pool];
    uint32_t seeds = sample_add(&to->sample, result);
    to->against = catalog_add(&pools->references, from->against, strlen(from->against) + 1);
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

/* A point that lacks the measure that it asks for is ranked by the usual one. */
static void note_rankings(struct pools *pools, struct pool *pool, const struct result *result) {
    unsigned asked = scorecard_ranked(&pools->card, result->rank_by);
    unsigned usual = scorecard_ranked(&pools->card, NULL);
    unsigned own = isnan(result_value(result, asked)) ? usual : asked;
    unsigned ranked_by = 1U << own;
    for (unsigned i = 0; i < pools->card.count; i++)
        if (pools->card.measures[i]->is_optional && !isnan(result_value(result, i)))
            ranked_by |= 1U << i;
    if (!pools->ranked_by || pools->ranked == usual)
        pools->ranked = own;
    pool->measure = (uint8_t)own;
    pools->measures |= 1U << own;
    pool->ranked_by = (uint8_t)ranked_by;
    pool->solved_for = (uint8_t)result->solved_for;
    pools->ranked_by |= ranked_by;
}

static void add_seat_clear_rates(struct pools *pools, uint32_t pool, const struct result *result) {
    uint32_t seeds = pools->item[pool].sample.seeds;
    RESERVE(pools->seat_clear_rates, pools->seat_clear_rate_capacity, (size_t)pool + 1);
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        double *mean = &pools->seat_clear_rates[pool][seat];
        double rate = seat < result->seats_solved ? result->seat_clear_rates[seat] : NAN;
        *mean = seeds == 1 ? rate : *mean + (rate - *mean) / seeds;
    }
}

uint32_t pools_add(struct pools *pools, const struct result *result) {
    if (!pools->factors)
        name_factors(pools, result);
    uint32_t index = find_pool(pools, result);
    struct pool *pool = &pools->item[index];
    if (!has_new_games(pools, index, result))
        return index;

    uint32_t seeds = sample_add(&pool->sample, result);
    pool->mean_rolls += (result->exact_mean_rolls - pool->mean_rolls) / seeds;
    pool->published = result->published;
    if (seeds == 1)
        note_rankings(pools, pool, result);
    if (pools->card.is_match)
        add_seat_clear_rates(pools, index, result);
    for (unsigned i = 0; i < pools->card.count; i++)
        if (!isnan(result_value(result, i)) || index < pools->figures[i].count)
            pooled_add(entry_for(&pools->figures[i], index), seeds, result->figures[i]);
    if (result->comparison.against)
        add_comparison(pools, index, result);
    return index;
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
    catalog_free(&pools->games_seen);
    for (size_t i = 0; i < pools->factor_count; i++)
        factor_free(&pools->factors[i]);
    for (size_t i = 0; i < MAX_MEASURES; i++)
        free(pools->figures[i].item);
    free(pools->factors);
    free(pools->item);
    free(pools->comparisons);
    free(pools->seat_clear_rates);
    catalog_free(&pools->by_levels);
    catalog_free(&pools->references);
    *pools = (struct pools){0};
}

struct pooled pool_figure(const struct pools *pools, uint32_t pool, unsigned measure) {
    return pool < pools->figures[measure].count ? pools->figures[measure].item[pool] : UNKNOWN;
}

const uint32_t *pool_levels(const struct pools *pools, uint32_t pool) {
    return catalog_entry(&pools->by_levels, pool);
}

struct level pool_level(const struct pools *pools, uint32_t pool, size_t factor) {
    return factor_level(&pools->factors[factor], pool_levels(pools, pool)[factor]);
}

const char *pool_strategy(const struct pools *pools, uint32_t pool, unsigned seat) {
    return pool_level(pools, pool, pools->key_count + seat).text;
}

char *pool_name(const struct pools *pools, uint32_t pool) {
    const char *names[MAX_SEATS];
    unsigned seats = pools->item[pool].seats;
    for (unsigned seat = 0; seat < seats; seat++)
        names[seat] = pool_strategy(pools, pool, seat);
    return names_against(names, seats);
}

uint32_t pool_with_strategies(const struct pools *pools, uint32_t pool, const char *const *names) {
    uint32_t *levels = duplicate(pool_levels(pools, pool), pools->factor_count, sizeof *levels);
    for (size_t seat = 0, at = pools->key_count; seat < pools->card.seats; seat++, at++)
        levels[at] = factor_find(&pools->factors[at], level_of_text(names[seat]));
    uint32_t found = catalog_find(&pools->by_levels, levels, pools->factor_count * sizeof *levels);
    free(levels);
    return found;
}

const struct pooled_comparison *pool_comparison(const struct pools *pools, uint32_t pool) {
    return pool < pools->comparison_count && pools->comparisons[pool].sample.seeds
               ? &pools->comparisons[pool]
               : NULL;
}

uint32_t pool_reference(const struct pools *pools, uint32_t pool) {
    const struct pooled_comparison *comparison = pool_comparison(pools, pool);
    const char *names[MAX_SEATS] = {
        comparison ? catalog_entry(&pools->references, comparison->against) : NULL};
    return comparison && pools->card.seats == 1 ? pool_with_strategies(pools, pool, names)
                                                : NO_POOL;
}

struct sample pool_compared(const struct pools *pools, uint32_t pool) {
    struct sample sample = pools->comparisons[pool].sample;
    uint32_t reference = pool_reference(pools, pool);
    sample.learns |= reference != NO_POOL && pools->item[reference].sample.learns;
    return sample;
}

struct partition pools_partition(const struct pools *pools, size_t first, size_t end,
                                 unsigned measures) {
    struct catalog sets = {0};
    uint32_t *set_of = NEW_ARRAY(uint32_t, pools->count);
    uint32_t *shared_levels = NEW_ARRAY(uint32_t, pools->factor_count);
    uint32_t *starts = NEW_ARRAY(uint32_t, (size_t)pools->count + 1);
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        if (!(pools->item[pool].ranked_by & measures))
            continue;
        for (size_t i = 0; i < pools->factor_count; i++)
            shared_levels[i] = i >= first && i < end ? 0 : pool_levels(pools, pool)[i];
        set_of[pool] = catalog_add(&sets, shared_levels, pools->factor_count * sizeof(uint32_t));
        starts[set_of[pool]]++;
    }

    /* This is a counting sort of the pools by their sets. */
    struct partition partition = {sets.count, NEW_ARRAY(uint32_t, pools->count), starts};
    for (uint32_t set = 0; set < sets.count; set++)
        starts[set + 1] += starts[set];
    for (uint32_t pool = pools->count; pool--;)
        if (pools->item[pool].ranked_by & measures)
            partition.members[--starts[set_of[pool]]] = pool;

    catalog_free(&sets);
    free(set_of);
    free(shared_levels);
    return partition;
}

void partition_free(struct partition *partition) {
    free(partition->members);
    free(partition->starts);
    *partition = (struct partition){0};
}

struct subset partition_subset(const struct partition *partition, uint32_t set) {
    return (struct subset){partition->members + partition->starts[set],
                           partition->starts[set + 1] - partition->starts[set]};
}
