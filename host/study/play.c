#include "study/play.h"

#include "base/memory.h"
#include "sim/pairs.h"

#include <string.h>

/* A job's line-ups are in memory together, so this bounds their match_size(). */
enum { MOST_JOB_SIZE = 1 << 22 };

static const struct range NO_GAMES = {UINT64_MAX, UINT64_MAX};

/* Loops over the records that are in use, as `member->records[kind]`. */
#define EACH_RECORD(member, kind, group)                                                           \
    EACH_MEMBER(member, group)                                                                     \
        for (int(kind) = 0; (kind) < MEMBER_RECORDS && (member)->records[kind].counts.size;        \
             (kind)++)

static void forget(struct record *record) {
    ranges_free(&record->done);
    memset(record->counts.value, 0, record->counts.size * sizeof *record->counts.value);
    record->counts.listed = 0;
}

bool play_load(struct group *group) {
    EACH_RECORD(member, kind, group) {
        forget(&member->records[kind]);
        if (!checkpoint_load(group->run->checkpoint, &member->records[kind], &group->error))
            return false;
    }
    return true;
}

static bool check(const struct member *member, int kind, const struct counts *counts,
                  uint64_t games, struct error *error) {
    if (kind == DIFFERENCES)
        return pair_check(counts->value, games, error);
    for (size_t i = 1, size = member->expected.outcomes; i < member->candidates; i++)
        if (!check_counts(&(struct counts){size, .value = counts->value + i * size}, games,
                          &member->expected, error))
            return false;
    return check_counts(counts, games, &member->expected, error);
}

static bool passes_as_a_whole(struct member *member, int kind, struct error *error) {
    struct record *record = &member->records[kind];
    if (check(member, kind, &record->counts, ranges_games(&record->done), error))
        return true;
    forget(record);
    record->is_unsaved = true;
    return false;
}

static bool check_and_save(struct run *run, struct member *member, int kind, struct error *error) {
    struct record *record = &member->records[kind];
    struct error later = {0};
    bool passed = passes_as_a_whole(member, kind, error);
    if (!passed) {
        run->has_wrong_total = true;
        devices_distrust();
        error_prefix(error, "point %zu ('%s') failed its check", member->point.index,
                     member->point.lineup.seats[0].name);
    }
    bool saved =
        !record->is_unsaved || checkpoint_save(run->checkpoint, record, passed ? error : &later);
    record->is_unsaved = !saved;
    error_clear(&later);
    return passed && saved;
}

bool play_check_totals(struct group *group) {
    EACH_RECORD(member, kind, group)
        if (!check_and_save(group->run, member, kind, &group->error))
            return false;
    return true;
}

/* The counters of a part that belong to one record. */
static struct counts share_of(const struct member *member, int kind, const struct part *part) {
    size_t size = member->records[kind].counts.size, lineup = member->job_lineup;
    struct counts share = part->counts; /* Tallies come only with a job for one record. */
    share.size = size;
    share.value += kind == DIFFERENCES
                       ? job_first_pair(part->job, member->expected.outcomes, lineup)
                       : lineup * size;
    return share;
}

/* The scheduler calls this on the main thread, as each launch comes back. */
static bool take_part(void *context, const struct part *part, struct error *error) {
    struct group *group = context;
    uint64_t games = range_games(part->range);
    EACH_RECORD(member, kind, group) {
        if (!member->is_ordered[kind])
            continue;
        size_t counters = member->records[OUTCOMES].counts.size / member->candidates;
        if (part->counts.size != job_counters(part->job, counters) ||
            part->counts.keys != member->records[OUTCOMES].counts.keys)
            return FAIL(error, STATUS_CHECK, "its counts do not fit the job");
        struct counts counts = share_of(member, kind, part);
        if (!check(member, kind, &counts, games, error))
            return false;
    }
    EACH_RECORD(member, kind, group) {
        if (!member->is_ordered[kind])
            continue;
        struct record *record = &member->records[kind];
        struct counts counts = share_of(member, kind, part);
        counts_add(&record->counts, &counts);
        ranges_add(&record->done, part->range);
        record->is_unsaved = true;
        member->games_told += kind == OUTCOMES ? games : 0;
    }
    add_games(&group->run->played, (double)games * (double)part->job->count);
    return true;
}

/* The main thread calls this every few seconds, and the group's own once the order is done. */
static bool save(void *context, struct error *error) {
    struct group *group = context;
    EACH_RECORD(member, kind, group)
        if (member->is_ordered[kind] && member->records[kind].is_unsaved &&
            !check_and_save(group->run, member, kind, error))
            return false;
    return true;
}

static struct range first_gap(const struct record *record) {
    struct range gap = ranges_first_gap(&record->done, record->wanted);
    return range_games(gap) ? gap : NO_GAMES;
}

/* Returns the next range to play, and marks the records that lack it. It starts at the first game
 * that any record lacks, and ends where the set of records that lack games changes. */
static struct range find_missing(struct group *group) {
    struct range games = NO_GAMES;
    EACH_RECORD(member, kind, group)
        if (first_gap(&member->records[kind]).first < games.first)
            games.first = first_gap(&member->records[kind]).first;
    EACH_RECORD(member, kind, group) {
        struct range gap = first_gap(&member->records[kind]);
        member->is_ordered[kind] = gap.first == games.first;
        uint64_t change = member->is_ordered[kind] ? gap.end : gap.first;
        games.end = change < games.end ? change : games.end;
    }
    return games;
}

/* A job that is full leaves the member for a later one. */
static void add_lineup(struct job *draft, struct member *member) {
    size_t at = draft->count;
    if (at < MAX_JOB_LINEUPS / match_seats(&draft->match, &draft->rules) &&
        (at < 2 || at * match_size(&draft->match, &draft->rules) < MOST_JOB_SIZE))
        draft->lineups[member->job_lineup = draft->count++] = member->lineup;
    else
        member->is_ordered[OUTCOMES] = member->is_ordered[DIFFERENCES] = false;
}

/* Makes a job for as many as fit of the members that lack its games. Differences have no exact
 * values to be checked against, so the reference engine replays samples of their games instead. */
static struct job *create_job(struct group *group, uint64_t games) {
    const struct point *point = &group->members->point;
    struct job draft = {
        point->rules,
        {.seed = point->seed},
        NEW_ARRAY(struct lineup, group->count < MAX_JOB_LINEUPS ? group->count : MAX_JOB_LINEUPS),
        .match = point->match,
        .games = games};
    EACH_MEMBER(member, group)
        draft.is_paired |= member->is_ordered[DIFFERENCES];
    if (draft.is_paired)
        add_lineup(&draft, group->reference);
    draft.needs_samples = draft.is_paired;
    EACH_MEMBER(member, group) {
        if ((member->is_ordered[OUTCOMES] || member->is_ordered[DIFFERENCES]) &&
            !(draft.is_paired && member == group->reference))
            add_lineup(&draft, member);
        draft.needs_samples |= member->is_ordered[OUTCOMES] && !member->expected.per_game;
    }
    struct job *job = job_create(&draft);
    free(draft.lineups);
    return job;
}

static void check_stored(struct run *run, struct member *member, int kind) {
    const struct record *record = &member->records[kind];
    struct error failure = {0};
    if (record->done.count && !passes_as_a_whole(member, kind, &failure))
        observer_tell(run->observer, URGENCY_WARNING,
                      "stored counts failed their check, and will not be used: %s",
                      failure.message);
    error_clear(&failure);
    if (kind == DIFFERENCES)
        return;
    uint64_t games = ranges_games(&record->done), told = member->games_told,
             earlier = record->earlier_games;
    if (games > told)
        run_reuse(run, member->candidates * (games - told),
                  earlier > told ? member->candidates * (earlier - told) : 0);
    member->games_told = games;
}

/* Places the group's next order. If no games are missing, the order has no job. */
static void order_missing(struct group *group, const struct job *training) {
    struct range games = find_missing(group);
    group->order =
        (struct order){NULL, games, group->members->point.index, group, take_part, .save = save};
    if (!range_games(games))
        return;
    if (training) {
        struct job draft = *training;
        draft.games = range_games(games);
        group->order.job = job_create(&draft);
    } else {
        group->order.job = create_job(group, range_games(games));
    }
    scheduler_place(group->run->scheduler, &group->order);
}

void play_begin(struct group *group, const struct job *training) {
    EACH_RECORD(member, kind, group)
        check_stored(group->run, member, kind);
    order_missing(group, training);
}

bool play_finish(struct group *group, const struct job *training) {
    while (group->order.job) {
        bool played =
            scheduler_await(group->run->scheduler, &group->order) && save(group, &group->error);
        job_release(group->order.job);
        if (!played)
            return false;
        order_missing(group, training);
    }
    return true;
}

bool play_missing(struct group *group, const struct job *training) {
    play_begin(group, training);
    return play_finish(group, training);
}
