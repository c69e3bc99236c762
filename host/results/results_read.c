/* Jansson parses each value. Only the outer object and the list of points are stepped through here,
 * so that a million points never have to be in memory together. */
#include "results/results.h"

#include <ctype.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct cursor {
    const char *at;
    const char *end;
    void (*visit)(void *context, json_t *head, json_t *record);
    void *context;
    json_t *head;
    struct error *error;
};

static bool take(struct cursor *cursor, char wanted) {
    while (cursor->at < cursor->end && isspace((unsigned char)*cursor->at))
        cursor->at++;
    bool found = cursor->at < cursor->end && *cursor->at == wanted;
    cursor->at += found;
    return found;
}

static json_t *take_value(struct cursor *cursor) {
    json_error_t cause;
    json_t *value = json_loadb(cursor->at, (size_t)(cursor->end - cursor->at),
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &cause);
    cursor->at += value ? cause.position : 0;
    return value;
}

static bool take_points(struct cursor *cursor) {
    if (!file_check_format(cursor->head, "chips-results", RESULTS_FORMAT, cursor->error) ||
        !take(cursor, '['))
        return false;
    if (take(cursor, ']'))
        return true;
    do {
        json_t *record = take_value(cursor);
        bool is_record = json_is_object(record);
        if (is_record)
            cursor->visit(cursor->context, cursor->head, record);
        json_decref(record);
        if (!is_record)
            return false;
    } while (take(cursor, ','));
    return take(cursor, ']');
}

static bool take_file(struct cursor *cursor) {
    bool valid = take(cursor, '{'), has_points = false;
    for (bool more = valid; more; more = valid && take(cursor, ',')) {
        json_t *key = take_value(cursor);
        valid = json_is_string(key) && take(cursor, ':');
        if (valid && strcmp(json_string_value(key), "points") == 0)
            valid = has_points = take_points(cursor);
        else if (valid)
            valid =
                json_object_set_new(cursor->head, json_string_value(key), take_value(cursor)) == 0;
        json_decref(key);
    }
    return valid && has_points && take(cursor, '}');
}

bool results_read(const char *path, void (*visit)(void *context, json_t *head, json_t *record),
                  void *context, struct error *error) {
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return file_fail(error, "read", path);
    size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    char *text = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    bool valid = text != MAP_FAILED;
    if (valid) {
        struct cursor cursor = {text, text + size, visit, context, json_object(), error};
        valid = take_file(&cursor);
        json_decref(cursor.head);
        munmap(text, size);
    }
    if (!valid && !error->message)
        error_set(error, STATUS_FAILURE, "the file is damaged; run its config again to rewrite it");
    if (!valid)
        error_prefix(error, "%s", path);
    return valid;
}
