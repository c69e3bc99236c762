/* Single values out of JSON, for showing. */
#ifndef CHIPS_BASE_JSON_H
#define CHIPS_BASE_JSON_H

#include <jansson.h>

/* A string as it is, NULL as "", and anything else as JSON with sorted keys. The caller frees it.
 */
char *json_text(const json_t *value);

/* As a file holds it, with no spaces and the keys in their own order. The caller frees it. */
char *json_compact(const json_t *value);

/* NaN if the field is missing or is not a number. */
double json_field_number(const json_t *object, const char *field);

#endif
