#include "results/standings.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_NAMED = 3, MOST_LISTED = 4 };

static bool is_at_top(const struct pools *pools, uint32_t pool, const struct ranking *ranking) {
    return !gap_is_clear(pools_gap(pools, pool, ranking->best));
}

static void add_case(struct standings *standings, struct field field) {
    const struct pools *pools = standings->pools;
    struct ranking ranking = rank_field(pools, field);
    standings->cases++;
    standings->is_exact &= ranking.lead.is_exact;
    standings->ties += gap_is_tie(ranking.lead);
    standings->unclear += ranking.level && !gap_is_tie(ranking.lead);
    for (uint32_t i = 0; i < field.count; i++) {
        uint32_t pool = field.members[i];
        struct standing *standing = &standings->item[pool_place(pools, pool)[pools->key_count]];
        standing->cases++;
        standing->level += ranking.level && is_at_top(pools, pool, &ranking);
        if (ranking.level || pool != ranking.best)
            continue;
        standing->wins++;
        if (pools->factors[pools->factor_count - 1].values.count == 1) {
            standing->least_lead = fmin(standing->least_lead, fabs(ranking.lead.value));
            standing->most_lead = fmax(standing->most_lead, fabs(ranking.lead.value));
        }
    }
}

static int by_wins(const void *first, const void *second) {
    const struct standing *a = first, *b = second;
    if (a->wins != b->wins)
        return a->wins > b->wins ? -1 : 1;
    if (a->level != b->level)
        return a->level > b->level ? -1 : 1;
    return (a->strategy > b->strategy) - (a->strategy < b->strategy);
}

struct standings standings_create(const struct pools *pools) {
    uint32_t count = pools->factors[pools->key_count].values.count;
    struct standings standings = {pools, rank_contests(pools), .is_exact = true,
                                  .item = NEW_ARRAY(struct standing, count), .count = count};
    for (uint32_t i = 0; i < count; i++)
        standings.item[i] = (struct standing){i, .least_lead = NAN, .most_lead = NAN};
    for (uint32_t set = 0; set < standings.contests.count; set++)
        if (partition_field(&standings.contests, set).count > 1)
            add_case(&standings, partition_field(&standings.contests, set));
    qsort(standings.item, count, sizeof *standings.item, by_wins);
    return standings;
}

void standings_free(struct standings *standings) {
    partition_free(&standings->contests);
    free(standings->item);
    *standings = (struct standings){0};
}

struct grid standings_grid(const struct standings *standings, size_t most_rows) {
    const struct factor *strategies = &standings->pools->factors[standings->pools->key_count];
    struct grid grid = {.left = 1};
    grid_header(&grid, (const char *const[]){strategies->name, "cases", "best", "level", "behind",
                                             "least lead", "most lead", NULL});
    for (size_t i = 0; i < standings->count && i < most_rows; i++) {
        const struct standing *at = &standings->item[i];
        const uint32_t counts[] = {at->cases, at->wins, at->level,
                                   at->cases - at->wins - at->level};
        grid_cell(&grid, "%s", factor_text(strategies, at->strategy));
        for (size_t column = 0; column < LENGTH(counts); column++)
            grid_cell(&grid, "%s", text_grouped(counts[column]).text);
        grid_figure(&grid, 4, at->least_lead, "");
        grid_figure(&grid, 4, at->most_lead, "");
    }
    return grid;
}

static char *verdict_of(const struct pools *pools, struct field field) {
    struct ranking ranking = rank_field(pools, field);
    char *text = text_copy("");
    unsigned named = 0;
    for (uint32_t i = 0; i < field.count && named < MOST_NAMED; i++)
        if (field.members[i] == ranking.best || is_at_top(pools, field.members[i], &ranking))
            text_append(&text, "%s%s", named++ ? ", " : "", pool_strategy(pools, field.members[i]));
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

/* Neighbouring cases with one verdict, each given by one of its pools. */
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
        char *text = text_copy(pool_text(pools, *stretch->first, factor));
        if (length == pools->factors[factor].values.count) {
            free(text);
            text = text_copy("any");
        } else if (length > MOST_LISTED) {
            text_append(&text, " to %s", pool_text(pools, stretch->last, factor));
        } else {
            for (size_t i = 1; i < length; i++)
                text_append(&text, ", %s", pool_text(pools, stretch->first[i], factor));
        }
        grid_take(grid, text);
    }
    grid_cell(grid, "%s", stretch->verdict);
}

struct grid standings_winners(const struct standings *standings, size_t most_rows, size_t *rows) {
    const struct pools *pools = standings->pools;
    struct grid grid = {.left = pools->factor_count};
    for (size_t factor = 0; factor < pools->factor_count; factor++)
        if (is_shown(pools, factor))
            grid_cell(&grid, "%s", pools->factors[factor].name);
    grid_header(&grid, (const char *const[]){"best", NULL});
    struct stretch stretch = {0};
    *rows = 0;
    for (uint32_t set = 0; set < standings->contests.count; set++) {
        struct field field = partition_field(&standings->contests, set);
        if (field.count < 2)
            continue;
        char *verdict = verdict_of(pools, field);
        if (stretch_extend(&stretch, pools, *field.members, verdict)) {
            free(verdict);
            continue;
        }
        if (stretch.length && (*rows)++ < most_rows)
            add_stretch(&grid, pools, &stretch);
        free(stretch.verdict);
        stretch = (struct stretch){verdict, {*field.members}, *field.members, .length = 1};
    }
    if (stretch.length && (*rows)++ < most_rows)
        add_stretch(&grid, pools, &stretch);
    free(stretch.verdict);
    return grid;
}
