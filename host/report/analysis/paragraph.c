#include "report/analysis/paragraph.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED_LEARNERS = 4 };

void paragraph_rely_on(struct paragraph *paragraph, struct estimate figure) {
    struct grounds *grounds = &paragraph->grounds;
    if (isnan(figure.value))
        return;
    grounds->has_estimates |= !figure.is_exact;
    grounds->lacks_interval |= isnan(figure.margin);
    if (figure.seeds < 2)
        return;
    if (!grounds->least_seeds || figure.seeds < grounds->least_seeds)
        grounds->least_seeds = figure.seeds;
    if (figure.seeds > grounds->most_seeds)
        grounds->most_seeds = figure.seeds;
}

void paragraph_rely_on_pool(struct paragraph *paragraph, uint32_t pool) {
    if (pool == NO_POOL)
        return;
    const struct pool *item = &paragraph->pools->item[pool];
    for (unsigned seat = 0; item->sample.seeds == 1 && seat < item->seats; seat++) {
        const char *name = pool_strategy(paragraph->pools, pool, seat);
        if (item->learners >> seat & 1)
            catalog_add(&paragraph->grounds.learners, name, strlen(name) + 1);
    }
}

/* A rate gets two decimals, unless it is a small gap or a difference as small as `detail` has to
 * show. */
static struct figure_text digits_of(double value, enum unit unit, double detail) {
    if (unit == UNIT_PLAIN)
        return text_figure(fabs(value) < 1e5 ? 4 : 0, value);
    bool is_small_gap = unit == UNIT_PERCENTAGE_POINTS && fabs(100 * value) < 1;
    return text_figure(is_small_gap || (detail > 0 && 100 * detail < 0.1) ? 4 : 2, 100 * value);
}

static void say_unit(struct paragraph *paragraph, enum unit unit) {
    static const char *const WORDS[] = {
        [UNIT_PLAIN] = "", [UNIT_PERCENT] = "%", [UNIT_PERCENTAGE_POINTS] = " percentage points"};
    SAY(paragraph, "%s", WORDS[unit]);
}

void say_value(struct paragraph *paragraph, double value, enum unit unit, double detail) {
    SAY(paragraph, "%s", value == 0 ? "0" : digits_of(value, unit, detail).text);
    say_unit(paragraph, unit);
}

void say_estimate(struct paragraph *paragraph, struct estimate estimate, enum unit unit) {
    paragraph_rely_on(paragraph, estimate);
    say_value(paragraph, estimate.value, unit, estimate.margin);
    if (!(estimate.margin > 0))
        return;
    struct interval ends = estimate_interval(estimate);
    SAY(paragraph, " [%s, %s]", digits_of(ends.low, unit, estimate.margin).text,
        digits_of(ends.high, unit, estimate.margin).text);
    paragraph->grounds.has_brackets = true;
    paragraph->grounds.is_paired |= estimate.basis == BASIS_PAIRED;
}

void say_range(struct paragraph *paragraph, double low, double high, enum unit unit) {
    double detail = high - low > 1e-12 ? high - low : 0;
    if (strcmp(digits_of(low, unit, detail).text, digits_of(high, unit, detail).text) != 0)
        SAY(paragraph, "%s%s to ", low == 0 ? "0" : digits_of(low, unit, detail).text,
            unit == UNIT_PERCENT ? "%" : "");
    say_value(paragraph, high, unit, detail);
}

void say_if_seeds_agree(struct paragraph *paragraph, struct estimate figure) {
    if (!estimate_seeds_agree(figure) || paragraph->grounds.said_seeds_agree)
        return;
    SAY(paragraph, " in each of these %s seeds", text_grouped(figure.seeds).text);
    paragraph->grounds.said_seeds_agree = true;
}

void say_count(struct paragraph *paragraph, size_t count, const char *noun) {
    SAY(paragraph, "%s %s%s", text_grouped((double)count).text, noun, count == 1 ? "" : "s");
}

const char *list_joint(size_t index, size_t count) {
    return !index ? "" : index + 1 < count ? ", " : " and ";
}

static void say_learners(struct paragraph *paragraph) {
    const struct catalog *learners = &paragraph->grounds.learners;
    if (learners->count == 1) {
        SAY(paragraph, ", and %s's policy is from one seed",
            (const char *)catalog_entry(learners, 0));
    } else if (learners->count > MOST_NAMED_LEARNERS) {
        SAY(paragraph, ", and each learned policy is from one seed");
    } else if (learners->count) {
        SAY(paragraph, ", and the policies of ");
        for (uint32_t i = 0; i < learners->count; i++)
            SAY(paragraph, "%s%s", list_joint(i, learners->count),
                (const char *)catalog_entry(learners, i));
        SAY(paragraph, " are from one seed");
    }
}

static void say_grounds(struct paragraph *paragraph) {
    const struct grounds *grounds = &paragraph->grounds;
    SAY(paragraph, " These values are %s",
        grounds->has_estimates ? "estimates from simulation" : "exact");
    if (grounds->most_seeds && (!grounds->said_seeds_agree || grounds->has_brackets)) {
        SAY(paragraph, "%s, averaged over %s", grounds->has_estimates ? "" : " for each seed",
            text_grouped(grounds->least_seeds).text);
        if (grounds->least_seeds < grounds->most_seeds)
            SAY(paragraph, " to %s", text_grouped(grounds->most_seeds).text);
        SAY(paragraph, " seeds");
    }

    say_learners(paragraph);
    SAY(paragraph, ".");
    if (grounds->has_brackets)
        SAY(paragraph, " Brackets show 95%% confidence intervals%s.",
            grounds->is_paired ? ", with the strategies compared on the same dice" : "");
    else if (grounds->lacks_interval)
        SAY(paragraph, " There were too few games for a confidence interval.");
}

void paragraph_end(struct paragraph *paragraph) {
    if (paragraph->text) {
        say_grounds(paragraph);
        /* Names come from the config, and must not break the line or control the terminal. */
        char *line = text_printable(paragraph->text, "");
        fprintf(paragraph->file, "%s\n", line + (*line == ' '));
        free(line);
        paragraph->written++;
    }
    free(paragraph->text);
    paragraph->text = NULL;
    catalog_free(&paragraph->grounds.learners);
    paragraph->grounds = (struct grounds){0};
}
