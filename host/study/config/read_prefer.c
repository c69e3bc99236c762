#include "study/config/read_prefer.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/policy/formulas.h"
#include "study/config/value.h"

#include <ctype.h>
#include <string.h>

static const char NAME_LETTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

void formula_shelf_free(struct formula_shelf *shelf) {
    for (size_t i = 0; i < shelf->parsed.count; i++)
        formula_release(shelf->item[i]);
    free(shelf->item);
    catalog_free(&shelf->parsed);
    catalog_free(&shelf->checked);
}

static bool is_name(const char *text) {
    return isalpha((unsigned char)*text) && !text[strspn(text, NAME_LETTERS)];
}

static bool read_params(const struct node *node, struct param_names *names, double *values,
                        struct error *error) {
    if (!node || node->kind == NODE_NULL)
        return true;
    if (node->kind != NODE_MAP)
        return REFUSE(error, node, "params must be a mapping; write it like {a: 0.05}");
    if (node->count > 2 * MAX_PARAMS)
        return REFUSE(error, node, "there are %u params, and the limit is %d", node->count / 2,
                      MAX_PARAMS);

    for (uint32_t i = 0; i < node->count; i += 2, names->count++) {
        const struct node *key = node->items[i];
        if (!is_name(key->text) || strlen(key->text) > MAX_PARAM_BYTES)
            return REFUSE(error, key,
                          "'%.60s' is not a name of up to %d letters, digits and _; write params "
                          "like {a: 0.05}",
                          key->text, MAX_PARAM_BYTES);
        if (text_find(key->text, FORMULA_NAMES) >= 0 || text_find(key->text, PREFERENCE_NAMES) >= 0)
            return REFUSE(error, key,
                          "'%s' already has a meaning in 'prefer'; give the param another name",
                          key->text);
        for (size_t at = 0; key->text[at]; at++)
            names->name[names->count][at] = (char)tolower((unsigned char)key->text[at]);
        if (!value_real(node->items[i + 1], key->text, -MAX_PARAM, MAX_PARAM, &values[names->count],
                        error))
            return false;
    }
    return true;
}

static struct formula *take_formula(struct formula_shelf *shelf, const struct node *node,
                                    const struct param_names *names, struct error *error) {
    struct bytes name = {0};
    bytes_put(&name, names, sizeof *names);
    bytes_put(&name, node->text, strnlen(node->text, MAX_FORMULA_BYTES + 1));
    struct digest key = digest_of_bytes(&name);
    uint32_t number = catalog_find(&shelf->parsed, &key, sizeof key);
    if (number != NOT_IN_CATALOG)
        return shelf->item[number];

    struct formula *formula = formula_create(node->text, names, error);
    if (!formula) {
        location_error(error, node->location, "%s", error->message);
        return NULL;
    }
    number = catalog_add(&shelf->parsed, &key, sizeof key);
    RESERVE(shelf->item, shelf->capacity, number + 1);
    return shelf->item[number] = formula;
}

/* A single word may be a misspelt preference or a misspelt name in a formula, so the error suggests
 * from both. */
static bool check_word(const struct node *node, const struct param_names *params,
                       struct error *error) {
    const char *names[PREFERENCES + 16 + MAX_PARAMS] = {0};
    const char **end = names;
    for (const char *const *name = PREFERENCE_NAMES; *name; name++)
        *end++ = *name;
    for (const char *const *name = FORMULA_NAMES; *name; name++)
        *end++ = *name;
    for (unsigned i = 0; i < params->count; i++)
        *end++ = params->name[i];
    int index;
    return value_choice(node, "preference", names, &index, error);
}

static bool read_entry(const struct node *node, const struct param_names *names,
                       struct formula_shelf *shelf, struct strategy *strategy,
                       struct error *error) {
    unsigned entry = strategy->preferences++;
    int index = text_find(node->text, PREFERENCE_NAMES);
    if (node->kind != NODE_TEXT)
        return REFUSE(error, node,
                      "a preference must be one name or a formula; put a formula in quotes");

    for (unsigned i = 0; index >= 0 && i < entry; i++)
        if (!strategy->formulas[i] && strategy->prefer[i] == (enum preference)index)
            return REFUSE(error, node, "'%s' is listed twice; keep one", node->text);
    if (index >= 0) {
        strategy->prefer[entry] = (enum preference)index;
        return true;
    }
    if ((is_name(node->text) && !check_word(node, names, error)) ||
        !(strategy->formulas[entry] = take_formula(shelf, node, names, error)))
        return false;
    strategy->has_formulas = true;
    strategy->method = strategy->formulas[entry]->reads_position ? METHOD_RULE : strategy->method;
    return true;
}

static const struct node *entry_at(const struct node *prefer, unsigned entry) {
    return prefer->kind == NODE_LIST ? prefer->items[entry] : prefer;
}

bool read_prefer(const struct node *prefer, const struct node *params, struct formula_shelf *shelf,
                 struct strategy *strategy, struct error *error) {
    struct param_names names = {0};
    unsigned entries = prefer->kind == NODE_LIST ? prefer->count : 1;
    unsigned used = 0;
    if (entries > MAX_PREFERENCES)
        return REFUSE(error, prefer, "'prefer' has %u entries, and the limit is %d", entries,
                      MAX_PREFERENCES);
    if (!read_params(params, &names, strategy->params, error))
        return false;

    for (unsigned entry = 0; entry < entries; entry++) {
        if (!read_entry(entry_at(prefer, entry), &names, shelf, strategy, error))
            return false;
        used |= strategy->formulas[entry] ? strategy->formulas[entry]->used_params : 0;
    }

    size_t idle = (size_t)__builtin_ctz(~used);
    return idle >= names.count ||
           REFUSE(error, params->items[2 * idle],
                  "no formula uses the param '%s'; use it or remove it", names.name[idle]);
}

bool check_formulas(const struct node *prefer, const struct rules *rules,
                    struct formula_shelf *shelf, const struct strategy *strategy,
                    struct error *error) {
    bool is_safe = true;
    for (unsigned entry = 0; entry < strategy->preferences; entry++)
        is_safe &= !strategy->formulas[entry] || strategy->formulas[entry]->is_always_finite;
    if (is_safe)
        return true;

    struct digest key = lineup_key("finite", rules, &(struct lineup){{*strategy}});
    unsigned entry;
    bool hides_nan;
    if (catalog_find(&shelf->checked, &key, sizeof key) != NOT_IN_CATALOG)
        return true;
    if (!prefer_check(strategy, rules, shelf->observer, &entry, &hides_nan, error))
        return REFUSE(error, entry_at(prefer, entry), "%s", error->message);
    shelf->hides_nan = hides_nan ? prefer : shelf->hides_nan;
    catalog_add(&shelf->checked, &key, sizeof key);
    return true;
}

/* The formula is checked as if it were a strategy, on every move that the other rules allow. */
bool check_allow(const struct node *node, const struct rules *rules, struct formula_shelf *shelf,
                 struct error *error) {
    struct strategy strategy = {
        .preferences = 1,
        .has_formulas = true,
        .formulas = {take_formula(shelf, node, &(struct param_names){0}, error)}};
    struct rules others = *rules;
    others.allow[0] = '\0';
    others.allow_reads_position = false;
    return check_formulas(node, &others, shelf, &strategy, error);
}
