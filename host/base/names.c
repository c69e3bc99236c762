#include "base/names.h"

#include "base/memory.h"

void names_take(struct names *names, char *name) {
    RESERVE(names->item, names->capacity, names->count + 1);
    names->item[names->count++] = name;
}

void names_free(struct names *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->item[i]);
    free(names->item);
}
