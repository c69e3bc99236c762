#include "study/steps.h"

#include "base/memory.h"
#include "base/team.h"
#include "base/text.h"
#include "match/exact.h"
#include "solve/picks.h"
#include "solve/seating.h"
#include "study/conclude.h"
#include "study/play.h"
#include "study/precision.h"
#include "study/train.h"

static void solve(struct batch *batch) {
    EACH_POINT(state, batch) {
        if (batch->run->aim != AIM_EXACT && !point_is_solved(&state->point))
            continue;
        state->exact = match_exact_hold(batch->run->cache, &state->point.match, &state->point.rules,
                                        &state->lineup);
        state->expected.per_game = state->exact->chances;
    }
}

static void solve_beside(void *batch) {
    solve(batch);
    team_dismiss();
}

/* The cache has no room for a large board's policy, and would make it again for each of its users.
 * The list ends in NULL. */
static const struct policy **hold_large_policies(const struct batch *batch) {
    const struct policy **held = NEW_ARRAY(const struct policy *, MAX_SEATS * batch->count + 1),
                        **end = held;
    EACH_POINT(state, batch) {
        bool is_needed =
            batch->bytes > 0 &&
            range_games(ranges_first_gap(&state->records[OUTCOMES].done, state->games));
        for (unsigned seat = 0; is_needed && seat < point_seats(&state->point); seat++) {
            struct lineup turn =
                state->point.match.players ? lineup_of_turn(&state->lineup, seat) : state->lineup;
            *end = policy_hold(batch->run->cache, &state->point.rules, &turn);
            picks_prepare(*end++);
        }
    }
    return held;
}

/* A slow solver runs on another thread while the games are played, unless there are stored counts
 * for it to check first. A quick one runs first, so that even the first launch is checked against
 * it. */
static void begin_play(struct batch *batch) {
    bool solves_beside = batch->game->is_slow_to_solve;
    EACH_POINT(state, batch)
        solves_beside &= !state->records[OUTCOMES].done.count;
    batch->held = hold_large_policies(batch);
    batch->solver = solves_beside ? thread_start(solve_beside, batch) : NULL;
    if (!batch->solver)
        solve(batch);
    play_begin(batch, NULL);
}

static bool finish_play(struct batch *batch) {
    bool played = play_finish(batch, NULL), solves_beside = batch->solver != NULL;
    if (played && batch->points->point.precision > 0)
        played = precision_play_on(batch);
    thread_join(batch->solver);
    return played && (!solves_beside || play_check_totals(batch));
}

/* A match that is cut off answers another question than the one that `until` or `out_at` asks. */
static bool check_match_ends(struct batch *batch, const struct point_state *state) {
    const struct match_rules *match = &state->point.match;
    const struct counts *counts = &state->records[OUTCOMES].counts;
    const double *chances = state->exact ? state->exact->chances : NULL;
    if (!state->point.has_open_end)
        return true;
    double all = 0, last = 0;
    for (unsigned i = 0; i < batch->outcomes.count; i++) {
        double weight = chances ? chances[i] : (double)counts->value[i];
        all += weight;
        last += (outcome_score(batch->outcomes, i) >> MAX_SEATS) + 1 == match->rounds ? weight : 0;
    }
    return last <= 1e-6 * all ||
           FAIL(
               &batch->error, STATUS_USAGE,
               "%s%% of the matches reach the limit of %u rounds, and are cut off there; lower "
               "match.%s, or accept that with 'rounds: %u', which reuses the games that are played",
               text_figure(2, 100 * last / all).text, match->rounds,
               match->until ? "until" : "out_at", match->rounds);
}

void steps_begin(struct batch *batch) {
    bool done = true;
    EACH_POINT(state, batch)
        done = done && train(batch, state);
    if (!done || batch->run->aim == AIM_POLICY)
        return;
    batch_begin_records(batch);
    if (batch->run->aim == AIM_EXACT)
        solve(batch);
    else if (play_load(batch))
        begin_play(batch);
}

void steps_finish(struct batch *batch) {
    enum aim aim = batch->run->aim;
    if (!batch->game)
        return;
    bool done = aim == AIM_EXACT || (batch->held && finish_play(batch));
    EACH_POINT(state, batch)
        done = done && check_match_ends(batch, state);
    EACH_POINT(state, batch)
        done = done && (aim == AIM_COUNTS || conclude(batch, state));
    for (size_t i = 0; batch->held && batch->held[i]; i++)
        cache_release(batch->run->cache, batch->held[i]);
    free(batch->held);
    batch_end_records(batch);
}
