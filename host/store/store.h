/* The checkpoint: the counts of every range of games that a folder has seen played. They are found
 * by what was played, not by where it stands in a config, so they outlive edits to it. */
#ifndef CHIPS_RUN_STORE_H
#define CHIPS_RUN_STORE_H

#include "base/digest.h"
#include "base/observer.h"
#include "sim/ranges.h"
#include "store/folder.h"

extern const char CHECKPOINT_NAME[];

struct progress {
    struct digest key; /* All that decides how each game goes. */
    struct range wanted;
    struct ranges done;
    struct counts counts; /* Of the games in `done`. */
};

void progress_free(struct progress *progress);
bool progress_is_complete(const struct progress *progress);

struct store;

/* Both warn of damage and leave the damaged records out. NULL on failure. */
struct store *store_open(struct folder *folder, const struct observer *observer,
                         struct error *error);
struct store *store_open_to_read(const char *folder, const struct observer *observer,
                                 struct error *error);
void store_close(struct store *store);

/* Sets `done` to as much of `wanted` as one stored record has, and adds its counts. `counts` can be
 * empty to take the stored size. */
bool store_load(struct store *store, struct progress *progress, struct error *error);

/* Replaces the record for the same key and the same wanted games. It survives a kill at once. */
bool store_save(struct store *store, const struct progress *progress, struct error *error);

/* Makes what was saved survive a power cut, and reclaims the room of replaced records. */
bool store_sync(struct store *store, struct error *error);

#endif
