/* Writes numbers exactly as printf() does. A sweep's results have tens of millions of them, and
 * printf() would take a quarter of its time. */
#ifndef CHIPS_BASE_DIGITS_H
#define CHIPS_BASE_DIGITS_H

#include <stdint.h>

struct digits {
    char text[32];
};

struct digits digits_of_whole(uint64_t number);
struct digits digits_of_real(double number); /* As "%.15g". */

#endif
