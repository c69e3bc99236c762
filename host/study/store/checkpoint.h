/* The checkpoint file of a result folder. It holds the counts of all the games played for that
 * folder, so that a run can resume or add games without repeating any.
 *
 * Records are found by a hash of what was played, not by their position in a config, so they stay
 * valid when the config is edited. Any thread may load and save. */
#ifndef CHIPS_STUDY_STORE_CHECKPOINT_H
#define CHIPS_STUDY_STORE_CHECKPOINT_H

#include "base/digest.h"
#include "base/observer.h"
#include "engine/sim/counts.h"
#include "study/store/folder.h"

extern const char CHECKPOINT_NAME[];

/* The progress on one range of games, for a point or for one round of its training. */
struct record {
    struct digest key; /* A hash of everything that decides how each game goes. */
    struct range wanted;
    struct ranges done;     /* The parts of `wanted` that have been played. */
    struct counts counts;   /* The counts of the games in `done`. */
    uint64_t earlier_games; /* How many of the loaded games an earlier run played. */
    bool is_unsaved;
};

struct record record_create(struct digest key, struct range wanted, size_t counters);
void record_free(struct record *record);
bool record_is_complete(const struct record *record);

struct checkpoint;

/* Both functions warn of damaged records and leave them out, and return NULL on failure. Saving to
 * a checkpoint that was opened to read does nothing. */
struct checkpoint *checkpoint_open(struct folder *folder, const struct observer *observer,
                                   struct error *error);
struct checkpoint *checkpoint_open_to_read(const char *folder, const struct observer *observer,
                                           struct error *error);
void checkpoint_close(struct checkpoint *checkpoint);

/* Finds the stored record with this key that covers the most of `wanted`, copies its `done`, and
 * adds its counts to `counts`. An empty `counts` is created at the stored size. If nothing is
 * stored, it succeeds and changes nothing. */
bool checkpoint_load(struct checkpoint *checkpoint, struct record *record, struct error *error);

/* Returns how many games checkpoint_load() would find. `earlier_games` may be NULL. */
uint64_t checkpoint_games(struct checkpoint *checkpoint, struct digest key, struct range wanted,
                          uint64_t *earlier_games);
/* Stores the record, in place of any with the same key and wanted range. From then on it survives
 * the death of the process; see checkpoint_sync() for power cuts. */
bool checkpoint_save(struct checkpoint *checkpoint, const struct record *record,
                     struct error *error);

/* Calls `visit` for each stored record whose games form one range with no gap. No other thread may
 * be using the checkpoint. */
void checkpoint_visit(const struct checkpoint *checkpoint,
                      void (*visit)(void *context, struct digest key, struct range games),
                      void *context);

/* Makes the saved records survive a power cut. Also compacts the file if replaced records take up
 * most of it. */
bool checkpoint_sync(struct checkpoint *checkpoint, struct error *error);

#endif
