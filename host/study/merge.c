#include "study/merge.h"

#include "base/memory.h"
#include "base/text.h"
#include "store/store.h"
#include "study/run.h"
#include "study/setup.h"

static json_t *read_shard(const char *folder, struct error *error) {
    if (!folder_has(folder, SHARD_NAME)) {
        error_set(error, STATUS_USAGE,
                  "%s is not a shard: it has no %s; give the folders of 'chips run --shard'",
                  folder, SHARD_NAME);
        return NULL;
    }
    char *path = text_format("%s/%s", folder, SHARD_NAME);
    json_t *json = file_read_json(path, STATUS_FAILURE, error);
    if (json && !file_check_format(json, "chips-shard", SHARD_FORMAT, error)) {
        error_prefix(error, "%s", path);
        json_decref(json);
        json = NULL;
    }
    free(path);
    return json;
}

static bool place_shard(struct merge *merge, const json_t *shard, const char *folder,
                        const json_t *first, const char *first_folder, struct error *error) {
    json_int_t index = json_integer_value(json_object_get(shard, "shard"));
    json_int_t count = json_integer_value(json_object_get(shard, "of"));
    if (index < 0 || index >= count || count > MAX_SHARDS)
        return FAIL(error, STATUS_FAILURE, "%s/%s is damaged; run that shard again", folder,
                    SHARD_NAME);
    if (!merge->folders) {
        merge->count = (unsigned)count;
        merge->folders = NEW_ARRAY(const char *, merge->count);
    }
    if (!json_equal(json_object_get(shard, "run"), json_object_get(first, "run")))
        return FAIL(error, STATUS_USAGE,
                    "%s is foreign to %s: their configs differ; merge the shards of one run",
                    folder, first_folder);
    if (count != merge->count)
        return FAIL(error, STATUS_USAGE,
                    "%s is foreign to %s: one is of %lld shards, the other of %u; merge the shards "
                    "of one run",
                    folder, first_folder, count, merge->count);
    if (merge->folders[index])
        return FAIL(error, STATUS_USAGE,
                    "shard %lld/%lld is repeated, as %s and as %s; give it once", index, count,
                    merge->folders[index], folder);
    merge->folders[index] = folder;
    return json_is_true(json_object_get(shard, "finished")) ||
           FAIL(error, STATUS_USAGE,
                "%s (shard %lld/%lld) is unfinished; run it again to resume it", folder, index,
                count);
}

static bool check_all_present(const struct merge *merge, struct error *error) {
    enum { MOST_NAMED = 20 };
    char *names = NULL;
    unsigned missing = 0;
    for (unsigned index = 0; index < merge->count; index++)
        if (!merge->folders[index] && missing++ < MOST_NAMED)
            text_append(&names, "%s%u/%u", names ? ", " : "", index, merge->count);
    if (missing)
        error_set(error, STATUS_USAGE, "missing shard%s %s%s; give the folder of every shard",
                  missing > 1 ? "s" : "", names, missing > MOST_NAMED ? " and more" : "");
    free(names);
    return !missing;
}

bool merge_survey(struct merge *merge, const char *const *folders, size_t count,
                  struct error *error) {
    json_t *first = read_shard(folders[0], error);
    bool valid = first != NULL;
    for (size_t i = 0; valid && i < count; i++) {
        json_t *shard = read_shard(folders[i], error);
        valid = shard && place_shard(merge, shard, folders[i], first, folders[0], error);
        json_decref(shard);
    }
    if (valid && check_all_present(merge, error))
        merge->config = config_unpack(json_object_get(first, "source"), folders[0], error);
    json_decref(first);
    return merge->config != NULL;
}

void merge_free(struct merge *merge) {
    config_destroy(merge->config);
    json_decref(merge->history);
    free(merge->folders);
}

struct importer {
    struct store *into;
    struct store *from;
    const char *folder;
    struct progress sum; /* Of the point that the last shard ended in. */
    size_t point;
    wide_t games_before;
};

static bool load_whole(const struct importer *importer, struct progress *progress,
                       struct error *error) {
    return store_load(importer->from, progress, error) &&
           (progress_is_complete(progress) ||
            FAIL(error, STATUS_FAILURE,
                 "%s lacks some of its games; run that shard again to mend it", importer->folder));
}

static bool import_training(const struct importer *importer, const struct point *point,
                            struct error *error) {
    const struct learning *learning = point_learning(point);
    bool imported = true;
    for (unsigned round = 1; imported && learning && round <= learning->rounds; round++) {
        struct progress progress = {.key = point_key(point, round), .wanted = {0, learning->games}};
        imported =
            load_whole(importer, &progress, error) && store_save(importer->into, &progress, error);
        progress_free(&progress);
    }
    return imported;
}

static bool import_slice(struct importer *importer, const struct point *point, struct range slice,
                         struct error *error) {
    struct progress *sum = &importer->sum;
    /* Loading adds to the counts of the point's earlier slices. */
    ranges_free(&sum->done);
    sum->key = point_key(point, 0);
    sum->wanted = slice;
    if (!load_whole(importer, sum, error) ||
        (slice.first == 0 && !import_training(importer, point, error)))
        return false;
    if (slice.end < point->games)
        return true;
    ranges_add(&sum->done, (struct range){0, slice.first});
    sum->wanted.first = 0;
    bool saved = store_save(importer->into, sum, error);
    progress_free(sum);
    return saved;
}

static bool import_shard(struct importer *importer, struct config *config, struct shard shard,
                         struct error *error) {
    for (; importer->point < config->points; importer->point++) {
        struct point point;
        config_point(config, importer->point, &point);
        struct range slice = shard_slice(shard, config, importer->games_before, point.games);
        if (slice.first < slice.end && !import_slice(importer, &point, slice, error))
            return false;
        if (slice.end < point.games)
            break;
        importer->games_before += point.games;
    }
    return true;
}

bool merge_import(struct merge *merge, struct folder *into, const struct observer *observer,
                  struct error *error) {
    struct importer importer = {.into = store_open(into, observer, error)};
    bool imported = importer.into != NULL;
    merge->history = json_array();
    for (unsigned index = 0; imported && index < merge->count; index++) {
        importer.folder = merge->folders[index];
        importer.from = store_open_to_read(importer.folder, observer, error);
        imported = importer.from && import_shard(&importer, merge->config,
                                                 (struct shard){index, merge->count}, error);
        store_close(importer.from);
        json_t *history = run_history(importer.folder);
        json_array_extend(merge->history, history);
        json_decref(history);
    }
    progress_free(&importer.sum);
    store_close(importer.into);
    return imported;
}
