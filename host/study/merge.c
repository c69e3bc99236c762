#include "study/merge.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/history.h"
#include "store/checkpoint.h"
#include "store/shard_file.h"

#include <string.h>

static bool place_shard(struct merge *merge, const struct shard_file *shard, const char *folder,
                        const struct shard_file *first, const char *first_folder,
                        struct error *error) {
    json_int_t index = shard->index, count = shard->count;
    if (count > MAX_SHARDS)
        return FAIL(error, STATUS_FAILURE, "%s/%s is damaged; run that shard again", folder,
                    SHARD_NAME);
    if (!merge->folders) {
        merge->count = (unsigned)count;
        merge->folders = NEW_ARRAY(const char *, merge->count);
    }
    if (strcmp(shard->run.text, first->run.text) != 0)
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
    return shard->is_finished ||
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
    struct shard_file first = {0};
    bool valid = shard_file_read(folders[0], &first, error);
    merge->source = valid ? first.source : NULL;
    for (size_t i = 0; valid && i < count; i++) {
        struct shard_file shard = {0};
        valid = shard_file_read(folders[i], &shard, error);
        if (valid)
            json_decref(shard.source);
        valid = valid && place_shard(merge, &shard, folders[i], &first, folders[0], error);
    }
    return valid && check_all_present(merge, error);
}

void merge_free(struct merge *merge) {
    json_decref(merge->source);
    json_decref(merge->history);
    free(merge->folders);
}

struct importer {
    struct checkpoint *into;
    struct checkpoint *from;
    const char *folder;
    struct record sum; /* Of the point that the last shard ended in. */
    size_t point;
    wide_t games_before;
};

static bool load_whole(const struct importer *importer, struct record *record,
                       struct error *error) {
    return checkpoint_load(importer->from, record, error) &&
           (record_is_complete(record) ||
            FAIL(error, STATUS_FAILURE,
                 "%s lacks some of its games; run that shard again to mend it", importer->folder));
}

static bool import_training(const struct importer *importer, const struct point *point,
                            struct error *error) {
    const struct learning *learning = lineup_learning(&point->lineup);
    bool imported = true;
    for (unsigned round = 1; imported && learning && round <= learning->rounds; round++) {
        struct record record = {.key = point_key(point, round), .wanted = {0, learning->games}};
        imported =
            load_whole(importer, &record, error) && checkpoint_save(importer->into, &record, error);
        record_free(&record);
    }
    return imported;
}

static bool import_slice(struct importer *importer, const struct point *point, struct range slice,
                         struct error *error) {
    struct record *sum = &importer->sum;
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
    bool saved = checkpoint_save(importer->into, sum, error);
    record_free(sum);
    return saved;
}

static bool import_shard(struct importer *importer, const struct study *study, struct shard shard,
                         struct error *error) {
    for (; importer->point < study->points; importer->point++) {
        struct point point;
        study->point_at(study->source, importer->point, &point);
        struct range slice = shard_slice(shard, study->games, importer->games_before, point.games);
        if (slice.first < slice.end && !import_slice(importer, &point, slice, error))
            return false;
        if (slice.end < point.games)
            break;
        importer->games_before += point.games;
    }
    return true;
}

bool merge_import(struct merge *merge, const struct study *study, struct folder *into,
                  const struct observer *observer, struct error *error) {
    struct importer importer = {.into = checkpoint_open(into, observer, error)};
    bool imported = importer.into != NULL;
    merge->history = json_array();
    for (unsigned index = 0; imported && index < merge->count; index++) {
        importer.folder = merge->folders[index];
        importer.from = checkpoint_open_to_read(importer.folder, observer, error);
        imported = importer.from &&
                   import_shard(&importer, study, (struct shard){index, merge->count}, error);
        checkpoint_close(importer.from);
        json_t *history = history_read(importer.folder);
        json_array_extend(merge->history, history);
        json_decref(history);
    }
    record_free(&importer.sum);
    checkpoint_close(importer.into);
    return imported;
}
