/* Reads a strategy's `prefer`, a list of named preferences and formulas that rank moves, and the
 * `params` that those formulas use. */
#ifndef CHIPS_STUDY_CONFIG_READ_PREFER_H
#define CHIPS_STUDY_CONFIG_READ_PREFER_H

#include "base/catalog.h"
#include "base/observer.h"
#include "model/policy/lineup.h"
#include "study/config/tree.h"

/* A cache of a config's formulas. Each is parsed once, and checked once for each set of rules and
 * params. Starts zeroed. */
struct formula_shelf {
    const struct observer *observer; /* It is shown how far a check is, and may be NULL. */
    struct catalog parsed;  /* A hash of the text and param names of each formula in `item`. */
    struct catalog checked; /* Hashes of the strategies and rules that passed check_formulas(). */
    struct formula **item;
    size_t capacity;
    const struct node *hides_nan; /* A `prefer` in which some step gives no number, or NULL. */
};

void formula_shelf_free(struct formula_shelf *shelf);

/* `params` may be NULL. The strategy's formulas last as long as the shelf. */
bool read_prefer(const struct node *prefer, const struct node *params, struct formula_shelf *shelf,
                 struct strategy *strategy, struct error *error);

/* Refuses a formula whose value is not finite for some move. If a formula reads the position, the
 * board must be small enough for lookup tables. */
bool check_formulas(const struct node *prefer, const struct rules *rules,
                    struct formula_shelf *shelf, const struct strategy *strategy,
                    struct error *error);

/* As check_formulas(), for the rules' `allow`, which was read from `node`. */
bool check_allow(const struct node *node, const struct rules *rules, struct formula_shelf *shelf,
                 struct error *error);

#endif
