/* Turns config keys and their values into readable labels, using the schema in study/config/keys.h.
 * Anything that the schema lacks is shown as the config has it. The caller frees every text that is
 * returned. */
#ifndef CHIPS_REPORT_ANALYSIS_WORDS_H
#define CHIPS_REPORT_ANALYSIS_WORDS_H

#include "base/factor.h"
#include "study/results/settings.h"

/* Labels a key: "one die" for rules.one_die, or "explore of loop" for
 * strategies.loop.learn.explore. */
char *words_of_key(const char *path);

/* Describes a swept value in a few words, for a label. */
char *words_of_setting(const struct setting *setting);

/* Describes the value of a key such as rules.dice at more length. */
char *words_of_value(const char *path, json_t *value);

/* Appends a level to a text as a sentence shows it. A mapping is put in words, between braces, and
 * text with a space in it is quoted. `text` may point to NULL. */
void words_append_level(char **text, struct level level);

/* Appends a setting such as "rules.chips=9", after a space unless `text` points to NULL. */
void words_append_setting(char **text, const struct factor *factor, uint32_t level);

#endif
