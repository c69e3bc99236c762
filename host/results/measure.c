#include "results/measure.h"
#include "results/spread.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

struct measure measure_of(const struct result *result) {
    const struct game_kind *kind = result->kind;
    if (kind->has_score)
        return (struct measure){"mean", "mean score", false};
    if (kind->is_match)
        return (struct measure){"share_1", "share for seat 1", true};
    struct measure measure = {.is_higher_better = true};
    snprintf(measure.heading, sizeof measure.heading, "%s rate",
             kind->verdicts[0][kind->rates->outcome]);
    memcpy(measure.noun, measure.heading, sizeof measure.noun);
    return measure;
}

struct reading measure_read(const struct result *result) {
    const double *figures = result->figures;
    if (result->kind->has_score)
        return (struct reading){figures[FIGURE_MEAN], figures[FIGURE_STD_ERROR],
                                figures[FIGURE_EXACT_MEAN]};
    return (struct reading){figures[FIGURE_RATE], result_margin(result) / NORMAL_95,
                            figures[FIGURE_EXACT_RATE]};
}

const struct measure PAYOUT_MEASURE = {"payout", "mean payout", true};

struct reading measure_read_payout(const struct result *result) {
    return (struct reading){result->figures[FIGURE_PAYOUT], result->payout_error,
                            result->figures[FIGURE_EXACT_PAYOUT]};
}

bool measure_has_payout(const struct result *result) {
    return !isnan(result_figure(result, FIGURE_PAYOUT));
}

struct scale measure_scale(const struct result *result) {
    static const char FIELD[] = "\"score\":\"";
    struct scale scale = {""};
    const char *name = strstr(result->rules, FIELD);
    if (name && result->kind->has_score) {
        name += strlen(FIELD);
        snprintf(scale.name, sizeof scale.name, "%.*s", (int)strcspn(name, "\""), name);
    }
    return scale;
}
