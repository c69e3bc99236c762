#include "base/json.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

struct digits json_real_digits(double number) {
    struct digits digits = isfinite(number) ? digits_of_real(number) : (struct digits){"null"};
    char *text = digits.text;
    char *exponent = strchr(text, 'e');
    if (exponent)
        snprintf(exponent, 8, "e%ld", strtol(exponent + 1, NULL, 10));
    if (!strpbrk(text, ".en"))
        memcpy(text + strlen(text), ".0", sizeof ".0");
    return digits;
}

void json_put_real(FILE *file, double number) {
    fputs(json_real_digits(number).text, file);
}

/* Jansson 2.14 gives a real an exponent from 1e15 on, and later versions only from 1e16. So reals
 * with 16 digits before the point are rewritten. */
char *json_spell(const json_t *value, size_t flags) {
    char *dumped = allocated(json_dumps(value, flags | JSON_STYLE | JSON_ENCODE_ANY));
    if (!strstr(dumped, "0.0"))
        return dumped;
    struct text_builder builder;
    FILE *file = text_begin(&builder);
    bool is_quoted = false;
    for (char *at = dumped; *at;) {
        size_t digits = strspn(at, "0123456789");
        if (!is_quoted && digits == 16 && at[digits] == '.') {
            json_put_real(file, strtod(at, &at));
            continue;
        }
        is_quoted ^= *at == '"';
        size_t length = digits ? digits : *at == '\\' ? 2 : 1;
        fwrite(at, 1, length, file);
        at += length;
    }
    free(dumped);
    return text_end(&builder);
}

/* Only a string can hold what text_printable() escapes, and its escapes are also JSON's. */
void json_print(FILE *file, const json_t *value) {
    char *spelled = json_spell(value, JSON_INDENT(2));
    char *printable = text_printable(spelled, "\n");
    fputs(printable, file);
    free(printable);
    free(spelled);
}

void json_put_text(FILE *file, const char *text) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyz0123456789_-. ";
    if (text && !text[strspn(text, PLAIN)]) {
        fputc('"', file);
        fputs(text, file);
        fputc('"', file);
        return;
    }
    json_t *value = json_string(text);
    json_dumpf(value ? value : json_null(), file, JSON_ENCODE_ANY);
    json_decref(value);
}

char *json_text(const json_t *value) {
    if (!value || json_is_string(value))
        return text_copy(value ? json_string_value(value) : "");
    return json_spell(value, JSON_SORT_KEYS);
}

char *json_compact(const json_t *value) {
    return json_spell(value, JSON_COMPACT);
}

double json_field_number(const json_t *object, const char *field) {
    const json_t *value = json_object_get(object, field);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

json_int_t json_whole(const json_t *value) {
    double real = json_real_value(value);
    if (json_is_integer(value))
        return json_integer_value(value);
    return real == floor(real) && fabs(real) < 1e18 ? (json_int_t)real : 0;
}

/* In JSON, a '<' can only be inside a string, where its escape means the same. */
void json_put_in_html(FILE *file, const char *json) {
    while (*json) {
        size_t length = strcspn(json, "<");
        fwrite(json, 1, length, file);
        fputs(json[length] ? "\\u003c" : "", file);
        json += length + (json[length] != '\0');
    }
}
