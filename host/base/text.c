#include "base/text.h"

#include "base/bytes.h"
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

char *text_prefix(const char *text, size_t length) {
    length = strnlen(text, length);
    return memcpy(allocate(length + 1, 1), text, length);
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

bool text_matches(const char *pattern, const char *text) {
    for (; !strchr("*#(|)", *pattern); pattern++, text++)
        if (*pattern != *text)
            return false;
    if (*pattern == '|' || *pattern == ')')
        return text_matches(strchr(pattern, ')') + 1, text);
    if (*pattern == '#')
        return isdigit((unsigned char)*text) &&
               text_matches(pattern + 1, text + strspn(text, "0123456789"));
    if (*pattern == '*')
        return text_matches(pattern + 1, text) || (*text && text_matches(pattern, text + 1));

    for (; *pattern && *pattern != ')'; pattern += 1 + strcspn(pattern + 1, "|)"))
        if (text_matches(pattern + 1, text))
            return true;
    return !*pattern && !*text;
}

static size_t edit_distance(const char *word, const char *name) {
    size_t length = strnlen(word, LONGEST_WORD);
    size_t row[LONGEST_WORD + 1];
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
    struct bytes shown = {0};
    for (size_t size; *text; text += size) {
        int32_t code;
        char escape[16] = " ";
        size = take_character(text, &code);
        bool is_kept = code >= 0 && (!is_unsafe(code) || strchr(kept, *text));
        if (!is_kept && !isspace((unsigned char)*text))
            snprintf(escape, sizeof escape, code < 0 ? "\\x%02x" : "\\u%04x",
                     code < 0 ? (unsigned char)*text : (unsigned)code);
        bytes_put(&shown, is_kept ? text : escape, is_kept ? size : strlen(escape));
    }
    bytes_put(&shown, "", 1);
    return (char *)shown.data;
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
    char *name = text_prefix(text, LONGEST_WORD);
    for (char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && (*c != '-' || c == name))
            *c = '_';
    return name;
}

void text_write_xml(const char *text, FILE *file) {
    char *printable = text_printable(text, "\n");
    for (const char *letter = printable; *letter; letter++)
        if (strchr("<>&\"'", *letter))
            fprintf(file, "&#%d;", *letter);
        else
            fputc(*letter, file);
    free(printable);
}

void names_take(struct names *names, char *name) {
    RESERVE(names->item, names->capacity, names->count + 1);
    names->item[names->count++] = name;
}

void names_free(struct names *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->item[i]);
    free(names->item);
}
