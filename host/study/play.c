#include "study/play.h"

#include "base/memory.h"

#include <string.h>

/* The entries that share the job in play, in the order of its line-ups. */
struct sharers {
    struct shared *shared;
    struct entry *entries[MAX_JOB_LINEUPS];
    size_t count;
};

static void add_games(_Atomic double *sum, double games) {
    for (double seen = *sum; !atomic_compare_exchange_weak(sum, &seen, seen + games);)
        continue;
}

void play_reuse(struct shared *shared, uint64_t games, uint64_t earlier_games) {
    add_games(&shared->reused, (double)games);
    add_games(&shared->recalled, (double)(earlier_games < games ? earlier_games : games));
}

bool play_load(struct shared *shared, struct entry *entry, struct error *error) {
    return checkpoint_load(shared->checkpoint, &entry->record, error);
}

static bool passes_as_a_whole(struct entry *entry, struct error *error) {
    struct record *record = &entry->record;
    if (check_counts(&record->counts, ranges_games(&record->done), &entry->expected, error))
        return true;
    ranges_free(&record->done);
    memset(record->counts.value, 0, record->counts.size * sizeof *record->counts.value);
    entry->is_unsaved = true;
    return false;
}

bool play_check_total(struct shared *shared, struct entry *entry, struct error *error) {
    struct error later = {0};
    bool passed = passes_as_a_whole(entry, error);
    if (!passed)
        error_prefix(error, "point %zu ('%s') failed its check", entry->point->index,
                     entry->point->lineup.seats[0].name);
    bool saved = !entry->is_unsaved ||
                 checkpoint_save(shared->checkpoint, &entry->record, passed ? error : &later);
    entry->is_unsaved = !saved;
    error_clear(&later);
    return passed && saved;
}

static bool take_part(void *context, const struct part *part, struct error *error) {
    struct sharers *sharers = context;
    size_t size = sharers->entries[0]->record.counts.size;
    if (part->counts.size != size * sharers->count)
        return FAIL(error, STATUS_CHECK, "its counts do not fit the job");
    for (size_t i = 0; i < sharers->count; i++)
        if (!check_counts(&(struct counts){size, part->counts.value + i * size},
                          range_games(part->range), &sharers->entries[i]->expected, error))
            return false;
    for (size_t i = 0; i < sharers->count; i++) {
        struct entry *entry = sharers->entries[i];
        counts_add(&entry->record.counts, &(struct counts){size, part->counts.value + i * size});
        ranges_add(&entry->record.done, part->range);
        entry->is_unsaved = true;
    }
    add_games(&sharers->shared->played, (double)range_games(part->range) * (double)sharers->count);
    return true;
}

static bool save(void *context, struct error *error) {
    struct sharers *sharers = context;
    for (size_t i = 0; i < sharers->count; i++)
        if (sharers->entries[i]->is_unsaved &&
            !play_check_total(sharers->shared, sharers->entries[i], error))
            return false;
    return true;
}

/* The first games that any entry lacks, as far as the same entries lack them. */
static struct range find_missing(struct entry *entries, size_t count, struct sharers *sharers) {
    struct range gaps[MAX_JOB_LINEUPS], games = {UINT64_MAX, UINT64_MAX};
    for (size_t i = 0; i < count; i++) {
        gaps[i] = ranges_first_gap(&entries[i].record.done, entries[i].record.wanted);
        if (range_games(gaps[i]) && gaps[i].first < games.first)
            games.first = gaps[i].first;
    }
    sharers->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!range_games(gaps[i]))
            continue;
        uint64_t change = gaps[i].first == games.first ? gaps[i].end : gaps[i].first;
        games.end = change < games.end ? change : games.end;
        if (gaps[i].first == games.first)
            sharers->entries[sharers->count++] = &entries[i];
    }
    return games;
}

static void check_stored(struct shared *shared, struct entry *entry) {
    struct error failure = {0};
    if (entry->record.done.count && !passes_as_a_whole(entry, &failure))
        observer_tell(shared->observer, URGENCY_WARNING,
                      "stored counts failed their check, and will not be used: %s",
                      failure.message);
    error_clear(&failure);
    play_reuse(shared, ranges_games(&entry->record.done), entry->record.earlier_games);
}

bool play_missing(struct shared *shared, struct job draft, struct entry *entries, size_t count,
                  struct error *error) {
    struct sharers sharers = {.shared = shared};
    bool played = true;
    for (size_t i = 0; i < count; i++)
        check_stored(shared, &entries[i]);
    draft.lineups = NEW_ARRAY(struct lineup, count);
    for (struct range games;
         played && range_games(games = find_missing(entries, count, &sharers));) {
        draft.count = sharers.count;
        draft.games = range_games(games);
        draft.needs_samples = false;
        for (size_t i = 0; i < sharers.count; i++) {
            draft.lineups[i] = *sharers.entries[i]->lineup;
            draft.needs_samples |= !sharers.entries[i]->expected.per_game;
        }
        struct order order = {job_create(&draft), games,     entries->point->index,
                              &sharers,           take_part, save};
        played = scheduler_play(shared->scheduler, &order) && save(&sharers, error);
        job_release(order.job);
    }
    free(draft.lineups);
    return played;
}
