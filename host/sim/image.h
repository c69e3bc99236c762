/* The memory that a job's tables are laid out in, and the builders of each kind of table. What they
 * hold is described in kernels/layout.h. */
#ifndef CHIPS_SIM_IMAGE_H
#define CHIPS_SIM_IMAGE_H

#include "sim/joint.h"

/* Starts zeroed. */
struct image {
    uint8_t *bytes;
    size_t size, capacity; /* Whole lines. */
};

/* Makes room for a zeroed table, which moves when the next is added, and sets its line. */
void *image_add(struct image *image, size_t size, uint32_t *line);
void image_add_copy(struct image *image, const void *table, size_t size, uint32_t *line);

struct dice_layout image_add_dice(struct image *image, const struct game *game);

/* The same dice as one die with a side for each throw, which takes the same digits of the stream.
 */
struct dice_layout image_dice_as_one(const struct game *game);

/* `greedy` is as in struct training. Outside training, a position with no move at all counts as its
 * end. */
struct walk image_add_graph(struct image *image, const struct game *game, const struct joint *joint,
                            bool trains, const uint16_t *greedy);

/* Each adds to a graph's walk what it can, and otherwise leaves it as it is. */
void image_add_leap(struct image *image, struct walk *walk, unsigned max_steps);
void image_add_packed(struct image *image, struct walk *walk, const struct graph *graph);
void image_add_shuffles(struct image *image, struct walk *walk, const struct policy *policy,
                        const struct graph *graph, enum credit credit);

/* For direct play of about so many games. */
struct walk image_add_lists(struct image *image, const struct policy *policy, bool is_for_cpu,
                            double games);

/* For a game of Chips whose player is not ranked, or plays at random. It cannot credit moves. */
struct walk image_add_edgeless(struct image *image, const struct policy *policy,
                               const struct graph *graph, bool trains, const uint16_t *greedy);

/* Tables that several forms of walk have. */
void image_add_moves(struct image *image, struct walk *walk, const struct game *game,
                     const struct move_lists *lists);
void image_add_one_die(struct image *image, struct walk *walk, const struct graph *graph);

#endif
