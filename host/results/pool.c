#include "results/pool.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static bool is_seed(const struct setting *setting) {
    return strcasecmp(setting->key, "seed") == 0;
}

bool sweeps_seed(const struct settings *settings) {
    for (size_t i = 0; i < settings->count; i++)
        if (is_seed(&settings->item[i]))
            return true;
    return false;
}

static void name_factors(struct pools *pools, const struct result *first) {
    const struct settings *settings = &first->settings;
    pools->measure = pools->is_of_payouts ? PAYOUT_MEASURE : measure_of(first);
    pools->rate_count = first->kind->is_match ? first->kind->rate_count : 0;
    pools->factors = NEW_ARRAY(struct factor, settings->count + first->kind->seats + 1);
    for (size_t i = 0; i < settings->count; i++)
        if (!is_seed(&settings->item[i]))
            pools->factors[pools->factor_count++].name = text_copy(settings->item[i].key);
    pools->key_count = pools->factor_count;
    for (unsigned seat = 0; seat < first->kind->seats; seat++)
        pools->factors[pools->factor_count++].name = text_copy(first->kind->seat_names[seat]);
    pools->factors[pools->factor_count++].name = text_copy("score");
}

/* A value is kept as its number and then its text. */
static uint32_t factor_add(struct factor *factor, double number, const char *text) {
    size_t size = strlen(text) + 1;
    char *entry = NEW_ARRAY(char, sizeof number + size);
    memcpy(entry, &number, sizeof number);
    memcpy(entry + sizeof number, text, size);
    uint32_t value = catalog_add(&factor->values, entry, sizeof number + size);
    free(entry);
    return value;
}

double factor_number(const struct factor *factor, uint32_t value) {
    double number;
    memcpy(&number, catalog_entry(&factor->values, value), sizeof number);
    return number;
}

const char *factor_text(const struct factor *factor, uint32_t value) {
    return (const char *)catalog_entry(&factor->values, value) + sizeof(double);
}

static uint32_t find_pool(struct pools *pools, const struct result *result) {
    uint32_t *place = NEW_ARRAY(uint32_t, pools->factor_count);
    size_t at = 0;
    for (size_t i = 0; i < result->settings.count; i++) {
        const struct setting *setting = &result->settings.item[i];
        if (is_seed(setting))
            continue;
        place[at] = factor_add(&pools->factors[at], setting->number, setting->text);
        at++;
    }
    for (unsigned seat = 0; seat < result->kind->seats; seat++, at++)
        place[at] = factor_add(&pools->factors[at], NAN, result->names[seat]);
    place[at] = factor_add(&pools->factors[at], NAN, measure_scale(result).name);
    uint32_t pool = catalog_add(&pools->places, place, pools->factor_count * sizeof *place);
    free(place);
    if (pool == pools->count) {
        RESERVE(pools->item, pools->capacity, (size_t)pool + 1);
        pools->item[pools->count++] = (struct pool){.seats = (uint8_t)result->seats};
    }
    return pool;
}

/* Welford's update, under which equal figures have a deviation of exactly 0. */
static void moments_add(struct moments *moments, uint32_t seeds, double figure) {
    double distance = figure - moments->mean;
    moments->mean += distance / seeds;
    moments->squares += distance * (figure - moments->mean);
}

double moments_deviation(struct moments moments, uint32_t seeds) {
    return seeds > 1 ? sqrt(moments.squares / (seeds - 1)) : NAN;
}

static void pooled_add(struct pooled *pooled, uint32_t seeds, struct reading reading) {
    moments_add(&pooled->played, seeds, reading.played);
    moments_add(&pooled->exact, seeds, reading.exact);
    pooled->variances += reading.std_error * reading.std_error;
}

static void add_comparison(struct pools *pools, uint32_t pool, const struct comparison *from) {
    RESERVE(pools->comparisons, pools->comparison_capacity, (size_t)pool + 1);
    while (pools->comparison_count <= pool)
        pools->comparisons[pools->comparison_count++] = (struct pooled_comparison){0};
    struct pooled_comparison *to = &pools->comparisons[pool];
    uint32_t seeds = pools->item[pool].seeds;
    to->against = 1 + catalog_add(&pools->references, from->against, strlen(from->against) + 1);
    pooled_add(&to->difference, seeds,
               (struct reading){from->difference, from->std_error, from->exact_difference});
    moments_add(&to->better_rate, seeds, from->better_rate);
    moments_add(&to->worse_rate, seeds, from->worse_rate);
}

static void add_rates(struct pools *pools, uint32_t pool, const struct result *result) {
    uint32_t seeds = pools->item[pool].seeds;
    RESERVE(pools->rates, pools->rate_capacity, pools->count * pools->rate_count);
    for (unsigned i = 0; i < pools->rate_count; i++) {
        struct pooled *rate = &pools->rates[pool * pools->rate_count + i];
        if (seeds == 1)
            *rate = (struct pooled){0};
        pooled_add(rate, seeds,
                   (struct reading){result->figures[FIGURE_RATE + i], result_rate_error(result, i),
                                    result->figures[FIGURE_EXACT_RATE + i]});
    }
}

uint32_t pools_add(struct pools *pools, const struct result *result) {
    if (!pools->factors)
        name_factors(pools, result);
    uint32_t index = find_pool(pools, result);
    struct pool *pool = &pools->item[index];
    pool->learns |= result->round_count > 0;
    pool->games += (double)result->games;
    pooled_add(&pool->figure, ++pool->seeds,
               pools->is_of_payouts ? measure_read_payout(result) : measure_read(result));
    if (pools->rate_count)
        add_rates(pools, index, result);
    if (result->comparison.against && !pools->is_of_payouts)
        add_comparison(pools, index, &result->comparison);
    return index;
}

void pools_free(struct pools *pools) {
    for (size_t i = 0; i < pools->factor_count; i++) {
        free(pools->factors[i].name);
        catalog_free(&pools->factors[i].values);
    }
    free(pools->factors);
    free(pools->item);
    free(pools->comparisons);
    free(pools->rates);
    catalog_free(&pools->places);
    catalog_free(&pools->references);
    *pools = (struct pools){0};
}

const uint32_t *pool_place(const struct pools *pools, uint32_t pool) {
    return catalog_entry(&pools->places, pool);
}

const char *pool_text(const struct pools *pools, uint32_t pool, size_t factor) {
    return factor_text(&pools->factors[factor], pool_place(pools, pool)[factor]);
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

struct partition partition_create(const uint32_t *set_of, uint32_t pools, uint32_t sets) {
    struct partition partition = {sets, NEW_ARRAY(uint32_t, pools),
                                  NEW_ARRAY(uint32_t, (size_t)sets + 1)};
    for (uint32_t pool = 0; pool < pools; pool++)
        partition.starts[set_of[pool]]++;
    for (uint32_t set = 0; set < sets; set++)
        partition.starts[set + 1] += partition.starts[set];
    for (uint32_t pool = pools; pool--;)
        partition.members[--partition.starts[set_of[pool]]] = pool;
    return partition;
}

struct partition pools_partition(const struct pools *pools, const bool *is_free) {
    struct catalog sets = {0};
    uint32_t *set_of = NEW_ARRAY(uint32_t, pools->count),
             *place = NEW_ARRAY(uint32_t, pools->factor_count);
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        for (size_t i = 0; i < pools->factor_count; i++)
            place[i] = is_free[i] ? 0 : pool_place(pools, pool)[i];
        set_of[pool] = catalog_add(&sets, place, pools->factor_count * sizeof *place);
    }
    struct partition partition = partition_create(set_of, pools->count, sets.count);
    catalog_free(&sets);
    free(set_of);
    free(place);
    return partition;
}

void partition_free(struct partition *partition) {
    free(partition->members);
    free(partition->starts);
    *partition = (struct partition){0};
}
