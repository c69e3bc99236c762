/* A "table buffer" is the block of memory that holds all of a job's lookup tables, ready to be
 * copied to a device. The functions here each add one kind of table. kernels/layout.h describes the
 * tables. */
#ifndef CHIPS_ENGINE_SIM_TABLE_BUFFER_H
#define CHIPS_ENGINE_SIM_TABLE_BUFFER_H

#include "engine/sim/graph.h"
#include "engine/sim/job.h"

/* Starts zeroed. */
struct table_buffer {
    uint8_t *bytes;
    size_t size, capacity; /* In bytes. `size` is a multiple of LINE_BYTES. */

    /* The picks that a policy keeps are not copied into `bytes`. Their room there is never touched,
     * and they go to the device from where they are. They are by rising offset. */
    struct borrowed_table {
        size_t offset, size;
        const void *bytes;
    } borrowed[MAX_JOB_LINEUPS];
    size_t borrowed_count;
};

void buffer_free(struct table_buffer *buffer);

/* Makes room for so many bytes in all, so that the table buffer need not move as it grows. */
void buffer_reserve(struct table_buffer *buffer, size_t size);

/* Adds a zeroed table, and sets `*line` to its offset in lines. The pointer is valid only until the
 * next table is added. */
void *buffer_add(struct table_buffer *buffer, size_t size, uint32_t *line);
/* The same for a table that the caller writes in full, so that it need not be zeroed first. */
void *buffer_add_unset(struct table_buffer *buffer, size_t size, uint32_t *line);
void buffer_add_copy(struct table_buffer *buffer, const void *table, size_t size, uint32_t *line);

struct dice_layout buffer_add_dice(struct table_buffer *buffer, const struct game *game,
                                   bool is_for_cpu);

/* Describes the dice as a single die, with a side for each way in which they can fall. It consumes
 * the random stream exactly as the separate dice do. */
struct dice_layout dice_as_one(const struct game *game);

/* Adds the tables of an automaton through a graph. `own_moves` is as in struct training. Outside
 * training, an edge to a position that has no move at all may go straight to its terminal state. */
struct automaton buffer_add_graph(struct table_buffer *buffer, const struct game *game,
                                  const struct graph *graph, bool trains,
                                  const uint16_t *own_moves);

/* Each of these adds the tables of one optimisation to a graph's automaton, or does nothing if it
 * does not apply: the prefix table and the stride table, packed slots for a GPU, and byte shuffles.
 */
void buffer_add_prefix_and_stride(struct table_buffer *buffer, struct automaton *automaton,
                                  unsigned max_steps);
void buffer_add_packed(struct table_buffer *buffer, struct automaton *automaton,
                       const struct graph *graph);
void buffer_add_shuffles(struct table_buffer *buffer, struct automaton *automaton,
                         const struct policy *policy, const struct graph *graph,
                         enum credit credit);

/* Adds the tables of direct play, which may borrow from the policy. `found` is from
 * move_lists_find(). `games` is about how many will be played, and limits how much is precomputed
 * for a CPU. `local_room` is the bytes of local memory that a GPU has for the automaton. */
struct automaton buffer_add_direct(struct table_buffer *buffer, const struct policy *policy,
                                   const struct move_lists *found, bool is_for_cpu, double games,
                                   size_t local_room);

/* Adds the tables of a FORM_EDGELESS automaton, for a game of Chips whose player is not
 * METHOD_RANKED or plays at random. It cannot train with CREDIT_MOVE. */
struct automaton buffer_add_edgeless(struct table_buffer *buffer, const struct policy *policy,
                                     const struct move_lists *found, const struct graph *graph,
                                     bool trains, const uint16_t *own_moves);

/* These add tables that several forms of automaton share. Without a `ranking`, the largest move is
 * first. */
void buffer_add_moves(struct table_buffer *buffer, struct automaton *automaton,
                      const struct game *game, const struct move_lists *found,
                      const struct strategy *ranking);
void buffer_add_one_die(struct table_buffer *buffer, struct automaton *automaton,
                        const struct graph *graph);

#endif
