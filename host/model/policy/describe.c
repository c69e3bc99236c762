#include "model/policy/describe.h"

#include <inttypes.h>
#include <stdio.h>

json_t *describe_roll(const struct roll *roll) {
    return roll->dice ? json_string(roll_text(roll).text) : json_integer(roll->total);
}

static json_t *describe_weights(const struct strategy *strategy) {
    json_t *weights = json_object();
    for (unsigned value = 1; value <= MAX_CHIP_VALUE; value++) {
        char key[8];
        snprintf(key, sizeof key, "%u", value);
        if (strategy->weights[value])
            json_object_set_new(weights, key,
                                json_real((double)strategy->weights[value] / (double)WEIGHT_UNIT));
    }
    return weights;
}

static json_t *describe_preferences(const struct strategy *strategy) {
    json_t *list = json_array();
    for (unsigned i = 0; i < strategy->preferences; i++)
        json_array_append_new(list, json_string(strategy->formulas[i]
                                                    ? strategy->formulas[i]->text
                                                    : PREFERENCE_NAMES[strategy->prefer[i]]));
    return list;
}

/* Returns NULL if the strategy's formulas have no parameters. */
static json_t *describe_params(const struct strategy *strategy) {
    const struct formula *formula = NULL;
    for (unsigned i = 0; !formula && i < strategy->preferences; i++)
        formula = strategy->formulas[i];
    json_t *params = formula && formula->params.count ? json_object() : NULL;
    for (unsigned i = 0; params && i < formula->params.count; i++)
        json_object_set_new(params, formula->params.name[i], json_real(strategy->params[i]));
    return params;
}

static json_t *describe_saved(const struct strategy *strategy) {
    json_t *list = json_array();
    for (unsigned seat = 0; seat < MAX_SEATS && strategy->tables[seat]; seat++)
        json_array_append_new(list,
                              json_string(digest_text(strategy->tables[seat]->digest, 32).text));
    return list;
}

static json_t *describe_method(const struct strategy *strategy, unsigned round) {
    const char *ties = TIES_NAMES[strategy->ties];
    switch (strategy->has_formulas ? METHOD_RANKED : strategy->method) {
    case METHOD_RANKED:
        return strategy->weighted
                   ? json_pack("{so ss}", "weights", describe_weights(strategy), "ties", ties)
                   : json_pack("{so so* ss}", "prefer", describe_preferences(strategy), "params",
                               describe_params(strategy), "ties", ties);
    case METHOD_LEARNED:
        return json_pack("{so}", strategy->learning.kind->name,
                         strategy->learning.kind->describe(&strategy->learning, round));
    case METHOD_SAVED:
        return json_pack("{so}", "policy", describe_saved(strategy));
    default:
        return json_pack("{ss ss}", "builtin", strategy->builtin, "ties", ties);
    }
}

json_t *describe_strategy(const struct strategy *strategy, unsigned round) {
    json_t *json = describe_method(strategy, round);
    if (strategy->one_die != ONE_DIE_TAKEN)
        json_object_set_new(json, "one_die", json_string(ONE_DIE_USE_NAMES[strategy->one_die]));
    return json;
}

json_t *describe_player(const struct strategy *strategy, bool has_optional_die) {
    json_t *json = describe_strategy(strategy, 0);
    if (has_optional_die && strategy_has_one_die_rule(strategy))
        json_object_set_new(json, "one_die",
                            json_string(ONE_DIE_USE_NAMES[strategy->one_die_setting]));
    return json;
}

json_t *describe_seed(uint64_t seed) {
    return seed <= UINT64_C(1) << 53 ? json_integer((json_int_t)seed)
                                     : json_sprintf("%" PRIu64, seed);
}
