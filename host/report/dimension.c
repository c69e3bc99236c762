#include "report/dimension.h"

#include "analysis/shares.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void add_key(struct dimension *dimension, const struct factor *factor, size_t index) {
    const char *key = factor->name, *dot = strrchr(key, '.');
    text_append(&dimension->label, "%s%s", dimension->keys ? ", " : "", factor->label);
    dimension->counts_games = (!dimension->keys || dimension->counts_games) &&
                              strcasecmp(dot ? dot + 1 : key, "games") == 0;
    dimension->factor = dimension->keys ? dimension->factor : factor;
    dimension->keys |= UINT64_C(1) << index;
}

size_t dimensions_of(const struct pools *pools, const struct settings *zipped,
                     struct dimension *dimensions) {
    const struct scorecard *card = &pools->card;
    size_t count = 0;
    if (card->is_match)
        dimensions[count++] = (struct dimension){.label = text_copy("line-up")};
    for (unsigned seat = 0; seat < card->seats && !card->is_match; seat++)
        dimensions[count++] = (struct dimension){
            .seat = seat,
            .label = text_format(card->seats > 1 ? "%s player" : "%s", card->seat_names[seat])};
    size_t zip = 0; /* The index of the zipped keys' dimension, or 0 before it exists. */
    for (size_t i = 0; i < pools->key_count && i < MAX_AXES; i++) {
        bool is_zipped = settings_find(zipped, pools->factors[i].name) != NULL;
        size_t at = is_zipped && zip ? zip : count;
        if (at == count)
            dimensions[count++] = (struct dimension){0};
        zip = is_zipped ? at : zip;
        add_key(&dimensions[at], &pools->factors[i], i);
    }
    for (size_t i = 0; i < count; i++)
        dimensions[i].stride = 1;
    return count;
}

void dimension_free(struct dimension *dimension) {
    free(dimension->label);
    names_free(&dimension->names);
    catalog_free(&dimension->values);
}

static char *name_of(const struct dimension *dimension, const struct pools *pools, uint32_t pool) {
    char *text = NULL;
    for (uint64_t keys = dimension->keys; keys; keys &= keys - 1)
        text_append(&text, "%s%s", text ? ", " : "",
                    pool_label(pools, pool, (size_t)__builtin_ctzll(keys)));
    return text                           ? text
           : !pools->card.is_match        ? text_copy(seat_strategy(pools, pool, dimension->seat))
           : seats_are_alike(pools, pool) ? text_format("all %s", seat_strategy(pools, pool, 0))
                                          : pool_name(pools, pool);
}

/* A match's line-up of one strategy is one value for any number of players, so that it can be
 * followed across them. */
uint32_t dimension_place(struct dimension *dimension, const struct pools *pools, uint32_t pool) {
    const uint32_t *place = pool_place(pools, pool);
    uint32_t values[MAX_AXES];
    size_t count = 0;
    for (uint64_t keys = dimension->keys; keys; keys &= keys - 1)
        values[count++] = place[__builtin_ctzll(keys)];
    size_t seats = dimension->keys                                         ? 0
                   : pools->card.is_match && !seats_are_alike(pools, pool) ? pools->card.seats
                                                                           : 1;
    for (; count < seats; count++)
        values[count] = place[pools->key_count + dimension->seat + count];
    uint32_t number = catalog_add(&dimension->values, values, count * sizeof *values);
    if (number == dimension->names.count)
        names_take(&dimension->names, name_of(dimension, pools, pool));
    return number;
}

static double first_number(const struct dimension *dimension, size_t place) {
    const uint32_t *values = catalog_entry(&dimension->values, (uint32_t)place);
    return dimension->factor ? factor_number(dimension->factor, *values) : NAN;
}

double dimension_number(const struct dimension *dimension, size_t place) {
    double number = first_number(dimension, place);
    return count_bits(dimension->keys) == 1 && fabs(number) <= 1e15 ? number : NAN;
}

bool dimension_is_ordered(const struct dimension *dimension) {
    bool is_ordered = dimension->keys;
    for (size_t place = 0; is_ordered && place < dimension->names.count; place++)
        is_ordered = isfinite(first_number(dimension, place));
    return is_ordered;
}
