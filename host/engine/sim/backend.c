#include "engine/sim/backend.h"

#include "base/memory.h"
#include "base/text.h"

bool variant_exists(unsigned variant) {
    if (variant & VARIANT_CPU)
        return variant == VARIANT_CPU;
    bool is_direct = variant & VARIANT_DIRECT;
    bool chooses = variant & VARIANT_CHOICES;
    bool is_local = variant & VARIANT_LOCAL_TABLES;
    bool is_contest = variant & (VARIANT_PAIRS | VARIANT_MATCH);
    if (variant & VARIANT_MATCH ? variant & VARIANT_PAIRS : variant & VARIANT_TOURNAMENT)
        return false;
    if (variant & VARIANT_TRAINING && (!chooses || is_direct || is_contest))
        return false;
    if (variant & VARIANT_TWO_D6 && (is_direct || (chooses && !is_local)))
        return false;

    /* Direct play joins an edgeless variant only where a contest has automata of several forms. */
    if (variant & VARIANT_EDGELESS)
        return chooses && !is_local && (!is_direct || is_contest);
    return !(is_direct && is_local && chooses);
}

char *variant_options(unsigned variant) {
    static const char *const MACROS[] = {"DIRECT",       "TWO_D6",   "CHOICES", "TRAINING",
                                         "LOCAL_TABLES", "EDGELESS", "PAIRS",   "MATCH",
                                         "TOURNAMENT",   "CPU"};
    char *options = NULL;
    for (unsigned bit = 0; bit < LENGTH(MACROS); bit++)
        text_append(&options, "%s-D %s=%u", bit ? " " : "", MACROS[bit], variant >> bit & 1);
    return options;
}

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
