/* A group is a few neighbouring points of one combination, which are played together on the same
 * dice (common random numbers). Each point is a member of it.
 *
 * One thread at a time owns a group. The main thread gathers it. A thread of its own then takes it
 * through its steps (steps.h), but hands it back to the main thread for as long as its order is
 * with the scheduler. Last, the main thread writes its results. */
#ifndef CHIPS_STUDY_GROUP_H
#define CHIPS_STUDY_GROUP_H

#include "sim/check.h"
#include "solve/exact.h"
#include "study/point_keys.h"
#include "study/run.h"

/* A member's records count its outcomes and, if it is compared with another, the differences
 * between their scores. While it trains, the first is that of the current round. */
enum { OUTCOMES, DIFFERENCES, MEMBER_RECORDS };

struct member {
    struct point point;
    struct range games; /* Those that this run plays; a shard may have only some. */
    struct digest games_key;
    struct digest training_key; /* The key of training round 1, or else `games_key`. */

    struct lineup lineup; /* The point's line-up after any training. */
    struct round_result *rounds;
    const struct exact *exact;

    struct record records[MEMBER_RECORDS]; /* One that is not in use wants no games. */
    struct expectation expected; /* Another thread may supply `per_game` while games are played. */
    size_t candidates; /* How many line-ups the first record counts in turn; 1 unless it trains. */
    uint64_t
        games_told; /* The games of that record that the run has counted as played or reused. */
    bool is_ordered[MEMBER_RECORDS]; /* Whether the group's order is for that record. */
    size_t job_lineup;               /* If so, its line-up's index in the order's job. */
    bool lacks_precision;            /* Its counts are not as precise as its point asks. */

    struct result *result;
    char *json; /* The result, as results.json has it. */
};

struct group {
    struct run *run;
    struct settings settings;
    struct member *members;
    size_t count, capacity;
    double bytes; /* The sum of its members' point_bytes(). */

    struct game *game;
    struct outcomes outcomes;
    struct member *reference; /* The member that the others are compared with, or NULL. */
    struct order order;
    const struct policy **held; /* Its large policies. NULL until its games have been ordered. */
    struct thread *solver;      /* Solves while the games are played. It may be NULL. */

    struct error error;
    atomic_bool has_ended; /* Its own thread is done with it. */
    bool ends_bundle;      /* It is the last of the groups that share its thread. */
    bool is_working;       /* True until the main thread has seen that. */
};

#define EACH_MEMBER(at, group)                                                                     \
    for (struct member * (at) = (group)->members; (at) < (group)->members + (group)->count; (at)++)

struct member member_of(const struct point *point, struct range games);

static inline bool member_is_compared(const struct group *group, const struct member *member) {
    return group->reference && member != group->reference;
}

void group_add(struct group *group, const struct member *member);

/* Sets up the game, and empty records of the members' games. A point that has a precision wants
 * only its first batch. Call it after any training. */
void group_begin_records(struct group *group);
void group_end_records(struct group *group);

/* Whether two groups would store records under the same key. Such groups must run one after the
 * other, and the second then finds its games in the checkpoint. */
bool groups_share_key(const struct group *a, const struct group *b);

void group_free(struct group *group);

#endif
