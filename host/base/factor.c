#include "base/factor.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { WIDEST_TERMINAL_CELL = 24, MOST_LEGEND_LINES = 50 };

/* A level is stored as its number, then a byte for `is_json`, and then its text. */
enum { JSON_FLAG_AT = sizeof(double), TEXT_AT = JSON_FLAG_AT + 1 };

struct factor factor_create(const char *name, char *label) {
    return (struct factor){.name = text_copy(name), .label = label ? label : text_copy(name)};
}

void factor_free(struct factor *factor) {
    free(factor->name);
    free(factor->label);
    catalog_free(&factor->levels);
    catalog_free(&factor->labels);
}

struct level level_of_text(const char *text) {
    return (struct level){.text = text, .number = NAN, .label = text};
}

bool level_is_mapping(struct level level) {
    return level.is_json && strpbrk(level.text, "{\"");
}

/* Returns the level as it is stored, for the caller to free. */
static char *pack_level(struct level level, size_t *size) {
    *size = TEXT_AT + strlen(level.text) + 1;
    char *entry = NEW_ARRAY(char, *size);
    double number = isnan(level.number) ? NAN : level.number; /* Every NaN gets the same bits. */
    memcpy(entry, &number, sizeof number);
    entry[JSON_FLAG_AT] = (char)level.is_json;
    memcpy(entry + TEXT_AT, level.text, *size - TEXT_AT);
    return entry;
}

static void label_new_level(struct factor *factor, struct level level) {
    uint32_t index = factor->labels.count;
    char *label = text_copy(level.label);
    while (catalog_add(&factor->labels, label, strlen(label) + 1) != index)
        text_append(&label, " (%s)", level.text);
    if (level_is_mapping(level) && text_span(label, SIZE_MAX).columns > WIDEST_TERMINAL_CELL)
        factor->has_long_mappings = true;
    free(label);
}

uint32_t factor_add(struct factor *factor, struct level level) {
    size_t size;
    char *entry = pack_level(level, &size);
    uint32_t index = catalog_add(&factor->levels, entry, size);
    free(entry);
    if (index == factor->labels.count)
        label_new_level(factor, level);
    return index;
}

uint32_t factor_find(const struct factor *factor, struct level level) {
    size_t size;
    char *entry = pack_level(level, &size);
    uint32_t index = catalog_find(&factor->levels, entry, size);
    free(entry);
    return index;
}

struct level factor_level(const struct factor *factor, uint32_t index) {
    const char *entry = catalog_entry(&factor->levels, index);
    struct level level = {.text = entry + TEXT_AT,
                          .is_json = entry[JSON_FLAG_AT],
                          .label = catalog_entry(&factor->labels, index)};
    memcpy(&level.number, entry, sizeof level.number);
    return level;
}

bool factor_has_legend(const struct factor *factor) {
    return factor->has_long_mappings && factor_count(factor) <= MOST_LEGEND_LINES;
}

char *factor_terminal_text(const struct factor *factor, uint32_t index) {
    if (factor_has_legend(factor))
        return text_format("#%u", index + 1);
    struct level level = factor_level(factor, index);
    return text_copy(level_is_mapping(level) ? level.label : level.text);
}

void factor_print_legend(const struct factor *factor, FILE *file) {
    for (uint32_t index = 0; factor_has_legend(factor) && index < factor_count(factor); index++) {
        char *line =
            text_format("%s #%u: %s", factor->name, index + 1, factor_level(factor, index).label);
        char *shown = text_printable(line, "");
        fprintf(file, "%s\n", shown);
        free(shown);
        free(line);
    }
}
