#include "study/conclude.h"

#include "base/text.h"
#include "results/summarize.h"

#include <stdlib.h>
#include <string.h>

/* Writes one seat's policy, and returns the name of its file, or NULL on failure. Writing out a
 * large policy is slow. So a cached result keeps the digest of the file, and a file that still
 * matches it is not written again. */
static char *save_policy(struct batch *batch, const struct point_state *state, unsigned seat) {
    const struct point *point = &state->point;
    struct cache *cache = batch->run->cache;
    struct folder *folder = batch->run->folder;
    char *name = point_policy_file(point, seat, batch->settings.count);
    struct digest key = lineup_key(name, &point->rules, &state->lineup), content;
    struct bytes cached;
    bool is_cached =
        disk_cache_read(cache_disk(cache), key, &cached) && cached.size == sizeof content;
    if (is_cached)
        memcpy(&content, cached.data, sizeof content);
    free(cached.data);
    if (is_cached && folder_holds(folder, name, content))
        return name;

    struct draft draft;
    char *saved_as = NULL;
    if (folder_begin_draft(folder, name, &draft, &batch->error)) {
        point->lineup.seats[seat].learning.kind->write(cache, &point->rules, &state->lineup, seat,
                                                       draft.file);
        saved_as = folder_commit_policy(folder, name, &draft, &batch->error);
    }
    if (saved_as) {
        char *path = text_format("%s/%s", folder->path, saved_as);
        cached = (struct bytes){0};
        bytes_put(&cached, file_digest(path).bytes, sizeof content);
        disk_cache_write(cache_disk(cache), key, &cached);
        free(path);
    }
    free(name);
    return saved_as;
}

static struct evidence evidence_of(const struct point_state *state, bool is_played) {
    return (struct evidence){state->point.lineup.seats,
                             is_played ? &state->records[OUTCOMES].counts : NULL, state->exact};
}

bool conclude(struct batch *batch, struct point_state *state) {
    const struct point *point = &state->point;
    const struct learning *learning = lineup_learning(&point->lineup);
    bool is_played = batch->run->aim != AIM_EXACT;
    struct result_source source = {
        .card = &batch->run->study.card,
        .game = batch->game,
        .match = point->match,
        .settings = &batch->settings,
        .seed = point->seed,
        .games = is_played ? state->records[OUTCOMES].wanted.end : 0,
        .own = evidence_of(state, is_played),
        .precision = is_played ? point->precision : 0,
        .rank_by = point->rank_by,
        .lacks_precision = state->lacks_precision,
        .rounds = state->rounds,
        .round_count = learning ? learning->rounds : 0,
        .weights = learning && state->lineup.seats->weighted ? state->lineup.seats->weights : NULL};
    if (point_is_compared(batch, state)) {
        source.against = evidence_of(batch->reference, is_played);
        source.pair = is_played ? &state->records[DIFFERENCES].counts : NULL;
    }
    bool saved = true;
    for (unsigned seat = 0; saved && seat < MAX_SEATS; seat++)
        if (lineup_learners(&point->lineup) >> seat & 1 && point_stores_policy(point)) {
            source.policy_files[seat] = save_policy(batch, state, seat);
            saved = source.policy_files[seat] != NULL;
        }
    state->result = summarize(&source);
    state->json = results_spell(batch->run->results, state->result);
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        free(source.policy_files[seat]);
    return saved;
}
