#include "model/game/rule_keys.h"

#include "base/json.h"
#include "base/text.h"
#include "model/game/game.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define AT(member) KEY_AT(struct rules, member)

/* Describes one row of the board: as a list of its chips by column, or as n if they are 1 to n. */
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

static json_t *describe_chips(const void *rules) {
    return describe_row(rules, 0);
}

static char *chips_words(json_t *value) {
    return json_is_number(value) ? text_format("1 to %lld", json_whole(value)) : NULL;
}

json_t *describe_faces(const struct dice *dice) {
    json_t *list = json_array();
    for (unsigned die = 0; die < dice->count; die++) {
        json_t *faces = json_array();
        for (unsigned face = 0, sides = die_sides(dice, die); face < sides; face++)
            json_array_append_new(faces, json_integer(die_face(dice, die, face)));
        json_array_append_new(list, faces);
    }
    return list;
}

static json_t *describe_dice(const void *rules) {
    const struct dice *dice = &((const struct rules *)rules)->dice;
    return dice_are_plain(dice) ? json_sprintf("%ud%u", dice->count, die_sides(dice, 0))
                                : describe_faces(dice);
}

static char *max_flip_words(json_t *value) {
    json_int_t most = json_whole(value);
    return most ? text_format("%lld chip%s a move", most, most == 1 ? "" : "s") : NULL;
}

static const struct key ONE_DIE_KEYS[] = {
    {"when", KEY_CHOICE, AT(one_die.when), .choices = ONE_DIE_NAMES, .none = "never",
     .is_always_described = true, .what = "one-die rule",
     .help = "Whether the sum or the highest of the open chips decides."},
    {"at_most", KEY_WHOLE, AT(one_die.at_most), .most = MAX_CHIP_VALUE * MAX_CHIPS,
     .is_always_described = true, .help = "One die is rolled once that is at most this."},
    {"optional", KEY_BOOLEAN, AT(one_die.optional), .is_always_described = true,
     .help = "Whether the player may still roll all the dice."},
    {0}};

static json_t *describe_one_die(const void *owner) {
    const struct rules *rules = owner;
    return rules->one_die.when == ONE_DIE_NEVER ? NULL : keys_describe(ONE_DIE_KEYS, rules);
}

static char *one_die_words(json_t *value) {
    const char *when = json_string_value(json_object_get(value, "when"));
    if (!when || strcmp(when, "never") == 0 || !json_object_get(value, "at_most"))
        return NULL;
    return text_format("%s once the %s is at most %lld",
                       json_is_true(json_object_get(value, "optional")) ? "allowed" : "required",
                       strcmp(when, "sum") == 0 ? "open sum" : "top chip",
                       json_whole(json_object_get(value, "at_most")));
}

static json_t *describe_back_chips(const void *rules) {
    return describe_row(rules, MARK_BACK);
}

static const struct key BACK_ROW_KEYS[] = {
    {"chips", KEY_OTHER, .takes_list = true, .describe = describe_back_chips,
     .help = "The chip behind each chip of the front row.",
     .schema = "{'type': ['integer', 'string', 'array'], 'pattern': '^[0-9]'}"},
    {"front_counts", KEY_WHOLE, AT(front_counts), .usual = 1, .least = 1, .most = MAX_FRONT_COUNTS,
     .is_always_described = true, .help = "How many times an open front chip scores."},
    {0}};

static json_t *describe_back_row(const void *owner) {
    const struct rules *rules = owner;
    return rules->front_counts ? keys_describe(BACK_ROW_KEYS, rules) : NULL;
}

static char *back_row_words(json_t *value) {
    json_t *row = json_object_get(value, "chips");
    if (!row)
        return NULL;
    json_int_t times = json_whole(json_object_get(value, "front_counts"));
    char *text = key_words(keys_find(RULE_KEYS, "chips"), row);
    if (times > 1)
        text_append(&text, ", the front row counting %lld times", times);
    return text;
}

static json_t *describe_payout(const void *rules) {
    const struct payout *payout = &((const struct rules *)rules)->payout;
    if (!payout->is_set)
        return NULL;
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

static char *payout_words(json_t *value) {
    char *text = NULL;
    const char *scores;
    json_t *amount;
    json_object_foreach(value, scores, amount) {
        if (strcmp(scores, "other") == 0)
            continue;
        int from = (int)strcspn(scores, "-");
        text_append(&text, "%s%.*s%s%s pays %.15g", text ? ", " : "score ", from, scores,
                    scores[from] ? " to " : "", scores[from] ? scores + from + 1 : "",
                    json_number_value(amount));
    }

    double other = json_number_value(json_object_get(value, "other"));
    if (json_is_object(value) && (!text || other != 0))
        text_append(&text, text ? ", any other %.15g" : "any score pays %.15g", other);
    return text;
}

static json_t *describe_allow(const void *owner) {
    const struct rules *rules = owner;
    return *rules->allow ? json_string(rules->allow) : NULL;
}

static json_t *describe_totals(const void *owner) {
    const struct rules *rules = owner;
    json_t *names = rules->totals ? json_array() : NULL;
    for (unsigned kind = 0; kind < TOTAL_KINDS; kind++)
        if (rules->totals >> kind & 1)
            json_array_append_new(names, json_string(TOTAL_NAMES[kind]));
    return names;
}

static char *totals_words(json_t *value) {
    char *text = NULL;
    for (size_t i = 0, count = json_array_size(value); i < count; i++) {
        char *name = json_text(json_array_get(value, i));
        const char *joint = !i ? "" : i + 1 < count ? ", " : " or ";
        text_append(&text, "%s%s", joint, strcmp(name, "die") == 0 ? "one die's face" : name);
        free(name);
    }
    return text;
}

static const char *const SCORING_WORDS[] = {"the sum of the open chips", "the number of open chips",
                                            "the open chips, read as digits"};
static const char *const FLIP_WORDS[] = {"any chips that add up to the total",
                                         "one chip, of a die or of the total",
                                         "the total's chip, or one for each die"};

const struct key RULE_KEYS[] = {
    {"chips", KEY_OTHER, .takes_list = true, .describe = describe_chips, .words = chips_words,
     .help = "A number n for the chips 1 to n, or a list of values.",
     .schema = "{'type': ['integer', 'string', 'array'], 'pattern': '^[0-9]'}"},
    {"dice", KEY_OTHER, .takes_list = true, .describe = describe_dice,
     .help = "Dice such as 2d6, or a list of the faces of each die.",
     .schema = "{'type': ['string', 'array']}"},
    {"score", KEY_CHOICE, AT(scoring), .choices = SCORING_NAMES, .is_always_described = true,
     .choice_words = SCORING_WORDS, .help = "How the open chips are scored."},
    {"max_flip", KEY_WHOLE, AT(max_flip), .least = 1, .most = MAX_CHIPS, .none = "none",
     .words = max_flip_words, .help = "The most chips that one move may flip."},
    {"one_die", KEY_MAPPING, .none = "never", .keys = ONE_DIE_KEYS, .describe = describe_one_die,
     .words = one_die_words, .words_fit_labels = true, .help = "When only one die is rolled."},
    {"flip", KEY_CHOICE, AT(flip), .choices = FLIP_NAMES, .what = "flip rule",
     .choice_words = FLIP_WORDS, .words_fit_labels = true, .help = "Which chips a roll may flip."},
    {"totals", KEY_OTHER, .takes_list = true, .describe = describe_totals, .words = totals_words,
     .words_fit_labels = true,
     .help =
         "The ways in which a throw can give a total: sum, difference, product, quotient or die.",
     .schema = "{'type': ['string', 'array']}"},
    {"back_row", KEY_MAPPING, .none = "none", .keys = BACK_ROW_KEYS, .describe = describe_back_row,
     .words = back_row_words, .words_fit_labels = true,
     .help = "A second row of chips behind the first."},
    {"payout", KEY_OTHER, .none = "none", .describe = describe_payout, .words = payout_words,
     .words_fit_labels = true,
     .help = "Amounts by final score, such as {0: 50, 1-5: 2, other: -1}.",
     .schema = "{'type': 'object'}"},
    {"allow", KEY_TEXT, .none = "none", .describe = describe_allow, .label = "extra rule",
     .help = "A formula. A move is legal only where it is not 0."},
    {0}};

json_t *describe_rules(const struct rules *rules) {
    return rules->kind->has_chips ? keys_describe(RULE_KEYS, rules) : json_object();
}
