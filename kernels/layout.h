/* What the host tells a kernel, for C11 and OpenCL C alike. A launch is an array of pieces. All
 * their tables lie in one buffer, the arena. */
#ifndef CHIPS_LAYOUT_H
#define CHIPS_LAYOUT_H

#include "stream.h"

/* What training tallies: nodes, edges or slots. A slot counts whether or not the game has settled.
 */
enum credit { CREDIT_NONE, CREDIT_POSITION, CREDIT_MOVE, CREDIT_ROLL };
enum scoring { SCORE_SUM, SCORE_COUNT, SCORE_DIGITS };
enum one_die_when { ONE_DIE_NEVER, ONE_DIE_SUM, ONE_DIE_HIGHEST };

/* What the walks of a job have to do with each other. With pairs, each is held against the first.
 * In a match, they are the seats. */
enum contest { CONTEST_NONE, CONTEST_PAIRS, CONTEST_MATCH };

/* A place on the board, as in the host's `struct board`. */
enum { PLACE_ALIKE, PLACE_COVER, PLACE_VALUE, PLACE_WORTH, PLACE_STRIDE, PLACE_FIELDS };
/* The games with a lower and with a higher score, and the sums of each 32 bits of the squared
 * differences, lowest first. */
enum { PAIR_BETTER, PAIR_WORSE, PAIR_SQUARES, PAIR_COUNTERS = PAIR_SQUARES + 4 };

enum {
    MAX_DICE = 8,
    MAX_TOTAL = 64,
    MAX_TABLE_CHIPS = 20,
    MAX_STEPS = 65,
    MAX_ROLLS_PER_WORD = 16,
    ROLLS_OF_2D6 = 5, /* In a word. */

    LINE_BYTES = 256, /* Places in the arena are counted in these. */

    CHUNK_MOVES = 64,
    GROUP_CHIPS = 6,
    MAX_GROUPS = 11,
    FIRST_CHUNK_FITS = 2 * (CHUNK_MOVES + 4), /* See `first_chunks`. It starts a cache line. */
    LEAD_IS_OVER = 0xff,                      /* No spread chips are this. */
    ENDLESS_SUM = 1 << 20, /* More than all the ids of one game's rolls add up to. */

    PACKED_LIST_BITS = 12,  /* Of a packed slot; the rest is its number of edges. */
    PACKED_VISIT_BITS = 27, /* Of a packed tally; the rest is its total score. */
    PAIRED_ENDS = 64,
    SINKS = 32, /* Tallies after the last real one, for steps that earn no credit. */

    CPU_BLOCK = 1024,             /* Games that the CPU shape plays side by side. */
    CPU_SCRATCH_BYTES = 5 << 18,  /* Its working memory per core. */
    PHILOX_PROBE_QUADS = 1 << 12, /* Quads that one work-item of the ceiling benchmark draws. */
};

/* Random play by byte shuffles has tables of 16 bytes, each repeated to fill SHUFFLE_TABLE_BYTES.
 *
 *   SHUFFLE_WORTH    three tables, one for each four chips: what a set of them adds to the score
 *   SHUFFLE_PADDING  by roll: the places at the end of its list that have no move
 *   SHUFFLE_MOVES    two tables for each place in the lists, by roll: the move's low and high byte
 *
 * A place with no move has all eight low chips, so it seems legal only while none is flipped. */
enum { SHUFFLE_WORTH, SHUFFLE_PADDING = 3, SHUFFLE_MOVES };
enum {
    SHUFFLE_TABLE_BYTES = 64,
    MAX_SHUFFLE_PLACES = 16,
    SHUFFLE_POSITIONS = 1 << 12, /* Only the lowest 12 chips may be movable. */
};

/* A narrow graph has 16-bit indices and a wide one 32. An edgeless one finds its moves as direct
 * play does, which has no graph. */
enum form { FORM_NARROW, FORM_WIDE, FORM_DIRECT, FORM_EDGELESS };

/* How to play one line-up, or several at once. It fills one line. Its tables are so many lines
 * after the start of the job's, with 0 for one that is left out.
 *
 * In a graph, node n < ends is the end of a game and leads to itself, and node `ends` is the start.
 * A slot is node * columns + column. A column is a roll, counted from the lowest. */
struct walk {
    uint64_t start; /* Direct play: the open chips, and those that rule out ONE_DIE_HIGHEST. */
    uint64_t above_one_die;

    uint32_t form;
    uint32_t ends;
    uint32_t first_counter; /* Of the games that reach each end. */

    uint32_t columns, edges;
    uint32_t starts; /* In a match, if the start depends on the standing: a uint by standing. */
    uint32_t next;   /* An index by edge: the node that it leads to. */
    uint32_t slots;  /* Its first edge; then, in half an index each, its number of edges and 1 + the
                      * learner's own, or 0. Left out where every slot is its own one edge. */
    uint32_t one_die; /* ushort by node: whether only the first die counts. */

    /* If not 0, the high half of a choice decides every pick of a game, unless the top 16 bits of
     * what it leaves are at least this. */
    uint32_t doubtful_from;

    /* Several rolls in one lookup. The lead has a ushort by the first rolls: an end, or ends + a
     * state. The leap has each end, and then a node by state and the next two or three rolls. Where
     * there is no leap, the lead has nodes. */
    uint32_t lead, lead_rolls;
    uint32_t leap, leap_rolls;
    uint32_t leap_nodes; /* If the leap has bytes: the node that each stands for, as a ushort. An
                            end stands for itself. */

    /* The ushorts that a GPU copies to local memory: `next`, or for a walk with choices its packed
     * slots and then, from `local_lists`, what each edge adds to its node. A packed slot with no
     * edges holds an end. */
    uint32_t local_from, local_count, local_lists;
    uint32_t local_at; /* Where they go. */

    /* Direct play. Each roll has its moves, best first, in whole chunks. */
    uint32_t first_chunk; /* uint by the roll's id. */
    uint32_t moves;       /* ulong by entry. */
    uint32_t fits;        /* ulong by chunk, group and its open chips: the moves that they allow. */
    uint32_t ties_end;    /* uint by entry: the first later entry that is rated worse. */
    uint32_t outcomes;    /* ushort by index, for digit scores. */
    uint32_t groups;
    uint32_t places;    /* PLACE_FIELDS ulongs by place, unless the board is plain. */
    uint32_t start_sum; /* Each move takes its roll's id from it. ENDLESS_SUM with `places`. */
    uint32_t one_die_at_most;
    uint32_t one_die_when, scoring;

    /* The CPU shape's direct play keeps a set of chips as two ulongs: by spread_groups(), and as it
     * is. Its `lead` has such a set by the first `lead_rolls` rolls, or LEAD_IS_OVER and an end.
     *
     * On a plain board, `group_sums` has a ushort by group and its open chips. Unless ties are
     * random there, each roll's first chunk is not in the lists but in `first_chunks`, which has
     * first_chunk_words() ulongs by total: the chunk's moves and an empty one, as two ulongs each,
     * and then from FIRST_CHUNK_FITS its part of `fits`. */
    uint32_t group_sums, first_chunks;

    /* An edgeless graph has direct play's lists, largest move first, and its `outcomes` by node.
     * Its `next` has a node by index. In training, `slots` has a ushort each: 1 + the learner's
     * own move, or 0. Otherwise it has a uint each, and one for the end: the slot's first mark. */
    uint32_t positions; /* ulong by node. */
    uint32_t marks;     /* In ulongs, a bit by legal move of a slot: whether the player may pick it.
                         * Those after the last such move are left out. */

    /* Random play by byte shuffles. Only the first `shuffle_high_places` of the places in the lists
     * have any chip past the eighth. `shuffle_nodes` has a node, as a uint, by the flipped chips.
     */
    uint32_t shuffles, shuffle_places, shuffle_high_places;
    uint32_t shuffle_nodes, shuffle_positions;

    /* The first walk of a piece that `crosses`, if it has several line-ups: by end, as a ushort,
     * the first line-up's outcome. */
    uint32_t first_outcomes;

    uint32_t unused[20];
};

/* The first eight groups of chips, each in a byte of its own, where one load can fetch it. */
static inline uint64_t spread_groups(uint64_t chips) {
    uint64_t halves = (chips & 0xffffffUL) | (chips >> 24 & 0xffffffUL) << 32;
    uint64_t quarters = (halves & 0x00000fff00000fffUL) | (halves & 0x00fff00000fff000UL) << 4;
    return (quarters & 0x003f003f003f003fUL) | (quarters & 0x0fc00fc00fc00fc0UL) << 2;
}

static inline uint32_t first_chunk_words(uint32_t groups) {
    return FIRST_CHUNK_FITS + (groups << GROUP_CHIPS);
}

/* What all the walks of a job share. */
struct dice_layout {
    struct dice_batch batch;
    uint32_t count;
    uint32_t sides[MAX_DICE];
    uint32_t lowest_total, lowest_face; /* The ids of the first columns. */
    uint32_t is_2d6;
    uint32_t needs_first; /* Whether the first die is ever read alone. */

    /* Unless every die's faces are consecutive numbers, a table of ushorts. For each die it has a
     * count, and so many pairs: from this face on, the number is so much higher. */
    uint32_t weights;
    /* Where the rules read each die, the weights add up to a throw's number. This has its column,
     * as a ushort. */
    uint32_t columns;

    uint32_t max_steps;
    uint32_t choice_steps; /* That one choice word serves. */
};

/* Some of a job's walks, over a range of games. It fills `copies` arrays of `counters` 64-bit
 * counters, which the host adds up. */
struct piece {
    uint64_t seed, first;
    uint32_t purpose, games;
    uint32_t tables;            /* The job's first line. */
    uint32_t first_walk, walks; /* As lines of the job's. */
    struct dice_layout dice;

    /* The dice are 2d6, and every walk has a lead of five rolls and a leap of two or three. So the
     * first seven rolls are only ever read together. */
    uint32_t is_composed;
    uint32_t counts_pairs; /* The CPU shape counts the first walk's games two at a time. It has at
                              most PAIRED_ENDS. */

    uint32_t out, counters, copies;
    uint32_t local_counters; /* So many of them a GPU's work-group keeps in local memory. */

    /* In training, the visits of each node, edge or slot start at `first_tally`, and their total
     * scores `tallies` later, unless both are packed into the first. */
    uint32_t credit;
    uint32_t has_policy; /* Whether learners have moves of their own yet. */
    uint32_t explore;    /* Coins below this explore. */
    uint32_t scores;     /* A table of ulongs by end. */
    /* What the CPU shape adds to a tally: a ulong by end and then a 0. There is one such run for
     * packed tallies, and otherwise one for the visits and one for the scores. */
    uint32_t rewards;
    uint32_t first_tally, tallies, packs_tallies;
    uint32_t trail_bits; /* If not 0, a game's tallies fit in 128 bits at so many each. */

    /* With pairs, a walk's pair follows its ends, and without `scores` an end is its score. A match
     * has only a counter for each set of winners. */
    uint32_t contest, shut_wins;
    /* Pairs can instead be left to the host. Each walk after the first then has a counter for every
     * outcome of the first line-up and every end of its own: outcome * ends + end. */
    uint32_t crosses;

    uint32_t first_group, groups; /* The GPU shape's work-groups that play it. */
    uint32_t taken;               /* The blocks that the CPU shape has taken so far. */
};

#endif
