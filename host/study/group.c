#include "study/group.h"

#include "base/memory.h"
#include "base/text.h"
#include "match/exact.h"
#include "solve/seating.h"
#include "study/conclude.h"
#include "study/precision.h"
#include "study/train.h"

struct work {
    struct group *group;
    const struct game *game;
    struct scored_points scored; /* Its points are the group's members. */
};

static bool share_key(const struct member *a, const struct member *b) {
    return digest_compare(&a->games_key, &b->games_key) == 0 ||
           digest_compare(&a->training_key, &b->training_key) == 0;
}

bool groups_share_key(const struct group *a, const struct group *b) {
    for (size_t i = 0; i < a->count; i++)
        for (size_t j = 0; j < b->count; j++)
            if (share_key(&a->members[i], &b->members[j]))
                return true;
    return false;
}

/* Returns a job like the one that will score the group, with a built-in strategy in each learner's
 * seat. It is NULL if there will be none, or if its tables would take long to make. */
static struct job *foresee_scoring(const struct group *group) {
    const struct point *point = &group->members->point;
    const struct game_kind *kind = point->rules.kind;
    struct game *game = game_create(&point->rules);
    struct lineup lineups[MAX_JOB_LINEUPS];
    struct job draft = {point->rules, .lineups = lineups,
                        .games = range_games(group->members->slice)};
    bool is_quick = game->positions && !game->is_slow_to_solve;
    game_destroy(game);
    if (!is_quick || !draft.games || group->aim == AIM_POLICY || group->aim == AIM_EXACT)
        return NULL;
    for (; draft.count < group->count && draft.count < MAX_JOB_LINEUPS; draft.count++) {
        const struct point *own = &group->members[draft.count].point;
        lineups[draft.count] = own->lineup;
        draft.is_paired |= group->count > 1 && own->against == own->index;
        for (unsigned seats = lineup_learners(&own->lineup); seats; seats &= seats - 1)
            lineups[draft.count].seats[__builtin_ctz(seats)] =
                *strategy_builtin(kind, kind->has_chips ? "fewest" : "random");
    }
    return job_create(&draft);
}

static bool train_member(struct group *group, struct member *member, struct error *error) {
    const struct learning *learning = lineup_learning(&member->point.lineup);
    if (!learning) {
        member->lineup = member->point.lineup;
        lineup_retain(&member->lineup);
        return true;
    }
    if (group->aim != AIM_POLICY)
        member->rounds = NEW_ARRAY(struct round_result, learning->rounds);
    struct job *next = foresee_scoring(group);
    bool trained =
        train(group->shared, &member->point, next, &member->lineup, member->rounds, error);
    job_release(next);
    return trained;
}

static void solve_members(void *argument) {
    struct work *work = argument;
    struct group *group = work->group;
    for (size_t i = 0; i < group->count; i++) {
        struct member *member = &group->members[i];
        if (group->aim != AIM_EXACT && !point_is_solved(&member->point))
            continue;
        member->exact = match_exact_hold(group->shared->cache, &member->point.match,
                                         &member->point.rules, &member->lineup);
        work->scored.entries[i].expected.per_game = member->exact->chances;
    }
}

static struct scored_points begin_scoring(const struct group *group, const struct game *game) {
    struct entry *entries = NEW_ARRAY(struct entry, group->count);
    for (size_t i = 0; i < group->count; i++) {
        const struct member *member = &group->members[i];
        entries[i] = (struct entry){&member->point, &member->lineup,
                                    .record = {.key = member->games_key, .wanted = member->slice}};
    }
    struct scored_points scored = scoring_create(game, entries, group->count);
    free(entries);
    return scored;
}

/* The cache has no room for a large board's policy, and would make it again for each of its users.
 * The list ends in NULL. */
static const struct policy **hold_large_policies(const struct work *work) {
    const struct group *group = work->group;
    const struct policy **held = NEW_ARRAY(const struct policy *, group->count *MAX_SEATS + 1),
                        **end = held;
    for (size_t i = 0; group->bytes > 0 && i < group->count; i++) {
        const struct member *member = &group->members[i];
        bool lacks_games =
            range_games(ranges_first_gap(&work->scored.entries[i].record.done, member->slice));
        for (unsigned seat = 0; lacks_games && seat < point_seats(&member->point); seat++) {
            struct lineup turn = member->point.match.players ? lineup_of_turn(&member->lineup, seat)
                                                             : member->lineup;
            *end++ = policy_hold(group->shared->cache, &member->point.rules, &turn);
        }
    }
    return held;
}

/* A slow solver runs on another thread while the games are played, unless there are stored counts
 * for it to check first. A quick one runs first, so that even the first launch is checked against
 * it. */
static bool play_members(struct work *work, struct error *error) {
    struct group *group = work->group;
    bool solves_beside = work->game->is_slow_to_solve;
    if (!scoring_load(&work->scored, group->shared->checkpoint, error))
        return false;
    for (size_t i = 0; i < group->count; i++)
        solves_beside &= !work->scored.entries[i].record.done.count;
    struct thread *solver = NULL;
    const struct policy **held = hold_large_policies(work);
    if (solves_beside)
        solver = thread_start(solve_members, work);
    else
        solve_members(work);
    bool played = precision_play(group->shared, &work->scored, error);
    thread_join(solver);
    for (const struct policy **policy = held; *policy; policy++)
        cache_release(group->shared->cache, *policy);
    free(held);
    for (size_t i = 0; played && solves_beside && i < group->count; i++)
        played = play_check_total(group->shared, &work->scored.entries[i], error);
    return played;
}

/* A match that is cut off answers another question than the one that `until` or `out_at` asks. */
static bool check_match_ends(const struct work *work, size_t index, struct error *error) {
    const struct member *member = &work->group->members[index];
    const struct match_rules *match = &member->point.match;
    const struct counts *counts = &work->scored.entries[index].record.counts;
    const double *chances = member->exact ? member->exact->chances : NULL;
    if (!member->point.has_open_end)
        return true;
    struct outcomes outcomes = match_outcomes(match, work->game);
    double all = 0, last = 0;
    for (unsigned i = 0; i < (chances ? outcomes.count : counts->size); i++) {
        double weight = chances ? chances[i] : (double)counts->value[i];
        all += weight;
        last += (outcome_score(outcomes, i) >> MAX_SEATS) + 1 == match->rounds ? weight : 0;
    }
    return last <= 1e-6 * all ||
           FAIL(
               error, STATUS_USAGE,
               "%s%% of the matches reach the limit of %u rounds, and are cut off there; lower "
               "match.%s, or accept that with 'rounds: %u', which reuses the games that are played",
               text_figure(2, 100 * last / all).text, match->rounds,
               match->until ? "until" : "out_at", match->rounds);
}

bool group_work(struct group *group, struct error *error) {
    bool done = true;
    for (size_t i = 0; done && i < group->count; i++)
        done = train_member(group, &group->members[i], error);
    if (!done || group->aim == AIM_POLICY)
        return done;

    struct game *game = game_create(&group->members->point.rules);
    struct work work = {group, game, begin_scoring(group, game)};
    if (group->aim == AIM_EXACT)
        solve_members(&work);
    else
        done = play_members(&work, error);
    for (size_t i = 0; done && i < group->count; i++)
        done = check_match_ends(&work, i, error);
    struct conclusion conclusion = {group->card,  &group->settings,        game,
                                    &work.scored, group->aim != AIM_EXACT, group->shared->cache,
                                    group->folder};
    for (size_t i = 0; done && group->aim != AIM_COUNTS && i < group->count; i++)
        done = conclude(&conclusion, group->members, i, error);
    scoring_free(&work.scored);
    game_destroy(game);
    return done;
}

void group_free(struct group *group) {
    for (struct member *member = group->members; member < group->members + group->count; member++) {
        lineup_release(&member->lineup);
        cache_release(group->shared->cache, member->exact);
        result_destroy(member->result);
        free(member->rounds);
        free(member->json);
    }
    free(group->members);
    settings_free(&group->settings);
}
