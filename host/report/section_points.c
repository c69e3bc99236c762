/* Writes the data of the table of points. page/page.js draws the table, and describes the format.
 */
#include "report/sections.h"

#include "base/json.h"
#include "base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_ROWS = 200000, MOST_DETAIL_BYTES = 48 << 20 };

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
    fprintf(file, "[\"%s\",%s,%" PRIu64 ",%s,%s,%s,%s,", result->card.kind->name, result->seed,
            result->games, result->rules, result->match ? result->match : "null", result->players,
            exact_setting(config, result));
    json_put_real(file, result->published);
    if (scorecard_has_score(&result->card))
        put_histogram(result, file);
    fputs("]\n", file);
    details->count++;
}

static json_t *describe_factor(const struct pools *pools, size_t index) {
    const struct factor *factor = &pools->factors[index];
    json_t *values = json_array();
    for (uint32_t value = 0; value < factor->values.count; value++) {
        char *label = text_printable(factor_label(factor, value), "");
        json_array_append_new(values, json_pack("[ss?o?]", label, factor_own_text(factor, value),
                                                json_real(factor_number(factor, value))));
        free(label);
    }
    return json_pack("{ss ss sb so}", "name", factor->name, "label", factor->label, "isSeat",
                     index >= pools->key_count, "values", values);
}

static json_t *describe_figure(const struct point_table *table, size_t index) {
    const struct measure *measure = table->columns[index].measure;
    const char *name = table->columns[index].name;
    json_t *bases = index == table->basis_column
                        ? json_pack("[[ssn][ssn]]", POINT_BASES[0], POINT_BASES[0], POINT_BASES[1],
                                    POINT_BASES[1])
                        : NULL;
    bool is_ranked = false;
    for (unsigned i = 0; i < table->pools->card.count; i++)
        is_ranked |= table->pools->measures >> i & 1 &&
                     strcmp(name, table->pools->card.measures[i]->name) == 0;
    return json_pack("{ss sb sb so*}", "name", name, "isRate", measure && measure_is_rate(measure),
                     "isRanked", is_ranked, "values", bases);
}

static char *spell_table(const struct point_table *table) {
    const struct pools *pools = table->pools;
    json_t *columns = json_array();
    for (size_t i = 0; i + 1 < pools->factor_count; i++)
        json_array_append_new(columns, describe_factor(pools, i));
    for (size_t i = 0; i < table->count; i++)
        json_array_append_new(columns, describe_figure(table, i));
    struct text_builder text;
    FILE *file = text_begin(&text);
    fputs("{\"columns\":", file);
    json_dumpf(columns, file, JSON_COMPACT | JSON_STYLE);
    json_decref(columns);
    for (uint32_t pool = 0; pool < pools->count && pool < MOST_ROWS; pool++) {
        double figures[MOST_FIGURES];
        point_table_row(table, pool, figures);
        fputs(pool ? "],\n[" : ",\"rows\":[[", file);
        for (size_t i = 0; i + 1 < pools->factor_count; i++)
            fprintf(file, i ? ",%u" : "%u", pool_place(pools, pool)[i]);
        for (size_t i = 0; i < table->count; i++)
            fprintf(file, isfinite(figures[i]) ? ",%.15g" : ",null", figures[i]);
    }
    fputs("]]}", file);
    return text_end(&text);
}

void section_points(struct page *page, const struct point_table *table, struct details *details) {
    uint32_t count = table->pools->count;
    page_section(page, "Every point");
    if (count > MOST_ROWS)
        page_note(page, "Only the first %s of the %s rows are here; 'chips show --table' has all.",
                  text_grouped(MOST_ROWS).text, text_grouped(count).text);
    if (details->count < count && details->count < MOST_ROWS)
        page_note(page, "Only the first %s rows have a distribution and a command.",
                  text_grouped(details->count).text);
    page_data(page, "points-data", spell_table(table));
    page_data(page, "points-details", text_end(&details->lines));
    details->lines.file = NULL;
}
