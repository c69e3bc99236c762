#include "study/dispatch.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/system.h"

#include <math.h>

enum {
    MOST_WORKING = 256, /* This many groups of small jobs are enough to fill a GPU's launch. */
    WINDOW = 1024,      /* The most groups that may be started but not yet delivered. */

    /* These bound memory, in the units of match_size(). Two groups may run whatever their size. */
    MOST_GROUP_SIZE = 1 << 21,
    MOST_WORKING_SIZE = 1 << 22,
};

/* A slow checkpoint is written less often, so that it takes at most a twentieth of the time. */
static const double SAVE_SECONDS = 2, SAVE_SHARE = 0.05;
static const double QUIET_SECONDS = 0.2; /* A run that is done by then shows no progress. */

struct slot {
    struct group group;
    struct error error;
    atomic_bool has_ended;
    bool is_working; /* True until the main thread has seen it end. */
};

struct dispatch {
    struct dispatch_request request;
    struct slot slots[WINDOW];
    atomic_size_t started;
    size_t delivered, working, working_size;
    double working_bytes;

    /* There is a thread for each working group. Each post of `offers` lets one take the next slot,
     * or end if there is none. */
    struct thread *threads[MOST_WORKING];
    size_t thread_count;
    struct semaphore *offers;
    atomic_size_t taken;

    struct group waiting; /* The next group to start; it has no members after the last. */
    struct member next;   /* The first point that is in no group, if `has_next`. */
    bool has_next;
    size_t next_index;
    struct progress progress; /* Its totals are counted when they are first wanted. */
};

/* Finds the next point, from `index` on, that this run has any part of. */
static bool find_member(const struct dispatch_request *request, size_t *index,
                        struct member *member) {
    const struct study *study = request->study;
    while (*index < (request->slices ? request->slice_count : study->points)) {
        const struct slice *slice = request->slices ? &request->slices[*index] : NULL;
        *member = (struct member){0};
        study->point_at(study->source, slice ? slice->point : *index, &member->point);
        member->slice = slice ? slice->games : (struct range){0, member->point.games};
        ++*index;
        if (request->aim != AIM_EXACT || !lineup_learners(&member->point.lineup))
            return true;
    }
    return false;
}

static void advance(struct dispatch *dispatch) {
    struct member *next = &dispatch->next;
    dispatch->has_next = find_member(&dispatch->request, &dispatch->next_index, next);
    if (!dispatch->has_next)
        return;
    next->games_key = point_key(&next->point, 0);
    next->training_key =
        lineup_learners(&next->point.lineup) ? point_key(&next->point, 1) : next->games_key;
}

struct dispatch *dispatch_create(struct dispatch_request request) {
    struct dispatch *dispatch = NEW(struct dispatch);
    dispatch->request = request;
    dispatch->offers = semaphore_new();
    return dispatch;
}

static void count_work(const struct dispatch_request *request, struct progress *progress) {
    struct member member;
    for (size_t index = 0; find_member(request, &index, &member); progress->points++)
        if (request->aim != AIM_EXACT)
            progress->total +=
                (double)range_games(member.slice) + (double)point_training_games(&member.point);
}

static void show_progress(struct dispatch *dispatch) {
    const struct shared *shared = dispatch->request.shared;
    if (!dispatch->progress.points)
        count_work(&dispatch->request, &dispatch->progress);
    dispatch->progress.played = shared->played;
    dispatch->progress.reused = shared->reused + shared->spared;
    dispatch->progress.is_compiling = scheduler_is_building(shared->scheduler);
    shared->observer->advance(shared->observer->context, dispatch->progress);
}

static size_t size_of(const struct group *group) {
    return group->count * match_size(&group->members->point.match, &group->members->point.rules);
}

static bool must_wait_its_turn(const struct dispatch *dispatch) {
    for (size_t i = dispatch->delivered; i < dispatch->started; i++) {
        const struct slot *slot = &dispatch->slots[i % WINDOW];
        if (slot->is_working && groups_share_key(&slot->group, &dispatch->waiting))
            return true;
    }
    return false;
}

/* One large board is solved at a time, since that alone uses every core. */
static bool can_start(const struct dispatch *dispatch) {
    return dispatch->waiting.count && dispatch->started < dispatch->delivered + WINDOW &&
           dispatch->working < MOST_WORKING &&
           (dispatch->working < 2 || dispatch->working_size < MOST_WORKING_SIZE) &&
           (dispatch->working_bytes == 0 || dispatch->waiting.bytes == 0) &&
           !must_wait_its_turn(dispatch);
}

static bool next_fits(const struct dispatch *dispatch, const struct group *group) {
    if (!dispatch->has_next ||
        dispatch->next.point.combination != group->members->point.combination)
        return false;
    if (dispatch->next.point.against != NO_POINT) /* Compared points share one group. */
        return true;
    bool repeats = false;
    for (size_t i = 0; i < group->count; i++)
        repeats |= digest_compare(&group->members[i].games_key, &dispatch->next.games_key) == 0;
    return group->count < MAX_GROUP_POINTS && size_of(group) < MOST_GROUP_SIZE && !repeats &&
           group->bytes == 0;
}

/* A group is gathered whole before it starts, so that all its keys are known. */
static void gather_group(struct dispatch *dispatch) {
    const struct dispatch_request *request = &dispatch->request;
    struct group *group = &dispatch->waiting;
    *group = (struct group){request->shared, request->folder, request->aim,
                            .card = &request->study->card};
    if (!dispatch->has_next)
        return;
    group->settings = request->study->settings_of(request->study->source, &dispatch->next.point);
    do {
        RESERVE(group->members, group->capacity, group->count + 1);
        group->members[group->count++] = dispatch->next;
        group->bytes += point_bytes(&dispatch->next.point, request->aim == AIM_EXACT);
        advance(dispatch);
    } while (next_fits(dispatch, group));
}

static void work(void *argument) {
    struct dispatch *dispatch = argument;
    for (;;) {
        semaphore_take(dispatch->offers);
        size_t index = dispatch->taken++;
        if (index >= dispatch->started)
            return;
        struct slot *slot = &dispatch->slots[index % WINDOW];
        bool done = group_work(&slot->group, &slot->error);
        for (size_t i = 0; done && i < slot->group.count; i++)
            dispatch->request.prepare(dispatch->request.context, &slot->group.members[i]);
        slot->has_ended = true;
        semaphore_post(dispatch->request.wakeup);
    }
}

static void start_group(struct dispatch *dispatch) {
    struct slot *slot = &dispatch->slots[dispatch->started++ % WINDOW];
    *slot = (struct slot){.group = dispatch->waiting, .is_working = true};
    dispatch->working++;
    dispatch->working_bytes += slot->group.bytes;
    dispatch->working_size += size_of(&slot->group);
    if (dispatch->thread_count < dispatch->working)
        dispatch->threads[dispatch->thread_count++] = thread_start(work, dispatch);
    semaphore_post(dispatch->offers);
    gather_group(dispatch);
}

static bool join_ended(struct dispatch *dispatch, struct error *error) {
    for (size_t i = dispatch->delivered; i < dispatch->started; i++) {
        struct slot *slot = &dispatch->slots[i % WINDOW];
        if (!slot->is_working || !slot->has_ended)
            continue;
        slot->is_working = false;
        dispatch->working--;
        dispatch->working_bytes -= slot->group.bytes;
        dispatch->working_size -= size_of(&slot->group);
        if (slot->error.message)
            return FAIL(error, slot->error.status, "%s", slot->error.message);
    }
    return true;
}

static bool deliver_in_order(struct dispatch *dispatch, struct error *error) {
    for (; dispatch->delivered < dispatch->started; dispatch->delivered++) {
        struct slot *slot = &dispatch->slots[dispatch->delivered % WINDOW];
        if (slot->is_working)
            break;
        for (size_t i = 0; i < slot->group.count; i++)
            if (!dispatch->request.deliver(dispatch->request.context, &slot->group.members[i],
                                           error))
                return false;
        dispatch->progress.points_done += slot->group.count;
        group_free(&slot->group);
    }
    return true;
}

/* A group that is not waiting for the scheduler is using a core. Groups start until there is one
 * more of those than there are cores, or until the workers have enough orders. */
static bool step(struct dispatch *dispatch, struct error *error) {
    struct scheduler *scheduler = dispatch->request.shared->scheduler;
    if (!join_ended(dispatch, error) || !deliver_in_order(dispatch, error))
        return false;
    while (dispatch->working - scheduler_waiting(scheduler) <= system_threads() &&
           can_start(dispatch) && scheduler_wants_orders(scheduler))
        start_group(dispatch);
    return scheduler_step(
        scheduler, dispatch->working > scheduler_waiting(scheduler) || can_start(dispatch), error);
}

static bool save(struct shared *shared, struct error *error) {
    return scheduler_save(shared->scheduler, error) && checkpoint_sync(shared->checkpoint, error);
}

static bool loop(struct dispatch *dispatch, struct error *error) {
    const struct dispatch_request *request = &dispatch->request;
    struct shared *shared = request->shared;

    double began = clock_now(), save_due = began + SAVE_SECONDS;
    advance(dispatch);
    gather_group(dispatch);
    while (!request->stop->signal) {
        if (!step(dispatch, error))
            return false;
        if (!dispatch->waiting.count && dispatch->delivered == dispatch->started)
            return true;
        double now = clock_now();
        if (now >= save_due && !save(shared, error))
            return false;
        if (now >= save_due)
            save_due = clock_now() + fmax(SAVE_SECONDS, (clock_now() - now) / SAVE_SHARE);
        if (shared->observer->advance && now > began + QUIET_SECONDS)
            show_progress(dispatch);
        semaphore_drain(request->wakeup, scheduler_patience(shared->scheduler));
    }
    return FAIL(error, STATUS_SIGNAL + request->stop->signal,
                "stopped; run the same command again to resume");
}

bool dispatch_run(struct dispatch *dispatch, struct error *error) {
    /* After a failure, what can be saved is, but the first cause stands. */
    struct error later = {0};
    bool done = loop(dispatch, error);
    done = save(dispatch->request.shared, done ? error : &later) && done;
    scheduler_stop(dispatch->request.shared->scheduler);
    error_clear(&later);
    return done;
}

void dispatch_destroy(struct dispatch *dispatch) {
    for (size_t i = 0; i < dispatch->thread_count; i++)
        semaphore_post(dispatch->offers);
    for (size_t i = 0; i < dispatch->thread_count; i++)
        thread_join(dispatch->threads[i]);
    semaphore_free(dispatch->offers);
    for (size_t i = dispatch->delivered; i < dispatch->started; i++) {
        struct slot *slot = &dispatch->slots[i % WINDOW];
        error_clear(&slot->error);
        group_free(&slot->group);
    }
    group_free(&dispatch->waiting);
    free(dispatch);
}
