#include "store/shard_file.h"

#include "base/text.h"

const char SHARD_NAME[] = "shard.json";

enum { SHARD_FORMAT = 1 };

bool shard_file_write(struct folder *folder, const struct shard_file *shard, struct error *error) {
    json_t *json = json_pack("{ss si sI sI sb ss sO}", "kind", "chips-shard", "format",
                             SHARD_FORMAT, "shard", shard->index, "of", shard->count, "finished",
                             shard->is_finished, "run", shard->run.text, "source", shard->source);
    bool written = folder_write_json(folder, SHARD_NAME, json, error);
    json_decref(json);
    return written;
}

static bool unpack(json_t *json, struct shard_file *shard, struct error *error) {
    const char *run;
    int is_finished;
    if (!file_check_format(json, "chips-shard", SHARD_FORMAT, error))
        return false;
    if (json_unpack(json, "{sI sI sb ss so}", "shard", &shard->index, "of", &shard->count,
                    "finished", &is_finished, "run", &run, "source", &shard->source) != 0 ||
        shard->index < 0 || shard->index >= shard->count)
        return FAIL(error, STATUS_FAILURE, "the file is damaged; run that shard again");
    snprintf(shard->run.text, sizeof shard->run.text, "%s", run);
    shard->is_finished = is_finished;
    json_incref(shard->source);
    return true;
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
