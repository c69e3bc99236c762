#include "base/text.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

enum { LONGEST_WORD = 64 };

char *text_lower(const char *text) {
    char *lower = text_copy(text);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return lower;
}

char *text_copy(const char *text) {
    return allocated(strdup(text));
}

char *text_vformat(const char *format, va_list arguments) {
    char *text = NULL;
    return allocated(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

void text_append(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *tail = text_vformat(format, arguments);
    va_end(arguments);
    char *whole = text_format("%s%s", *text ? *text : "", tail);
    free(tail);
    free(*text);
    *text = whole;
}

FILE *text_begin(struct text_builder *builder) {
    builder->file = allocated(open_memstream(&builder->text, &builder->size));
    return builder->file;
}

char *text_end(struct text_builder *builder) {
    return allocated(fclose(builder->file) == 0 ? builder->text : NULL);
}

struct grouped text_grouped(double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.0f", number);
    struct grouped grouped = {{0}};
    char *end = grouped.text;
    for (size_t i = 0, length = strlen(digits); i < length; i++) {
        if (i && (length - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    return grouped;
}

struct figure_text text_figure(int decimals, double number) {
    struct figure_text figure;
    if (number != 0 && fabs(number) < pow(10, 1 - decimals))
        snprintf(figure.text, sizeof figure.text, "%#.3g", number);
    else
        snprintf(figure.text, sizeof figure.text, "%.*f", decimals, number);
    return figure;
}

int text_find(const char *word, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (strcasecmp(word, names[i]) == 0)
            return i;
    return -1;
}

static size_t edit_distance(const char *word, const char *name) {
    size_t length = strnlen(word, LONGEST_WORD), row[LONGEST_WORD + 1];
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t best =
                diagonal + (tolower((unsigned char)word[i - 1]) != tolower((unsigned char)*name));
            size_t shorter = row[i] < row[i - 1] ? row[i] : row[i - 1];
            diagonal = row[i];
            row[i] = best < shorter + 1 ? best : shorter + 1;
        }
    }
    return row[length];
}

char *text_suggest(const char *word, const char *const *names) {
    const char *nearest = NULL;
    size_t least = 2 + strnlen(word + strspn(word, "-"), LONGEST_WORD) / 3;
    for (size_t i = 0; names[i]; i++) {
        size_t distance = edit_distance(word, names[i]);
        if (distance < least) {
            least = distance;
            nearest = names[i];
        }
    }
    if (nearest)
        return text_format("did you mean '%s'?", nearest);
    struct text_builder list;
    fputs("use one of:", text_begin(&list));
    for (size_t i = 0; names[i] && i < LONGEST_WORD; i++)
        fprintf(list.file, "%s %s", i ? "," : "", names[i]);
    return text_end(&list);
}

/* Decodes the first character, and returns its length in bytes. Invalid UTF-8 gives the code -1. */
static size_t take_character(const char *text, int32_t *code) {
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), code);
    if (size <= 0)
        *code = -1;
    return size > 0 ? (size_t)size : 1;
}

/* The unsafe characters are controls, those that break or reorder a line, and the two that XML
 * forbids. */
static bool is_unsafe(int32_t code) {
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CC || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

char *text_printable(const char *text, const char *kept) {
    struct text_builder shown;
    FILE *file = text_begin(&shown);
    for (size_t size; *text; text += size) {
        int32_t code;
        size = take_character(text, &code);
        if (code < 0)
            fprintf(file, "\\x%02x", (unsigned char)*text);
        else if (!is_unsafe(code) || strchr(kept, *text))
            fwrite(text, 1, size, file);
        else if (isspace((unsigned char)*text))
            fputc(' ', file);
        else
            fprintf(file, "\\u%04x", (unsigned)code);
    }
    return text_end(&shown);
}

struct span text_span(const char *text, size_t most_columns) {
    struct span span = {0};
    while (text[span.bytes]) {
        int32_t code;
        size_t size = take_character(text + span.bytes, &code);
        size_t columns = code < 0 ? 1 : (size_t)utf8proc_charwidth(code);
        if (span.columns + columns > most_columns)
            break;
        span = (struct span){span.bytes + size, span.columns + columns};
    }
    return span;
}

char *text_file_name(const char *text) {
    char *name = allocated(strndup(text, LONGEST_WORD));
    for (char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && (*c != '-' || c == name))
            *c = '_';
    return name;
}
