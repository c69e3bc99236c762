#include "report/sections.h"

#include "analysis/shares.h"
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

static void list_settings(struct page *page, const char *section, json_t *settings) {
    const char *name;
    json_t *value;
    json_object_foreach(settings, name, value) {
        char *path = text_format("%s.%s", section, name);
        char *label = words_of_key(path), *words = words_of_value(path, value);
        if (!json_is_null(value))
            page_fact(page, label, "%s", words);
        free(words);
        free(label);
        free(path);
    }
}

static void list_games(struct page *page, const struct setup *setup, size_t capped) {
    struct grouped least = text_grouped((double)setup->least_games),
                   most = text_grouped((double)setup->most_games);
    double precision = setup->shown.results[0]->precision;
    if (!setup->most_games)
        page_fact(page, "games", "none; every figure is exact");
    else if (setup->least_games < setup->most_games)
        page_fact(page, "games a point", "%s to %s", least.text, most.text);
    else
        page_fact(page, "games a point", "%s", most.text);
    if (capped)
        page_fact(page, "precision", "not reached at %s of the points: the cap on games came first",
                  text_grouped((double)capped).text);
    else if (precision > 0 && !settings_find(&setup->shown.results[0]->settings, "precision"))
        page_fact(page, "precision", "± %g, reached", precision);
}

static void list_seeds(struct page *page, const struct survey *survey, const struct setup *setup) {
    const struct result *first = setup->shown.results[0];
    uint32_t seeds = 0;
    for (size_t i = 0; i < survey->cell_count; i++)
        seeds = survey->cells[i].seeds > seeds ? survey->cells[i].seeds : seeds;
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

void section_setup(struct page *page, const struct survey *survey, const struct setup *setup,
                   size_t capped) {
    page_section(page, "What was played");
    const struct scorecard *card = &survey->pools->card;
    if (!card->kind->has_chips)
        page_fact(page, "game", "%s", card->kind->name);
    if (card->is_match)
        page_fact(
            page, "match",
            shares_have_rounds(survey->pools)
                ? "in each round, each player plays a whole game; the lowest total wins, and a tie "
                  "shares the win"
                : "each player plays a whole game in turn; the lowest score wins, and a tie shares "
                  "the win");
    list_settings(page, "match", setup->match.values);
    list_settings(page, "rules", setup->rules.values);
    for (size_t i = 0; i < survey->dimension_count; i++)
        list_values(page, &survey->dimensions[i]);
    list_seeds(page, survey, setup);
    page_fact(page, "points", "%s", text_grouped((double)setup->points).text);
    list_games(page, setup, capped);
}

size_t note_shown_combination(struct page *page, const struct setup *setup, size_t most) {
    const struct settings *swept = &setup->shown.results[0]->settings;
    char *text = NULL;
    for (const struct setting *at = swept->item; at < swept->item + swept->count; at++) {
        char *key = words_of_key(at->key), *words = words_of_setting(at);
        text_append(&text, "%s%s: %s", text ? "; " : "", key, words);
        free(words);
        free(key);
    }
    if (text)
        page_note(page, "Only one combination of the sweep is shown (%s)%s.", text,
                  setup->is_best_of_several ? ": the one that scored best under the first rules"
                                            : "");
    if (setup->shown.count > most)
        page_note(page, "Only the first %zu strategies are shown.", most);
    free(text);
    return setup->shown.count < most ? setup->shown.count : most;
}
