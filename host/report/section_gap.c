/* gap.svg: each strategy's distance from the best of its case. That takes out what the cases do not
 * share, such as the size of the board. */
#include "report/sections.h"

#include "analysis/extremes.h"
#include "base/memory.h"
#include "report/draw.h"

/* Returns the best of each pool's case, or NO_POOL for a pool that has no rival. */
static uint32_t *find_best(const struct pools *pools) {
    struct partition cases = pools_partition(pools, pools->key_count, pools->key_count + 1, ~0U);
    uint32_t *best_of = NEW_ARRAY(uint32_t, pools->count);
    for (uint32_t set = 0; set < cases.count; set++) {
        struct subset subset = partition_subset(&cases, set);
        struct extremes ends = extremes_of(pools, subset, pools->ranked);
        uint32_t best =
            pools->card.measures[pools->ranked]->is_higher_better ? ends.highest : ends.lowest;
        for (uint32_t i = 0; i < subset.count; i++)
            best_of[subset.members[i]] = subset.count > 1 ? best : NO_POOL;
    }
    partition_free(&cases);
    return best_of;
}

static struct estimate distance(const struct pools *pools, uint32_t pool, uint32_t best) {
    struct estimate gap = pools_lead(pools, best, pool, pools->ranked);
    gap.value = gap.value < 0 ? 0 : gap.value; /* Noise can make rankings disagree a little. */
    return estimate_times(estimate_widened(gap, pool != best),
                          measure_unit(pools->card.measures[pools->ranked]));
}

void section_gap(struct page *page, const struct survey *survey) {
    const struct pools *pools = survey->pools;
    const struct measure *measure = pools->card.measures[pools->ranked];
    if (pools->factors[pools->key_count].values.count < 2)
        return;
    uint32_t *best_of = find_best(pools);
    bool has_cases = pools->count > pools->factors[pools->key_count].values.count;
    char *label =
        text_format("gap in %s%s", measure_is_score(measure) ? measure->noun : measure->heading,
                    measure_is_rate(measure) ? ", in points" : "");
    struct chart chart = {
        .survey = survey,
        .file_name = "gap",
        .measure = label,
        .explanation =
            "How far each strategy is behind the best under the same settings. The scale is "
            "logarithmic, with a place of its own for 0.",
        .wants_logarithms = true};
    page_section(page, "Distance from the best");
    for (; chart.scale < survey->scale_count; chart.scale++) {
        /* Over many cases, a strategy that is best by construction would only add a panel of zeros.
         */
        EACH_CELL(cell, survey) {
            bool is_optimal = pools->item[cell->pool].solved_for >> pools->ranked & 1;
            if (best_of[cell->pool] != NO_POOL &&
                !(has_cases && is_optimal && best_of[cell->pool] == cell->pool))
                chart_add(&chart,
                          mark_of_estimate(cell, distance(pools, cell->pool, best_of[cell->pool])));
        }
        chart_draw(&chart, page);
    }
    free(label);
    free(best_of);
}
