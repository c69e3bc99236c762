/* The checkpoint: the counts of every range of games that a folder has seen played. They are found
 * by what was played, not by where it stands in a config, so they outlive edits to it. Any thread
 * may load and save. */
#ifndef CHIPS_STORE_CHECKPOINT_H
#define CHIPS_STORE_CHECKPOINT_H

#include "base/digest.h"
#include "base/observer.h"
#include "sim/ranges.h"
#include "store/folder.h"

extern const char CHECKPOINT_NAME[];

struct record {
    struct digest key; /* All that decides how each game goes. */
    struct range wanted;
    struct ranges done;
    struct counts counts;   /* Of the games in `done`. */
    uint64_t earlier_games; /* Of those that were loaded, how many an earlier run played. */
};

void record_free(struct record *record);
bool record_is_complete(const struct record *record);

struct checkpoint;

/* Both warn of damage and leave the damaged records out. NULL on failure. What is saved to one that
 * was opened to read is dropped. */
struct checkpoint *checkpoint_open(struct folder *folder, const struct observer *observer,
                                   struct error *error);
struct checkpoint *checkpoint_open_to_read(const char *folder, const struct observer *observer,
                                           struct error *error);
void checkpoint_close(struct checkpoint *checkpoint);

/* Sets `done` to as much of `wanted` as one stored record has, and adds its counts. `counts` can be
 * empty to take the stored size. */
bool checkpoint_load(struct checkpoint *checkpoint, struct record *record, struct error *error);

/* How many games a load would find. `earlier_games` may be NULL. */
uint64_t checkpoint_games(struct checkpoint *checkpoint, struct digest key, struct range wanted,
                          uint64_t *earlier_games);
/* Replaces the record for the same key and the same wanted games. It survives a kill at once. */
bool checkpoint_save(struct checkpoint *checkpoint, const struct record *record,
                     struct error *error);

/* Copies every record of a key. Only one thread may be using either checkpoint. */
bool checkpoint_import(struct checkpoint *into, struct checkpoint *from, struct digest key,
                       struct error *error);
/* Makes what was saved survive a power cut, and reclaims the room of replaced records. */
bool checkpoint_sync(struct checkpoint *checkpoint, struct error *error);

#endif
