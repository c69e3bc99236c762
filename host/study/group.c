#include "study/group.h"

#include "base/memory.h"
#include "base/text.h"
#include "policy/policy_file.h"
#include "solve/seating.h"
#include "study/train.h"

#include <string.h>

struct work {
    struct group *group;
    const struct game *game;
    struct entry entries[MAX_GROUP_POINTS];
};

bool group_shares_key(const struct group *group, const struct member *member) {
    for (size_t i = 0; i < group->count; i++)
        for (size_t key = 0; key < LENGTH(member->keys); key++)
            if (digest_compare(&group->members[i].keys[key], &member->keys[key]) == 0)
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
    for (size_t i = 0; work->game->positions && i < group->count; i++) {
        struct member *member = &group->members[i];
        if (member->point.skips_exact)
            continue;
        member->exact = exact_hold(group->shared->cache, &member->point.rules, &member->lineup);
        work->entries[i].expected.per_game = member->exact->chances;
    }
    return NULL;
}

/* A slow solver runs beside the devices, unless there are stored counts for it to check first. A
 * quick one goes first, so that even the first launch is checked against it. */
static bool play_members(struct work *work, struct error *error) {
    struct group *group = work->group;
    const struct point *point = &group->members->point;
    bool solves_beside = game_is_slow_to_solve(work->game);
    for (size_t i = 0; i < group->count; i++) {
        struct member *member = &group->members[i];
        struct entry *entry = &work->entries[i];
        *entry = (struct entry){
            &member->point,
            &member->lineup,
            {member->keys[0], member->slice, {0}, counts_create(work->game->outcomes), 0},
            expectation_of(work->game, NULL),
            false};
        if (!play_load(group->shared, entry, error))
            return false;
        solves_beside &= !entry->record.done.count;
    }
    pthread_t solver = {0};
    if (solves_beside)
        solver = thread_start(solve_members, work);
    else
        solve_members(work);
    struct job draft = {.rules = point->rules, .stream = {point->seed, 0}};
    bool played = play_missing(group->shared, draft, work->entries, group->count, error);
    if (solves_beside)
        pthread_join(solver, NULL);
    for (size_t i = 0; played && solves_beside && i < group->count; i++)
        played = play_check_total(group->shared, &work->entries[i], error);
    return played;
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
        const struct policy *policy = policy_hold(cache, &member->point.rules, &member->lineup);
        policy_write_json(policy, seat, draft.file);
        cache_release(cache, policy);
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
    struct result_source source = {work->game,
                                   point->lineup.seats,
                                   point->seed,
                                   point->games,
                                   &group->settings,
                                   group->aim == AIM_EXACT ? NULL
                                                           : &work->entries[index].record.counts,
                                   member->exact,
                                   member->rounds,
                                   member->rounds ? lineup_learning(&point->lineup)->rounds : 0,
                                   {0}};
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
    struct work work = {.group = group, .game = game};
    if (group->aim == AIM_EXACT)
        solve_members(&work);
    else
        done = play_members(&work, error);
    for (size_t i = 0; i < group->count; i++) {
        done = done && (group->aim == AIM_COUNTS || conclude(&work, i, error));
        record_free(&work.entries[i].record);
    }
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
