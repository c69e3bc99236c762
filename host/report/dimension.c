#include "report/dimension.h"

#include "base/text.h"
#include "report/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void add_key(struct dimension *dimension, const struct settings *settings, size_t index) {
    const char *key = settings->item[index].key, *dot = strrchr(key, '.');
    char *words = words_of_key(key);
    text_append(&dimension->label, "%s%s", dimension->keys ? ", " : "", words);
    free(words);
    dimension->counts_games = (!dimension->keys || dimension->counts_games) &&
                              strcasecmp(dot ? dot + 1 : key, "games") == 0;
    dimension->keys |= UINT64_C(1) << index;
}

size_t dimensions_of(const struct result *first, const struct settings *zipped,
                     struct dimension *dimensions) {
    const struct game_kind *kind = first->kind;
    size_t count = 0;
    if (kind->is_match)
        dimensions[count++] = (struct dimension){.label = text_copy("line-up")};
    for (unsigned seat = 0; seat < kind->seats && !kind->is_match; seat++)
        dimensions[count++] = (struct dimension){
            .seat = seat,
            .label = text_format(kind->seats > 1 ? "%s player" : "%s", kind->seat_names[seat])};
    size_t zip = 0; /* Its index once it has one, which is never a seat's. */
    for (size_t i = 0; i < first->settings.count && i < MAX_AXES; i++) {
        const char *key = first->settings.item[i].key;
        if (strcasecmp(key, "seed") == 0)
            continue;
        bool is_zipped = settings_find(zipped, key) != NULL;
        size_t at = is_zipped && zip ? zip : count;
        if (at == count)
            dimensions[count++] = (struct dimension){0};
        zip = is_zipped ? at : zip;
        add_key(&dimensions[at], &first->settings, i);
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

/* A line-up of one strategy has the same name for any number of players, so that it can be followed
 * across them. */
static char *player_of(const struct result *result, unsigned seat) {
    if (!result->kind->is_match)
        return text_copy(result->names[seat]);
    for (unsigned other = 1; other < result->seats; other++)
        if (strcmp(result->names[other], result->names[0]) != 0)
            return result_name(result);
    return text_format("all %s", result->names[0]);
}

static char *value_of(const struct dimension *dimension, const struct result *result,
                      bool in_words) {
    char *text = dimension->keys ? NULL : player_of(result, dimension->seat);
    for (uint64_t keys = dimension->keys; keys; keys &= keys - 1) {
        const struct setting *setting = &result->settings.item[__builtin_ctzll(keys)];
        char *words = in_words ? words_of_setting(setting) : NULL;
        text_append(&text, "%s%s", text ? ", " : "", words ? words : setting->spelled);
        free(words);
    }
    return text;
}

size_t dimension_place(struct dimension *dimension, const struct result *result) {
    char *value = value_of(dimension, result, false);
    size_t place = catalog_add(&dimension->values, value, strlen(value) + 1);
    if (place == dimension->names.count)
        names_take(&dimension->names, value_of(dimension, result, true));
    free(value);
    return place;
}

double dimension_number(const struct dimension *dimension, size_t place) {
    char *end;
    double number = strtod(dimension->names.item[place], &end);
    return dimension->keys && !*end && fabs(number) <= 1e15 ? number : NAN;
}

bool dimension_is_ordered(const struct dimension *dimension) {
    bool is_ordered = dimension->keys;
    for (size_t place = 0; is_ordered && place < dimension->names.count; place++) {
        const char *name = dimension->names.item[place];
        char *end;
        is_ordered = isfinite(strtod(name, &end)) && end > name && (!*end || *end == ',');
    }
    return is_ordered;
}
