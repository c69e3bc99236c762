#include "schedule/protocol.h"

#include "base/memory.h"

struct bytes message_begin(enum message type) {
    struct bytes message = {0};
    bytes_put_number(&message, type);
    return message;
}

struct bytes message_with_json(enum message type, json_t *json) {
    struct bytes message = message_begin(type);
    char *text = allocated(json_dumps(json, JSON_COMPACT));
    bytes_put_text(&message, text);
    free(text);
    json_decref(json);
    return message;
}

json_t *message_json(struct reader *reader) {
    char *text = reader_text(reader);
    json_t *json = json_loads(text, 0, NULL);
    free(text);
    return json;
}
