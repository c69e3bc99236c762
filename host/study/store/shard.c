#include "study/store/shard.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

const char SHARD_NAME[] = "shard.json";

/* In formats 1 and 2, the format's number is the `enum split_by`. Format 3 names the split, and
 * lists the shard's own games. */
enum { SHARD_FORMAT = 3, MOST_SLICES = 1000000 };

const char *const SPLIT_NAMES[] = {"games", "cost", NULL};

static struct digest_text seal_of(json_t *json) {
    json_t *rest = json_copy(json);
    json_object_del(rest, "checksum");
    return digest_text(digest_of_json(rest), 16);
}

/* Neighbouring points with the same range of games share an entry. */
static json_t *describe_slices(struct slices slices) {
    json_t *list = json_array();
    for (size_t first = 0, end; first < slices.count; first = end) {
        struct slice slice = slices.item[first];
        for (end = first + 1; end < slices.count; end++)
            if (slices.item[end].point != slice.point + (end - first) ||
                memcmp(&slices.item[end].games, &slice.games, sizeof slice.games) != 0)
                break;
        json_array_append_new(
            list, json_pack("{sI sI sI sI}", "first_point", (json_int_t)slice.point, "points",
                            (json_int_t)(end - first), "first_game", (json_int_t)slice.games.first,
                            "games", (json_int_t)range_games(slice.games)));
    }
    return list;
}

static bool read_slices(json_t *list, struct slices *slices) {
    size_t capacity = 1;
    size_t i;
    json_t *entry;
    slices->item = NEW(struct slice);
    json_array_foreach(list, i, entry) {
        json_int_t first_point;
        json_int_t points;
        json_int_t first_game;
        json_int_t games;
        if (json_unpack(entry, "{sI sI sI sI}", "first_point", &first_point, "points", &points,
                        "first_game", &first_game, "games", &games) != 0 ||
            first_point < 0 || points < 1 || first_game < 0 || games < 1 ||
            points > MOST_SLICES - (json_int_t)slices->count)
            return false;
        struct range range = {(uint64_t)first_game, (uint64_t)first_game + (uint64_t)games};
        RESERVE(slices->item, capacity, slices->count + (size_t)points);
        for (size_t point = 0; point < (size_t)points; point++)
            slices->item[slices->count++] = (struct slice){(size_t)first_point + point, range};
    }
    return json_is_array(list);
}

bool shard_file_write(struct folder *folder, const struct shard_file *file, json_t *resolved,
                      struct error *error) {
    struct shard shard = file->shard;
    json_t *json = json_pack(
        "{ss si si si sb ss ss so sO sO}", "kind", "chips-shard", "format", SHARD_FORMAT, "shard",
        (int)shard.index, "of", (int)shard.count, "finished", file->is_finished, "run",
        file->run.text, "split", SPLIT_NAMES[shard.split_by - SPLIT_BY_GAMES], "ranges",
        describe_slices(file->slices), "config", resolved, "source", file->source);
    json_object_set_new(json, "checksum", json_string(seal_of(json).text));
    bool written = folder_write_json(folder, SHARD_NAME, json, error);
    json_decref(json);
    return written;
}

static bool unpack_split(json_t *json, json_int_t format, struct shard_file *file) {
    if (format < SHARD_FORMAT) {
        file->shard.split_by = (enum split_by)format;
        return true;
    }
    const char *name = json_string_value(json_object_get(json, "split"));
    int index = name ? text_find(name, SPLIT_NAMES) : -1;
    file->shard.split_by = index > 0 ? SPLIT_BY_COST : SPLIT_BY_GAMES;
    return index >= 0 && read_slices(json_object_get(json, "ranges"), &file->slices);
}

static bool unpack(json_t *json, struct shard_file *file, struct error *error) {
    const char *run;
    const char *seal = NULL;
    json_t *source;
    json_int_t index;
    json_int_t count;
    json_int_t format = json_whole(json_object_get(json, "format"));
    int is_finished;
    if (!file_check_format(json, "chips-shard", SHARD_FORMAT, error))
        return false;

    bool valid =
        json_unpack(json, "{sI sI sb ss so s?s}", "shard", &index, "of", &count, "finished",
                    &is_finished, "run", &run, "source", &source, "checksum", &seal) == 0;
    valid = valid && index >= 0 && index < count && count <= MAX_SHARDS;
    /* Only format 1 has no checksum. */
    valid = valid && (seal ? strcmp(seal, seal_of(json).text) == 0 : format <= 1);
    if (!valid || !unpack_split(json, format, file))
        return FAIL(error, STATUS_FAILURE, "the file is damaged; run that shard again");

    file->shard.index = (unsigned)index;
    file->shard.count = (unsigned)count;
    snprintf(file->run.text, sizeof file->run.text, "%s", run);
    file->is_finished = is_finished;
    file->source = json_incref(source);
    return true;
}

void shard_file_free(struct shard_file *file) {
    json_decref(file->source);
    free(file->slices.item);
    *file = (struct shard_file){0};
}

/* This puts shard-2 before shard-10. */
static int shortest_first(const void *a, const void *b) {
    const char *left = *(char *const *)a;
    const char *right = *(char *const *)b;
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
