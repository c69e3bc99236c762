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

void setup_add(struct setup *setup, const struct result *result) {
    add_settings(&setup->rules, result->rules);
    add_settings(&setup->match, result->match);
    bool is_first = setup->first_count == setup->points && setup->points < MOST_FIRSTS;
    for (size_t i = 0; is_first && setup->points && i < result->settings.count; i++)
        is_first =
            strcmp(result->settings.item[i].text, setup->firsts[0]->settings.item[i].text) == 0;
    if (is_first)
        setup->firsts[setup->first_count++] = result_share(result);
    if (!setup->points++ || result->games < setup->least_games)
        setup->least_games = result->games;
    if (result->games > setup->most_games)
        setup->most_games = result->games;
}

void setup_free(struct setup *setup) {
    for (size_t i = 0; i < setup->first_count; i++)
        result_destroy(setup->firsts[i]);
    json_decref(setup->rules.values);
    json_decref(setup->match.values);
    free(setup->rules.last);
    free(setup->match.last);
}
