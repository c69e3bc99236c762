#include "report/html/explorer.h"

#include "base/json.h"
#include "base/memory.h"
#include "report/analysis/finding.h"
#include "report/analysis/tables.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_ROWS = 200000, MOST_DETAIL_BYTES = 48 << 20 };

/* With more line-ups, a row for each case would have too many columns to read. */
enum { MOST_CASE_LINEUPS = 40 };

/* ---- The details of each row ---- */

/* Writes the share of the games in each bar of the histogram, in hundredths of a percent. */
static void put_histogram(const struct result *result, FILE *file) {
    bool by_length = result_has_long_scores(result);
    double shares[MOST_PLAIN_SCORE + 1] = {0};
    size_t bar = 0;
    for (const struct score_result *at = result->scores; at < result->scores + result->score_count;
         at++) {
        bar = (size_t)fmin(score_bar(at->score, by_length), (double)MOST_PLAIN_SCORE);
        shares[bar] +=
            result->is_solved ? at->exact_chance : (double)at->games / (double)result->games;
    }

    fprintf(file, ",%s,[", by_length ? "true" : "false");
    for (size_t i = 0; i <= bar; i++)
        fprintf(file, i ? ",%ld" : "%ld", lround(fmin(1e4 * shares[i], 1e4)));
    fputc(']', file);
}

/* Returns the point's `exact` as JSON text, or "null" if that is the default. */
static const char *exact_setting(const json_t *config, const struct result *result) {
    const struct setting *swept = settings_find(&result->settings, "exact");
    const char *text = swept ? swept->text : json_string_value(json_object_get(config, "exact"));
    if (!result->is_solved)
        return "\"false\"";
    return text && strcmp(text, "always") == 0 ? "\"always\"" : "null";
}

void details_add(struct details *details, const json_t *config, const struct result *result,
                 uint32_t pool) {
    FILE *file = details->lines.file ? details->lines.file : text_begin(&details->lines);
    if (pool != details->count || pool >= MOST_ROWS || ftell(file) > MOST_DETAIL_BYTES)
        return;
    fprintf(file, "[\"%s\",%s,%" PRIu64 ",%s,%s,%s,%s", result->card.kind->name, result->seed,
            result->games, result->rules, result->match ? result->match : "null", result->players,
            exact_setting(config, result));
    if (scorecard_has_score(&result->card))
        put_histogram(result, file);
    fputs("]\n", file);
    details->count++;
}

void details_free(struct details *details) {
    if (details->lines.file)
        free(text_end(&details->lines));
}

/* ---- The columns, and the view to start on ---- */

static json_t *describe_levels(const struct factor *factor) {
    json_t *levels = json_array();
    for (uint32_t i = 0; i < factor_count(factor); i++) {
        struct level level = factor_level(factor, i);
        char *label = text_printable(level.label, "");
        json_array_append_new(levels,
                              json_pack("[ss?o?]", label, level.text, json_real(level.number)));
        free(label);
    }
    return levels;
}

static const char *role_of(const struct pools *pools, const struct table *table, size_t index) {
    const struct column *column = &table->columns[index];
    if (index < points_first_figure(pools))
        return index < pools->key_count ? "key" : "seat";
    if (column->end != NO_END)
        return "end";
    return column->type == COLUMN_COUNT || column->type == COLUMN_FACTOR ? "sample" : "figure";
}

static json_t *describe_columns(const struct pools *pools, const struct table *table) {
    json_t *columns = json_array();
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        bool is_rate = column->type == COLUMN_RATE || column->type == COLUMN_RATE_DIFFERENCE;
        bool stands_by_mean = text_matches("(published|simulated_mean*)", column->name);
        char *heading = column_heading(column);
        json_array_append_new(
            columns, json_pack("{ss ss ss ss si ss* so*}", "name", column->name, "heading", heading,
                               "help", column->help, "role", role_of(pools, table, i), "unit",
                               is_rate ? 100 : 1, "beside", stands_by_mean ? "mean" : NULL,
                               "levels", column->factor ? describe_levels(column->factor) : NULL));
        free(heading);
    }
    return columns;
}

static bool has_only_numbers(const struct factor *factor) {
    for (uint32_t i = 0; i < factor_count(factor); i++)
        if (isnan(factor_level(factor, i).number))
            return false;
    return true;
}

/* Returns the swept key that has the most levels, apart from `other`, or NULL. For an axis, a key
 * of numbers comes first. For the colours, a key that has a colour for each level does. */
static const struct factor *largest_key(const struct pools *pools, const struct factor *other,
                                        bool is_for_axis) {
    const struct factor *best = NULL;
    bool best_suits = false;
    for (const struct factor *key = pools->factors; key < pools->factors + pools->key_count;
         key++) {
        uint32_t count = factor_count(key);
        if (key == other || count < 2)
            continue;
        bool suits = is_for_axis ? has_only_numbers(key) && count > 2 : count <= LOOK_COUNT;
        if (!best || suits > best_suits || (suits == best_suits && count > factor_count(best))) {
            best = key;
            best_suits = suits;
        }
    }
    return best;
}

/* Whether the table has this column, with a value in its first row. */
static bool has_figure(const struct table *table, const char *name) {
    for (size_t i = 0; i < table->column_count; i++)
        if (strcmp(table->columns[i].name, name) == 0)
            return !isnan(table->columns[i].cells[0]);
    return false;
}

static json_t *describe_view(const struct verdicts *verdicts, const struct table *table) {
    const struct pools *pools = verdicts->pools;
    const struct factor *strategies = &pools->factors[pools->key_count];
    const struct factor *key = largest_key(pools, NULL, true);
    const struct factor *second_key = largest_key(pools, key, false);

    /* A sweep of matches usually asks whether they are fair. */
    bool asks_fairness = key && has_figure(table, "seat_gap");
    const char *chief = asks_fairness ? "seat_gap" : pools->card.measures[pools->ranked]->name;
    const char *x = key ? key->name : strategies->name;
    const char *y = chief;
    const char *colour = "";
    if (key && factor_count(strategies) > 1)
        colour = strategies->name;
    else if (!key && pools->card.seats > 1)
        colour = strategies[1].name;

    /* A sweep of many rules is a search for a box. Along one key its marks would pile up, so each
     * box is placed by how it plays. */
    size_t rule_keys = 0;
    for (size_t i = 0; i < pools->key_count; i++)
        rule_keys += text_matches("(rules|match).*", pools->factors[i].name);
    if (rule_keys >= 3 && has_figure(table, "mean_rolls")) {
        x = "mean_rolls";
        y = pools->card.is_match ? "clear_rate_1" : chief;
        colour = asks_fairness ? chief : colour;
    }

    struct verdicts family = verdicts->count ? verdicts_family(verdicts, 0) : *verdicts;
    return json_pack("{ss ss ss ss ss ss}", "main", chief, "x", x, "y", y, "colour", colour,
                     "secondKey", second_key ? second_key->name : "", "strategy",
                     finding_chief_strategy(&family));
}

/* The page's chart looks like the static ones. */
static json_t *describe_looks(void) {
    json_t *looks = json_array();
    json_t *ramp = json_array();
    for (size_t i = 0; i < LOOK_COUNT; i++)
        json_array_append_new(looks, json_pack("{ss ss sb ss}", "colour", LOOKS[i].colour, "marker",
                                               LOOKS[i].marker, "isHollow", LOOKS[i].is_hollow,
                                               "dashes", LOOKS[i].dashes ? LOOKS[i].dashes : ""));
    /* The lightest yellow would not show on white. */
    for (int step = 0; step <= 16; step++)
        json_array_append_new(ramp, json_string(svg_ramp_colour(0.9 * step / 16).text));
    return json_pack("{so so}", "looks", looks, "ramp", ramp);
}

/* ---- The rows ---- */

static void write_cells(const struct table *table, size_t rows, FILE *file) {
    fputs(",\n\"cells\":[", file);
    for (size_t i = 0; i < table->column_count; i++) {
        const double *cells = table->columns[i].cells;
        fputs(i ? ",\n[" : "[", file);
        for (size_t row = 0; row < rows; row++) {
            if (row)
                fputc(',', file);
            fputs(isfinite(cells[row]) ? digits_of_real(cells[row]).text : "null", file);
        }
        fputc(']', file);
    }
    fputc(']', file);
}

static void write_numbers(const char *name, const uint32_t *numbers, size_t count, FILE *file) {
    fprintf(file, ",\n\"%s\":[", name);
    for (size_t i = 0; i < count; i++)
        fprintf(file, i ? ",%u" : "%u", numbers[i]);
    fputc(']', file);
}

static void write_cases(const struct pools *pools, size_t rows, FILE *file) {
    struct case_layout layout = case_layout_create(pools);
    if (layout.case_count > 1 && layout.case_count < pools->count &&
        layout.lineups.count <= MOST_CASE_LINEUPS) {
        for (size_t i = 0; i < layout.lineups.count; i++) {
            fputs(i ? "," : ",\n\"lineups\":[", file);
            json_put_text(file, layout.lineups.item[i]);
        }
        fputc(']', file);
        write_numbers("caseOf", layout.case_of, rows, file);
        write_numbers("lineupOf", layout.lineup_of, rows, file);
    }
    case_layout_free(&layout);
}

/* The rows are too many to build as Jansson's values. */
static char *spell_data(const struct verdicts *verdicts) {
    const struct pools *pools = verdicts->pools;
    struct table table = points_table(pools);
    size_t rows = table.rows < MOST_ROWS ? table.rows : MOST_ROWS;
    json_t *head = json_pack("{so so so}", "columns", describe_columns(pools, &table), "view",
                             describe_view(verdicts, &table), "style", describe_looks());
    struct text_builder text;
    FILE *file = text_begin(&text);
    fputc('{', file);
    json_dumpf(head, file, JSON_COMPACT | JSON_EMBED | JSON_STYLE);
    write_cells(&table, rows, file);
    write_cases(pools, rows, file);
    fputc('}', file);
    json_decref(head);
    table_free(&table);
    return text_end(&text);
}

void explorer_write(struct page *page, const struct verdicts *verdicts, struct details *details) {
    uint32_t count = verdicts->pools->count;
    page_section(page, "The results");
    if (count > MOST_ROWS)
        page_note(page, "Only the first %s of the %s rows are here; 'chips show --table' has all.",
                  text_grouped(MOST_ROWS).text, text_grouped(count).text);
    if (details->count < count && details->count < MOST_ROWS)
        page_note(page, "Only the first %s rows have a distribution and a command.",
                  text_grouped(details->count).text);
    page_data(page, "points-data", spell_data(verdicts));
    page_data(page, "points-details", text_end(&details->lines));
    details->lines.file = NULL;
}
