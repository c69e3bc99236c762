#include "report/words.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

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
    const char *dot = name ? strchr(name, '.') : NULL;
    if (!dot)
        return spaced(rule ? rule : key);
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

static const struct {
    const char *name;
    char *(*words)(json_t *value);
    bool suits_labels; /* Where it does not, a label has the bare value. */
} RULES[] = {{"chips", chips, false},
             {"one_die", one_die, true},
             {"score", score, false},
             {"max_flip", max_flip, false}};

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

static char *words_of_value(const char *key, json_t *value) {
    if (strcmp(key, "rules") != 0 || !json_object_size(value))
        return rule_value(after(key, "rules.") ? after(key, "rules.") : "", value, true);
    char *text = NULL;
    const char *name;
    json_t *rule;
    json_object_foreach(value, name, rule) {
        char *label = spaced(name), *words = rule_value(name, rule, true);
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
