#include "base/digits.h"

#include "base/bytes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

struct digits digits_of_whole(uint64_t number) {
    struct digits digits = {{0}};
    size_t length = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        length++;
    for (; length--; number /= 10)
        digits.text[length] = (char)('0' + number % 10);
    return digits;
}

static const double POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};

/* Returns size * 10^decimals, rounded to the nearest whole number and to the even one in a tie. The
 * size is from 1e-4 to 1e14 and `decimals` at most 19, so 128 bits hold the product exactly. */
static uint64_t scale(double size, int decimals) {
    int exponent;
    wide_t product = (uint64_t)(frexp(size, &exponent) * 0x1p53);
    product *= (uint64_t)POWERS[decimals];
    int shift = 53 - exponent;
    return (uint64_t)((product + ((wide_t)1 << (shift - 1)) - 1 + (product >> shift & 1)) >> shift);
}

struct digits digits_of_real(double number) {
    enum { FIGURES = 15 };
    struct digits digits = {{0}};
    double size = fabs(number);
    if (number == floor(number) && size < 1e15 && !signbit(number))
        return digits_of_whole((uint64_t)number);
    if (!(size >= 1e-4 && size < 1e14)) { /* These are few, and may need an exponent. */
        snprintf(digits.text, sizeof digits.text, "%.15g", number);
        return digits;
    }

    /* The first guess has as many decimals as are needed, or one more. */
    int decimals = FIGURES - 1 - (int)floor(ilogb(size) * 0.30103);
    uint64_t scaled = scale(size, decimals);
    if (scaled > UINT64_C(999999999999999))
        scaled = scale(size, --decimals);

    /* Every figure goes in, with zeros in front, and then the zeros at both ends are dropped. */
    enum { SPELLED = 24, GROUP = 4 };
    char all[SPELLED];
    for (int group = SPELLED; group; group -= GROUP, scaled /= 10000)
        for (unsigned at = 1, rest = (unsigned)(scaled % 10000); at <= GROUP; at++, rest /= 10)
            all[(unsigned)group - at] = (char)('0' + rest % 10);

    size_t point = (size_t)(SPELLED - decimals);
    size_t first = point > SPELLED - FIGURES ? SPELLED - FIGURES : point - 1;
    size_t last = SPELLED;
    while (last > point && all[last - 1] == '0')
        last--;
    char *end = digits.text;
    if (number < 0)
        *end++ = '-';
    memcpy(end, all + first, point - first);
    end += point - first;
    if (last > point)
        *end++ = '.';
    memcpy(end, all + point, last - point);
    return digits;
}
