/* What the host tells a kernel about a policy, for C11 and OpenCL C alike. One buffer holds a
 * `struct layout` and, after it, the tables that it locates. */
#ifndef CHIPS_LAYOUT_H
#define CHIPS_LAYOUT_H

#include "stream.h"

enum credit { CREDIT_NONE, CREDIT_POSITION, CREDIT_MOVE };
enum scoring { SCORE_SUM, SCORE_COUNT, SCORE_DIGITS };
enum one_die_when { ONE_DIE_NEVER, ONE_DIE_SUM, ONE_DIE_HIGHEST };

/* Node n < outcomes is the end of a game with outcome n, and leads to itself. The other nodes are
 * positions. A slot is node * rolls + roll, with the roll counted from the lowest possible. It has
 * its first edge; then, in half an index each, its number of edges and 1 + the learner's own, or 0.
 */
enum table_id {
    TABLE_FACES, /* uchar: each die's faces in turn, less its lowest face. */

    /* An index has 16 bits in a narrow layout, and otherwise 32. */
    TABLE_SLOTS,   /* Two indices by slot. Left out where every slot is its own one edge. */
    TABLE_NEXT,    /* An index by edge: the node that it leads to. */
    TABLE_ONE_DIE, /* uchar by node: whether only the first die counts. */
    TABLE_REWARDS, /* Two ulongs by outcome, to add to a tally: 1, and the score. */

    TABLE_LEAD,   /* ushort by the first five rolls of 2d6: the node that they reach. */
    TABLE_TRIPLE, /* uchar by node and the next three rolls: the outcome, or STILL_PLAYING. */

    TABLE_MOVES,    /* ulong by entry: each roll's moves, best first, in whole chunks. */
    TABLE_FITS,     /* ulong by chunk, group and its open chips: the moves that they allow. */
    TABLE_TIES_END, /* uint by entry: the first later entry that is rated worse. */
    TABLE_OUTCOMES, /* ushort by position, for digit scores. */

    TABLE_COUNT
};

enum {
    MAX_DICE = 8,
    MAX_TOTAL = 64,
    MAX_TABLE_CHIPS = 20,

    UNSETTLED = 0xffff, /* As the step at which a game settled. */

    TOTALS_2D6 = 11,
    TRIPLES_2D6 = TOTALS_2D6 * TOTALS_2D6 * TOTALS_2D6,
    LEAD_ROLLS = 5,
    STILL_PLAYING = 128,

    CHUNK_MOVES = 64,
    GROUP_CHIPS = 6,

    CPU_BLOCK = 1024,             /* Games that the CPU shape plays side by side. */
    CPU_SCRATCH_BYTES = 1 << 19,  /* Its working memory per core. */
    CPU_TICKET_BYTES = 128,       /* Two counters before the copies, to share out the work. */
    PHILOX_PROBE_QUADS = 1 << 12, /* Quads that one work-item of the ceiling benchmark draws. */
};

struct direct_layout {
    uint64_t start;
    uint64_t above_one_die; /* The chips that rule out ONE_DIE_HIGHEST. */
    uint32_t start_sum;
    uint32_t one_die_when;
    uint32_t one_die_at_most;
    uint32_t scoring;
    uint32_t lowest_total;
    uint32_t lowest_face;
    uint32_t groups;
    uint32_t unused;
    uint32_t first_chunk[MAX_TOTAL + 2]; /* By roll. */
};

/* A launch fills `copies` arrays of `counters` 64-bit counters, which the host adds up. Each has
 * the games per outcome and then, from `first_tally`, visits and total score per node or edge. */
struct layout {
    struct direct_layout direct;
    uint32_t offset[TABLE_COUNT]; /* In bytes; 0 for a table that is left out. */

    struct dice_batch batch;
    uint32_t dice;
    uint32_t sides[MAX_DICE];
    uint32_t weighted; /* Whether some die's faces are not consecutive numbers. */
    uint32_t two_d6;   /* Two ordinary dice, which always both count. */

    uint32_t narrow;
    uint32_t outcomes;
    uint32_t nodes;
    uint32_t rolls;
    uint32_t max_steps;
    uint32_t choice_steps; /* Steps that one choice word serves; 0 if nothing is ever chosen. */

    uint32_t credit;
    uint32_t has_policy; /* Whether learners have moves of their own yet. */
    uint32_t explore;    /* Coins below this explore. */
    uint32_t first_tally;
    uint32_t counters;
};

#ifdef __OPENCL_VERSION__
#if NARROW
typedef ushort index_t;
typedef uint slot_t;
#define INDEX_BITS 16
#else
typedef uint index_t;
typedef ulong slot_t;
#define INDEX_BITS 32
#endif

#define TABLE(type, layout, table)                                                                 \
    ((__global const type *)((__global const uchar *)(layout) + (layout)->offset[table]))
#endif

#endif
