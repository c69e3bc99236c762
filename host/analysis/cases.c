#include "analysis/cases.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_NAMED = 3, MOST_LISTED = 4 };

static bool is_at_top(const struct cases *cases, uint32_t pool, const struct ranking *ranking) {
    return pool == ranking->best || !gap_is_clear(ranker_gap(cases->ranker, pool, ranking->best));
}

static void add_case(struct cases *cases, struct subset subset) {
    const struct pools *pools = cases->pools;
    struct ranking ranking = rank(cases->ranker, subset);
    cases->count++;
    cases->exact += ranking.lead.is_exact;
    cases->ties += gap_is_tie(ranking.lead);
    cases->unclear += ranking.level && !gap_is_tie(ranking.lead);
    for (uint32_t i = 0; i < subset.count; i++) {
        uint32_t pool = subset.members[i];
        struct contender *contender = leaderboard_find(&cases->board, pool_strategy(pools, pool));
        contender->cases++;
        contender->level += ranking.level && is_at_top(cases, pool, &ranking);
        if (!ranking.level && pool == ranking.best)
            contender_add_win(
                contender, pools_scales(pools)->values.count == 1 ? fabs(ranking.lead.value) : NAN);
    }
}

static bool is_optimal(const struct pools *pools, uint32_t pool) {
    return pools->item[pool].is_optimal >> pools->ranked & 1;
}

/* The members that are kept move up in place. */
static void leave_out_optimal(struct cases *cases) {
    struct partition *subsets = &cases->subsets;
    uint32_t kept = 0;
    cases->optimal = NEW_ARRAY(uint32_t, subsets->count);
    for (uint32_t set = 0; set < subsets->count; set++) {
        struct subset subset = partition_subset(subsets, set);
        bool has_others = false;
        for (uint32_t i = 0; i < subset.count; i++)
            has_others |= !is_optimal(cases->pools, subset.members[i]);
        subsets->starts[set] = kept;
        cases->optimal[set] = NO_POOL;
        for (uint32_t i = 0; i < subset.count; i++) {
            uint32_t pool = subset.members[i];
            if (!has_others || !is_optimal(cases->pools, pool))
                subsets->members[kept++] = pool;
            else if (cases->optimal[set] == NO_POOL)
                cases->optimal[set] = pool;
        }
        if (!cases->optimal_name && cases->optimal[set] != NO_POOL)
            cases->optimal_name = pool_strategy(cases->pools, cases->optimal[set]);
    }
    subsets->starts[subsets->count] = kept;
}

/* A winner must beat every other member, so a case is as doubtful as its least clear gap. */
static void add_claim(const struct cases *cases, struct subset subset, struct family *family) {
    uint32_t best = rank(cases->ranker, subset).best;
    struct estimate weakest = {1, .is_exact = true};
    for (uint32_t i = 0; i < subset.count; i++) {
        struct estimate gap = pools_gap(cases->pools, subset.members[i], best);
        if (subset.members[i] != best && gap.margin != 0 &&
            (weakest.margin == 0 || gap_p_value(gap) > gap_p_value(weakest)))
            weakest = gap;
    }
    family_add(family, weakest);
}

struct cases cases_create(const struct pools *pools) {
    struct cases cases = {pools_ranker(pools), pools, .subsets = partition_cases(pools)};
    struct family family = {0};
    leave_out_optimal(&cases);
    for (uint32_t set = 0; set < cases.subsets.count; set++)
        if (partition_subset(&cases.subsets, set).count > 1)
            add_claim(&cases, partition_subset(&cases.subsets, set), &family);
    cases.ranker.level = family_level(&family);
    for (uint32_t set = 0; set < cases.subsets.count; set++)
        if (partition_subset(&cases.subsets, set).count > 1)
            add_case(&cases, partition_subset(&cases.subsets, set));
    leaderboard_sort(&cases.board);
    return cases;
}

void cases_free(struct cases *cases) {
    partition_free(&cases->subsets);
    leaderboard_free(&cases->board);
    free(cases->optimal);
}

struct grid cases_grid(const struct cases *cases, size_t most_rows) {
    const struct factor *strategies = &cases->pools->factors[cases->pools->key_count];
    struct grid grid = {.left = 1};
    grid_header(&grid, (const char *const[]){strategies->name, "cases", "best", "level", "behind",
                                             "least lead", "most lead", NULL});
    for (size_t i = 0; i < cases->board.count && i < most_rows; i++) {
        const struct contender *at = &cases->board.item[i];
        const uint32_t counts[] = {at->cases, at->wins, at->level,
                                   at->cases - at->wins - at->level};
        grid_cell(&grid, "%s", at->name);
        for (size_t column = 0; column < LENGTH(counts); column++)
            grid_cell(&grid, "%s", text_grouped(counts[column]).text);
        grid_figure(&grid, 4, at->least_lead, "");
        grid_figure(&grid, 4, at->most_lead, "");
    }
    return grid;
}

static char *verdict_of(const struct cases *cases, struct subset subset) {
    const struct pools *pools = cases->pools;
    struct ranking ranking = rank(cases->ranker, subset);
    char *text = text_copy("");
    unsigned named = 0;
    for (uint32_t i = 0; i < subset.count && named < MOST_NAMED; i++)
        if (is_at_top(cases, subset.members[i], &ranking))
            text_append(&text, "%s%s", named++ ? ", " : "",
                        pool_strategy(pools, subset.members[i]));
    if (ranking.level >= named)
        text_append(&text, " and %u more", ranking.level + 1 - named);
    if (ranking.level)
        text_append(&text, gap_is_tie(ranking.lead) ? " (tied)" : " (within the noise)");
    return text;
}

static bool is_shown(const struct pools *pools, size_t factor) {
    return factor != pools->key_count && factor + 1 < pools->factor_count &&
           pools->factors[factor].values.count > 1;
}

/* A stretch is a series of neighbouring cases with the same verdict. Each case is represented by
 * one of its pools. */
struct stretch {
    char *verdict;
    uint32_t first[MOST_LISTED], last;
    size_t length;
    size_t along; /* The factor in which they differ, if there are several. */
};

/* Adds the case if it differs from the last in just the stretch's factor, by its next value. */
static bool stretch_extend(struct stretch *stretch, const struct pools *pools, uint32_t pool,
                           const char *verdict) {
    if (!stretch->length || strcmp(stretch->verdict, verdict) != 0)
        return false;
    const uint32_t *last = pool_place(pools, stretch->last), *next = pool_place(pools, pool);
    size_t changes = 0, along = 0;
    for (size_t i = 0; i < pools->factor_count; i++)
        if (is_shown(pools, i) && last[i] != next[i]) {
            changes++;
            along = i;
        }
    if (changes != 1 || next[along] != last[along] + 1 ||
        (stretch->length > 1 && along != stretch->along))
        return false;
    if (stretch->length < MOST_LISTED)
        stretch->first[stretch->length] = pool;
    stretch->length++;
    stretch->last = pool;
    stretch->along = along;
    return true;
}

static void add_stretch(struct grid *grid, const struct pools *pools,
                        const struct stretch *stretch) {
    for (size_t factor = 0; factor < pools->factor_count; factor++) {
        if (!is_shown(pools, factor))
            continue;
        size_t length = factor == stretch->along ? stretch->length : 1;
        char *text = text_copy(pool_label(pools, *stretch->first, factor));
        if (length == pools->factors[factor].values.count) {
            free(text);
            text = text_copy("any");
        } else if (length > MOST_LISTED) {
            text_append(&text, " to %s", pool_label(pools, stretch->last, factor));
        } else {
            for (size_t i = 1; i < length; i++)
                text_append(&text, ", %s", pool_label(pools, stretch->first[i], factor));
        }
        grid_take(grid, text);
    }
    grid_cell(grid, "%s", stretch->verdict);
}

struct grid cases_winners(const struct cases *cases, size_t most_rows, size_t *rows) {
    const struct pools *pools = cases->pools;
    struct grid grid = {.left = pools->factor_count};
    for (size_t factor = 0; factor < pools->factor_count; factor++)
        if (is_shown(pools, factor))
            grid_cell(&grid, "%s", pools->factors[factor].label);
    grid_header(&grid, (const char *const[]){"best", NULL});
    struct stretch stretch = {0};
    *rows = 0;
    for (uint32_t set = 0; set < cases->subsets.count; set++) {
        struct subset subset = partition_subset(&cases->subsets, set);
        if (subset.count < 2)
            continue;
        char *verdict = verdict_of(cases, subset);
        if (stretch_extend(&stretch, pools, *subset.members, verdict)) {
            free(verdict);
            continue;
        }
        if (stretch.length && (*rows)++ < most_rows)
            add_stretch(&grid, pools, &stretch);
        free(stretch.verdict);
        stretch = (struct stretch){verdict, {*subset.members}, *subset.members, .length = 1};
    }
    if (stretch.length && (*rows)++ < most_rows)
        add_stretch(&grid, pools, &stretch);
    free(stretch.verdict);
    return grid;
}
