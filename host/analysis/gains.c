#include "analysis/gains.h"
#include "analysis/mixes.h"
#include "analysis/sentence.h"

#include "analysis/leaderboard.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { MOST_SENTENCES = 3 };

/* How the strategies did over the mixes that can be judged. The leaderboard's leads hold gains. */
struct showings {
    struct leaderboard board;
    uint32_t unclear, unjudged; /* Numbers of mixes. */
};

static void add_showing(struct leaderboard *board, const struct mix *mix, const char *name) {
    struct contender *contender = leaderboard_find(board, name);
    contender->cases += mix->is_judged;
    contender->is_exact &= mix->lead.is_exact;
    if (mix->is_judged && gap_is_clear(mix->lead) && strcmp(name, mix->leader) == 0)
        contender_add_win(contender, mix->gain.value);
}

static struct showings showings_of(const struct mixes *mixes) {
    struct showings all = {0};
    for (const struct mix *mix = mixes->item; mix < mixes->item + mixes->count; mix++) {
        all.unjudged += !mix->is_judged;
        all.unclear += mix->is_judged && !gap_is_clear(mix->lead);
        for (unsigned i = 0; i < MAX_SEATS && mix->players[i]; i++)
            if (!i || strcmp(mix->players[i], mix->players[i - 1]) != 0)
                add_showing(&all.board, mix, mix->players[i]);
    }
    leaderboard_sort(&all.board);
    return all;
}

/* A mix with only one seating order is named as that line-up is. */
static char *mix_name(const struct pools *pools, const struct mix *mix) {
    return mix->orders == 1 ? pool_name(pools, mix->pool)
                            : names_against(mix->players, pools->item[mix->pool].seats);
}

static char *baseline_name(const struct mix *mix) {
    return mix->baseline ? text_format("%s in its seat", mix->baseline) : text_copy("a fair share");
}

static void add_mix(struct grid *grid, const struct pools *pools, const struct mix *mix) {
    bool has_leader = mix->is_judged && gap_is_clear(mix->lead);
    shares_begin_row(grid, pools, mix->pool);
    grid_take(grid, mix_name(pools, mix));
    grid_cell(grid, "%s",
              has_leader           ? mix->leader
              : !mix->is_judged    ? "needs other orders"
              : mix->lead.is_exact ? "none"
                                   : "within the noise");
    grid_cell(grid, "%u", mix->orders);
    grid_figure(grid, 4, has_leader ? mix->share : NAN, "%");
    grid_figure(grid, 4, has_leader ? mix->gain.value : NAN, "");
    grid_figure(grid, 4, mix->is_judged && !mix->gain.is_exact ? mix->gain.margin : NAN, "");
    grid_take(grid, has_leader ? baseline_name(mix) : text_copy(""));
}

static struct titled_grid by_mix(const struct pools *pools, const struct mixes *mixes) {
    struct grid grid = shares_begin_grid(pools);
    grid.left += 2;
    grid_header(&grid, (const char *const[]){"mix", "ahead", "orders", "share", "gain", "+/-",
                                             "over", NULL});
    for (size_t i = 0; i < mixes->count; i++)
        add_mix(&grid, pools, &mixes->item[i]);
    return (struct titled_grid){
        text_copy("Mixed line-ups, over their orders: who gains, in points a seat"), grid};
}

static struct titled_grid by_strategy(const struct mixes *mixes, size_t most_rows) {
    struct showings all = showings_of(mixes);
    struct grid grid = {.left = 1};
    grid_header(&grid, (const char *const[]){"strategy", "mixes", "ahead in", "least gain",
                                             "most gain", NULL});
    for (size_t i = 0; i < all.board.count && i < most_rows; i++) {
        grid_cell(&grid, "%s", all.board.item[i].name);
        grid_cell(&grid, "%s", text_grouped(all.board.item[i].cases).text);
        grid_cell(&grid, "%s", text_grouped(all.board.item[i].wins).text);
        grid_figure(&grid, 4, all.board.item[i].least_lead, "");
        grid_figure(&grid, 4, all.board.item[i].most_lead, "");
    }
    char *title = text_copy("Mixed line-ups: how often each strategy gains, in points a seat");
    if (all.board.count > most_rows)
        text_append(&title, "; the first %zu of %zu", most_rows, all.board.count);
    leaderboard_free(&all.board);
    return (struct titled_grid){title, grid};
}

bool gains_grid(const struct pools *pools, size_t most_rows, struct titled_grid *titled) {
    struct mixes mixes = mixes_create(pools);
    if (mixes.count)
        *titled = mixes.count > most_rows ? by_strategy(&mixes, most_rows) : by_mix(pools, &mixes);
    free(mixes.item);
    return mixes.count;
}

static void say_mix(const struct pools *pools, const struct mix *mix, FILE *file) {
    char *name = mix_name(pools, mix), *baseline = baseline_name(mix);
    if (mix->orders > 1)
        text_append(&name, ", over %u orders", mix->orders);
    if (gap_is_clear(mix->lead))
        finding_say(file, "In %s, %s takes %s%% of the wins a seat: %s more than %s.", name,
                    mix->leader, text_figure(2, mix->share).text, share_points(mix->gain).text,
                    baseline);
    else
        finding_say(file, "In %s, no strategy is ahead%s.", name,
                    mix->lead.is_exact ? " (exact)" : " by more than the noise");
    free(baseline);
    free(name);
}

/* Says under which swept values a strategy gains least and most. */
static void say_extremes(const struct pools *pools, const struct mixes *mixes,
                         const struct contender *contender, FILE *file) {
    char *least = NULL, *most = NULL;
    for (const struct mix *mix = mixes->item; mix < mixes->item + mixes->count; mix++) {
        if (!mix->is_judged || strcmp(mix->leader, contender->name) != 0)
            continue;
        if (!least && mix->gain.value == contender->least_lead)
            least = pool_settings_text(pools, mix->pool);
        if (!most && mix->gain.value == contender->most_lead)
            most = pool_settings_text(pools, mix->pool);
    }
    if (least && most && strcmp(least, most) != 0)
        finding_say(file, "It gains least with %s, and most with %s.", least, most);
    free(least);
    free(most);
}

static void say_showings(const struct pools *pools, const struct mixes *mixes,
                         const struct showings *all, FILE *file) {
    for (size_t i = 0; i < all->board.count && i < MOST_SENTENCES && all->board.item[i].wins; i++) {
        const struct contender *at = &all->board.item[i];
        bool has_range = at->most_lead > at->least_lead;
        finding_say(file, "%s is ahead in %s of its %s mixes, and gains %s%s%s points a seat (%s).",
                    at->name, text_grouped(at->wins).text, text_grouped(at->cases).text,
                    text_figure(2, at->least_lead).text, has_range ? " to " : "",
                    has_range ? text_figure(2, at->most_lead).text : "",
                    at->is_exact ? "exact values" : "95% intervals");
        say_extremes(pools, mixes, at, file);
    }
    if (all->unclear)
        finding_say(file, "No strategy is clearly ahead in %s of the mixes.",
                    text_grouped(all->unclear).text);
}

void gains_say(const struct pools *pools, FILE *file) {
    struct mixes mixes = mixes_create(pools);
    struct showings all = showings_of(&mixes);
    if (mixes.count == 1 && !all.unjudged)
        say_mix(pools, mixes.item, file);
    else
        say_showings(pools, &mixes, &all, file);
    if (all.unjudged)
        finding_say(file,
                    "In %s mix%s, what a strategy gains cannot be told from what its seat gives; "
                    "add the other orders to match.seats.",
                    text_grouped(all.unjudged).text, all.unjudged > 1 ? "es" : "");
    leaderboard_free(&all.board);
    free(mixes.item);
}
