#include "study/status.h"

#include "base/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static struct range find_stop(struct notes *notes, const struct point *point, struct range games) {
    struct bytes note;
    if (point->precision > 0 && notes_read(notes, point_stop_key(point), &note)) {
        games.end = reader_number(&(struct reader){note.data, note.size, false});
        free(note.data);
    }
    return games;
}

void status_survey(struct folder_status *status, const struct study *study,
                   const struct slice *slices, size_t count, struct checkpoint *checkpoint,
                   struct notes *notes) {
    *status = (struct folder_status){.points = count};
    for (const struct slice *slice = slices; slice < slices + count; slice++) {
        struct point point;
        study->point_at(study->source, slice->point, &point);
        const struct learning *learning = lineup_learning(&point.lineup);
        struct range games = find_stop(notes, &point, slice->games);
        double wanted = (double)range_games(games);
        double done =
            fmin((double)checkpoint_games(checkpoint, point_key(&point, 0), games, NULL),
                 (double)checkpoint_games(checkpoint, point_pair_key(study, &point), games, NULL));
        for (unsigned round = 1; learning && round <= learning->rounds; round++) {
            uint64_t stored = checkpoint_games(checkpoint, point_key(&point, round),
                                               (struct range){0, learning->games}, NULL);
            wanted += (double)learning_round_games(learning);
            done += (double)(stored * learning_lineups(learning));
        }
        status->games += wanted;
        status->games_done += done;
        status->points_done += done == wanted;
        if (done < wanted && status->gap_count < MOST_GAPS)
            status->gaps[status->gap_count++] = (struct gap){slice->point, wanted - done};
    }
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
