#include "report/html/sweep_charts.h"

#include "base/memory.h"
#include "report/analysis/fairness.h"
#include "report/html/chart.h"

#include <ctype.h>

static void draw_measure(struct page *page, const struct pools *pools, unsigned index) {
    const struct scorecard *card = &pools->card;
    const struct measure *measure = card->measures[index];
    bool is_main = index == pools->ranked;
    bool has_opponent = card->seats > 1 && !card->is_match;
    char *label = text_format("%s%s", measure->noun, measure_is_rate(measure) ? ", %" : "");
    char *title = text_format("%s%s", measure->noun, has_opponent ? " of the first player" : "");
    *title = (char)toupper((unsigned char)*title);

    char *file_name = is_main                 ? text_copy("strategies")
                      : !measure->is_optional ? text_copy("measure")
                      : card->is_match        ? text_copy(measure->name)
                                              : text_format("%ss", measure->name);
    struct chart chart = {pools,
                          file_name,
                          title,
                          label,
                          measure->help,
                          .is_higher_better = measure->is_higher_better,
                          .mixes_scales = measure_is_rate(measure),
                          .starts_at_zero = card->is_match};

    page_section(page, "%s", measure->title && !is_main ? measure->title : title);
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        struct reading reading =
            reading_of_figure(pool, pool_figure(pools, pool, index), pools->item[pool].sample,
                              measure_scale(measure));
        reading.published = measure_is_score(measure) ? pools->item[pool].published : NAN;
        chart_add(&chart, reading);
    }

    chart_draw(&chart, page);
    free(file_name);
    free(title);
    free(label);
}

/* The gap takes out what the cases do not share, such as the size of the board. */
static void draw_gaps(struct page *page, const struct pools *pools, unsigned index) {
    const struct measure *measure = pools->card.measures[index];
    size_t strategies = factor_count(&pools->factors[pools->key_count]);
    if (strategies < 2 || !(pools->measures >> index & 1))
        return;

    char *title = text_format("Distance from the best %s", measure->noun);
    char *label =
        text_format("gap in %s%s", measure_is_score(measure) ? measure->noun : measure->heading,
                    measure_is_rate(measure) ? ", % points" : "");
    struct chart chart = {pools,
                          "gap",
                          title,
                          label,
                          "How far each strategy is behind the best under the same settings. The "
                          "scale is logarithmic, with a place of its own for 0.",
                          .wants_logarithms = true};

    /* Over many cases, a strategy that is always the best would only add a panel of zeros. */
    struct estimate *gaps = gaps_to_best(pools);
    bool *is_shown = NEW_ARRAY(bool, strategies);
    for (uint32_t pool = 0; pool < pools->count; pool++)
        is_shown[pool_levels(pools, pool)[pools->key_count]] |=
            pools->count == strategies || gaps[pool].value > 0;

    page_section(page, "%s", title);
    for (uint32_t pool = 0; pool < pools->count; pool++)
        if (pools->item[pool].measure == index &&
            is_shown[pool_levels(pools, pool)[pools->key_count]])
            chart_add(&chart, reading_of_estimate(pool, gaps[pool], measure_scale(measure)));
    chart_draw(&chart, page);

    free(is_shown);
    free(gaps);
    free(label);
    free(title);
}

static void draw_differences(struct page *page, const struct pools *pools) {
    if (!pools->references.count)
        return;
    const char *against = pools->references.count > 1 ? "the strategy that is compared"
                                                      : catalog_entry(&pools->references, 0);
    char *title = text_format("Against %s, on the same dice", against);
    char *explanation = text_format("Below zero is better than %s.", against);
    struct chart chart = {pools,
                          "differences",
                          title,
                          "difference in mean score",
                          explanation,
                          .reference_name = against,
                          .is_signed = true};

    page_section(page, "%s", title);
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        const struct pooled_comparison *comparison = pool_comparison(pools, pool);
        if (!comparison)
            continue;
        struct reading reading =
            reading_of_figure(pool, comparison->difference, pool_compared(pools, pool), 1);
        reading.reference = 0;
        chart_add(&chart, reading);
    }
    chart_draw(&chart, page);
    free(explanation);
    free(title);
}

static void draw_shares(struct page *page, const struct pools *pools) {
    struct chart chart = {pools,
                          "shares",
                          "Share of the wins by seat",
                          "share of the wins, %",
                          .reference_name = "fair share",
                          .x_label = "seat",
                          .has_bars = true};
    page_section(page, "%s", chart.title);

    for (uint32_t pool = 0; pool < pools->count; pool++)
        for (unsigned seat = 0; seat < pools->item[pool].seats; seat++) {
            struct reading reading = reading_of_figure(pool, pool_figure(pools, pool, seat),
                                                       pools->item[pool].sample, 100);
            reading.x = seat + 1;
            reading.reference = 100.0 / pools->item[pool].seats;
            chart_add(&chart, reading);
        }
    chart_draw(&chart, page);
}

static void draw_fairness(struct page *page, const struct pools *pools) {
    struct chart chart = {pools,
                          "fairness",
                          "Gap between seats",
                          "gap, % of a fair share",
                          "The largest share of the wins less the smallest, with one strategy in "
                          "every seat. It is shown as a part of an equal share, so that it can be "
                          "compared across numbers of players. 0 is fair.",
                          .starts_at_zero = true};
    page_section(page, "Which case is fairest");

    struct estimate *gaps = seat_gaps(pools);
    for (uint32_t pool = 0; pool < pools->count; pool++)
        chart_add(&chart, reading_of_estimate(pool, gaps[pool], 100.0 * pools->item[pool].seats));
    chart_draw(&chart, page);
    free(gaps);
}

/* Shows the leads in the first seat that is ranked. */
static void draw_gains(struct page *page, const struct verdicts *verdicts) {
    const struct pools *pools = verdicts->pools;
    unsigned seat = verdicts->item->measure;
    char *title = text_format("What the best strategy gains in seat %u", seat + 1);
    struct chart chart = {pools,
                          "gains",
                          title,
                          "lead, % points",
                          "How much more of the wins the seat gets in this line-up than with the "
                          "next best strategy in it.",
                          .is_higher_better = true,
                          .starts_at_zero = true};
    page_section(page, "%s", title);

    bool *is_added = NEW_ARRAY(bool, pools->count);
    EACH_VERDICT(row, verdicts) {
        if (row->measure != seat || is_added[row->best])
            continue;
        is_added[row->best] = true;
        chart_add(&chart, reading_of_estimate(row->best, verdict_figures(pools, row).lead, 100));
    }
    chart_draw(&chart, page);
    free(is_added);
    free(title);
}

void sweep_charts_draw(struct page *page, const struct verdicts *verdicts) {
    const struct pools *pools = verdicts->pools;
    unsigned measures[MAX_MEASURES];
    unsigned count = pools_rankings(pools, measures);
    if (pools->card.is_match) {
        if (pools->key_count)
            draw_fairness(page, pools);
        if (pools->key_count && verdicts->count)
            draw_gains(page, verdicts);
        draw_shares(page, pools);
    } else {
        draw_measure(page, pools, measures[0]);
        for (unsigned i = 0; i < count; i++)
            draw_gaps(page, pools, measures[i]);
    }
    for (unsigned i = 1; i < count; i++)
        draw_measure(page, pools, measures[i]);
    draw_differences(page, pools);
}
