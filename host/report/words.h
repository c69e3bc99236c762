/* Keys and their values in words, from the tree of config keys. What that does not know is shown as
 * the config has it. Every text that is returned is the caller's to free. */
#ifndef CHIPS_REPORT_WORDS_H
#define CHIPS_REPORT_WORDS_H

#include "results/settings.h"

/* "one die" for rules.one_die, and "explore of loop" for strategies.loop.learn.explore. */
char *words_of_key(const char *path);

/* A swept value in a few words, for a label. */
char *words_of_setting(const struct setting *setting);

/* The value of a key, such as rules.dice, with room to explain it. */
char *words_of_value(const char *path, json_t *value);

#endif
