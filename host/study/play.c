#include "study/play.h"
#include "sim/pairs.h"

#include "base/memory.h"

#include <string.h>

/* A job's line-ups are in memory together, so this bounds their match_size(). */
enum { MOST_JOB_SIZE = 1 << 22 };

/* The job that is being played, and the entries that receive its counts. */
struct sharers {
    struct shared *shared;
    struct job draft;
    const struct lineup *lineups[MAX_JOB_LINEUPS];
    struct {
        struct entry *entry;
        size_t lineup;
    } item[2 * MAX_JOB_LINEUPS];
    size_t count;
};

void play_add_games(_Atomic double *sum, double games) {
    for (double seen = *sum; !atomic_compare_exchange_weak(sum, &seen, seen + games);)
        continue;
}

void play_reuse(struct shared *shared, uint64_t games, uint64_t earlier_games) {
    play_add_games(&shared->reused, (double)games);
    play_add_games(&shared->recalled, (double)(earlier_games < games ? earlier_games : games));
}

static void forget(struct record *record) {
    ranges_free(&record->done);
    memset(record->counts.value, 0, record->counts.size * sizeof *record->counts.value);
}

static bool check(const struct entry *entry, const struct counts *counts, uint64_t games,
                  struct error *error) {
    for (size_t i = 0, size = entry->expected.outcomes; i + 1 < entry->lineups; i++)
        if (!check_counts(&(struct counts){size, counts->value + (i + 1) * size}, games,
                          &entry->expected, error))
            return false;
    return entry->against ? pair_check(counts->value, games, error)
                          : check_counts(counts, games, &entry->expected, error);
}

bool play_load(struct checkpoint *checkpoint, struct entry *entry, struct error *error) {
    forget(&entry->record);
    return checkpoint_load(checkpoint, &entry->record, error);
}

static bool passes_as_a_whole(struct entry *entry, struct error *error) {
    if (check(entry, &entry->record.counts, ranges_games(&entry->record.done), error))
        return true;
    forget(&entry->record);
    entry->is_unsaved = true;
    return false;
}

bool play_check_total(struct shared *shared, struct entry *entry, struct error *error) {
    struct error later = {0};
    bool passed = passes_as_a_whole(entry, error);
    if (!passed) {
        shared->has_wrong_total = true;
        devices_distrust();
        error_prefix(error, "point %zu ('%s') failed its check", entry->point->index,
                     entry->point->lineup.seats[0].name);
    }
    bool saved = !entry->is_unsaved ||
                 checkpoint_save(shared->checkpoint, &entry->record, passed ? error : &later);
    entry->is_unsaved = !saved;
    error_clear(&later);
    return passed && saved;
}

static struct counts share_of(const struct sharers *sharers, size_t index,
                              const struct part *part) {
    const struct entry *entry = sharers->item[index].entry;
    size_t lineup = sharers->item[index].lineup, size = entry->record.counts.size;
    return (struct counts){
        size, part->counts.value +
                  (entry->against ? job_first_pair(part->job, entry->expected.outcomes, lineup)
                                  : lineup * size)};
}

static bool take_part(void *context, const struct part *part, struct error *error) {
    struct sharers *sharers = context;
    const struct entry *first = sharers->item->entry;
    uint64_t games = range_games(part->range);
    if (part->counts.size != job_counters(part->job, first->against || first->lineups > 1
                                                         ? first->expected.outcomes
                                                         : first->record.counts.size))
        return FAIL(error, STATUS_CHECK, "its counts do not fit the job");
    for (size_t i = 0; i < sharers->count; i++) {
        struct counts counts = share_of(sharers, i, part);
        if (!check(sharers->item[i].entry, &counts, games, error))
            return false;
    }
    for (size_t i = 0; i < sharers->count; i++) {
        struct entry *entry = sharers->item[i].entry;
        struct counts counts = share_of(sharers, i, part);
        counts_add(&entry->record.counts, &counts);
        ranges_add(&entry->record.done, part->range);
        entry->games_told += games;
        entry->is_unsaved = true;
    }
    play_add_games(&sharers->shared->played, (double)games * (double)part->job->count);
    return true;
}

static bool save(void *context, struct error *error) {
    struct sharers *sharers = context;
    for (size_t i = 0; i < sharers->count; i++)
        if (sharers->item[i].entry->is_unsaved &&
            !play_check_total(sharers->shared, sharers->item[i].entry, error))
            return false;
    return true;
}

static struct range first_gap(const struct entry *entry) {
    struct range gap = ranges_first_gap(&entry->record.done, entry->record.wanted);
    return range_games(gap) ? gap : (struct range){UINT64_MAX, UINT64_MAX};
}

/* Returns the next range to play. It starts at the first game that any entry lacks, and ends where
 * the set of entries that lack games changes. */
static struct range find_missing(const struct entry *entries, size_t count) {
    struct range games = {UINT64_MAX, UINT64_MAX};
    for (size_t i = 0; i < count; i++)
        if (first_gap(&entries[i]).first < games.first)
            games.first = first_gap(&entries[i]).first;
    for (size_t i = 0; i < count; i++) {
        struct range gap = first_gap(&entries[i]);
        uint64_t change = gap.first == games.first ? gap.end : gap.first;
        games.end = change < games.end ? change : games.end;
    }
    return games;
}

/* Adds the line-up to the job if it is new, and returns its index. If the job is full, the index is
 * past the last line-up. */
static size_t seat_lineup(struct sharers *sharers, const struct lineup *lineup) {
    struct job *draft = &sharers->draft;
    size_t at = 0;
    while (at < draft->count && sharers->lineups[at] != lineup)
        at++;
    if (at == draft->count && at < MAX_JOB_LINEUPS / match_seats(&draft->match, &draft->rules) &&
        (at < 2 || at * match_size(&draft->match, &draft->rules) < MOST_JOB_SIZE)) {
        sharers->lineups[draft->count++] = lineup;
        draft->lineups[at] = *lineup;
    }
    return at;
}

/* Drafts a job for as many as fit of the entries that lack these games. A pair has no exact values
 * to be checked against, so the reference engine replays samples of its games instead. */
static void gather(struct sharers *sharers, struct entry *entries, size_t count,
                   struct range games) {
    struct job *draft = &sharers->draft;
    sharers->count = draft->count = 0;
    draft->is_paired = false;
    draft->needs_samples = false;
    for (size_t i = 0; i < count; i++)
        if (entries[i].against && first_gap(&entries[i]).first == games.first) {
            draft->is_paired = true;
            seat_lineup(sharers, entries[i].against);
        }
    for (struct entry *entry = entries; entry < entries + count; entry++) {
        size_t lineup =
            first_gap(entry).first == games.first ? seat_lineup(sharers, entry->lineup) : SIZE_MAX;
        if (lineup >= draft->count)
            continue;
        sharers->item[sharers->count].entry = entry;
        sharers->item[sharers->count++].lineup = lineup;
        draft->needs_samples |= !entry->expected.per_game;
        while (draft->count < entry->lineups) {
            draft->lineups[draft->count] = entry->lineup[draft->count];
            draft->count++;
        }
    }
}

static void check_stored(struct shared *shared, struct entry *entry) {
    struct error failure = {0};
    if (entry->record.done.count && !passes_as_a_whole(entry, &failure))
        observer_tell(shared->observer, URGENCY_WARNING,
                      "stored counts failed their check, and will not be used: %s",
                      failure.message);
    error_clear(&failure);
    uint64_t games = ranges_games(&entry->record.done), earlier = entry->record.earlier_games;
    uint64_t each = entry->lineups;
    if (!entry->against && games > entry->games_told)
        play_reuse(shared, each * (games - entry->games_told),
                   earlier > entry->games_told ? each * (earlier - entry->games_told) : 0);
    entry->games_told = games;
}

bool play_missing(struct shared *shared, struct job draft, struct entry *entries, size_t count,
                  struct error *error) {
    struct sharers sharers = {.shared = shared, .draft = draft};
    bool played = true;
    for (size_t i = 0; i < count; i++)
        check_stored(shared, &entries[i]);
    size_t lineups = count * entries->lineups;
    sharers.draft.lineups =
        NEW_ARRAY(struct lineup, lineups < MAX_JOB_LINEUPS ? lineups : MAX_JOB_LINEUPS);
    for (struct range games; played && range_games(games = find_missing(entries, count));) {
        gather(&sharers, entries, count, games);
        sharers.draft.games = range_games(games);
        struct order order = {
            job_create(&sharers.draft), games, entries->point->index, &sharers, take_part, save};
        played = scheduler_play(shared->scheduler, &order) && save(&sharers, error);
        job_release(order.job);
    }
    free(sharers.draft.lineups);
    return played;
}
