#include "study/config/value.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum parse_status { READ_OK, READ_NOT_NUMBER, READ_LEADING_ZERO, READ_TOO_FINE, READ_TOO_LARGE };

enum { MOST_KEYS = 32 }; /* The most keys that one table may have. */

/* This is above every limit in a config, and far below where a fixed_t overflows. */
#define FIXED_HUGE ((fixed_t)1e30)

static const char *const BOOLEANS[] = {"false", "true", "no", "yes", "off", "on", "n", "y", NULL};

struct decimal {
    fixed_t digits;
    int64_t exponent;
    unsigned count;
    bool overflowed;
};

/* Zeros wait in the exponent until another digit follows, so 1.000 and 1000 need only one digit. */
static const char *read_digits(const char *text, struct decimal *decimal, int64_t *zeros,
                               bool is_fraction) {
    for (; isdigit((unsigned char)*text) || (*text == '_' && decimal->count); text++) {
        if (*text == '_')
            continue;
        decimal->count++;
        decimal->exponent -= is_fraction;
        ++*zeros;
        if (*text == '0')
            continue;
        for (; *zeros && decimal->digits < FIXED_HUGE; --*zeros)
            decimal->digits *= 10;
        decimal->overflowed |= *zeros > 0;
        decimal->digits += *text - '0';
    }
    return text;
}

static enum parse_status read_hexadecimal(const char *digits, fixed_t *number) {
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (!length || digits[length])
        return READ_NOT_NUMBER;
    *number = (fixed_t)strtoull(digits, NULL, 16) * FIXED_ONE;
    return length > 16 ? READ_TOO_LARGE : READ_OK;
}

static enum parse_status read_fixed(const char *text, fixed_t *number) {
    if (strncasecmp(text, "0x", 2) == 0)
        return read_hexadecimal(text + 2, number);
    bool is_negative = *text == '-';
    text += *text == '-' || *text == '+';
    bool has_leading_zero = text[0] == '0' && (isdigit((unsigned char)text[1]) || text[1] == '_');
    struct decimal decimal = {.exponent = 9};
    int64_t zeros = 0;
    text = read_digits(text, &decimal, &zeros, false);
    if (*text == '.')
        text = read_digits(text + 1, &decimal, &zeros, true);
    if (tolower((unsigned char)*text) == 'e' &&
        isdigit((unsigned char)text[1 + (text[1] == '-' || text[1] == '+')])) {
        char *end;
        int64_t power = strtoll(text + 1, &end, 10);
        decimal.exponent += power > INT32_MAX ? INT32_MAX : power < INT32_MIN ? INT32_MIN : power;
        text = end;
    }

    if (*text || !decimal.count)
        return READ_NOT_NUMBER;
    if (has_leading_zero)
        return READ_LEADING_ZERO;

    for (decimal.exponent += zeros; decimal.digits && decimal.exponent > 0; decimal.exponent--) {
        if (decimal.digits >= FIXED_HUGE)
            return READ_TOO_LARGE;
        decimal.digits *= 10;
    }

    *number = is_negative ? -decimal.digits : decimal.digits;
    return decimal.overflowed                       ? READ_TOO_LARGE
           : decimal.digits && decimal.exponent < 0 ? READ_TOO_FINE
                                                    : READ_OK;
}

struct fixed_text fixed_text(fixed_t number) {
    char reversed[sizeof(struct fixed_text)];
    size_t length = 0;
    fixed_t left = number < 0 ? -number : number;
    for (int location = 0; left || location <= 9; location++, left /= 10) {
        if (location == 9 && length)
            reversed[length++] = '.';
        if (left % 10 || length || location >= 9)
            reversed[length++] = (char)('0' + left % 10);
    }

    struct fixed_text text = {"-"};
    for (char *end = text.text + (number < 0); length;)
        *end++ = reversed[--length];
    return text;
}

static bool refuse_number(const struct node *node, const char *what, enum parse_status status,
                          struct error *error) {
    if (node->kind != NODE_TEXT)
        return REFUSE(error, node, "%s is %s; give one number%s", what,
                      node->kind == NODE_NULL ? "empty" : "a list or a mapping",
                      node->kind == NODE_NULL ? "" : ", or list several under 'sweep'");
    if (strchr(node->text, ',') || strcmp(node->text, "000") == 0)
        return REFUSE(error, node,
                      "%s has a comma in a number; write it like 1e6, 1_000_000 or 0.5", what);
    if (status == READ_LEADING_ZERO)
        return REFUSE(error, node,
                      "%s is '%.60s', and a leading zero can mean octal; write it without", what,
                      node->text);
    if (status == READ_TOO_FINE)
        return REFUSE(error, node, "%s is '%.60s'; give at most 9 decimal places", what,
                      node->text);
    if (status == READ_TOO_LARGE)
        return REFUSE(error, node, "%s is '%.60s', which is past the limit; give a smaller number",
                      what, node->text);
    return REFUSE(error, node, "%s is '%.60s', which is not a number; write it like 12 or 1e9",
                  what, node->text);
}

bool value_fixed(const struct node *node, const char *what, fixed_t *number, struct error *error) {
    enum parse_status status = read_fixed(node->text, number);
    return status == READ_OK || refuse_number(node, what, status, error);
}

bool value_whole(const struct node *node, const char *what, uint64_t least, uint64_t most,
                 uint64_t *number, struct error *error) {
    fixed_t fixed = 0;
    enum parse_status status = read_fixed(node->text, &fixed);
    if (status == READ_NOT_NUMBER || status == READ_LEADING_ZERO)
        return refuse_number(node, what, status, error);

    const char *fault = NULL;
    if (status == READ_TOO_FINE || fixed % FIXED_ONE)
        fault = "not a whole number";
    else if (fixed < 0)
        fault = "negative";
    else if (status == READ_TOO_LARGE || fixed / FIXED_ONE > most)
        fault = "past the limit";
    else if (fixed / FIXED_ONE < least)
        fault = "too small";

    *number = (uint64_t)(fixed / FIXED_ONE);
    if (!fault)
        return true;
    struct fixed_text limit = fixed_text((fixed_t)most * FIXED_ONE);
    return REFUSE(error, node, "%s is %.60s, which is %s; give a whole number from %u to %s", what,
                  node->text, fault, (unsigned)least, most == (uint64_t)1e15 ? "1e15" : limit.text);
}

bool value_small(const struct node *node, const char *what, unsigned least, unsigned most,
                 unsigned *number, struct error *error) {
    uint64_t whole = 0;
    bool valid = value_whole(node, what, least, most, &whole, error);
    *number = (unsigned)whole;
    return valid;
}

/* Converts text that read_fixed() accepts as a number to the nearest double. */
static double nearest_real(const char *text) {
    char *plain = text_copy(text);
    char *end = plain;
    for (; *text; text++)
        if (*text != '_')
            *end++ = *text;
    *end = '\0';
    double number = strtod(plain, NULL);
    free(plain);
    return number == 0 ? 0 : number; /* Never -0. */
}

bool value_real(const struct node *node, const char *what, double least, double most,
                double *number, struct error *error) {
    fixed_t fixed = 0;
    enum parse_status status = read_fixed(node->text, &fixed);
    if (status == READ_NOT_NUMBER || status == READ_LEADING_ZERO)
        return refuse_number(node, what, status, error);
    *number = nearest_real(node->text);
    return (*number >= least && *number <= most) ||
           REFUSE(error, node, "%s is %.60s, which is past the limit; give a number from %g to %g",
                  what, node->text, least, most);
}

bool value_choice(const struct node *node, const char *what, const char *const *names, int *index,
                  struct error *error) {
    *index = text_find(node->text, names);
    if (*index >= 0)
        return true;
    char *advice = text_suggest(node->text, names);
    if (node->kind == NODE_TEXT)
        location_error(error, node->location, "unknown %s '%.60s'; %s", what, node->text, advice);
    else
        location_error(error, node->location, "the %s must be one name; %s", what, advice);
    free(advice);
    return false;
}

bool value_is_none(const struct node *node) {
    static const char *const NONES[] = {"none", "never", "false", "no", "off", NULL};
    return !node || node->kind == NODE_NULL || text_find(node->text, NONES) >= 0;
}

/* `games:5` is one word to YAML. */
static bool refuse_glued(const struct node *node, struct error *error) {
    int length = (int)strcspn(node->text, ":=");
    return REFUSE(error, node,
                  "'%.60s' needs a colon and a space after its key; did you mean '%.*s: %.60s'?",
                  node->text, length < 60 ? length : 60, node->text, node->text + length + 1);
}

bool value_check_keys(const struct node *map, const char *what, const char *const *keys,
                      struct error *error) {
    if (!map || map->kind == NODE_NULL)
        return true;
    if (map->kind != NODE_MAP)
        return strpbrk(map->text, ":=")
                   ? refuse_glued(map, error)
                   : REFUSE(error, map, "%s must be a mapping; write it like {%s: ...}", what,
                            keys[0]);

    for (uint32_t i = 0; i < map->count; i += 2) {
        const struct node *key = map->items[i];
        int index;
        if (strncasecmp(key->text, "x-", 2) == 0 || strcmp(key->text, "$schema") == 0)
            continue;
        if (strpbrk(key->text, ":="))
            return refuse_glued(key, error);
        if (strcmp(key->text, "000") == 0)
            return refuse_number(key, what, READ_LEADING_ZERO, error);
        if (!value_choice(key, "key", keys, &index, error))
            return false;
    }
    return true;
}

/* For a name that is not one of these keys, returns the mapping among them that has it, or NULL. */
static const struct key *find_home(const struct key *keys, const char *name) {
    if (keys_find(keys, name))
        return NULL;
    while (keys->name && !(keys->type == KEY_MAPPING && keys_find(keys->keys, name)))
        keys++;
    return keys->name ? keys : NULL;
}

bool value_check_table(const struct node *map, const char *what, const struct key *keys,
                       struct error *error) {
    const char *names[MOST_KEYS + 1] = {0};
    for (uint32_t i = 0; map && map->kind == NODE_MAP && i < map->count; i += 2) {
        const struct key *home = find_home(keys, map->items[i]->text);
        if (home)
            return REFUSE(error, map->items[i],
                          "'%.60s' belongs under '%s'; write it like '%s: {%.60s: ...}'",
                          map->items[i]->text, home->name, home->name, map->items[i]->text);
    }
    for (size_t i = 0; i < MOST_KEYS && keys[i].name; i++)
        names[i] = keys[i].name;
    return value_check_keys(map, what, names, error);
}

/* Gives 0 for false, 1 for true, and 2 for the third value that a key may list in its `choices`. */
static bool read_boolean(const struct node *node, const struct key *key, const char *what,
                         uint64_t *value, struct error *error) {
    if (key->choices && text_find(node->text, key->choices) >= 0) {
        *value = 2;
        return true;
    }
    int index = text_find(node->text, BOOLEANS); /* Words for false and true alternate there. */
    *value = index % 2 == 1;
    return index >= 0 ||
           REFUSE(error, node, "%s is '%.60s'; use true or false%s%s", what, node->text,
                  key->choices ? ", or " : "", key->choices ? *key->choices : "");
}

bool value_read_key(const struct node *node, const struct key *key, void *owner,
                    struct error *error) {
    const char *what = key->what ? key->what : key->name;
    key_store_usual(key, owner);
    if (!node)
        return true;
    if (key->none && value_is_none(node)) {
        if (key->choices)
            key_store(key, owner, (uint64_t)text_find(key->none, key->choices));
        return true;
    }
    if (key->type == KEY_REAL)
        return value_real(node, what, key->least, key->most,
                          (double *)((char *)owner + key->offset), error);

    uint64_t value = 0;
    bool valid;
    if (key->type == KEY_WHOLE) {
        valid = value_whole(node, what, (uint64_t)key->least,
                            key->most < 0x1p64 ? (uint64_t)key->most : UINT64_MAX, &value, error);
    } else if (key->type == KEY_BOOLEAN) {
        valid = read_boolean(node, key, what, &value, error);
    } else {
        int choice = 0;
        valid = value_choice(node, what, key->choices, &choice, error);
        value = (uint64_t)key->least + (uint64_t)choice;
    }
    key_store(key, owner, value);
    return valid;
}

bool value_read_table(const struct node *map, const char *what, const struct key *keys, void *owner,
                      struct error *error) {
    bool valid = value_check_table(map, what, keys, error);
    for (; valid && keys->name; keys++)
        valid =
            !key_is_simple(keys) || value_read_key(node_get(map, keys->name), keys, owner, error);
    return valid;
}

static json_t *describe_lower(const char *text) {
    char *lower = text_lower(text);
    json_t *json = json_string(lower);
    free(lower);
    return json;
}

/* Whether the 15 digits with which a real is written hold all of it. */
static bool fits_real(fixed_t number) {
    while (number && number % 10 == 0)
        number /= 10;
    return number > -(fixed_t)1e15 && number < (fixed_t)1e15;
}

json_t *value_describe(const struct node *node, const struct key *key) {
    fixed_t number;
    enum key_type type = key ? key->type : KEY_OTHER;
    if ((type == KEY_TEXT || type == KEY_NAME) && key->none && value_is_none(node))
        return json_string(key->none);
    if (type == KEY_TEXT)
        return json_string(node->text);
    if (type == KEY_NAME)
        return describe_lower(node->text);

    int truth = text_find(node->text, BOOLEANS);
    if (truth >= 0 && type == KEY_BOOLEAN)
        return json_boolean(truth % 2);
    if (value_is_none(node))
        return json_string(key && key->none ? key->none : "never");
    if (read_fixed(node->text, &number) != READ_OK)
        return describe_lower(node->text);
    if (number % FIXED_ONE)
        return fits_real(number) ? json_real(nearest_real(node->text))
                                 : json_string(fixed_text(number).text);

    fixed_t whole = number / FIXED_ONE;
    fixed_t most = (fixed_t)1 << 53;
    return whole >= -most && whole <= most ? json_integer((json_int_t)whole)
                                           : json_string(fixed_text(number).text);
}
