/* Prints the compiler options of every variant of the GPU kernel, one variant a line. */
#include "engine/sim/backend.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    for (unsigned variant = 0; variant < VARIANT_CPU; variant++) {
        char *options = variant_options(variant);
        if (variant_exists(variant))
            puts(options);
        free(options);
    }
    return 0;
}
