#include "study/merge.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/history.h"
#include "store/shard_file.h"
#include "study/status.h"

#include <string.h>

static bool place_shard(struct merge *merge, const struct shard_file *file, const char *folder,
                        const char *first_folder, struct error *error) {
    unsigned index = file->shard.index, count = file->shard.count;
    if (!merge->folders) /* The first shard is the one that the others must agree with. */
        *merge = (struct merge){file->run, json_incref(file->source),
                                NEW_ARRAY(const char *, count), .shards = file->shard};
    if (strcmp(file->run.text, merge->run.text) != 0)
        return FAIL(error, STATUS_USAGE,
                    "%s is foreign to %s: their configs differ; merge the shards of one run",
                    folder, first_folder);
    if (count != merge->shards.count)
        return FAIL(error, STATUS_USAGE,
                    "%s is foreign to %s: one is of %u shards, the other of %u; merge the shards "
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
        if (!shard_file_read(folders[i], &file, error))
            return false;
        valid = place_shard(merge, &file, folders[i], folders[0], error);
        json_decref(file.source);
    }
    return valid && check_all_present(merge, error);
}

void merge_free(struct merge *merge) {
    json_decref(merge->source);
    free(merge->folders);
}

static bool fail_for_lack(const char *folder, struct error *error) {
    return FAIL(error, STATUS_FAILURE,
                "%s lacks some of its games, so its %s is damaged; run that shard again to mend it",
                folder, CHECKPOINT_NAME);
}

bool merge_check_games(const struct merge *merge, const struct study *study, struct error *error) {
    struct split *split = split_create(study, merge->shards);
    struct folder_status *status = NEW(struct folder_status);
    bool is_whole = true;
    for (unsigned index = 0; is_whole && index < merge->shards.count; index++) {
        const char *folder = merge->folders[index];
        struct checkpoint *checkpoint =
            checkpoint_open_to_read(folder, &(struct observer){0}, error);
        is_whole = checkpoint && status_survey(status, study, split, index, checkpoint, error) &&
                   (status->points_done == status->points || fail_for_lack(folder, error));
        checkpoint_close(checkpoint);
    }
    free(status);
    split_destroy(split);
    return is_whole;
}

static bool load_whole(const struct merge *merge, struct record *record, struct error *error) {
    return checkpoint_load(merge->from, record, error) &&
           (record_is_complete(record) || fail_for_lack(merge->folder, error));
}

static bool import_training(const struct merge *merge, const struct point *point,
                            struct error *error) {
    const struct learning *learning = lineup_learning(&point->lineup);
    bool imported = true;
    for (unsigned round = 1; imported && learning && round <= learning->rounds; round++) {
        struct record record = {.key = point_key(point, round), .wanted = {0, learning->games}};
        imported =
            load_whole(merge, &record, error) && checkpoint_save(merge->into, &record, error);
        record_free(&record);
    }
    return imported;
}

/* Adds the slice's counts to those of the point's earlier games, which earlier shards supplied. */
static bool import_slice(const struct merge *merge, struct digest key, struct range games,
                         struct error *error) {
    struct record sum = {.key = key, .wanted = {0, games.first}};
    bool imported = !games.first || checkpoint_load(merge->into, &sum, error);
    ranges_free(&sum.done);
    sum.wanted = games;
    imported = imported && load_whole(merge, &sum, error);
    if (imported && games.first)
        ranges_add(&sum.done, (struct range){0, games.first});
    sum.wanted.first = 0;
    imported = imported && checkpoint_save(merge->into, &sum, error);
    record_free(&sum);
    return imported;
}

static bool import_shard(const struct merge *merge, const struct study *study,
                         const struct split *split, unsigned shard, struct error *error) {
    size_t count;
    struct slice *slices = split_slices(split, shard, &count);
    bool imported = true;
    for (const struct slice *slice = slices; imported && slice < slices + count; slice++) {
        struct point point;
        study->point_at(study->source, slice->point, &point);
        struct digest keys[] = {point_key(&point, 0), point_pair_key(study, &point)};
        /* Sequential sampling needs the counts at the end of every batch, so all the records of
         * such a point are copied. */
        for (size_t i = 0; imported && i < (digest_compare(keys, keys + 1) ? 2U : 1U); i++)
            imported = point.precision > 0
                           ? checkpoint_import(merge->into, merge->from, keys[i], error)
                           : import_slice(merge, keys[i], slice->games, error);
        imported = imported && (slice->games.first || import_training(merge, &point, error));
    }
    free(slices);
    return imported;
}

static bool import_notes(struct notebook *into, const char *folder, struct error *error) {
    struct notebook *from = notebook_open_to_read(folder, error);
    if (from)
        notebook_import(into, from);
    notebook_close(from);
    return from != NULL;
}

bool merge_import(struct merge *merge, struct run *run, struct error *error) {
    merge->into = checkpoint_open(run->folder, run->observer, error);
    struct notebook *notebook = merge->into ? notebook_open(run->folder, error) : NULL;
    struct split *split = split_create(&run->study, merge->shards);
    bool imported = notebook != NULL;
    run->earlier = json_array();
    for (unsigned index = 0; imported && index < merge->shards.count; index++) {
        merge->folder = merge->folders[index];
        merge->from = checkpoint_open_to_read(merge->folder, run->observer, error);
        imported = merge->from && import_shard(merge, &run->study, split, index, error) &&
                   import_notes(notebook, merge->folder, error);
        checkpoint_close(merge->from);
        json_t *history = history_read(merge->folder);
        json_array_extend(run->earlier, history);
        json_decref(history);
    }
    split_destroy(split);
    notebook_close(notebook);
    checkpoint_close(merge->into);
    return imported;
}
