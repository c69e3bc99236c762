#include "report/sections.h"

#include "base/json.h"
#include "report/words.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 8 };

static void list_values(struct page *page, const struct dimension *dimension) {
    const struct names *names = &dimension->names;
    bool has_phrases = false;
    for (size_t i = 0; i < names->count; i++)
        has_phrases |= strpbrk(names->item[i], ", ") != NULL;
    const char *gap = has_phrases ? "; " : ", ";
    bool is_long = names->count > MOST_LISTED;
    char *text = NULL;
    for (size_t i = 0; i < (is_long ? 3 : names->count); i++)
        text_append(&text, "%s%s", i ? gap : "", names->item[i]);
    if (is_long)
        text_append(&text, " … %s (%s in all)", names->item[names->count - 1],
                    text_grouped((double)names->count).text);
    char *label = text_format(dimension->keys ? "%s (swept)" : "%s", dimension->label);
    page_fact(page, label, "%s", text);
    free(label);
    free(text);
}

static void list_rules(struct page *page, json_t *rules) {
    const char *name;
    json_t *value;
    json_object_foreach(rules, name, value) {
        char *label = words_of_key(name), *words = words_of_rule(name, value);
        if (!json_is_null(value))
            page_fact(page, label, "%s", words);
        free(words);
        free(label);
    }
}

static void list_match(struct page *page, const struct survey *survey) {
    page_fact(
        page, "match",
        "each player plays a whole game in turn; the lowest score wins, and a tie shares the win");
    if (count_bits(survey->seat_counts) == 1)
        page_fact(page, "players", "%u", highest_bit(survey->seat_counts));
    if (!survey->shut_wins || survey->shut_wins == survey->points)
        page_fact(page, "shutting the box", "%s", words_of_shut(survey->shut_wins));
}

static void list_games(struct page *page, const struct survey *survey) {
    struct grouped least = text_grouped((double)survey->least_games),
                   most = text_grouped((double)survey->most_games);
    double precision = survey->firsts[0]->precision;
    if (!survey->most_games)
        page_fact(page, "games", "none; every figure is exact");
    else if (survey->least_games < survey->most_games)
        page_fact(page, "games a point", "%s to %s", least.text, most.text);
    else
        page_fact(page, "games a point", "%s", most.text);
    if (survey->capped)
        page_fact(page, "precision", "not reached at %s of the points: the cap on games came first",
                  text_grouped((double)survey->capped).text);
    else if (precision > 0 && !settings_find(&survey->firsts[0]->settings, "precision"))
        page_fact(page, "precision", "± %g, reached", precision);
}

static void list_seeds(struct page *page, const struct survey *survey) {
    const struct result *first = survey->firsts[0];
    uint32_t seeds = 0;
    for (size_t i = 0; i < survey->cell_count; i++)
        seeds = survey->cells[i].seeds > seeds ? survey->cells[i].seeds : seeds;
    json_t *value = json_loads(first->seed, JSON_DECODE_ANY, NULL);
    char *seed = json_text(value);
    if (seeds > 1)
        page_fact(page, "seeds", "%s, pooled as replicates", text_grouped((double)seeds).text);
    else if (survey->most_games)
        page_fact(page, "seed", sweeps_seed(&first->settings) ? "swept, from %s" : "%s", seed);
    free(seed);
    json_decref(value);
}

void section_setup(struct page *page, const struct survey *survey) {
    page_section(page, "What was played");
    if (!survey->kind->has_chips)
        page_fact(page, "game", "%s", survey->kind->name);
    if (survey->kind->is_match)
        list_match(page, survey);
    list_rules(page, survey->rules);
    for (size_t i = 0; i < survey->dimension_count; i++)
        list_values(page, &survey->dimensions[i]);
    list_seeds(page, survey);
    page_fact(page, "points", "%s", text_grouped((double)survey->points).text);
    list_games(page, survey);
}

size_t note_first_combination(struct page *page, const struct survey *survey, size_t most) {
    const struct settings *swept = &survey->firsts[0]->settings;
    char *text = NULL;
    for (const struct setting *at = swept->item; at < swept->item + swept->count; at++) {

        char *key = words_of_key(at->key), *words = words_of_setting(at);
        text_append(&text, "%s%s: %s", text ? "; " : "", key, words);
        free(words);
        free(key);
    }
    if (text)
        page_note(page, "Only the sweep's first combination is shown (%s).", text);
    if (survey->first_count > most)
        page_note(page, "Only the first %zu strategies are shown.", most);
    free(text);
    return survey->first_count < most ? survey->first_count : most;
}
