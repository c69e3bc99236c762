#include "analysis/factor.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

struct factor factor_create(const char *name, char *label) {
    return (struct factor){.name = text_copy(name), .label = label ? label : text_copy(name)};
}

void factor_free(struct factor *factor) {
    free(factor->name);
    free(factor->label);
    catalog_free(&factor->values);
    catalog_free(&factor->labels);
}

/* Returns a value as it is stored, for the caller to free. */
static char *entry_of(double number, const char *text, size_t *size) {
    *size = sizeof number + strlen(text) + 1;
    char *entry = NEW_ARRAY(char, *size);
    memcpy(entry, &number, sizeof number);
    memcpy(entry + sizeof number, text, *size - sizeof number);
    return entry;
}

uint32_t factor_add(struct factor *factor, double number, const char *text) {
    size_t size;
    char *entry = entry_of(number, text, &size);
    uint32_t value = catalog_add(&factor->values, entry, size);
    free(entry);
    return value;
}

uint32_t factor_find(const struct factor *factor, const char *text) {
    size_t size;
    char *entry = entry_of(NAN, text, &size);
    uint32_t value = catalog_find(&factor->values, entry, size);
    free(entry);
    return value;
}

const char *factor_own_text(const struct factor *factor, uint32_t value) {
    return (const char *)catalog_entry(&factor->values, value) + sizeof(double);
}

void factor_name_value(struct factor *factor, const char *words) {
    uint32_t value = factor->labels.count;
    char *label = text_copy(words);
    while (catalog_add(&factor->labels, label, strlen(label) + 1) != value)
        text_append(&label, " (%s)", factor_own_text(factor, value));
    free(label);
}

double factor_number(const struct factor *factor, uint32_t value) {
    double number;
    memcpy(&number, catalog_entry(&factor->values, value), sizeof number);
    return number;
}

const char *factor_label(const struct factor *factor, uint32_t value) {
    return factor->labels.count ? catalog_entry(&factor->labels, value)
                                : factor_own_text(factor, value);
}

const char *factor_text(const struct factor *factor, uint32_t value) {
    const char *text = factor_own_text(factor, value);
    return *text == '{' || *text == '[' ? factor_label(factor, value) : text;
}
