#include "report/axis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TICKS = 9, CHARACTERS_ACROSS = 46 };

struct ticks {
    double value[MOST_TICKS];
    struct figure_text label[MOST_TICKS];
    size_t count;
};

void axis_include(struct number_axis *axis, double value) {
    if (!isfinite(value))
        return;
    axis->least = axis->count ? fmin(axis->least, value) : value;
    axis->most = axis->count ? fmax(axis->most, value) : value;
    if (value > 0 && (axis->least_positive == 0 || value < axis->least_positive))
        axis->least_positive = value;
    axis->has_fractions |= value != floor(value);
    axis->count++;
}

/* An interval that reaches zero is cut off there, so that logarithms stay possible. */
void axis_include_estimate(struct number_axis *axis, struct estimate estimate) {
    struct interval interval = estimate_interval(estimate);
    axis_include(axis, estimate.value);
    axis_include(
        axis, axis->wants_logarithms && interval.low < 0 && estimate.value >= 0 ? 0 : interval.low);
    axis_include(axis, interval.high);
}

bool axis_has_span(const struct number_axis *axis) {
    return axis->most - axis->least > fmax(1e-12 * fmax(axis->most, -axis->least), 1e-290);
}

bool axis_is_logarithmic(const struct number_axis *axis) {
    return axis->wants_logarithms && axis->least >= 0 && axis->most > 0;
}

static int lowest_power(const struct number_axis *axis) {
    return (int)floor(log10(axis->least_positive));
}

static int highest_power(const struct number_axis *axis) {
    return (int)fmax(ceil(log10(axis->most)), lowest_power(axis) + 1);
}

/* The powers of ten from one tick to the next. One tick is kept for zero. */
static int power_stride(const struct number_axis *axis) {
    return (highest_power(axis) - lowest_power(axis)) / (MOST_TICKS - 1) + 1;
}

double axis_place(const struct number_axis *axis, double value) {
    return value <= 0 && axis_is_logarithmic(axis)
               ? pow(10, lowest_power(axis) - power_stride(axis))
               : value;
}

static bool has_three_digits(double value) {
    char rounded[32];
    snprintf(rounded, sizeof rounded, "%.3g", value);
    return strtod(rounded, NULL) == value;
}

/* Large numbers are shortened, as in 2.5M, only if that loses no digit of any tick. */
static void label_ticks(struct ticks *ticks) {
    static const char *const SUFFIXES[] = {"", "k", "M", "G", "T", "P"};
    bool is_large = false, is_round = true;
    for (size_t i = 0; i < ticks->count; i++) {
        is_large |= fabs(ticks->value[i]) >= 1e5;
        is_round &= has_three_digits(ticks->value[i]);
    }
    for (size_t i = 0; i < ticks->count; i++) {
        double value = ticks->value[i];
        size_t suffix = 0;
        for (; is_large && is_round && fabs(value) >= 1000 && suffix < 5; suffix++)
            value /= 1000;
        snprintf(ticks->label[i].text, sizeof ticks->label[i].text, "%.15g%s", value,
                 SUFFIXES[suffix]);
    }
}

static struct ticks logarithmic_ticks(const struct number_axis *axis) {
    struct ticks ticks = {.count = axis->least == 0};
    for (int power = lowest_power(axis); power <= highest_power(axis); power += power_stride(axis))
        ticks.value[ticks.count++] = pow(10, power);
    label_ticks(&ticks);
    return ticks;
}

/* Fills in the multiples of a step. Returns false if their labels would be crowded. */
static bool try_step(struct ticks *ticks, double from, double to, double step, char name) {
    double first = ceil(from / step), count = floor(to / step) - first + 1;
    if (count > (double)MOST_TICKS)
        return false;
    for (ticks->count = 0; (double)ticks->count < count; ticks->count++)
        ticks->value[ticks->count] = (first + (double)ticks->count) * step;
    label_ticks(ticks);
    for (size_t i = 0; name == 'x' && i < ticks->count; i++)
        if ((strlen(ticks->label[i].text) + 2) * ticks->count > CHARACTERS_ACROSS)
            return false;
    return true;
}

static struct ticks linear_ticks(double from, double to, bool has_fractions, char name) {
    struct ticks ticks = {0};
    int power = (int)floor(log10((to - from) / (double)MOST_TICKS));
    for (power = has_fractions || power > 0 ? power : 0;; power++) {
        double unit = pow(10, power);
        if (try_step(&ticks, from, to, unit, name) || try_step(&ticks, from, to, 2 * unit, name) ||
            try_step(&ticks, from, to, 5 * unit, name))
            return ticks;
    }
}

void axis_draw(const struct number_axis *axis, struct plot *plot, char name) {
    double from, to;
    struct ticks ticks;
    if (axis_is_logarithmic(axis)) {
        from = fmin(axis_place(axis, axis->least), pow(10, lowest_power(axis))) / 1.5;
        to = pow(10, highest_power(axis)) * 1.5;
        ticks = logarithmic_ticks(axis);
        fprintf(plot->file, "set logscale %c\n", name);
    } else {
        double margin =
            axis_has_span(axis) ? (axis->most - axis->least) / 30 : fmax(fabs(axis->most) / 30, 1);
        from = axis->least - margin;
        to = axis->most + margin;
        ticks = linear_ticks(from, to, axis->has_fractions, name);
    }
    fprintf(plot->file, "set %crange [%.17e:%.17e]\nset %ctics (", name, from, to, name);
    for (size_t i = 0; i < ticks.count; i++)
        fprintf(plot->file, "%s'%s' %.17e", i ? ", " : "", ticks.label[i].text,
                axis_place(axis, ticks.value[i]));
    fputs(")\n", plot->file);
}
