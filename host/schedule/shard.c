#include "schedule/shard.h"

#include "base/digest.h"

const char SHARD_NAME[] = "shard.json";

static uint64_t clamp(wide_t cut, wide_t before, uint64_t games) {
    return cut <= before ? 0 : cut - before >= games ? games : (uint64_t)(cut - before);
}

struct range shard_slice(struct shard shard, const struct config *config, wide_t before,
                         uint64_t games) {
    if (!shard.count)
        return (struct range){0, games};
    return (struct range){clamp(config->games * shard.index / shard.count, before, games),
                          clamp(config->games * (shard.index + 1) / shard.count, before, games)};
}

/* Shards belong together if their configs resolve alike, however they were written. */
static struct digest identify(struct config *config) {
    json_t *files = json_array();
    for (void *at = json_object_iter(config->shelf.files); at;
         at = json_object_iter_next(config->shelf.files, at))
        json_array_append(files, json_object_iter_value(at));
    json_t *axes = json_array();
    for (size_t i = 0; i < config->sweep.axis_count; i++)
        json_array_append_new(axes, json_string(config->sweep.axes[i].key->text));
    return digest_of_json(
        json_pack("[iooo]", STREAM_VERSION, config_describe(config), axes, files));
}

bool shard_write(struct folder *folder, struct shard shard, struct config *config, bool is_finished,
                 struct error *error) {
    json_t *json =
        json_pack("{ss si si si sb ss so}", "kind", "chips-shard", "format", SHARD_FORMAT, "shard",
                  (int)shard.index, "of", (int)shard.count, "finished", is_finished, "run",
                  digest_text(identify(config), 32).text, "source", config_pack(config));
    bool written = folder_write_json(folder, SHARD_NAME, json, error);
    json_decref(json);
    return written;
}
