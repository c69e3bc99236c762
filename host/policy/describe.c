#include "policy/describe.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

json_t *describe_numbers(struct numbers numbers) {
    json_t *list = json_array();
    for (unsigned i = 0; i < numbers.count; i++)
        json_array_append_new(
            list,
            numbers.mark[i]
                ? json_string(
                      numbers_text((struct numbers){1, {numbers.item[i]}, {numbers.mark[i]}}).text)
                : json_integer(numbers.item[i]));
    return list;
}

json_t *describe_roll(const struct roll *roll) {
    return roll->dice ? json_string(roll_text(roll).text) : json_integer(roll->total);
}

/* One row, with its columns in order. */
static json_t *describe_row(const struct rules *rules, unsigned row_mark) {
    const struct numbers *chips = &rules->chips;
    struct numbers row = {0};
    for (unsigned place = 0; place < chips->count; place++)
        if ((chips->mark[place] & MARK_BACK) == row_mark) {
            row.item[rules->front_counts ? chips->mark[place] / MARK_COLUMN - 1U : place] =
                chips->item[place];
            row.count++;
        }
    return memcmp(row.item, numbers_up_to(row.count).item, row.count) == 0 ? json_integer(row.count)
                                                                           : describe_numbers(row);
}

static json_t *describe_payout(const struct payout *payout) {
    json_t *json = json_object();
    for (const struct payout_range *range = payout->item; range < payout->item + payout->count;
         range++) {
        char key[48];
        snprintf(key, sizeof key, range->from == range->to ? "%" PRIu64 : "%" PRIu64 "-%" PRIu64,
                 range->from, range->to);
        json_object_set_new(json, key, json_real(range->amount));
    }
    json_object_set_new(json, "other", json_real(payout->other));
    return json;
}

static json_t *describe_dice(const struct dice *dice) {
    if (dice_are_plain(dice))
        return json_sprintf("%ud%u", dice->count, die_sides(dice, 0));
    json_t *list = json_array();
    for (unsigned die = 0; die < dice->count; die++) {
        json_t *faces = json_array();
        for (unsigned face = 0, sides = die_sides(dice, die); face < sides; face++)
            json_array_append_new(faces, json_integer(die_face(dice, die, face)));
        json_array_append_new(list, faces);
    }
    return list;
}

json_t *describe_rules(const struct rules *rules) {
    if (!rules->kind->has_chips)
        return json_object();
    json_t *json = json_pack("{so so ss}", "chips", describe_row(rules, 0), "dice",
                             describe_dice(&rules->dice), "score", SCORING_NAMES[rules->scoring]);
    const struct one_die *one_die = &rules->one_die;
    if (rules->max_flip)
        json_object_set_new(json, "max_flip", json_integer(rules->max_flip));
    if (one_die->when != ONE_DIE_NEVER)
        json_object_set_new(json, "one_die",
                            json_pack("{ss si sb}", "when", ONE_DIE_NAMES[one_die->when], "at_most",
                                      (int)one_die->at_most, "optional", one_die->optional));
    if (rules->flip != FLIP_SUM)
        json_object_set_new(json, "flip", json_string(FLIP_NAMES[rules->flip]));
    if (rules->front_counts)
        json_object_set_new(json, "back_row",
                            json_pack("{so si}", "chips", describe_row(rules, MARK_BACK),
                                      "front_counts", (int)rules->front_counts));
    if (rules->payout.is_set)
        json_object_set_new(json, "payout", describe_payout(&rules->payout));
    return json;
}

json_t *describe_match(const struct rules *rules) {
    return rules->players
               ? json_pack("{si sb}", "players", (int)rules->players, "shut_wins", rules->shut_wins)
               : NULL;
}

static json_t *describe_weights(const struct strategy *strategy) {
    json_t *weights = json_object();
    for (unsigned value = 1; value <= MAX_CHIP_VALUE; value++) {
        char key[8];
        snprintf(key, sizeof key, "%u", value);
        if (strategy->weights[value])
            json_object_set_new(weights, key,
                                json_real((double)strategy->weights[value] / WEIGHT_UNIT));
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

/* NULL if there are none. */
static json_t *describe_params(const struct strategy *strategy) {
    const struct formula *formula = NULL;
    for (unsigned i = 0; !formula && i < strategy->preferences; i++)
        formula = strategy->formulas[i];
    json_t *params = formula && formula->params.count ? json_object() : NULL;
    for (unsigned i = 0; params && i < formula->params.count; i++)
        json_object_set_new(params, formula->params.name[i], json_real(strategy->params[i]));
    return params;
}

static json_t *describe_learning(const struct learning *learning) {
    if (learning->credit == CREDIT_ROLL)
        return json_pack("{sI si sf ss}", "games", (json_int_t)learning->games, "rounds",
                         (int)learning->rounds, "explore", learning->explore, "backup", "next");
    return json_pack("{sI si sf ss}", "games", (json_int_t)learning->games, "rounds",
                     (int)learning->rounds, "explore", learning->explore, "credit",
                     CREDIT_NAMES[learning->credit - CREDIT_POSITION]);
}

static json_t *describe_saved(const struct strategy *strategy) {
    json_t *list = json_array();
    for (unsigned seat = 0; seat < MAX_SEATS && strategy->tables[seat]; seat++)
        json_array_append_new(
            list, json_string(digest_text(move_table_digest(strategy->tables[seat]), 32).text));
    return list;
}

static json_t *describe_method(const struct strategy *strategy) {
    const char *ties = TIES_NAMES[strategy->ties];
    switch (strategy->has_formulas ? METHOD_RANKED : strategy->method) {
    case METHOD_RANKED:
        return strategy->weighted
                   ? json_pack("{so ss}", "weights", describe_weights(strategy), "ties", ties)
                   : json_pack("{so so* ss}", "prefer", describe_preferences(strategy), "params",
                               describe_params(strategy), "ties", ties);
    case METHOD_LEARNED:
        if (strategy->learning.candidates)
            return json_pack("{s{sI si}}", "tune", "games",
                             (json_int_t)learning_round_games(&strategy->learning), "rounds",
                             (int)strategy->learning.rounds);
        return json_pack("{so}", "learn", describe_learning(&strategy->learning));
    case METHOD_SAVED:
        return json_pack("{so}", "policy", describe_saved(strategy));
    default:
        return json_pack("{ss ss}", "builtin", strategy->builtin, "ties", ties);
    }
}

json_t *describe_strategy(const struct strategy *strategy) {
    json_t *json = describe_method(strategy);
    if (strategy->declines_one_die)
        json_object_set_new(json, "one_die", json_string("never"));
    return json;
}

json_t *describe_seed(uint64_t seed) {
    return seed <= UINT64_C(1) << 53 ? json_integer((json_int_t)seed)
                                     : json_sprintf("%" PRIu64, seed);
}
