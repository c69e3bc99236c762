/* A strategy's `prefer` and `params`. */
#ifndef CHIPS_CONFIG_READ_PREFER_H
#define CHIPS_CONFIG_READ_PREFER_H

#include "config/tree.h"
#include "policy/lineup.h"

/* A config's formulas. Each is read once, and checked once for each rules and params. Starts
 * zeroed. */
struct formula_shelf {
    json_t *numbers; /* By a formula's text and the names of its params. */
    json_t *checked;
    struct formula **item;
    size_t count, capacity;
};

void formula_shelf_free(struct formula_shelf *shelf);

/* `params` may be NULL. The strategy's formulas last as long as the shelf. */
bool read_prefer(const struct node *prefer, const struct node *params, struct formula_shelf *shelf,
                 struct strategy *strategy, struct error *error);

/* Refuses a formula whose value is not finite for some move. A formula that reads the position
 * needs rules that have tables. */
bool check_formulas(const struct node *prefer, const struct rules *rules,
                    struct formula_shelf *shelf, const struct strategy *strategy,
                    struct error *error);

#endif
