/* Completes checkpoint records: loads the games that are stored, and has the scheduler play only
 * the missing ones. Counts are checked at every stage: as they are loaded, after each launch, and
 * as a running total. */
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
    _Atomic double played, reused; /* Numbers of games, counted once for each line-up. */
    _Atomic double spared;         /* Games skipped because a point reached its precision early. */
    _Atomic double recalled;       /* How many of the reused games an earlier run played. */
    atomic_bool has_wrong_total; /* A total failed its check, though each of its launches passed. */
};

/* A record to complete, and what to play for it. The record counts either a line-up's outcomes or,
 * for a pair, the differences between the scores of two line-ups. */
struct entry {
    const struct point *point;
    const struct lineup *lineup;  /* The point's line-up, as far as it is trained. */
    const struct lineup *against; /* For a pair, the reference line-up, which all pairs share. */
    struct record record;         /* The caller sets its key, wanted games and zeroed counts. */
    struct expectation expected;  /* Another thread may supply `per_game` while games are played. */
    /* How many line-ups `lineup` points to. With several, the record has the counts of each in
     * turn, and this is the job's only entry. */
    size_t lineups;
    uint64_t games_told; /* The games already counted as played or reused in struct shared. */
    bool is_unsaved;
    bool lacks_precision; /* Its counts are not yet as precise as its point asks. */
};

/* Adds to `sum` atomically. */
void play_add_games(_Atomic double *sum, double games);
/* Counts games from the checkpoint as reused, and `earlier_games` of them as recalled. */
void play_reuse(struct shared *shared, uint64_t games, uint64_t earlier_games);
/* Replaces the entry's counts with those that the checkpoint has of its wanted games. */
bool play_load(struct checkpoint *checkpoint, struct entry *entry, struct error *error);

/* Checks the loaded counts, and plays the missing games. Each job is a copy of `draft` with the
 * line-ups filled in, and entries that lack the same games share a job. Returns false without
 * setting `error` if the run is being stopped. */
bool play_missing(struct shared *shared, struct job draft, struct entry *entries, size_t count,
                  struct error *error);

/* Checks an entry's total counts, which can reveal a bias too slight to show in one launch, and
 * saves them. If they fail, they are all discarded, since there is no telling which are wrong. */
bool play_check_total(struct shared *shared, struct entry *entry, struct error *error);

#endif
