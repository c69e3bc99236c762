/* A point's result, as the JSON object that results.json holds. Every other output is made from
 * these. */
#ifndef CHIPS_OUTPUT_RECORD_H
#define CHIPS_OUTPUT_RECORD_H

#include "config/config.h"
#include "sim/counts.h"
#include "solve/exact.h"

/* `counts` is NULL where nothing was simulated, and `exact` where nothing could be solved. */
json_t *record_create(struct config *config, const struct point *point, const struct game *game,
                      const struct counts *counts, const struct exact *exact);

/* The fields that hold the strategies' names, and those that follow them in summary.csv. Each list
 * ends in NULL. */
const char *const *record_name_fields(unsigned seats);
const char *const *record_figure_fields(unsigned seats);

bool record_is_duel(const json_t *record);

/* NaN if the field is missing or null. */
double record_number(const json_t *record, const char *field);

/* The simulated figure or, if there is none, the exact one. */
double record_figure(const json_t *record, const char *field);

/* The one figure that sums a point up: its mean score, or the first seat's win rate. */
const char *record_headline_field(const json_t *record);

/* Half the width of the headline figure's 95% interval, or NaN. */
double record_margin(const json_t *record);

/* "fewest" or "random v perfect". The caller frees it. */
char *record_name(const json_t *record);

/* Swept values as "seed=1 rules.chips=9". The caller frees it. */
char *record_values_text(json_t *values);

#endif
