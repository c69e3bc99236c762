/* Brings stored records up to the games that are wanted of them, and plays only what is missing.
 * Every count is checked on the way: each launch's, the running total, and what was stored. */
#ifndef CHIPS_STUDY_PLAY_H
#define CHIPS_STUDY_PLAY_H

#include "schedule/scheduler.h"
#include "sim/check.h"
#include "store/checkpoint.h"
#include "study/point_keys.h"

/* What the threads of a run share. */
struct shared {
    struct cache *cache;
    struct scheduler *scheduler;
    struct checkpoint *checkpoint;
    const struct observer *observer;
    _Atomic double played, reused; /* Games, with each line-up's counted. */
    _Atomic double spared;         /* Games that a precision made needless. */
    _Atomic double recalled;       /* Those of the reused that an earlier run played. */
    atomic_bool has_wrong_total;   /* Counts that passed launch by launch have failed as a whole. */
};

/* One record's place in a job: a line-up's counts, or its pair with another. */
struct entry {
    const struct point *point;
    const struct lineup *lineup;  /* The point's, as far as it is trained. */
    const struct lineup *against; /* For a pair; the same in all entries. */
    struct record record;         /* Set its key, its wanted games and zeroed counts. */
    struct expectation expected;  /* Another thread may supply `per_game` while games are played. */
    /* How many line-ups `lineup` points to. With several, the record has the counts of each in
     * turn, and this is the job's only entry. */
    size_t lineups;
    uint64_t games_told; /* As played or reused. */
    bool is_unsaved;
    bool lacks_precision; /* Its counts are not yet as precise as its point asks. */
};

void play_add_games(_Atomic double *sum, double games);
/* Counts stored games as used. */
void play_reuse(struct shared *shared, uint64_t games, uint64_t earlier_games);
/* Replaces the counts by what the checkpoint has of the wanted games. */
bool play_load(struct checkpoint *checkpoint, struct entry *entry, struct error *error);

/* Checks what was loaded, and plays the rest as jobs like `draft`, whose line-ups it fills in.
 * Entries that lack the same games share a job. Fails with no error if the run is being stopped. */
bool play_missing(struct shared *shared, struct job draft, struct entry *entries, size_t count,
                  struct error *error);

/* Checks an entry's counts as a whole, which finds a bias too slight to show in one launch. If they
 * fail they are all forgotten, since nobody can tell which are wrong. */
bool play_check_total(struct shared *shared, struct entry *entry, struct error *error);

#endif
