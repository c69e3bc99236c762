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

static void solve(struct group *group) {
    EACH_MEMBER(member, group) {
        if (group->run->aim != AIM_EXACT && !point_is_solved(&member->point))
            continue;
        member->exact = match_exact_hold(group->run->cache, &member->point.match,
                                         &member->point.rules, &member->lineup);
        member->expected.per_game = member->exact->chances;
    }
}

static void solve_beside(void *group) {
    solve(group);
    team_dismiss();
}

/* The cache has no room for a large board's policy, and would make it again for each of its users.
 * The list ends in NULL. */
static const struct policy **hold_large_policies(const struct group *group) {
    const struct policy **held = NEW_ARRAY(const struct policy *, MAX_SEATS * group->count + 1),
                        **end = held;
    EACH_MEMBER(member, group) {
        bool is_needed =
            group->bytes > 0 &&
            range_games(ranges_first_gap(&member->records[OUTCOMES].done, member->games));
        for (unsigned seat = 0; is_needed && seat < point_seats(&member->point); seat++) {
            struct lineup turn = member->point.match.players ? lineup_of_turn(&member->lineup, seat)
                                                             : member->lineup;
            *end = policy_hold(group->run->cache, &member->point.rules, &turn);
            picks_prepare(*end++);
        }
    }
    return held;
}

/* A slow solver runs on another thread while the games are played, unless there are stored counts
 * for it to check first. A quick one runs first, so that even the first launch is checked against
 * it. */
static void begin_play(struct group *group) {
    bool solves_beside = group->game->is_slow_to_solve;
    EACH_MEMBER(member, group)
        solves_beside &= !member->records[OUTCOMES].done.count;
    group->held = hold_large_policies(group);
    group->solver = solves_beside ? thread_start(solve_beside, group) : NULL;
    if (!group->solver)
        solve(group);
    play_begin(group, NULL);
}

static bool finish_play(struct group *group) {
    bool played = play_finish(group, NULL), solves_beside = group->solver != NULL;
    if (played && group->members->point.precision > 0)
        played = precision_play_on(group);
    thread_join(group->solver);
    return played && (!solves_beside || play_check_totals(group));
}

/* A match that is cut off answers another question than the one that `until` or `out_at` asks. */
static bool check_match_ends(struct group *group, const struct member *member) {
    const struct match_rules *match = &member->point.match;
    const struct counts *counts = &member->records[OUTCOMES].counts;
    const double *chances = member->exact ? member->exact->chances : NULL;
    if (!member->point.has_open_end)
        return true;
    double all = 0, last = 0;
    for (unsigned i = 0; i < group->outcomes.count; i++) {
        double weight = chances ? chances[i] : (double)counts->value[i];
        all += weight;
        last += (outcome_score(group->outcomes, i) >> MAX_SEATS) + 1 == match->rounds ? weight : 0;
    }
    return last <= 1e-6 * all ||
           FAIL(
               &group->error, STATUS_USAGE,
               "%s%% of the matches reach the limit of %u rounds, and are cut off there; lower "
               "match.%s, or accept that with 'rounds: %u', which reuses the games that are played",
               text_figure(2, 100 * last / all).text, match->rounds,
               match->until ? "until" : "out_at", match->rounds);
}

void steps_begin(struct group *group) {
    bool done = true;
    EACH_MEMBER(member, group)
        done = done && train(group, member);
    if (!done || group->run->aim == AIM_POLICY)
        return;
    group_begin_records(group);
    if (group->run->aim == AIM_EXACT)
        solve(group);
    else if (play_load(group))
        begin_play(group);
}

void steps_finish(struct group *group) {
    enum aim aim = group->run->aim;
    if (!group->game)
        return;
    bool done = aim == AIM_EXACT || (group->held && finish_play(group));
    EACH_MEMBER(member, group)
        done = done && check_match_ends(group, member);
    EACH_MEMBER(member, group)
        done = done && (aim == AIM_COUNTS || conclude(group, member));
    for (size_t i = 0; group->held && group->held[i]; i++)
        cache_release(group->run->cache, group->held[i]);
    free(group->held);
    group_end_records(group);
}
