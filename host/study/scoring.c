#include "study/scoring.h"

#include "base/memory.h"

struct scored_points scoring_create(const struct game *game, const struct entry *entries,
                                    size_t points) {
    struct scored_points scored = {match_outcomes(&entries->point->match, game), .points = points,
                                   .count = points, .reference = NO_POINT};
    for (size_t i = 0; points > 1 && i < points; i++)
        if (entries[i].point->against == entries[i].point->index)
            scored.reference = i;
    scored.count += scored.reference == NO_POINT ? 0 : points - 1;
    scored.entries = NEW_ARRAY(struct entry, scored.count);
    for (size_t i = 0; i < points; i++) {
        struct entry *entry = &scored.entries[i], *pair = scoring_pair(&scored, i);
        *entry = entries[i];
        entry->lineups = 1;
        entry->expected = expectation_of(scored.outcomes, NULL);
        if (entry->point->precision > 0 && entry->record.wanted.end > FIRST_BATCH)
            entry->record.wanted.end = FIRST_BATCH;
        if (pair) {
            *pair = *entry;
            pair->against = entries[scored.reference].lineup;
            pair->record.key = pair_key(entry->record.key, entries[scored.reference].record.key);
            pair->record.counts = counts_create(PAIR_COUNTERS);
        }
        entry->record.counts = counts_create(scored.outcomes.count);
    }
    return scored;
}

void scoring_free(struct scored_points *scored) {
    for (size_t i = 0; i < scored->count; i++)
        record_free(&scored->entries[i].record);
    free(scored->entries);
}

struct entry *scoring_pair(const struct scored_points *scored, size_t index) {
    if (scored->reference == NO_POINT || index == scored->reference)
        return NULL;
    return &scored->entries[scored->points + index - (index > scored->reference)];
}

struct spread scoring_spread(const struct scored_points *scored, size_t index) {
    const struct record *record = &scored->entries[index].record;
    if (scored->reference == NO_POINT || index == scored->reference)
        return spread_of_scores(scored->outcomes, &record->counts, record->wanted.end);
    const struct entry *pair = scoring_pair(scored, index);
    return spread_of_pair(scored->outcomes, &record->counts,
                          &scored->entries[scored->reference].record.counts, &pair->record.counts,
                          record->wanted.end);
}

bool scoring_load(struct scored_points *scored, struct checkpoint *checkpoint,
                  struct error *error) {
    for (size_t i = 0; i < scored->count; i++)
        if (!play_load(checkpoint, &scored->entries[i], error))
            return false;
    return true;
}
