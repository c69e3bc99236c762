#include "sim/backend.h"

#include "base/memory.h"

void backends_add(struct backends *list, struct backend *backend) {
    RESERVE(list->item, list->capacity, list->count + 1);
    list->item[list->count++] = backend;
}

void backends_free(struct backends *list) {
    for (size_t i = 0; i < list->count; i++)
        if (list->item[i])
            list->item[i]->destroy(list->item[i]);
    free(list->item);
    free(list->hint);
}
