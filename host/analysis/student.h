/* Student's t distribution. 0 degrees of freedom stand for the normal distribution. */
#ifndef CHIPS_ANALYSIS_STUDENT_H
#define CHIPS_ANALYSIS_STUDENT_H

#include "results/spread.h"

/* The chance of a value further from 0 than `t`, on either side. */
double student_tails(double t, uint32_t freedom);

/* The inverse of student_tails(). */
double student_quantile(double tails, uint32_t freedom);

/* The half-width of a 95% interval, in standard errors. */
static inline double student_95(uint32_t freedom) {
    return freedom ? student_quantile(0.05, freedom) : NORMAL_95;
}

/* The factor that turns a 95% margin into one that is wrong with a chance of `level`. */
static inline double student_widening(double level, uint32_t freedom) {
    return level == 0.05 ? 1 : student_quantile(level, freedom) / student_95(freedom);
}

#endif
