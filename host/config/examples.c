#include "config/examples.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

const struct example *example_find(const char *name, struct error *error) {
    size_t count = 0;
    while (EXAMPLES[count].name)
        count++;
    const char **names = NEW_ARRAY(const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        names[i] = EXAMPLES[i].name;
    char *stem = text_prefix(path_name(name), strcspn(path_name(name), "."));
    int index = text_find(stem, names);
    if (index < 0) {
        char *advice = text_suggest(stem, names);
        error_set(error, STATUS_USAGE, "there is no example '%.60s'; %s", name, advice);
        free(advice);
    }
    free(stem);
    free(names);
    return index < 0 ? NULL : &EXAMPLES[index];
}
