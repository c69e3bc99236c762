#include "sim/variant.h"

#include "base/memory.h"
#include "base/text.h"

bool variant_exists(unsigned variant) {
    if (variant & VARIANT_CPU)
        return variant == VARIANT_CPU;
    if (variant & VARIANT_TOURNAMENT && !(variant & VARIANT_CONTEST))
        return false;
    if (variant & VARIANT_TRAINING &&
        (!(variant & VARIANT_CHOICES) || variant & (VARIANT_DIRECT | VARIANT_CONTEST)))
        return false;
    /* Direct play joins an edgeless variant only where a contest has walks of several forms. */
    if (variant & VARIANT_EDGELESS)
        return variant & VARIANT_CHOICES && !(variant & (VARIANT_TWO_D6 | VARIANT_LOCAL_TABLES)) &&
               (!(variant & VARIANT_DIRECT) || variant & VARIANT_CONTEST);
    return !(variant & VARIANT_DIRECT && variant & VARIANT_LOCAL_TABLES);
}

char *variant_options(unsigned variant) {
    static const char *const MACROS[] = {"DIRECT",       "TWO_D6",   "CHOICES", "TRAINING",
                                         "LOCAL_TABLES", "EDGELESS", "CONTEST", "TOURNAMENT"};
    char *options = NULL;
    for (unsigned bit = 0; bit < LENGTH(MACROS); bit++)
        text_append(&options, "%s-D %s=%u", bit ? " " : "", MACROS[bit], variant >> bit & 1);
    return options;
}
