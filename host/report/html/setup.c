#include "report/html/setup.h"

#include "base/json.h"
#include "base/memory.h"
#include "report/analysis/fairness.h"
#include "report/analysis/words.h"

#include <string.h>

enum { MOST_LISTED = 8, MOST_DEVICE_ROWS = 100 };

static void add_settings(struct common_settings *common, const char *spelled) {
    if (!spelled || (common->last && strcmp(common->last, spelled) == 0))
        return;
    const char *name;
    json_t *value;
    json_t *now = json_loads(spelled, 0, NULL);
    json_t *before = json_loads(common->last ? common->last : spelled, 0, NULL);
    common->values = common->values ? common->values : json_object();
    json_object_update_missing(common->values, now);
    json_object_foreach(common->values, name, value) {
        const json_t *own = json_object_get(now, name);
        const json_t *last = json_object_get(before, name);
        if ((own || last) && !json_equal(own, last))
            json_object_set_new(common->values, name, json_null());
    }

    json_decref(before);
    json_decref(now);
    free(common->last);
    common->last = text_copy(spelled);
}

void setup_add(struct setup *setup, const struct result *result) {
    add_settings(&setup->rules, result->rules);
    add_settings(&setup->match, result->match);
    if (!setup->points++ || result->games < setup->least_games)
        setup->least_games = result->games;
    if (result->games > setup->most_games)
        setup->most_games = result->games;
}

void setup_free(struct setup *setup) {
    json_decref(setup->rules.values);
    json_decref(setup->match.values);
    free(setup->rules.last);
    free(setup->match.last);
}

/* ---- What was played ---- */

static void list_levels(struct page *page, const struct factor *factor, bool is_swept) {
    uint32_t count = factor_count(factor);
    bool is_long = count > MOST_LISTED;
    bool has_phrases = false;
    for (uint32_t i = 0; i < count; i++)
        has_phrases |= strpbrk(factor_level(factor, i).label, ", ") != NULL;

    char *text = NULL;
    for (uint32_t i = 0; i < (is_long ? 3 : count); i++)
        if (*factor_level(factor, i).text) /* A match can leave a seat empty. */
            text_append(&text, "%s%s",
                        !text         ? ""
                        : has_phrases ? "; "
                                      : ", ",
                        factor_level(factor, i).label);

    if (is_long)
        text_append(&text, " … %s (%s in all)", factor_level(factor, count - 1).label,
                    text_grouped(count).text);
    char *label = text_format(is_swept ? "%s (swept)" : "%s", factor->label);
    if (text)
        page_fact(page, label, "%s", text);
    free(label);
    free(text);
}

static void list_settings(struct page *page, const char *section, json_t *settings) {
    const char *name;
    json_t *value;
    json_object_foreach(settings, name, value) {
        char *path = text_format("%s.%s", section, name);
        char *label = words_of_key(path);
        char *words = words_of_value(path, value);
        if (!json_is_null(value))
            page_fact(page, label, "%s", words);
        free(words);
        free(label);
        free(path);
    }
}

static void list_games(struct page *page, const struct setup *setup,
                       const struct analysis *analysis) {
    const struct result *first = analysis->rows[0];
    if (!setup->most_games)
        page_fact(page, "games", "none; every figure is exact");
    else if (setup->least_games < setup->most_games)
        page_fact(page, "games for each sweep point", "%s to %s",
                  text_grouped((double)setup->least_games).text,
                  text_grouped((double)setup->most_games).text);
    else
        page_fact(page, "games for each sweep point", "%s",
                  text_grouped((double)setup->most_games).text);

    if (analysis->capped)
        page_fact(
            page, "precision",
            "not reached at %s of the sweep points, which stopped at the limit set by 'games'",
            text_grouped((double)analysis->capped).text);
    else if (first->precision > 0 && !settings_find(&first->settings, "precision"))
        page_fact(page, "precision", "± %g, reached", first->precision);
}

static void list_seeds(struct page *page, const struct setup *setup,
                       const struct analysis *analysis) {
    const struct pools *pools = &analysis->pools;
    const struct result *first = analysis->rows[0];
    uint32_t seeds = 0;
    for (uint32_t pool = 0; pool < pools->count; pool++)
        if (pools->item[pool].sample.seeds > seeds)
            seeds = pools->item[pool].sample.seeds;

    json_t *value = json_loads(first->seed, JSON_DECODE_ANY, NULL);
    char *seed = json_text(value);
    if (seeds > 1)
        page_fact(page, "seeds", "%s, pooled as replicates", text_grouped((double)seeds).text);
    else if (setup->most_games)
        page_fact(page, "seed", settings_find(&first->settings, "seed") ? "swept, from %s" : "%s",
                  seed);
    free(seed);
    json_decref(value);
}

void setup_describe(struct page *page, const struct setup *setup, const struct analysis *analysis) {
    const struct pools *pools = &analysis->pools;
    page_section(page, "What was played");
    if (!pools->card.kind->has_chips)
        page_fact(page, "game", "%s", pools->card.kind->name);
    if (pools->card.is_match)
        page_fact(page, "match", "%s wins, and players who tie share the win",
                  matches_have_rounds(pools)
                      ? "in each round, each player plays a whole game; the lowest total"
                      : "each player plays a whole game in turn; the lowest score");

    list_settings(page, "match", setup->match.values);
    list_settings(page, "rules", setup->rules.values);
    for (size_t i = 0; i + 1 < pools->factor_count; i++)
        list_levels(page, &pools->factors[i], i < pools->key_count);
    list_seeds(page, setup, analysis);
    page_fact(page, "sweep points", "%s", text_grouped((double)setup->points).text);
    list_games(page, setup, analysis);
}

/* ---- What ran where ---- */

/* Each is a field of an entry of run.json, or of one of that entry's devices. */
static const struct {
    struct column column;
    bool is_of_device;
} DEVICE_COLUMNS[] = {
    {{"started", .help = "When the run began."}, false},
    {{"commit", .help = "The revision of the program."}, false},
    {{"shard", .help = "The part of the run that was played."}, false},
    {{"rank", .help = "The MPI process."}, true},
    {{"name", "device", .help = "The device that played the games."}, true},
    {{"driver", .help = "The device's driver."}, true},
    {{"dropped", .help = "Why the device stopped being used."}, true},
    {{"games", .help = "How many games the device played.", .type = COLUMN_COUNT}, true},
    {{"seconds", .help = "How long the whole run took.", .type = COLUMN_REAL}, false}};

static void set_device(struct table *table, size_t row, const json_t *run, const json_t *device) {
    for (size_t i = 0; i < LENGTH(DEVICE_COLUMNS); i++) {
        const struct column *column = &DEVICE_COLUMNS[i].column;
        const json_t *owner = DEVICE_COLUMNS[i].is_of_device ? device : run;
        if (column->type == COLUMN_FACTOR) {
            char *text = json_text(json_object_get(owner, column->name));
            table_set_text(table, i, row, text);
            free(text);
        } else {
            table_set(table, i, row, json_field_number(owner, column->name));
        }
    }
}

void setup_describe_devices(struct page *page, const json_t *history) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(history); i++)
        count += json_array_size(json_object_get(json_array_get(history, i), "devices"));
    if (!count)
        return;

    struct table table = {.rows = count < MOST_DEVICE_ROWS ? count : MOST_DEVICE_ROWS};
    for (size_t i = 0; i < LENGTH(DEVICE_COLUMNS); i++)
        table_add_column(&table, DEVICE_COLUMNS[i].column);
    for (size_t i = 0, row = 0; row < table.rows; i++) {
        const json_t *run = json_array_get(history, i);
        const json_t *devices = json_object_get(run, "devices");
        for (size_t device = 0; device < json_array_size(devices) && row < table.rows; device++)
            set_device(&table, row++, run, json_array_get(devices, device));
    }

    page_section(page, "What ran where");
    if (count > MOST_DEVICE_ROWS)
        page_note(page, "These are the first %d devices. run.json has them all.", MOST_DEVICE_ROWS);
    page_table(page, &table);
}
