/* Helpers around Jansson. They write JSON in the same bytes whatever Jansson's version, and read
 * single values. */
#ifndef CHIPS_BASE_JSON_H
#define CHIPS_BASE_JSON_H

#include "base/digits.h"

#include <jansson.h>
#include <stdio.h>

/* As json_dumps() with JSON_STYLE and `flags`. The caller frees the text. */
char *json_spell(const json_t *value, size_t flags);

/* Prints indented JSON, with terminal control characters escaped and no final newline. */
void json_print(FILE *file, const json_t *value);

/* Writes a real number as json_spell() would: 2.0, 1e15, 1e-7, or null if it is not finite. */
void json_put_real(FILE *file, double number);
struct digits json_real_digits(double number);

/* Writes a JSON string, or null if `text` is NULL. */
void json_put_text(FILE *file, const char *text);

/* Writes JSON text so that it cannot end the HTML <script> element that holds it. */
void json_put_in_html(FILE *file, const char *json);

/* Returns a string without its quotes, "" for NULL, and anything else as JSON with sorted keys. The
 * caller frees the text. */
char *json_text(const json_t *value);

/* Returns JSON with no spaces, and with the keys in their own order. The caller frees the text. */
char *json_compact(const json_t *value);

/* Returns NaN if the field is missing or is not a number. */
double json_field_number(const json_t *object, const char *field);

/* Reads a whole number, whether it is written 1 or 1.0. Returns 0 for anything else. */
json_int_t json_whole(const json_t *value);

#endif
