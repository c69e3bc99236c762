#include "report/words.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "game/rules.h"

#include <string.h>

static const char *after(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static char *spaced(const char *key) {
    char *words = text_copy(key);
    for (char *gap = words; (gap = strpbrk(gap, "._"));)
        *gap = ' ';
    return words;
}

char *words_of_key(const char *key) {
    const char *rule = after(key, "rules."), *name = after(key, "strategies.");
    const char *dot = name ? strchr(name, '.') : NULL, *of_match = after(key, "match.");
    if (strcmp(of_match ? of_match : key, "shut_wins") == 0)
        return text_copy("shutting the box");
    if (!dot)
        return spaced(rule ? rule : of_match ? of_match : key);
    const char *of_learner = after(dot, ".learn.");
    char *words = spaced(of_learner ? of_learner : dot + 1);
    text_append(&words, "%s of %.*s", strcmp(words, "games") == 0 && of_learner ? " a round" : "",
                (int)(dot - name), name);
    return words;
}

static char *plain(json_t *value, bool is_inner);

static void append_plain(char **text, const char *gap, const char *key, json_t *value) {
    char *name = spaced(key), *words = plain(value, true);
    text_append(text, "%s%s%s%s", **text ? gap : "", name, *name ? ": " : "", words);
    free(words);
    free(name);
}

/* Any value, without JSON's punctuation. */
static char *plain(json_t *value, bool is_inner) {
    if (json_is_boolean(value))
        return text_copy(json_is_true(value) ? "yes" : "no");
    if (json_is_real(value))
        return text_format("%.15g", json_real_value(value));
    if (!json_is_array(value) && !json_is_object(value))
        return json_text(value);
    char *text = text_copy("");
    const char *key;
    json_t *item;
    for (size_t i = 0; i < json_array_size(value); i++)
        append_plain(&text, " ", "", json_array_get(value, i));
    json_object_foreach(value, key, item)
        append_plain(&text, ", ", key, item);
    char *whole = text_format(is_inner ? "(%s)" : "%s", *text ? text : "default");
    free(text);
    return whole;
}

/* Each of these returns NULL for a value that is clear as it is. */

static char *chips(json_t *value) {
    return json_is_number(value) ? text_format("1 to %lld", json_whole(value)) : NULL;
}

static char *one_die(json_t *value) {
    const char *when = json_string_value(json_object_get(value, "when"));
    if (!when || strcmp(when, "never") == 0 || !json_object_get(value, "at_most"))
        return NULL;
    return text_format("%s once the %s is at most %lld",
                       json_is_true(json_object_get(value, "optional")) ? "allowed" : "required",
                       strcmp(when, "sum") == 0 ? "open sum" : "top chip",
                       json_whole(json_object_get(value, "at_most")));
}

static char *score(json_t *value) {
    static const char *const NAMES[] = {"sum", "count", "digits", NULL};
    static const char *const WORDS[] = {"the sum of the open chips", "the number of open chips",
                                        "the open chips, read as digits"};
    int at = json_is_string(value) ? text_find(json_string_value(value), NAMES) : -1;
    return at < 0 ? NULL : text_copy(WORDS[at]);
}

static char *max_flip(json_t *value) {
    json_int_t most = json_whole(value);
    return most ? text_format("%lld chip%s a move", most, most == 1 ? "" : "s") : NULL;
}

static char *flip(json_t *value) {
    static const char *const WORDS[] = {[FLIP_SUM] = "any chips that add up to the total",
                                        [FLIP_ONE] = "one chip, of a die or of the total",
                                        [FLIP_TOTAL_OR_DICE] =
                                            "the total's chip, or one for each die"};
    int at = json_is_string(value) ? text_find(json_string_value(value), FLIP_NAMES) : -1;
    return at < 0 ? NULL : text_copy(WORDS[at]);
}

static char *back_row(json_t *value) {
    json_t *row = json_object_get(value, "chips");
    if (!row)
        return NULL;
    json_int_t times = json_whole(json_object_get(value, "front_counts"));
    char *text = json_is_number(row) ? chips(row) : plain(row, false);
    if (times > 1)
        text_append(&text, ", the front row counting %lld times", times);
    return text;
}

static char *payout(json_t *value) {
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

const char *words_of_shut(bool wins) {
    return wins ? "wins at once" : "can be tied";
}

static char *shut_wins(json_t *value) {
    return json_is_boolean(value) ? text_copy(words_of_shut(json_is_true(value))) : NULL;
}

static char *seats(json_t *value) {
    char *text = NULL;
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_t *lineup = json_array_get(value, i);
        for (size_t seat = 0; seat < json_array_size(lineup); seat++) {
            char *name = plain(json_array_get(lineup, seat), true);
            text_append(&text, "%s%s", seat ? " v " : i ? ", " : "", name);
            free(name);
        }
    }
    return text;
}

/* The rules, and the keys of a match. */
static const struct {
    const char *name;
    char *(*words)(json_t *value);
    bool suits_labels; /* Where it does not, a label has the bare value. */
} RULES[] = {
    {"chips", chips, false},       {"one_die", one_die, true},     {"score", score, false},
    {"max_flip", max_flip, false}, {"flip", flip, true},           {"back_row", back_row, true},
    {"payout", payout, true},      {"shut_wins", shut_wins, true}, {"seats", seats, true}};

static char *rule_value(const char *name, json_t *value, bool is_label) {
    char *words = NULL;
    for (size_t i = 0; i < LENGTH(RULES); i++)
        if (strcmp(RULES[i].name, name) == 0 && (!is_label || RULES[i].suits_labels))
            words = RULES[i].words(value);
    return words ? words : plain(value, false);
}

char *words_of_rule(const char *name, json_t *value) {
    return rule_value(name, value, false);
}

static const char *one_die_of_strategy(const char *key, json_t *value) {
    static const char *const NAMES[] = {"always", "never", NULL};
    static const char *const WORDS[] = {"always taken", "never taken"};
    bool is_own = after(key, "strategies.") && strcmp(strrchr(key, '.'), ".one_die") == 0;
    int at = is_own && json_is_string(value) ? text_find(json_string_value(value), NAMES) : -1;
    return at < 0 ? NULL : WORDS[at];
}

static char *words_of_value(const char *key, json_t *value) {
    if (one_die_of_strategy(key, value))
        return text_copy(one_die_of_strategy(key, value));
    const char *inner = after(key, "rules.") ? after(key, "rules.") : after(key, "match.");
    if ((strcmp(key, "rules") != 0 && strcmp(key, "match") != 0) || !json_object_size(value))
        return rule_value(inner ? inner : "", value, true);
    char *text = NULL;
    const char *name;
    json_t *rule;
    json_object_foreach(value, name, rule) {
        char *label = words_of_key(name), *words = rule_value(name, rule, true);
        text_append(&text, "%s%s %s", text ? ", " : "", label, words);
        free(words);
        free(label);
    }
    return text;
}

char *words_of_setting(const struct setting *setting) {
    json_t *value = json_loads(setting->spelled, JSON_DECODE_ANY, NULL);
    char *words = words_of_value(setting->key, value);
    json_decref(value);
    return words;
}
