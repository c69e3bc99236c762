#include "study/status.h"

#include "base/json.h"
#include "base/memory.h"
#include "study/play.h"
#include "study/precision.h"

#include <math.h>
#include <string.h>

static bool are_complete(const struct group *group) {
    EACH_MEMBER(member, group)
        if (!record_is_complete(&member->records[OUTCOMES]) ||
            !record_is_complete(&member->records[DIFFERENCES]))
            return false;
    return true;
}

/* Repeats the decisions of sequential sampling from the stored counts. If every batch is stored, it
 * cuts `games` to where the points stopped. */
static bool find_stop(struct group *group, struct range *games) {
    bool loaded;
    group_begin_records(group);
    do
        loaded = play_load(group);
    while (loaded && are_complete(group) && precision_extend(group));
    if (are_complete(group))
        *games = group->members->records[OUTCOMES].wanted;
    group_end_records(group);
    return loaded;
}

static void add_point(struct folder_status *status, const struct run *run,
                      const struct member *member, struct range games) {
    const struct point *point = &member->point;
    struct checkpoint *checkpoint = run->checkpoint;
    const struct learning *learning = lineup_learning(&point->lineup);
    double wanted = (double)range_games(games);
    double done =
        fmin((double)checkpoint_games(checkpoint, member->games_key, games, NULL),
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
        struct group group = {.run = &run};
        struct range games = slices[at].games;
        for (struct point point; at < count; at++) { /* Compared points stop together. */
            study->point_at(study->source, slices[at].point, &point);
            if (group.count &&
                (point.against == NO_POINT || point.against != group.members->point.against))
                break;
            struct member member = member_of(&point, games);
            group_add(&group, &member);
        }
        is_read = group.members->point.precision == 0 || find_stop(&group, &games) ||
                  FAIL(error, group.error.status, "%s", group.error.message);
        EACH_MEMBER(member, &group)
            add_point(status, &run, member, games);
        group_free(&group);
    }
    return is_read;
}

static struct digest config_key(void) {
    return digest_of("config", sizeof "config");
}

void status_note_config(struct notes *notes, struct bytes *packed) {
    notes_write(notes, config_key(), packed);
}

json_t *status_noted_config(struct notes *notes) {
    struct bytes note;
    json_t *packed = notes_read(notes, config_key(), &note)
                         ? json_loadb((const char *)note.data, note.size, 0, NULL)
                         : NULL;
    free(note.data);
    return packed;
}
