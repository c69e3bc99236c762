/* What a benchmark record says of the computer that made it. */
#ifndef CHIPS_BENCH_MACHINE_H
#define CHIPS_BENCH_MACHINE_H

#include <jansson.h>

/* Gives `processor`, `cores`, `os` and `load`. Call it before measuring, so that the load is that
 * of other programs. */
json_t *machine_describe(void);

#endif
