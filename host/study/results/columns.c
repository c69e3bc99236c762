#include "study/results/columns.h"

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

static bool is_usual(const struct measure *measure) {
    return !measure->is_optional && !measure->is_derived;
}

/* The columns of all the simulated values come first, and then those of the exact values. */
static void add_measures(struct column_list *list, const struct scorecard *card) {
    for (unsigned i = 0; i < card->count; i++) {
        const struct measure *measure = card->measures[i];
        if (is_usual(measure))
            add_figure(list, "", measure->column, i, IN_FIGURE(played));
        if (is_usual(measure) && measure->error_column)
            add_figure(list, "", measure->error_column, i, IN_FIGURE(std_error));
    }
    for (unsigned i = 0; i < card->count; i++)
        if (is_usual(card->measures[i]))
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
        if (!measure->error_column)
            continue;
        struct field *error = add_figure(list, "", measure->error_column, i, IN_FIGURE(std_error));
        error->flags = JSON_ONLY;
        error->extra = extra;
    }
}

static void add_intervals(struct column_list *list, const struct scorecard *card, unsigned extras) {
    for (unsigned i = 0; i < card->count; i++) {
        if (card->measures[i]->is_optional && !(extras & (unsigned)EXTRA_MEASURE << i))
            continue;
        struct field *field = add_figure(list, card->measures[i]->name, "_interval", i, 0);
        field->type = FIELD_INTERVAL;
        field->flags = JSON_ONLY;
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
            else if (field->type == FIELD_MEASURE_INTERVALS)
                add_intervals(list, card, extras);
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

static void write_interval(const struct figure *figure, const struct result *result, FILE *file) {
    struct interval interval = figure_interval(*figure, result->games);
    if (isnan(interval.low)) {
        fputs("null", file);
        return;
    }
    fputc('[', file);
    json_put_real(file, interval.low);
    fputc(',', file);
    json_put_real(file, interval.high);
    fputc(']', file);
}

static size_t list_length(const struct field *field, const void *record) {
    return *(const size_t *)((const char *)record + field->length_offset);
}

static void write_list(const struct field *field, const void *record, FILE *file) {
    const double *items = member_of(field, record);
    for (size_t i = 0; i < list_length(field, record); i++) {
        fputc(i ? ',' : '[', file);
        json_put_real(file, items[i]);
    }
    fputc(']', file);
}

static bool is_known(const struct field *field, const void *record) {
    const void *member = member_of(field, record);
    if (field->type == FIELD_LIST)
        return list_length(field, record) > 0;
    return field->type == FIELD_TEXT ? *(char *const *)member != NULL
                                     : !isnan(*(const double *)member);
}

static void write_value(const struct field *field, const void *record, FILE *file) {
    const void *member = member_of(field, record);
    if (field->type == FIELD_INTERVAL)
        write_interval(member, record, file);
    else if (field->type == FIELD_LIST)
        write_list(field, record, file);
    else if (field->type == FIELD_GAMES)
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
        if (field->flags & CSV_ONLY || (field->flags & SPARSE && !is_known(field, record)))
            continue;
        fputs(before, file);
        json_put_text(file, field->name);
        fputc(':', file);
        write_value(field, record, file);
        before = ",";
    }
}

static bool read_list(const struct field *field, void *record, struct json_span list) {
    double *items = (double *)((char *)record + field->offset);
    size_t length = 0;
    while (length < field->most && json_span_take_sign(&list, length ? ',' : '['))
        items[length++] = json_span_number(json_span_take_value(&list));
    *(size_t *)((char *)record + field->length_offset) = length;
    return !length || json_span_take_sign(&list, ']');
}

static bool read_value(const struct field *field, void *member, struct json_span value) {
    bool is_unknown =
        json_span_is(value, "null") || (!value.size && (field->flags & SPARSE || field->extra));
    if (field->type == FIELD_TEXT) {
        *(char **)member = is_unknown ? NULL : json_span_text(value);
        return is_unknown || *(char **)member;
    }

    double number = field->type != FIELD_BOOLEAN   ? json_span_number(value)
                    : json_span_is(value, "true")  ? 1
                    : json_span_is(value, "false") ? 0
                                                   : NAN;

    bool is_whole = number >= 0 && number < 0x1p64 && number == floor(number);
    if (field->type == FIELD_GAMES)
        *(uint64_t *)member = is_whole ? (uint64_t)number : 0;
    else
        *(double *)member = number;
    return is_unknown || (field->type == FIELD_REAL ? !isnan(number) : is_whole);
}

bool columns_read_json(const struct columns *columns, enum record_kind kind, void *record,
                       const struct json_members *object) {
    bool valid = true;
    EACH_COLUMN(field, columns, kind) {
        if (field->type == FIELD_LIST)
            valid &= read_list(field, record, json_members_find(object, field->name));
        else if (!(field->flags & CSV_ONLY) && field->type != FIELD_INTERVAL)
            valid &= read_value(field, (char *)record + field->offset,
                                json_members_find(object, field->name));
    }
    return valid;
}
