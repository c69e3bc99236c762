/* Rules, swept keys and their values, in words. What is not known here is shown as the config has
 * it. Every text that is returned is the caller's to free. */
#ifndef CHIPS_REPORT_WORDS_H
#define CHIPS_REPORT_WORDS_H

#include "results/settings.h"

#include <stdbool.h>

/* "one die" for rules.one_die, and "explore of loop" for strategies.loop.learn.explore. */
char *words_of_key(const char *key);

/* A swept value in a few words, for a label. */
char *words_of_setting(const struct setting *setting);

/* The value of one of the rules, such as "dice", with room to explain it. */
char *words_of_rule(const char *name, json_t *value);

/* What shutting the box does in a match. It is a constant. */
const char *words_of_shut(bool wins);

#endif
