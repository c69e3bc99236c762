#include "report/setup.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void add_settings(struct common_settings *common, const char *spelled) {
    if (!spelled || (common->last && strcmp(common->last, spelled) == 0))
        return;
    const char *name;
    json_t *value, *now = json_loads(spelled, 0, NULL),
                   *before = json_loads(common->last ? common->last : spelled, 0, NULL);
    common->values = common->values ? common->values : json_object();
    json_object_update_missing(common->values, now);
    json_object_foreach(common->values, name, value) {
        const json_t *own = json_object_get(now, name), *last = json_object_get(before, name);
        if ((own || last) && !json_equal(own, last))
            json_object_set_new(common->values, name, json_null());
    }
    json_decref(before);
    json_decref(now);
    free(common->last);
    common->last = text_copy(spelled);
}

static bool have_same_values(const struct result *a, const struct result *b) {
    for (size_t i = 0; i < a->settings.count; i++)
        if (strcmp(a->settings.item[i].text, b->settings.item[i].text) != 0)
            return false;
    return true;
}

static void combination_free(struct combination *combination) {
    while (combination->count)
        result_destroy(combination->results[--combination->count]);
}

/* Lower is better. */
static double total_score(const struct combination *combination) {
    double total = 0;
    for (size_t i = 0; i < combination->count; i++) {
        const struct result *result = combination->results[i];
        total += result->is_solved ? result->figures->exact : result->figures->played;
    }
    return total;
}

/* Between equally good combinations, the one with more games shows more. */
void setup_finish(struct setup *setup) {
    const struct result *shown = setup->shown.results[0], *next = setup->current.results[0];
    bool is_rival = shown && setup->current.count == setup->shown.count &&
                    strcmp(shown->rules, next->rules) == 0 && strcmp(shown->seed, next->seed) == 0;
    double gain = is_rival ? total_score(&setup->shown) - total_score(&setup->current) : 0;
    setup->is_best_of_several |= gain != 0;
    if (!shown || gain > 0 || (is_rival && gain == 0 && next->games > shown->games)) {
        combination_free(&setup->shown);
        setup->shown = setup->current;
        setup->current.count = 0;
    }
    combination_free(&setup->current);
}

void setup_add(struct setup *setup, const struct result *result) {
    add_settings(&setup->rules, result->rules);
    add_settings(&setup->match, result->match);
    if (setup->current.count && !have_same_values(setup->current.results[0], result))
        setup_finish(setup);
    if (setup->current.count < MOST_SHOWN)
        setup->current.results[setup->current.count++] = result_share(result);
    if (!setup->points++ || result->games < setup->least_games)
        setup->least_games = result->games;
    if (result->games > setup->most_games)
        setup->most_games = result->games;
}

void setup_free(struct setup *setup) {
    combination_free(&setup->shown);
    combination_free(&setup->current);
    json_decref(setup->rules.values);
    json_decref(setup->match.values);
    free(setup->rules.last);
    free(setup->match.last);
}
