/* A variant is one compilation of the kernels. The CPU kernel has a single variant. The GPU kernel
 * has one for each combination of features that a job can need, so that the code for the other
 * features costs no registers. kernels/gpu/work_group.cl says what each feature means. */
#ifndef CHIPS_SIM_VARIANT_H
#define CHIPS_SIM_VARIANT_H

#include <stdbool.h>

enum {
    VARIANT_DIRECT = 1 << 0,
    VARIANT_TWO_D6 = 1 << 1,
    VARIANT_CHOICES = 1 << 2,
    VARIANT_TRAINING = 1 << 3,
    VARIANT_LOCAL_TABLES = 1 << 4,
    VARIANT_EDGELESS = 1 << 5,
    VARIANT_PAIRS = 1 << 6,
    VARIANT_MATCH = 1 << 7,
    VARIANT_TOURNAMENT = 1 << 8,
    VARIANT_CPU = 1 << 9,
    VARIANTS,
};

/* Whether any job can need this combination of features. No other is ever built, so the tests that
 * compile all variants offline cannot miss one. */
bool variant_exists(unsigned variant);

/* The compiler options that define the variant's macros. The caller frees them. */
char *variant_options(unsigned variant);

#endif
