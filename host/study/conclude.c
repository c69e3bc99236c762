#include "study/conclude.h"

#include "base/text.h"
#include "results/summarize.h"

#include <stdlib.h>
#include <string.h>

/* Writing out a large policy is slow. So a note keeps the digest of the file, and a file that still
 * matches it is not written again. */
static bool save_policy(struct group *group, const struct member *member, unsigned seat,
                        const char *name) {
    struct cache *cache = group->run->cache;
    struct error *error = &group->error;
    struct digest key = lineup_key(name, &member->point.rules, &member->lineup);
    char *path = text_format("%s/%s", group->run->folder->path, name);
    struct bytes note;
    struct draft draft;
    bool saved = notes_read(cache_notes(cache), key, &note) && note.size == sizeof key &&
                 memcmp(note.data, file_digest(path).bytes, note.size) == 0;
    if (!saved && folder_begin_draft(group->run->folder, name, &draft, error)) {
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

static struct evidence evidence_of(const struct member *member, bool is_played) {
    return (struct evidence){member->point.lineup.seats,
                             is_played ? &member->records[OUTCOMES].counts : NULL, member->exact};
}

bool conclude(struct group *group, struct member *member) {
    const struct point *point = &member->point;
    const struct learning *learning = lineup_learning(&point->lineup);
    bool is_played = group->run->aim != AIM_EXACT;
    struct result_source source = {.card = &group->run->study.card,
                                   .game = group->game,
                                   .match = point->match,
                                   .settings = &group->settings,
                                   .seed = point->seed,
                                   .games = is_played ? member->records[OUTCOMES].wanted.end : 0,
                                   .own = evidence_of(member, is_played),
                                   .precision = is_played ? point->precision : 0,
                                   .rank_by = point->rank_by,
                                   .lacks_precision = member->lacks_precision,
                                   .rounds = member->rounds,
                                   .round_count = learning ? learning->rounds : 0,
                                   .weights = learning && member->lineup.seats->weighted
                                                  ? member->lineup.seats->weights
                                                  : NULL};
    if (member_is_compared(group, member)) {
        source.against = evidence_of(group->reference, is_played);
        source.pair = is_played ? &member->records[DIFFERENCES].counts : NULL;
    }
    bool saved = true;
    for (unsigned seat = 0; saved && seat < MAX_SEATS; seat++)
        if (lineup_learners(&point->lineup) >> seat & 1 && point_stores_policy(point)) {
            source.policy_files[seat] = point_policy_file(point, seat, group->settings.count);
            saved = save_policy(group, member, seat, source.policy_files[seat]);
        }
    member->result = summarize(&source);
    member->json = results_spell(group->run->results, member->result);
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        free(source.policy_files[seat]);
    return saved;
}
