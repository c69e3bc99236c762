#include "study/run/status.h"

#include "base/json.h"
#include "base/memory.h"
#include "study/run/play.h"

#include <math.h>
#include <string.h>

static bool are_complete(const struct batch *batch) {
    EACH_POINT(state, batch)
        if (!record_is_complete(&state->records[OUTCOMES]) ||
            !record_is_complete(&state->records[DIFFERENCES]))
            return false;
    return true;
}

/* Repeats the decisions of sequential sampling from the stored counts. If every batch is stored, it
 * cuts `games` to where the points stopped. */
static bool find_stop(struct batch *batch, struct range *games) {
    bool loaded;
    batch_begin_records(batch);
    do
        loaded = play_load(batch);
    while (loaded && are_complete(batch) && precision_extend(batch));
    if (are_complete(batch))
        *games = batch->points->records[OUTCOMES].wanted;
    batch_end_records(batch);
    return loaded;
}

static void add_point(struct folder_status *status, const struct run *run,
                      const struct point_state *state, struct range games) {
    const struct point *point = &state->point;
    struct checkpoint *checkpoint = run->checkpoint;
    const struct learning *learning = lineup_learning(&point->lineup);
    double wanted = (double)range_games(games);
    double done =
        fmin((double)checkpoint_games(checkpoint, state->games_key, games, NULL),
             (double)checkpoint_games(checkpoint, point_pair_key(&run->study, point), games, NULL));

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

bool status_survey(struct folder_status *status, const struct study *study, struct slices wanted,
                   struct checkpoint *checkpoint, struct error *error) {
    struct run run = {*study, .checkpoint = checkpoint};
    const struct slice *slices = wanted.item;
    size_t count = wanted.count;
    bool is_read = true;
    *status = (struct folder_status){.points = count};
    for (size_t at = 0; is_read && at < count;) {
        struct batch batch = {.run = &run};
        struct range games = slices[at].games;
        for (struct point point; at < count; at++) { /* Compared points stop together. */
            study->point_at(study->source, slices[at].point, &point);
            if (batch.count &&
                (point.against == NO_POINT || point.against != batch.points->point.against))
                break;
            struct point_state state = point_state_of(&point, games);
            batch_add(&batch, &state);
        }
        is_read = batch.points->point.precision == 0 || find_stop(&batch, &games) ||
                  FAIL(error, batch.error.status, "%s", batch.error.message);
        EACH_POINT(state, &batch)
            add_point(status, &run, state, games);
        batch_free(&batch);
    }
    return is_read;
}

static struct digest config_key(void) {
    return digest_of("config", sizeof "config");
}

void status_store_config(struct disk_cache *disk_cache, struct bytes *packed) {
    disk_cache_write(disk_cache, config_key(), packed);
}

json_t *status_stored_config(struct disk_cache *disk_cache) {
    struct bytes cached;
    json_t *packed = disk_cache_read(disk_cache, config_key(), &cached)
                         ? json_loadb((const char *)cached.data, cached.size, 0, NULL)
                         : NULL;
    free(cached.data);
    return packed;
}
