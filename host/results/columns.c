#include "results/columns.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stddef.h>

enum { MOST_COLUMNS = 64 };

struct columns {
    struct column_list {
        size_t count;
        struct field item[MOST_COLUMNS];
    } of[RECORD_KINDS];
};

#define EACH_COLUMN(field, columns, kind)                                                          \
    for (const struct field *(field) = (columns)->of[kind].item;                                   \
         (field) < (columns)->of[kind].item + (columns)->of[kind].count; (field)++)

#define IN_FIGURE(member) offsetof(struct figure, member)

static struct field *add_figure(struct column_list *list, const char *prefix, const char *name,
                                unsigned measure, size_t member) {
    struct field *field = &list->item[list->count++];
    snprintf(field->name, sizeof field->name, "%s%s", prefix, name);
    field->offset = offsetof(struct result, figures) + measure * sizeof(struct figure) + member;
    return field;
}

/* The columns of all the simulated values come first, and then those of the exact values. */
static void add_measures(struct column_list *list, const struct scorecard *card) {
    for (unsigned i = 0; i < card->count; i++) {
        const struct measure *measure = card->measures[i];
        if (!measure->is_optional)
            add_figure(list, "", measure->column, i, IN_FIGURE(played));
        if (!measure->is_optional && measure->error_column)
            add_figure(list, "", measure->error_column, i, IN_FIGURE(std_error));
    }
    for (unsigned i = 0; i < card->count; i++)
        if (!card->measures[i]->is_optional)
            add_figure(list, "exact_", card->measures[i]->column, i, IN_FIGURE(exact));
}

static void add_optional_measures(struct column_list *list, const struct scorecard *card,
                                  unsigned extras) {
    for (unsigned i = 0; i < card->count; i++) {
        const struct measure *measure = card->measures[i];
        unsigned extra = (unsigned)EXTRA_MEASURE << i;
        if (!measure->is_optional || !(extras & extra))
            continue;
        add_figure(list, "", measure->column, i, IN_FIGURE(played))->extra = extra;
        add_figure(list, "exact_", measure->column, i, IN_FIGURE(exact))->extra = extra;
        if (measure->error_column)
            add_figure(list, "", measure->error_column, i, IN_FIGURE(std_error))->flags =
                JSON_ONLY | SPARSE;
    }
}

struct columns *columns_create(const struct scorecard *card, unsigned extras) {
    struct columns *columns = NEW(struct columns);
    for (enum record_kind kind = 0; kind < RECORD_KINDS; kind++)
        for (size_t i = 0; i < FIELD_TABLES[kind].count; i++) {
            const struct field *field = &FIELD_TABLES[kind].item[i];
            struct column_list *list = &columns->of[kind];
            if (field->type == FIELD_MEASURES)
                add_measures(list, card);
            else if (field->type == FIELD_OPTIONAL_MEASURES)
                add_optional_measures(list, card, extras);
            else if (!(field->extra & ~extras))
                list->item[list->count++] = *field;
        }
    return columns;
}

static const void *member_of(const struct field *field, const void *record) {
    return (const char *)record + field->offset;
}

/* Where nothing was played, a swept number of games still tells the rows apart. */
static void write_games(const struct result *result, struct csv *csv) {
    const struct setting *swept = settings_find(&result->settings, "games");
    if (result->games || swept)
        csv_integer(csv, result->games ? result->games : (uint64_t)swept->number);
    else
        csv_text(csv, "");
}

static void write_cell(const struct field *field, const void *record, struct csv *csv) {
    const void *member = member_of(field, record);
    if (field->type == FIELD_GAMES)
        write_games(record, csv);
    else if (field->type == FIELD_TEXT)
        csv_text(csv, *(char *const *)member ? *(char *const *)member : "");
    else if (field->type == FIELD_REAL || isnan(*(const double *)member))
        csv_real(csv, *(const double *)member);
    else
        csv_integer(csv, (uint64_t) * (const double *)member);
}

void columns_write_csv(const struct columns *columns, enum record_kind kind, const void *record,
                       struct csv *csv) {
    EACH_COLUMN(field, columns, kind) {
        if (field->flags & JSON_ONLY)
            continue;
        if (record)
            write_cell(field, record, csv);
        else
            csv_text(csv, field->name);
    }
    csv_end_row(csv);
}

static void write_value(const struct field *field, const void *member, FILE *file) {
    if (field->type == FIELD_GAMES)
        fprintf(file, *(const uint64_t *)member ? "%" PRIu64 : "null", *(const uint64_t *)member);
    else if (field->type == FIELD_TEXT)
        json_put_text(file, *(char *const *)member);
    else if (field->type == FIELD_REAL || isnan(*(const double *)member))
        json_put_real(file, *(const double *)member);
    else if (field->type == FIELD_WHOLE)
        fprintf(file, "%.0f", *(const double *)member);
    else
        fputs(*(const double *)member > 0 ? "true" : "false", file);
}

void columns_write_json(const struct columns *columns, enum record_kind kind, const void *record,
                        const char *before, FILE *file) {
    EACH_COLUMN(field, columns, kind) {
        const void *member = member_of(field, record);
        if (field->flags & CSV_ONLY || (field->flags & SPARSE && isnan(*(const double *)member)))
            continue;
        fprintf(file, "%s\"%s\":", before, field->name);
        write_value(field, member, file);
        before = ",";
    }
}

static bool read_value(const struct field *field, void *member, const json_t *value) {
    bool is_whole = json_is_integer(value) && json_integer_value(value) >= 0,
         is_unknown = json_is_null(value) || (!value && (field->flags & SPARSE || field->extra));
    if (field->type == FIELD_GAMES) {
        *(uint64_t *)member = (uint64_t)json_integer_value(value);
        return is_whole || is_unknown;
    }
    if (field->type == FIELD_TEXT) {
        *(char **)member = json_is_string(value) ? text_copy(json_string_value(value)) : NULL;
        return json_is_string(value) || is_unknown;
    }
    *(double *)member = is_unknown ? NAN : json_is_true(value) ? 1 : json_number_value(value);
    return is_unknown || (field->type == FIELD_BOOLEAN ? json_is_boolean(value)
                          : field->type == FIELD_WHOLE ? is_whole
                                                       : json_is_number(value));
}

bool columns_read_json(const struct columns *columns, enum record_kind kind, void *record,
                       const json_t *object) {
    bool valid = true;
    EACH_COLUMN(field, columns, kind) {
        if (!(field->flags & CSV_ONLY))
            valid &= read_value(field, (char *)record + field->offset,
                                json_object_get(object, field->name));
    }
    return valid;
}
