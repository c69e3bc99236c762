#include "report/html/axis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void extent_include(struct extent *extent, double value) {
    if (isfinite(value))
        extent_merge(extent,
                     (struct extent){1, value, value, fmax(value, 0), value != floor(value)});
}

void extent_merge(struct extent *extent, struct extent other) {
    if (!other.count)
        return;
    extent->least = extent->count ? fmin(extent->least, other.least) : other.least;
    extent->most = extent->count ? fmax(extent->most, other.most) : other.most;
    if (other.least_positive > 0 &&
        (extent->least_positive == 0 || other.least_positive < extent->least_positive))
        extent->least_positive = other.least_positive;
    extent->has_fractions |= other.has_fractions;
    extent->count += other.count;
}

/* ---- Logarithmic axes ---- */

bool axis_is_logarithmic(const struct axis *axis) {
    return axis->wants_logarithms && axis->extent.least >= 0 && axis->extent.most > 0;
}

static int lowest_power(const struct axis *axis) {
    return (int)floor(log10(axis->extent.least_positive));
}

static int highest_power(const struct axis *axis) {
    return (int)fmax(ceil(log10(axis->extent.most)), lowest_power(axis) + 1);
}

/* The powers of ten from one tick to the next. One tick is kept for zero. */
static int power_stride(const struct axis *axis) {
    return (highest_power(axis) - lowest_power(axis)) / (MOST_TICKS - 2) + 1;
}

static double power_of(const struct axis *axis, double value) {
    return value > 0 ? log10(value) : lowest_power(axis) - power_stride(axis);
}

/* ---- The range ---- */

struct ends {
    double from, to; /* Powers of ten, on a logarithmic axis. */
};

static struct ends ends_of(const struct axis *axis) {
    struct extent extent = axis->extent;
    if (axis->names.count)
        return (struct ends){-0.5, (double)axis->names.count - 0.5};
    if (axis_is_logarithmic(axis))
        return (struct ends){fmin(power_of(axis, extent.least), lowest_power(axis)) - 0.2,
                             highest_power(axis) + 0.2};

    if (axis->starts_at_zero)
        extent_include(&extent, 0);
    double size = fmax(extent.most, -extent.least);
    double span = extent.most - extent.least;
    double margin = fmax(span / 25, (axis->least_span * size - span) / 2);
    if (span <= fmax(1e-12 * size, 1e-290)) /* The values are all but equal. */
        margin = size > 1e-290 && extent.has_fractions ? size / 20 : fmax(size / 20, 1);
    margin = fmax(margin, axis->padding);
    bool is_pinned = axis->starts_at_zero && extent.least == 0;
    return (struct ends){is_pinned ? 0 : extent.least - margin, extent.most + margin};
}

double axis_share(const struct axis *axis, double value) {
    struct ends ends = ends_of(axis);
    double position = axis_is_logarithmic(axis) ? power_of(axis, value) : value;
    return fmin(fmax((position - ends.from) / (ends.to - ends.from), 0), 1);
}

/* ---- Ticks ---- */

static bool has_three_digits(double value) {
    char rounded[32];
    snprintf(rounded, sizeof rounded, "%.2e", value);
    return fabs(strtod(rounded, NULL) - value) <= 1e-14 * fabs(value);
}

/* Large numbers are shortened, as in 2.5M, only if that loses no digit of any tick. */
static void label_ticks(struct ticks *ticks) {
    static const char *const SUFFIXES[] = {"", "k", "M", "G", "T", "P"};
    bool is_large = false;
    bool is_round = true;
    for (size_t i = 0; i < ticks->count; i++) {
        is_large |= fabs(ticks->value[i]) >= 1e5;
        is_round &= has_three_digits(ticks->value[i]);
    }

    for (size_t i = 0; i < ticks->count; i++) {
        double value = ticks->value[i] + 0.0; /* This turns -0 into 0. */
        size_t suffix = 0;
        for (; is_large && is_round && fabs(value) >= 1000 && suffix < 5; suffix++)
            value /= 1000;
        snprintf(ticks->label[i].text, sizeof ticks->label[i].text, "%.15g%s", value,
                 SUFFIXES[suffix]);
    }
}

static struct ticks logarithmic_ticks(const struct axis *axis) {
    struct ticks ticks = {.count = axis->extent.least == 0};
    for (int power = lowest_power(axis); power <= highest_power(axis); power += power_stride(axis))
        ticks.value[ticks.count++] = pow(10, power);
    label_ticks(&ticks);
    return ticks;
}

/* Fills in the multiples of a step. Returns false if they would be crowded. */
static bool try_step(struct ticks *ticks, struct ends ends, double step, size_t characters) {
    double first = ceil(ends.from / step);
    double count = floor(ends.to / step) - first + 1;
    if (count > (double)MOST_TICKS)
        return false;
    for (ticks->count = 0; (double)ticks->count < count; ticks->count++)
        ticks->value[ticks->count] = (first + (double)ticks->count) * step;
    label_ticks(ticks);
    for (size_t i = 0; i < ticks->count; i++)
        if ((strlen(ticks->label[i].text) + 2) * ticks->count > characters)
            return false;
    return true;
}

struct ticks axis_ticks(const struct axis *axis, size_t characters) {
    if (axis_is_logarithmic(axis))
        return logarithmic_ticks(axis);
    struct ends ends = ends_of(axis);
    struct ticks ticks = {0};
    int power = (int)floor(log10((ends.to - ends.from) / (double)MOST_TICKS));
    if (!axis->extent.has_fractions && power < 0)
        power = 0;

    for (;; power++) {
        double unit = pow(10, power);
        if (try_step(&ticks, ends, unit, characters) ||
            try_step(&ticks, ends, 2 * unit, characters) ||
            try_step(&ticks, ends, 5 * unit, characters))
            return ticks;
    }
}
