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
    const struct game *game;
    struct entry *entries; /* By member. With a reference, a pair for each of the others follows. */
    size_t count;
    const struct member *reference; /* That the others are held against, or NULL. */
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

/* NULL where a member is held against no other. */
static struct entry *pair_of(const struct work *work, size_t index) {
    size_t reference = work->reference ? (size_t)(work->reference - work->group->members) : index;
    return index == reference ? NULL
                              : &work->entries[work->group->count + index - (index > reference)];
}

static void make_entries(struct work *work) {
    const struct group *group = work->group;
    for (size_t i = 0; i < group->count; i++)
        if (group->members[i].point.against == group->members[i].point.index && group->count > 1)
            work->reference = &group->members[i];
    work->count = work->reference ? 2 * group->count - 1 : group->count;
    work->entries = NEW_ARRAY(struct entry, work->count);
    for (size_t i = 0; i < group->count; i++) {
        const struct member *member = &group->members[i];
        struct entry *entry = &work->entries[i], *pair = pair_of(work, i);
        *entry = (struct entry){&member->point, &member->lineup,
                                .record = {.key = member->keys[0], .wanted = member->slice},
                                .expected = expectation_of(work->game, NULL)};
        if (member->point.precision > 0 && member->slice.end > FIRST_RUNG)
            entry->record.wanted.end = FIRST_RUNG;
        if (pair) {
            *pair = *entry;
            pair->against = &work->reference->lineup;
            pair->record.key = pair_key(member->keys[0], work->reference->keys[0]);
            pair->record.counts = counts_create(PAIR_COUNTERS);
        }
        entry->record.counts = counts_create(work->game->outcomes);
    }
}

static struct spread spread_of_member(const struct work *work, size_t index) {
    const struct record *record = &work->entries[index].record;
    const struct entry *pair = pair_of(work, index);
    if (!pair)
        return spread_of_scores(work->game, &record->counts, record->wanted.end);
    return spread_of_pair(work->game, &record->counts,
                          &work->entries[work->reference - work->group->members].record.counts,
                          &pair->record.counts, record->wanted.end);
}

/* Where a game is judged by its rates, each must be precise. */
static uint64_t next_rung(const struct work *work, size_t index) {
    const struct game_kind *kind = work->game->kind;
    const struct record *record = &work->entries[index].record;
    double precision = work->group->members[index].point.precision;
    uint64_t games = record->wanted.end;
    if (kind->has_score)
        return precision_next_rung(spread_of_member(work, index), precision);
    for (unsigned i = 0; i < kind->rate_count; i++) {

        uint64_t rung = precision_next_rung(
            spread_of_rate(kind, i, &record->counts, record->wanted.end), precision);
        games = rung > games ? rung : games;
    }
    return games;
}

/* Raises what is wanted of members that are not precise yet, and returns whether there are any.
 * Compared members all keep the same games, so that a difference is that of their means. */
static bool climb(struct work *work) {
    struct group *group = work->group;
    uint64_t *rungs = NEW_ARRAY(uint64_t, group->count), highest = 0;
    bool climbs = false;
    for (size_t i = 0; i < group->count; i++) {
        rungs[i] = &group->members[i] == work->reference ? 0 : next_rung(work, i);
        group->members[i].is_capped = rungs[i] > work->entries[i].record.wanted.end;
        highest = rungs[i] > highest ? rungs[i] : highest;
    }
    for (size_t i = 0; i < work->count; i++) {
        uint64_t rung = work->reference ? highest : rungs[i], cap = group->members->point.games;
        struct range *wanted = &work->entries[i].record.wanted;
        climbs |= rung > wanted->end && wanted->end < cap;
        wanted->end = rung < cap ? rung : cap;
    }
    free(rungs);
    return climbs;
}

static void note_stops(struct work *work) {
    struct shared *shared = work->group->shared;
    for (size_t i = 0; i < work->group->count; i++) {
        struct member *member = &work->group->members[i];
        struct bytes note = {0};
        member->slice = work->entries[i].record.wanted;
        play_add_games(&shared->spared, (double)(member->point.games - member->slice.end));
        bytes_put_number(&note, member->slice.end);
        notes_write(cache_notes(shared->cache), point_stop_key(&member->point), &note);
    }
}

static bool load_entries(struct work *work, struct error *error) {
    for (size_t i = 0; i < work->count; i++)
        if (!play_load(work->group->shared, &work->entries[i], error))
            return false;
    return true;
}

/* A slow solver runs beside the devices, unless there are stored counts for it to check first. A
 * quick one goes first, so that even the first launch is checked against it. */
static bool play_members(struct work *work, struct error *error) {
    struct group *group = work->group;
    const struct point *point = &group->members->point;
    bool solves_beside = work->game->is_slow_to_solve;
    if (!load_entries(work, error))
        return false;
    for (size_t i = 0; i < group->count; i++)
        solves_beside &= !work->entries[i].record.done.count;
    pthread_t solver = {0};
    if (solves_beside)
        solver = thread_start(solve_members, work);
    else
        solve_members(work);
    struct job draft = {.rules = point->rules, .stream = {.seed = point->seed}};
    bool played = play_missing(group->shared, draft, work->entries, work->count, error);
    while (played && point->precision > 0 && climb(work))
        played = load_entries(work, error) &&
                 play_missing(group->shared, draft, work->entries, work->count, error);
    if (played && point->precision > 0)
        note_stops(work);
    if (solves_beside)
        pthread_join(solver, NULL);
    for (size_t i = 0; played && solves_beside && i < group->count; i++)
        played = play_check_total(group->shared, &work->entries[i], error);
    return played;
}

static struct comparison compare(const struct work *work, size_t index) {
    const struct member *member = &work->group->members[index], *reference = work->reference;
    const struct entry *pair = pair_of(work, index);
    if (!pair)
        return (struct comparison){0};
    struct comparison comparison = {(char *)reference->point.lineup.seats->name,
                                    NAN,
                                    NAN,
                                    member->exact ? member->exact->mean - reference->exact->mean
                                                  : NAN,
                                    NAN,
                                    NAN};
    if (work->group->aim == AIM_EXACT)
        return comparison;
    struct spread spread = spread_of_member(work, index);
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
        work->game,
        point->lineup.seats,
        point->seed,
        member->slice.end,
        &group->settings,
        group->aim == AIM_EXACT ? NULL : &work->entries[index].record.counts,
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
    struct work work = {.group = group, .game = game};
    make_entries(&work);
    if (group->aim == AIM_EXACT)
        solve_members(&work);
    else
        done = play_members(&work, error);
    for (size_t i = 0; done && group->aim != AIM_COUNTS && i < group->count; i++)
        done = conclude(&work, i, error);
    for (size_t i = 0; i < work.count; i++)
        record_free(&work.entries[i].record);
    free(work.entries);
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
