#include "analysis/sentence.h"

#include <math.h>
#include <stdlib.h>

void put_name(FILE *file, const char *before, const char *name) {
    char *text = text_printable(name, "");
    fprintf(file, "%s%s", before, text);
    free(text);
}

void finding_say(FILE *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sentence = text_vformat(format, arguments);
    va_end(arguments);
    put_name(file, "", sentence);
    fputc('\n', file);
    free(sentence);
}

bool has_opponents(const struct pools *pools) {
    return pools->card.seats > 1;
}

void put_subject(FILE *file, const struct pools *pools, const char *left_out, const char *name) {
    if (pools->is_secondary)
        fprintf(file, "By %s, ", pools_measure(pools)->heading);
    else if (has_opponents(pools))
        fputs("In the first seat, ", file);
    if (left_out)
        put_name(file, pools->is_secondary ? "apart from " : "Apart from ", left_out);
    put_name(file, left_out ? ", " : "", name);
}

static struct amount amount_of(double number, const char *unit) {
    struct amount amount;
    snprintf(amount.text, sizeof amount.text, "%s%s",
             text_figure(fabs(number) < 1e5 ? 4 : 0, number).text, unit);
    return amount;
}

struct amount amount_of_value(const struct pools *pools, double value) {
    return amount_of(value, measure_sign(pools_measure(pools)));
}

static const char *unit_of_gaps(const struct pools *pools) {
    return measure_is_rate(pools_measure(pools)) ? " points" : "";
}

struct amount amount_of_gap(const struct pools *pools, double gap) {
    return amount_of(gap, unit_of_gaps(pools));
}

static void put_estimate(FILE *file, struct estimate estimate, const char *unit, uint32_t seeds) {
    struct interval interval = estimate_interval(estimate);
    if (isnan(estimate.margin) || (estimate.is_exact && estimate.margin == 0)) {
        fprintf(file, "%s (%s)", amount_of(estimate.value, unit).text,
                estimate.is_exact ? "exact" : "too few games for an interval");
        return;
    }
    if (estimate_is_lopsided(estimate))
        fprintf(file, "%s (95%% interval %s to %s", amount_of(estimate.value, unit).text,
                amount_of(interval.low, "").text, amount_of(interval.high, "").text);
    else
        fprintf(file, "%s +/- %s (95%%", amount_of(estimate.value, *unit == '%' ? unit : "").text,
                amount_of(estimate.margin, unit).text);
    fputs(estimate.is_paired ? ", paired" : estimate.is_exact ? ", exact values" : "", file);
    if (seeds > 1)
        fprintf(file, " over %s seeds", text_grouped(seeds).text);
    fputc(')', file);
}

void put_value(FILE *file, const struct pools *pools, uint32_t pool) {
    put_estimate(file, pool_estimate(pools, pool), measure_sign(pools_measure(pools)),
                 pools->item[pool].seeds);
}

void put_gap(FILE *file, const struct pools *pools, struct estimate gap, uint32_t seeds) {
    put_estimate(file, gap, unit_of_gaps(pools), seeds);
}

void put_basis(FILE *file, uint32_t exact, uint32_t count) {
    if (exact && exact < count)
        fprintf(file, " (exact values in %s, and simulated ones in %s)", text_grouped(exact).text,
                text_grouped(count - exact).text);
    else
        fputs(exact ? " (exact values)" : " (95% intervals)", file);
}
