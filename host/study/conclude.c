#include "study/conclude.h"

#include "base/text.h"
#include "results/summarize.h"

#include <stdlib.h>
#include <string.h>

/* Writes one seat's policy, and returns the name of its file, or NULL on failure. Writing out a
 * large policy is slow. So a note keeps the digest of the file, and a file that still matches it is
 * not written again. */
static char *save_policy(struct group *group, const struct member *member, unsigned seat) {
    const struct point *point = &member->point;
    struct cache *cache = group->run->cache;
    struct folder *folder = group->run->folder;
    char *name = point_policy_file(point, seat, group->settings.count);
    struct digest key = lineup_key(name, &point->rules, &member->lineup), content;
    struct bytes note;
    bool has_note = notes_read(cache_notes(cache), key, &note) && note.size == sizeof content;
    if (has_note)
        memcpy(&content, note.data, sizeof content);
    free(note.data);
    if (has_note && folder_holds(folder, name, content))
        return name;

    struct draft draft;
    char *saved_as = NULL;
    if (folder_begin_draft(folder, name, &draft, &group->error)) {
        point->lineup.seats[seat].learning.kind->write(cache, &point->rules, &member->lineup, seat,
                                                       draft.file);
        saved_as = folder_commit_policy(folder, name, &draft, &group->error);
    }
    if (saved_as) {
        char *path = text_format("%s/%s", folder->path, saved_as);
        note = (struct bytes){0};
        bytes_put(&note, file_digest(path).bytes, sizeof content);
        notes_write(cache_notes(cache), key, &note);
        free(path);
    }
    free(name);
    return saved_as;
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
            source.policy_files[seat] = save_policy(group, member, seat);
            saved = source.policy_files[seat] != NULL;
        }
    member->result = summarize(&source);
    member->json = results_spell(group->run->results, member->result);
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        free(source.policy_files[seat]);
    return saved;
}
