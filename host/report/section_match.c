#include "report/sections.h"

#include "analysis/fairness.h"
#include "analysis/partition.h"
#include "base/memory.h"
#include "report/axis.h"
#include "report/draw.h"

#include <math.h>
#include <string.h>

enum { MOST_SHARE_PANELS = 6 };

/* The title says what the lines share, and the key's title what tells them apart. */
static void begin_shares(struct plot *plot, const struct pools *pools, struct subset subset,
                         bool is_one_lineup) {
    char *title = is_one_lineup ? pool_name(pools, *subset.members) : NULL, *keys = NULL;
    for (size_t key = 0; key < pools->key_count; key++) {
        const char *label = pools->factors[key].label;
        if (subset_varies(pools, subset, key))
            text_append(&keys, "%s%s", keys ? "; " : "", label);
        else
            text_append(&title, "%s%s: %s", title ? "; " : "", label,
                        pool_label(pools, *subset.members, key));
    }
    plot_begin(plot, title, "seat", "share of the win, %");
    if (keys)
        plot_key_title(plot, keys);
    free(keys);
    free(title);
}

static char *line_name(const struct pools *pools, struct subset subset, uint32_t pool) {
    char *name = NULL;
    for (size_t key = 0; key < pools->key_count; key++)
        if (subset_varies(pools, subset, key))
            text_append(&name, "%s%s", name ? "; " : "", pool_label(pools, pool, key));
    return name ? name : pool_name(pools, pool);
}

/* Neighbouring series are shifted a little, so that their bars do not hide each other. */
static void add_series(struct plot *plot, struct number_axis *axis, const struct pools *pools,
                       struct subset subset, uint32_t index) {
    uint32_t pool = subset.members[index];
    fprintf(plot->file, "$data%u << END\n", index);
    for (unsigned seat = 0; seat < pools->item[pool].seats; seat++) {
        struct estimate played = share_played(pools, pool, seat);
        double best = share_estimate(pools, pool, seat).value;
        axis_include_estimate(axis, played);
        axis_include(axis, best);
        fprintf(plot->file, "%g %.17g %.17g %.17g\n",
                seat + 1 + 0.04 * (index - (subset.count - 1) / 2.0), best,
                estimate_interval(played).low, estimate_interval(played).high);
    }
    fputs("END\n", plot->file);
    char *name = line_name(pools, subset, pool);
    plot_series(plot, name, "$data%u using 1:2 with linespoints lt %u", index, index + 1);
    if (pools->item[pool].sample.games > 0)
        plot_series(plot, NULL, "$data%u using 1:3:(0):($4-$3) with vectors nohead lt %u lw 1",
                    index, index + 1);
    free(name);
}

static void draw_shares(struct page *page, const struct pools *pools, struct subset subset,
                        bool is_one_lineup) {
    unsigned seats = pools->item[*subset.members].seats;
    struct number_axis axis = {0};
    struct plot plot;
    begin_shares(&plot, pools, subset, is_one_lineup);
    fprintf(plot.file, "set xrange [0.6:%u.4]\nset xtics 1\n", seats);
    axis_include(&axis, 100.0 / seats);
    for (uint32_t i = 0; i < subset.count; i++)
        add_series(&plot, &axis, pools, subset, i);
    axis_draw(&axis, &plot, 'y');
    plot_series(&plot, "fair share", "100.0/%u with lines lt 8 lw 1.5 dt 2", seats);
    page_figure(page, &plot, "shares");
}

/* A panel shows either the line-ups of one combination or the combinations of one line-up,
 * whichever needs fewer panels. Either way, all its lines have the same number of players. */
void section_shares(struct page *page, const struct pools *pools) {
    struct partition combinations =
                         pools_partition(pools, pools->key_count, pools->factor_count, ~0U),
                     lineups = partition_lineups(pools, ~0U);
    bool by_lineup = lineups.count < combinations.count;
    const struct partition *panels = by_lineup ? &lineups : &combinations;
    uint32_t drawn = 0, shown = 0;
    page_section(page, "Share by seat");
    for (uint32_t set = 0; set < panels->count; set++) {
        struct subset subset = partition_subset(panels, set);
        for (uint32_t at = 0; at < subset.count && drawn < MOST_SHARE_PANELS; drawn++) {
            uint32_t count = subset.count - at < PLOT_SERIES ? subset.count - at : PLOT_SERIES;
            draw_shares(page, pools, (struct subset){subset.members + at, count}, by_lineup);
            at += count;
            shown += count;
        }
    }
    page_note(page, "Lines join exact values, where there are any.");
    if (pools->item->sample.games > 0)
        page_note(page, "Bars are the 95%% intervals of the games played.");
    if (drawn > 1)
        page_note(page, "Each panel has its own scale.");
    if (shown < pools->count)
        page_note(page, "Only %u of the %s lines are shown; summary.csv has every point.", shown,
                  text_grouped(pools->count).text);
    partition_free(&combinations);
    partition_free(&lineups);
}

void section_fairness(struct page *page, const struct survey *survey) {
    const struct pools *pools = survey->pools;
    struct chart chart = {.survey = survey,
                          .file_name = "fairness",
                          .measure = "gap, % of a fair share",
                          .explanation =
                              "The largest share less the smallest, with one strategy in "
                              "every seat. Lower is fairer."};
    if (!pools->key_count)
        return;
    page_section(page, "Which version is fairest");
    struct estimate *gaps = fairness_gaps(pools);
    EACH_CELL(cell, survey)
        chart_add(&chart, mark_of_estimate(cell, gaps[cell->pool]));
    chart_draw(&chart, page);
    free(gaps);
}

void section_gains(struct page *page, const struct survey *survey,
                   const struct verdicts *verdicts) {
    const struct pools *pools = survey->pools;
    if (!pools->key_count || !verdicts->count)
        return;
    const struct verdict **won_by = NEW_ARRAY(const struct verdict *, pools->count);
    EACH_VERDICT(row, verdicts)
        if (row->measure == verdicts->item->measure)
            won_by[row->best] = row;
    struct chart chart = {.survey = survey,
                          .file_name = "gains",
                          .measure = "lead, in points",
                          .explanation = "How much more of the wins the seat gets in this line-up "
                                         "than with the next best strategy in it.",
                          .is_higher_better = true};
    page_section(page, "Who gains in seat %u", verdicts->item->measure + 1);
    EACH_CELL(cell, survey) {
        const struct verdict *row = won_by[cell->pool];
        if (row)
            chart_add(&chart, mark_of_estimate(
                                  cell, estimate_times(verdict_figures(pools, row).lead, 100)));
    }
    chart_draw(&chart, page);
    free(won_by);
}
