/* Turns the table of config keys into a JSON Schema, with which editors complete and check a
 * config. The schema takes keys and names in lower case only, and leaves whatever depends on other
 * keys to the program. */
#ifndef CHIPS_CONFIG_SCHEMA_H
#define CHIPS_CONFIG_SCHEMA_H

#include <jansson.h>

json_t *schema_describe(void);

#endif
