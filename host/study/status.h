/* How far a folder has come with a study, from its checkpoint alone. */
#ifndef CHIPS_STUDY_STATUS_H
#define CHIPS_STUDY_STATUS_H

#include "base/notes.h"
#include "store/checkpoint.h"
#include "study/split.h"

enum { MOST_GAPS = 1000 };

/* A point that lacks games, training included. */
struct gap {
    size_t point;
    double games;
    bool is_at_most; /* It has a precision, and may stop before it has them all. */
};

struct folder_status {
    size_t points, points_done;
    double games, games_done;   /* Training included. */
    struct gap gaps[MOST_GAPS]; /* The first. */
    size_t gap_count;
};

/* Fails only if the checkpoint cannot be read. */
bool status_survey(struct folder_status *status, const struct study *study,
                   const struct slice *slices, size_t count, struct checkpoint *checkpoint,
                   struct error *error);

/* A run leaves its packed config in a note. The second gives NULL if there is none. */
void status_note_config(struct notes *notes, const json_t *packed);
json_t *status_noted_config(struct notes *notes);

#endif
