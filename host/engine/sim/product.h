/* Joins several line-ups into one automaton, so that one lookup takes a step for all of them. None
 * may pick at random. The automaton's graph is the product of theirs: a node is a tuple of their
 * positions, and a terminal state says how each of them ended. It stays small if the line-ups
 * mostly make the same moves. */
#ifndef CHIPS_ENGINE_SIM_PRODUCT_H
#define CHIPS_ENGINE_SIM_PRODUCT_H

#include "engine/sim/graph.h"
#include "engine/sim/job.h"

/* The line-ups that one automaton plays. There may be just one. */
struct product {
    const struct graph *
        graph; /* NULL if the automaton follows no edges. Its `outcomes` are the terminal states. */
    size_t count;                     /* The number of line-ups. */
    uint8_t lineups[MAX_JOB_LINEUPS]; /* Their indices in the job. */

    const struct graph
        *leader;             /* The first line-up's own graph, while automata are being joined. */
    struct graph *own_graph; /* `graph` if the product owns it, and otherwise NULL. */
    uint16_t *outcomes; /* By terminal state and line-up: its outcome. NULL for a single line-up. */
    bool is_by_throw;   /* Whether the graph's columns are throws, and not rolls. */
};

/* Whether a single line-up's automaton would be faster after product_use_throws(). That is so where
 * finding the roll would take a lookup of its own at each step, and the dice have few ways to
 * fall. */
bool product_suits_throws(const struct game *game, const struct product *product);

/* Gives the automaton a column for each way in which the dice can fall, with the first die's face
 * as the highest digit. The kernel can then roll them as a single die. */
void product_use_throws(const struct game *game, struct product *product);

/* Takes `count` products of one line-up each, and merges in place those that are worth merging.
 * Returns how many are left. No automaton but the first grows past `most_terminals` terminal
 * states. */
size_t product_gather(const struct game *game, struct product *products, size_t count,
                      size_t most_terminals);

void product_free(struct product *product);

/* The outcome of the product's line-up number `index` at one terminal state of the automaton. */
static inline unsigned product_outcome(const struct product *product, size_t terminal,
                                       size_t index) {
    return product->outcomes ? product->outcomes[terminal * product->count + index]
                             : (unsigned)terminal;
}

#endif
