/* An open point, and the bookkeeping of its current stage: which games are done, out or still to
 * do. */
#ifndef CHIPS_RUN_STAGE_H
#define CHIPS_RUN_STAGE_H

#include "store/store.h"
#include "study/experiment.h"

struct stage {
    struct experiment *experiment;
    struct range slice; /* Of the games that the point is scored on, those that this run wants. */

    bool is_begun; /* Until then, only progress.key and progress.wanted are set. */
    struct job job;
    struct expectation expected;
    struct progress progress;
    struct ranges unassigned;
    bool is_unsaved;
};

/* Sets the key and the wanted games for the experiment's current stage, and forgets the last one's.
 */
void stage_aim(struct stage *stage);

/* Takes what the store has. Stored counts are checked like new ones, and dropped if they fail. */
bool stage_begin(struct stage *stage, uint64_t job_id, struct store *store,
                 const struct observer *observer, struct error *error);

/* Adds a range's counts, if they pass their check. */
bool stage_accept(struct stage *stage, struct range range, const struct counts *counts,
                  struct error *error);

/* Checks the counts so far, which finds a bias too slight to show in one launch. If they fail, they
 * are all forgotten, since nobody can tell which are wrong. */
bool stage_check_total(struct stage *stage, struct error *error);

bool stage_save(struct stage *stage, struct store *store, struct error *error);

/* Destroys the experiment too. */
void stage_free(struct stage *stage);

#endif
