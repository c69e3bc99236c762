#include "study/run/merge.h"

#include "base/memory.h"
#include "base/text.h"
#include "study/results/history.h"
#include "study/run/status.h"
#include "study/store/shard.h"

#include <string.h>

static bool add_shard(struct merge *merge, const struct shard_file *file, const char *folder,
                      const char *first_folder, struct error *error) {
    unsigned index = file->shard.index;
    unsigned count = file->shard.count;
    if (!merge->folders) /* The first shard is the one that the others must agree with. */
        *merge = (struct merge){file->run, json_incref(file->source),
                                NEW_ARRAY(const char *, count), .shards = file->shard};

    bool mixes_releases =
        !json_object_get(file->source, "defaults") != !json_object_get(merge->source, "defaults");
    if (strcmp(file->run.text, merge->run.text) != 0)
        return FAIL(error, STATUS_USAGE,
                    "%s and %s are from different runs: their configs differ; merge the shards of "
                    "one run%s",
                    folder, first_folder,
                    mixes_releases ? ". One is from before release 0.4.0, when the defaults were "
                                     "'one_die: always' and 'shut_wins: true'; to finish that run, "
                                     "write those in its config"
                                   : "");
    if (count != merge->shards.count)
        return FAIL(
            error, STATUS_USAGE,
            "%s and %s are from different runs: one has %u shards, the other %u; merge the shards "
            "of one run",
            folder, first_folder, count, merge->shards.count);
    if (file->shard.split_by != merge->shards.split_by)
        return FAIL(error, STATUS_USAGE,
                    "%s and %s were split in different ways; run %s again with --split games",
                    folder, first_folder,
                    file->shard.split_by == SPLIT_BY_COST ? folder : first_folder);
    if (merge->folders[index])
        return FAIL(error, STATUS_USAGE, "shard %u/%u is repeated, as %s and as %s; give it once",
                    index, count, merge->folders[index], folder);

    merge->folders[index] = folder;
    return file->is_finished ||
           FAIL(error, STATUS_USAGE, "%s (shard %u/%u) is unfinished; run it again to resume it",
                folder, index, count);
}

static bool check_all_present(const struct merge *merge, struct error *error) {
    enum { MOST_NAMED = 20 };
    char *names = NULL;
    unsigned missing = 0;
    for (unsigned index = 0; index < merge->shards.count; index++)
        if (!merge->folders[index] && missing++ < MOST_NAMED)
            text_append(&names, "%s%u/%u", names ? ", " : "", index, merge->shards.count);
    if (missing)
        error_set(error, STATUS_USAGE, "missing shard%s %s%s; give the folder of every shard",
                  missing > 1 ? "s" : "", names, missing > MOST_NAMED ? " and more" : "");
    free(names);
    return !missing;
}

bool merge_survey(struct merge *merge, const char *const *folders, size_t count,
                  struct error *error) {
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++) {
        struct shard_file file = {0};
        valid = shard_file_read(folders[i], &file, error) &&
                add_shard(merge, &file, folders[i], folders[0], error);
        shard_file_free(&file);
    }
    return valid && check_all_present(merge, error);
}

void merge_free(struct merge *merge) {
    json_decref(merge->source);
    free(merge->folders);
    free(merge->holdings.item);
}

static struct checkpoint *open_shard(const struct merge *merge, unsigned shard,
                                     struct error *error) {
    return checkpoint_open_to_read(merge->folders[shard], &(struct observer){0}, error);
}

/* Sets `is_whole` to whether the checkpoint has every game of the slices. */
static bool check_slices(const struct study *study, struct slices slices,
                         struct checkpoint *checkpoint, bool *is_whole, struct error *error) {
    struct folder_status *status = NEW(struct folder_status);
    bool is_read = status_survey(status, study, slices, checkpoint, error);
    *is_whole = status->points_done == status->points;
    free(status);
    return is_read;
}

/* Always fails, for games of a point that no shard holds. It names the first shard that lacks games
 * of its own. A shard that does not store which those are is judged by this release's division. */
static bool explain_gap(const struct merge *merge, const struct study *study, size_t point,
                        struct error *error) {
    struct split *split = split_create(study, merge->shards);
    bool is_whole = true;
    for (unsigned shard = 0; is_whole && shard < merge->shards.count; shard++) {
        struct shard_file file = {0};
        struct checkpoint *checkpoint = shard_file_read(merge->folders[shard], &file, error)
                                            ? open_shard(merge, shard, error)
                                            : NULL;
        if (!file.slices.item || !slices_fit(file.slices, study)) {
            free(file.slices.item);
            file.slices = split_slices(split, shard);
        }
        is_whole = checkpoint && check_slices(study, file.slices, checkpoint, &is_whole, error) &&
                   (is_whole || FAIL(error, STATUS_FAILURE,
                                     "%s lacks some of its games, so its %s is damaged; run that "
                                     "shard again to mend it",
                                     merge->folders[shard], CHECKPOINT_NAME));
        checkpoint_close(checkpoint);
        shard_file_free(&file);
    }

    split_destroy(split);
    return is_whole &&
           FAIL(error, STATUS_FAILURE,
                "the shards' games of sweep point %zu do not fit together, since different "
                "releases of chips divided the run; run them with one release and --fresh",
                point);
}

static bool need_training(struct merge *merge, const struct point *point) {
    const struct learning *learning = lineup_learning(&point->lineup);
    for (unsigned round = 1; learning && round <= learning->rounds; round++)
        if (!holdings_need(&merge->holdings, point_key(point, round), learning->games))
            return false;
    return true;
}

/* A point with a precision stops when its counts say so, and the merged run repeats those decisions
 * from the counts at the end of every batch. So all its records are needed. */
static void need_batches(struct merge *merge, struct digest key) {
    struct holdings own = holdings_of(&merge->holdings, key);
    for (size_t i = 0; i < own.count; i++)
        own.item[i].is_needed |= own.item[i].games.first == 0;
}

/* Points that play until they reach a precision, and that stop together. They are never divided, so
 * one shard must have them whole. */
struct precise_points {
    size_t first, count;
    size_t combination;
    uint64_t games;    /* The cap. */
    struct digest key; /* The first point's. */
    bool is_found;
};

struct precise_list {
    struct precise_points *item;
    size_t count, capacity;
};

static void list_precise_point(struct precise_list *list, const struct point *point,
                               struct digest key) {
    struct precise_points *last = list->count ? &list->item[list->count - 1] : NULL;
    if (last && point->against != NO_POINT && last->combination == point->combination) {
        last->count++;
        return;
    }
    RESERVE(list->item, list->capacity, list->count + 1);
    list->item[list->count++] =
        (struct precise_points){point->index, 1, point->combination, point->games, key, false};
}

/* Looks in one shard for those precise points that are still to be found. */
static bool find_precise_points(const struct merge *merge, const struct study *study,
                                struct precise_list *list, unsigned shard, struct error *error) {
    struct checkpoint *checkpoint = open_shard(merge, shard, error);
    bool is_read = checkpoint != NULL;
    for (size_t at = 0; is_read && at < list->count; at++) {
        struct precise_points *points = &list->item[at];
        struct range games = {0, points->games};
        if (points->is_found || !checkpoint_games(checkpoint, points->key, games, NULL))
            continue;
        struct slices slices = {NEW_ARRAY(struct slice, points->count), points->count};
        for (size_t i = 0; i < slices.count; i++)
            slices.item[i] = (struct slice){points->first + i, games};
        is_read = check_slices(study, slices, checkpoint, &points->is_found, error);
        free(slices.item);
    }
    checkpoint_close(checkpoint);
    return is_read;
}

/* Marks the records that a point needs, and returns whether the shards hold them. */
static bool need_point(struct merge *merge, const struct study *study, size_t index,
                       struct precise_list *precise) {
    struct point point;
    study->point_at(study->source, index, &point);
    struct digest key = point_key(&point, 0);
    struct digest pair = point_pair_key(study, &point);
    if (point.precision == 0)
        return holdings_need(&merge->holdings, key, point.games) &&
               holdings_need(&merge->holdings, pair, point.games) && need_training(merge, &point);
    need_batches(merge, key);
    need_batches(merge, pair);
    list_precise_point(precise, &point, key);
    return need_training(merge, &point);
}

bool merge_find_games(struct merge *merge, const struct study *study, struct error *error) {
    for (unsigned shard = 0; shard < merge->shards.count; shard++) {
        struct checkpoint *checkpoint = open_shard(merge, shard, error);
        if (!checkpoint)
            return false;
        holdings_add(&merge->holdings, checkpoint, shard);
        checkpoint_close(checkpoint);
    }
    holdings_link(&merge->holdings);

    struct precise_list precise = {0};
    bool found = true;
    for (size_t point = 0; found && point < study->points; point++)
        found =
            need_point(merge, study, point, &precise) || explain_gap(merge, study, point, error);

    for (unsigned shard = 0; found && precise.count && shard < merge->shards.count; shard++)
        found = find_precise_points(merge, study, &precise, shard, error);
    for (size_t i = 0; found && i < precise.count; i++)
        found = precise.item[i].is_found || explain_gap(merge, study, precise.item[i].first, error);
    free(precise.item);
    return found;
}

/* Adds the counts of a holding to those that `sum` has. */
static bool add_holding(const struct merge *merge, struct checkpoint *checkpoint,
                        const struct holding *holding, struct record *sum, struct error *error) {
    ranges_free(&sum->done);
    sum->key = holding->key;
    sum->wanted = holding->games;
    return checkpoint_load(checkpoint, sum, error) &&
           (record_is_complete(sum) ||
            FAIL(error, STATUS_FAILURE, "%s changed during the merge; merge the shards again",
                 merge->folders[holding->shard]));
}

/* Stores the sum of a chain of records, which have been copied, as one record. */
static bool add_up_chain(const struct merge *merge, struct checkpoint *into,
                         const struct holding *last, struct error *error) {
    struct record sum = {0};
    bool added = true;
    for (const struct holding *holding = last; added && holding; holding = holding->previous)
        added = add_holding(merge, into, holding, &sum, error);
    sum.wanted = (struct range){0, last->games.end};
    ranges_free(&sum.done);
    ranges_add(&sum.done, sum.wanted);
    added = added && checkpoint_save(into, &sum, error);
    record_free(&sum);
    return added;
}

struct copying {
    const struct merge *merge;
    unsigned shard;
    struct checkpoint *from, *into;
    struct error *error;
};

static void copy_if_needed(void *context, struct digest key, struct range games) {
    struct copying *copying = context;
    const struct holding *holding =
        holdings_find(&copying->merge->holdings, key, games, copying->shard);
    struct record record = {0};
    if (holding && holding->is_needed && !copying->error->message &&
        add_holding(copying->merge, copying->from, holding, &record, copying->error))
        checkpoint_save(copying->into, &record, copying->error);
    record_free(&record);
}

static bool import_cached_results(struct cache_file *into, const char *folder,
                                  struct error *error) {
    struct cache_file *from = cache_file_open_to_read(folder, error);
    if (from)
        cache_file_import(into, from);
    cache_file_close(from);
    return from != NULL;
}

bool merge_import(struct merge *merge, struct run *run, struct error *error) {
    struct checkpoint *into = checkpoint_open(run->folder, run->observer, error);
    struct cache_file *cache_file = into ? cache_file_open(run->folder, error) : NULL;
    bool imported = cache_file != NULL;
    run->shard_attempts = json_array();
    for (unsigned shard = 0; imported && shard < merge->shards.count; shard++) {
        const char *folder = merge->folders[shard];
        struct checkpoint *from = checkpoint_open_to_read(folder, run->observer, error);
        if (from)
            checkpoint_visit(from, copy_if_needed,
                             &(struct copying){merge, shard, from, into, error});
        imported = !error->message && import_cached_results(cache_file, folder, error);
        checkpoint_close(from);
        json_t *history = history_read(folder);
        json_array_extend(run->shard_attempts, history);
        json_decref(history);
    }

    for (size_t i = 0; imported && i < merge->holdings.count; i++)
        if (merge->holdings.item[i].ends_a_chain)
            imported = add_up_chain(merge, into, &merge->holdings.item[i], error);
    cache_file_close(cache_file);
    checkpoint_close(into);
    return imported;
}
