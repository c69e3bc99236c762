#include "study/group.h"

#include "base/memory.h"
#include "base/text.h"
#include "policy/policy_file.h"
#include "solve/seating.h"
#include "study/precision.h"
#include "study/train.h"

#include <math.h>
#include <string.h>

struct work {
    struct group *group;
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

static bool train_member(struct group *group, struct member *member, struct error *error) {
    const struct learning *learning = lineup_learning(&member->point.lineup);
    if (!learning) {
        member->lineup = member->point.lineup;
        lineup_retain(&member->lineup);
        return true;
    }
    if (group->aim != AIM_POLICY)
        member->rounds = NEW_ARRAY(struct round_result, learning->rounds);
    return train(group->shared, &member->point, &member->lineup, member->rounds, error);
}

static void *solve_members(void *argument) {
    struct work *work = argument;
    struct group *group = work->group;
    for (size_t i = 0; work->scored.game->positions && i < group->count; i++) {
        struct member *member = &group->members[i];
        if (member->point.skips_exact)
            continue;
        member->exact = exact_hold(group->shared->cache, &member->point.rules, &member->lineup);
        work->scored.entries[i].expected.per_game = member->exact->chances;
    }
    return NULL;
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

/* Plays the games that are wanted, and with a precision the further batches that it calls for. */
static bool play_batches(struct work *work, struct error *error) {
    struct shared *shared = work->group->shared;
    struct scored_points *scored = &work->scored;
    const struct point *point = &work->group->members->point;
    struct job draft = {.rules = point->rules, .stream = {.seed = point->seed}};
    bool played = play_missing(shared, draft, scored->entries, scored->count, error);
    while (played && point->precision > 0 && precision_extend(scored))
        played = scoring_load(scored, shared->checkpoint, error) &&
                 play_missing(shared, draft, scored->entries, scored->count, error);
    for (size_t i = 0; played && point->precision > 0 && i < scored->points; i++) {
        struct member *member = &work->group->members[i];
        member->slice = scored->entries[i].record.wanted;
        member->is_capped = scored->entries[i].lacks_precision;
        play_add_games(&shared->spared, (double)(point->games - member->slice.end));
    }
    return played;
}

/* A slow solver runs beside the devices, unless there are stored counts for it to check first. A
 * quick one goes first, so that even the first launch is checked against it. */
static bool play_members(struct work *work, struct error *error) {
    struct group *group = work->group;
    bool solves_beside = work->scored.game->is_slow_to_solve;
    if (!scoring_load(&work->scored, group->shared->checkpoint, error))
        return false;
    for (size_t i = 0; i < group->count; i++)
        solves_beside &= !work->scored.entries[i].record.done.count;
    pthread_t solver = {0};
    if (solves_beside)
        solver = thread_start(solve_members, work);
    else
        solve_members(work);
    bool played = play_batches(work, error);
    if (solves_beside)
        pthread_join(solver, NULL);
    for (size_t i = 0; played && solves_beside && i < group->count; i++)
        played = play_check_total(group->shared, &work->scored.entries[i], error);
    return played;
}

static struct comparison compare(const struct work *work, size_t index) {
    const struct entry *pair = scoring_pair(&work->scored, index);
    if (!pair)
        return (struct comparison){0};
    const struct member *members = work->group->members, *member = &members[index],
                        *reference = &members[work->scored.reference];
    struct comparison comparison = {(char *)reference->point.lineup.seats->name,
                                    NAN,
                                    NAN,
                                    member->exact ? member->exact->mean - reference->exact->mean
                                                  : NAN,
                                    NAN,
                                    NAN};
    if (work->group->aim == AIM_EXACT)
        return comparison;
    struct spread spread = scoring_spread(&work->scored, index);
    comparison.difference = spread.mean;
    comparison.std_error = spread_error(spread);
    comparison.better_rate = (double)pair->record.counts.value[PAIR_BETTER] / spread.games;
    comparison.worse_rate = (double)pair->record.counts.value[PAIR_WORSE] / spread.games;
    return comparison;
}

static void write_policy(struct cache *cache, const struct member *member, unsigned seat,
                         FILE *file) {
    if (lineup_tunes(&member->point.lineup)) {
        policy_write_weights(member->lineup.seats, member->point.lineup.seats->name, file);
        return;
    }
    const struct policy *policy = policy_hold(cache, &member->point.rules, &member->lineup);
    policy_write_json(policy, seat, file);
    cache_release(cache, policy);
}

/* Spelling a large policy out takes long, so a note tells whether the file already is that text. */
static bool save_policy(struct group *group, const struct member *member, unsigned seat,
                        const char *name, struct error *error) {
    struct cache *cache = group->shared->cache;
    struct digest key = lineup_key(name, &member->point.rules, &member->lineup);
    char *path = text_format("%s/%s", group->folder->path, name);
    struct bytes note;
    struct draft draft;
    bool saved = notes_read(cache_notes(cache), key, &note) && note.size == sizeof key &&
                 memcmp(note.data, file_digest(path).bytes, note.size) == 0;
    if (!saved && folder_begin_draft(group->folder, name, &draft, error)) {
        write_policy(cache, member, seat, draft.file);
        saved = draft_commit(&draft, error);
        note.size = 0;
        bytes_put(&note, file_digest(path).bytes, sizeof key);
        notes_write(saved ? cache_notes(cache) : NULL, key, &note);
    }
    free(note.data);
    free(path);
    return saved;
}

static bool conclude(struct work *work, size_t index, struct error *error) {
    struct group *group = work->group;
    struct member *member = &group->members[index];
    const struct point *point = &member->point;
    struct result_source source = {
        work->scored.game,
        point->lineup.seats,
        point->seed,
        member->slice.end,
        &group->settings,
        group->aim == AIM_EXACT ? NULL : &work->scored.entries[index].record.counts,
        member->exact,
        member->rounds,
        member->rounds ? lineup_learning(&point->lineup)->rounds : 0,
        .weights = lineup_tunes(&point->lineup) ? member->lineup.seats->weights : NULL,
        .comparison = compare(work, index),
        .precision = group->aim == AIM_EXACT ? 0 : point->precision,
        .is_capped = member->is_capped};
    char *files[MAX_SEATS] = {0};
    bool saved = true;
    for (unsigned seat = 0; saved && seat < MAX_SEATS; seat++)
        if (lineup_learners(&point->lineup) >> seat & 1) {
            source.policy_files[seat] = files[seat] =
                point_policy_file(point, seat, group->settings.count);
            saved = save_policy(group, member, seat, files[seat], error);
        }
    member->result = result_create(&source);
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        free(files[seat]);
    return saved;
}

bool group_work(struct group *group, struct error *error) {
    bool done = true;
    for (size_t i = 0; done && i < group->count; i++)
        done = train_member(group, &group->members[i], error);
    if (!done || group->aim == AIM_POLICY)
        return done;

    struct game *game = game_create(&group->members->point.rules);
    struct work work = {group, begin_scoring(group, game)};
    if (group->aim == AIM_EXACT)
        solve_members(&work);
    else
        done = play_members(&work, error);
    for (size_t i = 0; done && group->aim != AIM_COUNTS && i < group->count; i++)
        done = conclude(&work, i, error);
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
    }
    free(group->members);
    settings_free(&group->settings);
}
