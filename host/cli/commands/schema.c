/* Turns the table of config keys into a JSON Schema, with which editors complete and check a
 * config. The schema takes keys and names in lower case only, and leaves whatever depends on other
 * keys to the program. */
#include "cli/command.h"

#include "base/text.h"
#include "model/game/kinds.h"
#include "model/match/scorecard.h"
#include "model/policy/strategy.h"
#include "study/config/keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* YAML 1.1 parsers take 1e9 for text, so a number may also be text of this form. */
static const char NUMBER[] = "^([-+]?[0-9_.]+([eE][-+]?[0-9]+)?|0[xX][0-9a-fA-F]+)$";

static json_t *parse(const char *schema) {
    char *text = text_copy(schema);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *json = json_loads(text, 0, NULL);
    free(text);
    return json;
}

static json_t *any_of(json_t *first, json_t *second) {
    return json_pack("{s[oo]}", "anyOf", first, second);
}

static json_t *number(double value) {
    return value == floor(value) && fabs(value) < 0x1p63 ? json_integer((json_int_t)value)
                                                         : json_real(value);
}

/* Appends a regular expression for the dotted paths of these keys. */
static void append_paths(char **pattern, const struct key *keys) {
    for (const struct key *key = keys; key->name; key++) {
        text_append(pattern, "%s%s", key == keys ? "" : "|", key->name);
        if (key->type == KEY_MAPPING) {
            text_append(pattern, "(\\.(");
            append_paths(pattern, key->keys);
            text_append(pattern, "))?");
        } else if (key->type == KEY_NAMED || key->type == KEY_OTHER) {
            text_append(pattern, "(\\..+)?");
        }
    }
}

static json_t *describe_paths(void) {
    char *paths = NULL;
    append_paths(&paths, CONFIG_KEYS);
    json_t *json = json_pack("{s[ss] s{so}}", "type", "object", "null", "propertyNames", "pattern",
                             json_sprintf("^(%s|x-.*|<<)$", paths));
    free(paths);
    return json;
}

/* Where a key takes the name of a game, a measure or a built-in strategy, this lists those names.
 */
static json_t *describe_schema(const struct key *key) {
    json_t *list = json_array();
    for (const struct game_kind *const *kind = GAME_KINDS; *kind; kind++) {
        const char *names[MAX_BUILTINS] = {strcmp(key->name, "game") == 0 ? (*kind)->name : NULL};
        struct scorecard card = scorecard_of(*kind, 0);
        if (strcmp(key->name, "rank_by") == 0)
            scorecard_names(&card, names);
        if (strcmp(key->name, "builtin") == 0)
            strategy_builtin_names(*kind, names);
        for (const char **name = names; *name; name++)
            json_array_append_new(list, json_string(*name));
    }

    json_t *json = parse(key->schema);
    json_object_set_new(json, "examples", json_array_size(list) ? json_incref(list) : NULL);
    json_decref(list);
    return json;
}

static json_t *describe_mapping(const struct key *keys);

static json_t *describe_type(const struct key *key) {
    json_t *json = NULL;
    switch (key->type) {
    case KEY_WHOLE:
    case KEY_REAL:
        return json_pack("{s[ss] so so ss}", "type", key->type == KEY_WHOLE ? "integer" : "number",
                         "string", "minimum", number(key->least), "maximum", number(key->most),
                         "pattern", NUMBER);
    case KEY_BOOLEAN:
    case KEY_CHOICE:
        json = parse(key->type == KEY_BOOLEAN ? "[true, false, 'yes', 'no', 'on', 'off']" : "[]");
        for (const char *const *choice = key->choices; choice && *choice; choice++)
            json_array_append_new(json, json_string(*choice));
        return json_pack("{so}", "enum", json);
    case KEY_TEXT:
    case KEY_NAME:
        return parse(key->takes_list ? "{'type': ['string', 'array']}"
                                     : "{'type': ['string', 'number']}");
    case KEY_MAPPING:
        return describe_mapping(key->keys);
    case KEY_NAMED: /* One item needs no list around it. */
        json =
            any_of(describe_schema(keys_find(key->keys, "builtin")), describe_mapping(key->keys));
        return any_of(json_pack("{ss sO}", "type", "array", "items", json), json);
    case KEY_PATHS:
        return describe_paths();
    default:
        return describe_schema(key);
    }
}

/* Returns NULL if the key has no default within its own limits. */
static json_t *describe_default(const struct key *key) {
    if (key->type == KEY_BOOLEAN)
        return json_boolean(key->usual != 0);
    if (key->type == KEY_CHOICE)
        return json_string(key->choices[(size_t)(key->usual - key->least)]);
    return key_is_simple(key) && key->usual >= key->least ? number(key->usual) : NULL;
}

static json_t *describe_mapping(const struct key *keys) {
    json_t *properties = json_object();
    for (const struct key *key = keys; key->name; key++) {
        json_t *json =
            json_pack("{ss so*}", "description", key->help, "default", describe_default(key));
        json_t *type = describe_type(key);
        json_object_update_new(
            json, key->none
                      ? any_of(type, parse("{'enum': ['none', 'never', 'no', 'off', false, null]}"))
                      : type);
        json_object_set_new(properties, key->name, json);
    }
    return json_pack("{s[ss] so s{sb} sb}", "type", "object", "null", "properties", properties,
                     "patternProperties", "^(x-|<<$|\\$schema$)", true, "additionalProperties",
                     false);
}

static bool print_schema(struct invocation *invocation) {
    (void)invocation;
    json_t *json = json_pack("{ss ss}", "$schema", "http://json-schema.org/draft-07/schema#",
                             "title", "A config of chips");
    json_object_update_new(json, describe_mapping(CONFIG_KEYS));
    command_print_json(json);
    return true;
}

const struct command SCHEMA_COMMAND = {
    "schema",
    "",
    0,
    0,
    0,
    "print a JSON Schema of configs, for editors",
    "chips schema > chips.schema.json",
    print_schema,
};
