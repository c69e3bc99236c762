#include "study/conclude.h"

#include "base/text.h"
#include "results/summarize.h"

#include <stdlib.h>
#include <string.h>

/* Writing out a large policy is slow. So a note keeps the digest of the file, and a file that still
 * matches it is not written again. */
static bool save_policy(const struct conclusion *conclusion, const struct member *member,
                        unsigned seat, const char *name, struct error *error) {
    struct cache *cache = conclusion->cache;
    struct digest key = lineup_key(name, &member->point.rules, &member->lineup);
    char *path = text_format("%s/%s", conclusion->folder->path, name);
    struct bytes note;
    struct draft draft;
    bool saved = notes_read(cache_notes(cache), key, &note) && note.size == sizeof key &&
                 memcmp(note.data, file_digest(path).bytes, note.size) == 0;
    if (!saved && folder_begin_draft(conclusion->folder, name, &draft, error)) {
        member->point.lineup.seats[seat].learning.kind->write(cache, &member->point.rules,
                                                              &member->lineup, seat, draft.file);
        saved = draft_commit(&draft, error);
        note.size = 0;
        bytes_put(&note, file_digest(path).bytes, sizeof key);
        notes_write(saved ? cache_notes(cache) : NULL, key, &note);
    }
    free(note.data);
    free(path);
    return saved;
}

static struct evidence evidence_of(const struct conclusion *conclusion,
                                   const struct member *members, size_t index) {
    const struct record *record = &conclusion->scored->entries[index].record;
    return (struct evidence){members[index].point.lineup.seats,
                             conclusion->is_played ? &record->counts : NULL, members[index].exact};
}

bool conclude(const struct conclusion *conclusion, struct member *members, size_t index,
              struct error *error) {
    struct member *member = &members[index];
    const struct point *point = &member->point;
    const struct learning *learning = lineup_learning(&point->lineup);
    const struct entry *entry = &conclusion->scored->entries[index],
                       *pair = scoring_pair(conclusion->scored, index);
    struct result_source source = {.card = conclusion->card,
                                   .game = conclusion->game,
                                   .match = point->match,
                                   .settings = conclusion->settings,
                                   .seed = point->seed,
                                   .games = conclusion->is_played ? entry->record.wanted.end : 0,
                                   .own = evidence_of(conclusion, members, index),
                                   .precision = conclusion->is_played ? point->precision : 0,
                                   .rank_by = point->rank_by,
                                   .lacks_precision = entry->lacks_precision,
                                   .rounds = member->rounds,
                                   .round_count = learning ? learning->rounds : 0,
                                   .weights = learning && member->lineup.seats->weighted
                                                  ? member->lineup.seats->weights
                                                  : NULL};
    if (pair) {
        source.against = evidence_of(conclusion, members, conclusion->scored->reference);
        source.pair = conclusion->is_played ? &pair->record.counts : NULL;
    }
    char *files[MAX_SEATS] = {0};
    bool saved = true;
    for (unsigned seat = 0; saved && seat < MAX_SEATS; seat++)
        if (lineup_learners(&point->lineup) >> seat & 1 && point_stores_policy(point)) {
            source.policy_files[seat] = files[seat] =
                point_policy_file(point, seat, conclusion->settings->count);
            saved = save_policy(conclusion, member, seat, files[seat], error);
        }
    member->result = summarize(&source);
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        free(files[seat]);
    return saved;
}
