#include "study/status.h"

#include "base/json.h"
#include "base/memory.h"
#include "study/precision.h"

#include <math.h>
#include <string.h>

struct inspection {
    struct folder_status *status;
    const struct study *study;
    struct checkpoint *checkpoint;
};

static bool are_complete(const struct scored_points *scored) {
    for (size_t i = 0; i < scored->count; i++)
        if (!record_is_complete(&scored->entries[i].record))
            return false;
    return true;
}

/* Repeats the decisions of sequential sampling from the stored counts. If every batch is stored, it
 * cuts `games` to where the points stopped. */
static bool find_stop(struct checkpoint *checkpoint, const struct point *points, size_t count,
                      struct range *games, struct error *error) {
    struct game *game = game_create(&points->rules);
    struct entry *entries = NEW_ARRAY(struct entry, count);
    for (size_t i = 0; i < count; i++)
        entries[i] = (struct entry){&points[i], &points[i].lineup,
                                    .record = {.key = point_key(&points[i], 0), .wanted = *games}};
    struct scored_points scored = scoring_create(game, entries, count);
    bool loaded;
    do
        loaded = scoring_load(&scored, checkpoint, error);
    while (loaded && are_complete(&scored) && precision_extend(&scored));
    if (are_complete(&scored))
        *games = scored.entries->record.wanted;
    scoring_free(&scored);
    free(entries);
    game_destroy(game);
    return loaded;
}

static void add_point(const struct inspection *inspection, const struct point *point,
                      struct range games) {
    struct folder_status *status = inspection->status;
    struct checkpoint *checkpoint = inspection->checkpoint;
    const struct learning *learning = lineup_learning(&point->lineup);
    double wanted = (double)range_games(games);
    double done = fmin((double)checkpoint_games(checkpoint, point_key(point, 0), games, NULL),
                       (double)checkpoint_games(
                           checkpoint, point_pair_key(inspection->study, point), games, NULL));
    bool is_at_most = point->precision > 0 && done < wanted;
    for (unsigned round = 1; learning && round <= learning->rounds; round++) {
        uint64_t stored = checkpoint_games(checkpoint, point_key(point, round),
                                           (struct range){0, learning->games}, NULL);
        wanted += (double)learning_round_games(learning);
        done += (double)(stored * learning->lineups);
    }
    status->games += wanted;
    status->games_done += done;
    status->points_done += done == wanted;
    if (done < wanted && status->gap_count < MOST_GAPS)
        status->gaps[status->gap_count++] = (struct gap){point->index, wanted - done, is_at_most};
}

bool status_survey(struct folder_status *status, const struct study *study,
                   const struct slice *slices, size_t count, struct checkpoint *checkpoint,
                   struct error *error) {
    struct inspection inspection = {status, study, checkpoint};
    struct point *points = NULL;
    size_t capacity = 0;
    bool is_read = true;
    *status = (struct folder_status){.points = count};
    /* Compared points stop together, so they are taken together. */
    for (size_t first = 0, taken; is_read && first < count; first += taken) {
        for (taken = 0; first + taken < count; taken++) {
            RESERVE(points, capacity, taken + 1);
            study->point_at(study->source, slices[first + taken].point, &points[taken]);
            if (taken && (points->against == NO_POINT || points[taken].against != points->against))
                break;
        }
        struct range games = slices[first].games;
        is_read = points->precision == 0 || find_stop(checkpoint, points, taken, &games, error);
        for (size_t i = 0; i < taken; i++)
            add_point(&inspection, &points[i], games);
    }
    free(points);
    return is_read;
}

static struct digest config_key(void) {
    return digest_of("config", sizeof "config");
}

void status_note_config(struct notes *notes, const json_t *packed) {
    char *text = json_compact(packed);
    notes_write(notes, config_key(), &(struct bytes){(uint8_t *)text, strlen(text), 0});
}

json_t *status_noted_config(struct notes *notes) {
    struct bytes note;
    json_t *packed = notes_read(notes, config_key(), &note)
                         ? json_loadb((const char *)note.data, note.size, 0, NULL)
                         : NULL;
    free(note.data);
    return packed;
}
