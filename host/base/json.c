#include "base/json.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>

char *json_text(const json_t *value) {
    if (!value || json_is_string(value))
        return text_copy(value ? json_string_value(value) : "");
    return allocated(json_dumps(value, JSON_STYLE | JSON_ENCODE_ANY | JSON_SORT_KEYS));
}

char *json_compact(const json_t *value) {
    return allocated(json_dumps(value, JSON_STYLE | JSON_ENCODE_ANY | JSON_COMPACT));
}

double json_field_number(const json_t *object, const char *field) {
    const json_t *value = json_object_get(object, field);
    return json_is_number(value) ? json_number_value(value) : NAN;
}
