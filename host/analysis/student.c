#include "analysis/student.h"

#include <math.h>

/* The finite series of Abramowitz and Stegun, 26.7.3 and 26.7.4. */
double student_tails(double t, uint32_t freedom) {
    if (!freedom)
        return erfc(t / M_SQRT2);
    double angle = atan(t / sqrt(freedom)), cosine = cos(angle), sum = 0,
           term = freedom % 2 ? cosine : 1;
    for (uint32_t power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return 1 - (freedom % 2 ? M_2_PI * (angle + sin(angle) * sum) : sin(angle) * sum);
}

/* The bisection is over t / (1 + t), which lies between 0 and 1. */
double student_quantile(double tails, uint32_t freedom) {
    double at = 0.5;
    for (int bit = 2; bit < 50; bit++)
        at += ldexp(student_tails(at / (1 - at), freedom) > tails ? 1 : -1, -bit);
    return at / (1 - at);
}
