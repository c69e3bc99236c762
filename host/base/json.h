/* JSON as text, in the same bytes with every Jansson, and single values out of it. */
#ifndef CHIPS_BASE_JSON_H
#define CHIPS_BASE_JSON_H

#include <jansson.h>
#include <stdio.h>

/* As json_dumps() with JSON_STYLE and `flags`. The caller frees it. */
char *json_spell(const json_t *value, size_t flags);

/* Indented, and with all that could steer a terminal escaped. No newline follows. */
void json_print(FILE *file, const json_t *value);

/* As json_spell() has it: 2.0, 1e15, 1e-7, or null if it is not finite. */
void json_put_real(FILE *file, double number);

/* A JSON string, or null for NULL. */
void json_put_text(FILE *file, const char *text);

/* A string as it is, NULL as "", and anything else as JSON with sorted keys. The caller frees it.
 */
char *json_text(const json_t *value);

/* As a file holds it, with no spaces and the keys in their own order. The caller frees it. */
char *json_compact(const json_t *value);

/* NaN if the field is missing or is not a number. */
double json_field_number(const json_t *object, const char *field);

/* A whole number, whether it is written 1 or 1.0, and 0 for anything else. */
json_int_t json_whole(const json_t *value);

#endif
