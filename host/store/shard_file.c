#include "store/shard_file.h"

#include "base/json.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

const char SHARD_NAME[] = "shard.json";

/* The file's format number is also its `enum split_by`. */
enum { SHARD_FORMAT = SPLIT_BY_COST };

static struct digest_text seal_of(json_t *json) {
    json_t *rest = json_copy(json);
    json_object_del(rest, "checksum");
    return digest_text(digest_of_json(rest), 16);
}

bool shard_file_write(struct folder *folder, const struct shard_file *file, struct error *error) {
    struct shard shard = file->shard;
    json_t *json =
        json_pack("{ss si si si sb ss sO}", "kind", "chips-shard", "format", (int)shard.split_by,
                  "shard", (int)shard.index, "of", (int)shard.count, "finished", file->is_finished,
                  "run", file->run.text, "source", file->source);
    json_object_set_new(json, "checksum", json_string(seal_of(json).text));
    bool written = folder_write_json(folder, SHARD_NAME, json, error);
    json_decref(json);
    return written;
}

static bool unpack(json_t *json, struct shard_file *file, struct error *error) {
    const char *run, *seal = NULL;
    json_int_t index, count, format = json_whole(json_object_get(json, "format"));
    int is_finished;
    if (!file_check_format(json, "chips-shard", SHARD_FORMAT, error))
        return false;
    if (json_unpack(json, "{sI sI sb ss so s?s}", "shard", &index, "of", &count, "finished",
                    &is_finished, "run", &run, "source", &file->source, "checksum", &seal) != 0 ||
        index < 0 || index >= count || count > MAX_SHARDS ||
        (seal ? strcmp(seal, seal_of(json).text) != 0 : format != SPLIT_BY_GAMES))
        return FAIL(error, STATUS_FAILURE, "the file is damaged; run that shard again");
    file->shard = (struct shard){(unsigned)index, (unsigned)count, (enum split_by)format};
    snprintf(file->run.text, sizeof file->run.text, "%s", run);
    file->is_finished = is_finished;
    json_incref(file->source);
    return true;
}

/* This puts shard-2 before shard-10. */
static int shortest_first(const void *a, const void *b) {
    const char *left = *(char *const *)a, *right = *(char *const *)b;
    return strlen(left) == strlen(right) ? strcmp(left, right)
                                         : (int)(strlen(left) - strlen(right));
}

bool shard_file_visit(const char *folder, bool (*visit)(void *context, const char *shard),
                      void *context) {
    struct names entries = {0};
    bool goes_on = true;
    if (fs_list(folder, &entries) && entries.count)
        qsort(entries.item, entries.count, sizeof *entries.item, shortest_first);
    for (size_t i = 0; goes_on && i < entries.count; i++) {
        char *path = text_format("%s/%s", folder, entries.item[i]);
        if (*entries.item[i] != '.' && folder_has(path, SHARD_NAME))
            goes_on = visit(context, path);
        free(path);
    }
    names_free(&entries);
    return goes_on;
}

bool shard_file_read(const char *folder, struct shard_file *shard, struct error *error) {
    if (!folder_has(folder, SHARD_NAME))
        return FAIL(error, STATUS_USAGE,
                    "%s is not a shard: it has no %s; give the folders of 'chips run --shard'",
                    folder, SHARD_NAME);
    char *path = text_format("%s/%s", folder, SHARD_NAME);
    json_t *json = file_read_json(path, STATUS_FAILURE, error);
    bool valid = json && unpack(json, shard, error);
    if (json && !valid)
        error_prefix(error, "%s", path);
    json_decref(json);
    free(path);
    return valid;
}
