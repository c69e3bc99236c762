/* The data that the host passes to the kernels, which play many games of Shut the Box and count how
 * they end. This header compiles as C11 and as OpenCL C, and defines the terms that kernels use.
 *
 * The game:
 *   position  the chips that are still open, as a bit mask
 *   step      one throw of the dice, and the move that follows it
 *   roll      a class of throws that allow the same moves: usually, those with one total
 *   choice    the random number that picks a move, where a strategy allows several
 *   place     where a chip lies on the board: one bit of a position
 *   plain     said of a board with one row of distinct chips, on which every move adds up to the
 *             total. The rules may forbid some such moves, but not because of any other chip
 *
 * The work:
 *   line-up    a strategy for each seat; in the usual game for one player, a single strategy
 *   job        rules, one or more line-ups, a seed and what to count
 *   automaton  the lookup tables that play one line-up, or several at once (struct automaton)
 *   terminal   a state in which an automaton has finished. For one line-up, the terminal states are
 *              the game's outcomes, numbered by rising score
 *   task       some of a job's automata over a range of games (struct task). One kernel call plays
 *              an array of tasks
 *   arena      the one buffer that holds the tables of all those jobs
 *
 * Training, in which a learner estimates the value of moves from the scores that follow them:
 *   tally     a count of visits, and the sum of the final scores of those visits
 *   key       the number of a tally
 *   trail     the keys that a game has visited, kept until its score is known
 *   own move  the move that the learner rates best so far
 *   explore   to make a random move instead of the own move; a random "coin" decides
 *   settled   said of a game that has stopped exploring. Only the move that settles a game and
 *             those after it are tallied. In the first round, games are settled from the start */
#ifndef CHIPS_LAYOUT_H
#define CHIPS_LAYOUT_H

#include "stream.h"

/* What training keeps a tally for: each node, each edge or each slot of the graph (see struct
 * automaton). CREDIT_ROLL tallies every step, whether or not the game has settled. */
enum credit { CREDIT_NONE, CREDIT_POSITION, CREDIT_MOVE, CREDIT_ROLL };
/* A score is the sum of the open chips, how many they are, or their digits read as one number. */
enum scoring { SCORE_SUM, SCORE_COUNT, SCORE_DIGITS };

/* How a job's line-ups are compared. With CONTEST_PAIRS, each one's score is compared with the
 * first one's, game by game on the same dice. With CONTEST_MATCH, each automaton is a seat that has
 * its own dice, and the lowest score wins. CONTEST_TOURNAMENT is a match of several rounds. */
enum contest { CONTEST_NONE, CONTEST_PAIRS, CONTEST_MATCH, CONTEST_TOURNAMENT };

/* The fields of one place in an automaton's `places` table. They come from host/model/game/game.h.
 */
enum { PLACE_ALIKE, PLACE_COVER, PLACE_VALUE, PLACE_WORTH, PLACE_STRIDE, PLACE_FIELDS };
/* The counters that compare a line-up with the first: the games in which it scored lower, those in
 * which it scored higher, and the sum of the squared differences. A square can take 128 bits, so
 * each 32 bits of it are summed in a counter of their own, lowest first. */
enum { PAIR_BETTER, PAIR_WORSE, PAIR_SQUARES, PAIR_COUNTERS = PAIR_SQUARES + 4 };

enum {
    MAX_SEATS = 6,
    MAX_DICE = 8,
    MAX_TOTAL = 64,
    MAX_STEPS = 65,
    MAX_ROLLS_PER_WORD = 16,
    ROLLS_OF_2D6 = 5, /* One random word gives this many rolls of two six-sided dice. */

    LINE_BYTES = 256, /* Offsets in the arena are counted in "lines" of this size. */

    /* Direct play tests a "chunk" of moves at once, with one lookup for each "group" of chips. */
    CHUNK_MOVES = 64,
    GROUP_CHIPS = 6,
    MAX_GROUPS = 11,
    FIRST_CHUNK_QUICK = 2 * (CHUNK_MOVES + 1), /* These three are indices in `first_chunks`. */
    FIRST_CHUNK_RUNS_ON,
    FIRST_CHUNK_MASKS = 2 * (CHUNK_MOVES + 4), /* Rounded up to a cache line. */
    PREFIX_IS_OVER = 0xff,                     /* spread_groups() never returns this. */
    ENDLESS_SUM = 1 << 20, /* A sum of open chips so large that no game's rolls use it up. */

    MOST_LOCAL_BYTES = 48 << 10, /* The most local memory that a GPU's work-group is given. */
    LOCAL_ONE_DIE = 1 << 15,     /* In local memory, this bit marks a node that rolls one die. */
    MOST_AUTOMATA_IN_STEP = 4,   /* The most that a GPU plays at once, on the same dice. */

    PACKED_LIST_BITS = 12,  /* A packed slot's low bits locate its list; the rest count edges. */
    PACKED_VISIT_BITS = 27, /* A packed tally's low bits count visits; the rest sum scores. */
    MOST_TWO_AT_ONCE_TERMINALS =
        64,     /* The most terminal states that `counts_two_at_once` allows. */
    SINKS = 32, /* Dummy tallies after the real ones, which take the steps that earn no credit. */

    CPU_BLOCK = 1024,             /* Games that the CPU kernel plays side by side. */
    CPU_SCRATCH_BYTES = 5 << 18,  /* The CPU kernel's working memory per core. */
    PHILOX_PROBE_QUADS = 1 << 12, /* Quads that one work-item of philox_probe() draws. */
};

/* The tables of cpu/shuffle.cl, which plays at random with SIMD byte shuffles. Each has 16 bytes,
 * repeated to fill SHUFFLE_TABLE_BYTES. Every roll has a list of moves, padded to one length.
 *
 *   SHUFFLE_WORTH    three tables, one for each four chips: what a set of them adds to the score
 *   SHUFFLE_PADDING  by roll: how many entries at the end of its list are padding
 *   SHUFFLE_MOVES    two tables for each entry, by roll: the low and the high byte of the move
 *
 * Padding is a move of all eight low chips, so it seems legal only until one is flipped. */
enum { SHUFFLE_WORTH, SHUFFLE_PADDING = 3, SHUFFLE_MOVES };
enum {
    SHUFFLE_TABLE_BYTES = 64,
    MAX_SHUFFLE_LENGTH = 16,
    SHUFFLE_POSITIONS = 1 << 12, /* Only the lowest 12 chips may be movable. */
};

/* How an automaton finds its moves.
 *
 *   FORM_NARROW    it follows a graph of positions, with 16-bit node and edge numbers
 *   FORM_WIDE      the same, with 32-bit numbers
 *   FORM_DIRECT    it has no graph, and searches a list of moves at each step (direct.cl)
 *   FORM_EDGELESS  it has a graph's nodes, but searches lists in place of edges (edgeless.cl) */
enum form { FORM_NARROW, FORM_WIDE, FORM_DIRECT, FORM_EDGELESS };

/* A table of each roll's best moves, which a GPU's direct play keeps in local memory. A row of
 * best_row_words() uints has the low halves of an empty move and of BEST_MOVES moves, with the best
 * one last. From BEST_HIGH it has their high halves. From BEST_MASKS it has a uint by group and the
 * group's open chips, with a bit for each move that those allow and the best one highest. */
enum { BEST_MOVES = 32, BEST_HIGH = BEST_MOVES + 1, BEST_MASKS = 2 * BEST_HIGH };
struct best_moves {
    uint32_t first_roll, rolls; /* The roll ids that have a row. Others share an empty last one. */
    uint32_t whole_rolls;       /* How many of the first rows hold all of their roll's moves. */
    uint32_t groups, group_chips; /* These groups are as large as there is room for. */
};

/* In the structs below, a field that names a table holds its offset in lines from the start of the
 * job's tables, or 0 if there is no such table. "ushort by node" means an array of ushorts that is
 * indexed by node.
 *
 * In a graph, the nodes below `terminals` are the terminal states, which lead only to themselves.
 * The other nodes are positions, and node `terminals` is the start. A "column" is a roll's number,
 * counted from the lowest. A "slot" is a node with a roll, numbered node * columns + column. It has
 * an edge for each move that the strategy may pick there, or one edge to a terminal state if there
 * is no move. */

/* FORM_NARROW and FORM_WIDE: the edges of the graph. */
struct graph_form {
    uint32_t edges; /* Their number. */
    uint32_t next;  /* ushort by edge, or uint in a wide graph: the node that the edge leads to. */
    /* uint by slot, or ulong in a wide graph: a struct slot (arena.cl), with `first` in the low
     * half, then `count` and `own` in a quarter each. An automaton with no choices has no such
     * table, since each slot then has one edge, of the same number. */
    uint32_t slots;

    /* The CPU kernel saves time by drawing only the high 32 bits of a game's choice. The low bits
     * cannot have changed a pick unless the top 16 bits of the fraction that is left reach this
     * threshold. 0 means that all 64 bits must be drawn. */
    uint32_t doubtful_from;

    /* After the prefix table, the CPU kernel can take `stride_rolls` more steps (two or three) in
     * one lookup. The prefix table then gives a terminal state, or `terminals` + a state, where the
     * states number the positions that it can reach.
     *
     * `stride_table` has ushorts. It starts with an entry for each terminal state, which holds that
     * state. Then it has the node that is reached from each state by each sequence of rolls. */
    uint32_t stride_table, stride_rolls;
};

/* A faster way for the CPU kernel to play a small graph at random (cpu/shuffle.cl). */
struct shuffle_tables {
    uint32_t tables;      /* The SHUFFLE_ tables. */
    uint32_t length;      /* The length of each roll's list of moves. */
    uint32_t high_length; /* Only so many of a list's first moves flip a chip past the eighth. */
    uint32_t nodes;       /* uint by the flipped chips: the node. */
    uint32_t positions;   /* The length of `nodes`. */
};

/* The lists of moves that FORM_DIRECT and FORM_EDGELESS search. Each roll has a list of its moves,
 * best first, padded to whole chunks. An "entry" is an index into all the lists together. A roll's
 * id is its total, unless the rules read each die. */
struct list_tables {
    uint32_t first_chunk; /* uint by roll id: the chunk at which the roll's list starts. */
    uint32_t moves;       /* ulong by entry: the chips that the move flips. */
    /* ulong by chunk, group and the group's open chips: a bit for each move of the chunk that those
     * chips allow. */
    uint32_t legal_masks;
    uint32_t groups;   /* The number of groups of chips that decide whether a move is legal. */
    uint32_t ties_end; /* uint by entry, if ties are random: the next entry that is rated worse. */
    uint32_t places;   /* PLACE_FIELDS ulongs by place, unless the board is plain. */
};

/* FORM_DIRECT: the rules, which a graph would have built in. A position's "index" is its number in
 * tables (host/model/game/board.h). */
struct direct_form {
    uint64_t start;         /* The chips that are open at the start. */
    uint64_t above_one_die; /* One die is rolled only once these chips are shut. */

    /* The sum of the chips at the start, from which each move subtracts its roll's id. It is
     * ENDLESS_SUM on a board that is not plain. */
    uint32_t start_sum;

    uint32_t one_die_at_most; /* One die is rolled only if the uncovered sum is at most this. */
    uint32_t has_one_die;     /* Whether the strategy ever rolls one die. */

    uint32_t scoring;  /* An enum scoring. */
    uint32_t outcomes; /* ushort by position index: the outcome, under SCORE_DIGITS. */

    /* A strategy that reads the position has no order of moves, so its lists have the largest
     * first, and `picks` says which to make. That is a bit array in uints, with `pick_bits` for
     * each position. `pick_fields` has a uint by total, and one more: the first of that roll's
     * bits. They hold an index into the roll's list, where a move that is not legal means that
     * there is none. The bit of total 0 says that the one die is declined. */
    uint32_t picks, pick_fields, pick_bits;

    /* The CPU kernel keeps a set of chips as two ulongs: spread_groups() of the mask, then the
     * mask.
     *
     * `group_sums` has a ushort by group and the group's open chips: their sum on a plain board,
     * and otherwise what they add to the score.
     *
     * `first_chunks`, unless ties are random, holds a copy of each roll's first chunk. It has
     * first_chunk_words() ulongs by roll id: the chunk's moves and one empty move, as two ulongs
     * each, and from FIRST_CHUNK_MASKS the chunk's part of `legal_masks`.
     *
     * If the board is not plain, a move's two ulongs are all the places of the "stacks" of equal
     * chips from which it takes a first chip, and of those from which it takes a second.
     * FIRST_CHUNK_QUICK has a bit for each move that needs no more, and FIRST_CHUNK_RUNS_ON has the
     * places that are not the last of their stack. */
    uint32_t group_sums, first_chunks;
    /* Whether the board is plain, all moves tie, and no roll has more than two chunks. */
    uint32_t picks_any;

    struct best_moves best; /* The layout of the table that a GPU copies to local memory. */
};

/* FORM_EDGELESS: the nodes of the graph. Its lists have the largest move first. */
struct edgeless_form {
    uint32_t positions;     /* ulong by node: the open chips. */
    uint32_t nodes;         /* uint by position index: its node. */
    uint32_t node_outcomes; /* ushort by node: the outcome if the game ends there. */
    uint32_t own_moves;     /* ushort by slot, in training: the `own` of struct slot. */
    /* `marks` is a bit array in ulongs, with a bit for each legal move of each slot: whether the
     * strategy may pick it. A slot's bits stop at the last one that is set. `first_marks` has a
     * uint by slot, and one more after the last: the slot's first bit. Without these tables, any
     * move may be picked. */
    uint32_t marks, first_marks;
};

/* The table that a GPU copies to local memory. All its lengths and offsets are in ushorts.
 *
 * For a graph with no choices, the table is `next`. With choices, it has a "packed slot" for each
 * slot, and then lists of edges that slots share. A list of n edges starts at n times its number,
 * and an edge is the amount to add to the node. A packed slot with no edges holds a terminal state.
 * For direct play, the table is that of struct best_moves. */
struct local_copy {
    uint32_t table;
    uint32_t length;
    uint32_t first_list; /* Where the lists of edges start in the table. */
    uint32_t offset;     /* Where the copy lies among the tables in local memory. */
};

/* The lookup tables that play one line-up, or several at once. The struct fills one line of the
 * arena. The parts that its form does not use are all zeros. */
struct automaton {
    uint32_t form;          /* An enum form. */
    uint32_t terminals;     /* The number of terminal states. */
    uint32_t first_counter; /* Where its histogram of those starts among the task's counters. */
    uint32_t columns;       /* The number of columns; not a table. */

    /* uint by standing (match.cl): the start node, for a seat whose play depends on the scores of
     * the seats before it. */
    uint32_t starts;
    uint32_t one_die; /* ushort by node: whether only the first die counts. */

    /* The CPU kernel takes a game's first `prefix_rolls` steps in one lookup, in a table with an
     * entry for each sequence of rolls. In a graph, an entry is a ushort: the node reached. In
     * direct play it is the set of open chips or, if the game is over, PREFIX_IS_OVER and the
     * terminal state. */
    uint32_t prefix_table, prefix_rolls;

    struct direct_form direct;
    struct edgeless_form edgeless;
    struct list_tables lists;
    struct graph_form graph;
    struct shuffle_tables shuffles;
    struct local_copy local_copy;

    /* ushort by terminal state: the first line-up's outcome. Only the first automaton of a task
     * that `crosses` has this table, and only if it plays several line-ups. */
    uint32_t first_outcomes;

    uint32_t unused[8]; /* Pads the struct to LINE_BYTES. */
};

/* Gives each of the first eight groups of chips its own byte, which one load can fetch. */
static inline uint64_t spread_groups(uint64_t chips) {
    uint64_t halves = (chips & 0xffffffUL) | (chips >> 24 & 0xffffffUL) << 32;
    uint64_t quarters = (halves & 0x00000fff00000fffUL) | (halves & 0x00fff00000fff000UL) << 4;
    return (quarters & 0x003f003f003f003fUL) | (quarters & 0x0fc00fc00fc00fc0UL) << 2;
}

static inline uint32_t first_chunk_words(uint32_t groups) {
    return FIRST_CHUNK_MASKS + (groups << GROUP_CHIPS);
}

/* The length is odd, so that one pattern of chips lies in another memory bank in each row. */
static inline uint32_t best_row_words(const struct best_moves *best) {
    return BEST_MASKS + (best->groups << best->group_chips) + 1;
}

/* How random words become rolls, for all the automata of a task. */
struct dice_layout {
    struct dice_batch batch;
    uint32_t count; /* The number of dice. It is 0 in a game without dice. */
    uint32_t sides[MAX_DICE];
    uint32_t lowest_total, lowest_face; /* The roll id of column 0: for all dice, and for one. */
    uint32_t is_2d6;      /* Whether there are two six-sided dice, and no `weights`. */
    uint32_t needs_first; /* Whether the first die is ever read alone. */

    /* The CPU kernel's table of ushorts that says what each face adds to the total. For each die it
     * has a count, and then that many pairs: a face, and how much more is added from that face on.
     * Without the table, face n adds n, counting from 0. */
    uint32_t weights;
    /* The GPU kernel's table of the same, unless the dice are alike and need none. For each die it
     * has the number of sides, and then what each face adds. */
    uint32_t faces;
    /* Where the rules read each die, the weights add up to a number that identifies the throw. This
     * table has a ushort by that number: the throw's column. */
    uint32_t columns;

    uint32_t max_steps;    /* The most rolls in a game, counting the one that ends it. */
    uint32_t choice_steps; /* The number of steps that one 64-bit choice serves. */
};

/* When a tournament ends. host/model/match/rules.c has the rules in plain C. Its histogram is
 * indexed by the last round, counted from 0 and shifted left past a bit for each seat, plus the
 * mask of the winners. */
struct tournament_layout {
    uint64_t limit;      /* The total that ends the tournament, or 0 if there is none to reach. */
    uint32_t eliminates; /* Whether reaching the limit only puts that player out. */
    uint32_t rounds;     /* The most rounds to play. */
    uint32_t rotates;    /* Whether each round starts one seat later. */
    uint32_t has_wide_totals; /* Whether a total can need more than 16 bits. */
};

/* Some of a job's automata, over a range of games. Its fields name tables as an automaton's do. */
struct task {
    uint64_t seed, first;    /* The stream's seed, and the number of the first game. */
    uint32_t purpose, games; /* The stream's purpose, and the number of games. */
    uint32_t tables;         /* The line of the arena at which the job's tables start. */
    /* The range of the job's automata. Automaton n is line n of its tables. */
    uint32_t first_automaton, automata;
    struct tournament_layout tournament;
    struct dice_layout dice;

    /* Whether the CPU kernel counts the first automaton's games two at a time, in a histogram of
     * pairs of terminal states.  */
    uint32_t counts_two_at_once;

    /* The results are `copies` arrays of `counters` 64-bit counters, from counter `out` of the
     * output buffer. Cores or work-groups write to different copies, which the host adds up. */
    uint32_t out, counters, copies;
    uint32_t local_counters; /* How many of the first counters a GPU keeps in local memory. */

    uint32_t credit;        /* An enum credit. It is CREDIT_NONE outside training. */
    uint32_t has_own_moves; /* Whether learners have own moves, as they do after the first round. */
    uint32_t explore;       /* The chance that a move explores, out of COIN_RANGE. */
    /* ulong by terminal state: its score. Without the table, the state is its own score. */
    uint32_t scores;
    /* What the CPU kernel adds to the tallies on a game's trail: a ulong by terminal state, and
     * then a 0. Packed tallies use one such array. Otherwise there is one for visits and one for
     * scores. */
    uint32_t rewards;
    /* From counter `first_tally` come `tallies` visit counts, including the SINKS, and then as many
     * sums of scores. With `packs_tallies`, each count shares one counter with its sum. */
    uint32_t first_tally, tallies, packs_tallies;
    /* The bits for each key in a GPU's 128-bit trail, or 0 if a game's keys might not fit in it. */
    uint32_t trail_bits;

    /* `contest` is an enum contest. With CONTEST_PAIRS, an automaton's PAIR_COUNTERS follow its
     * histogram. A match has only one histogram, indexed by the bit mask of the winning seats.
     * `shut_wins` says whether the first seat to shut the box wins outright, with no tie. */
    uint32_t contest, shut_wins;
    /* Whether CONTEST_PAIRS is counted in two-dimensional histograms, from which the host works out
     * the PAIR_COUNTERS. Each automaton after the first then counts a game at outcome * terminals +
     * terminal, where the outcome is the first line-up's and the terminal state is its own. */
    uint32_t crosses;
    /* Whether an automaton has, in place of its PAIR_COUNTERS, a histogram that is indexed by
     * `terminals` plus the difference from the first automaton's terminal state. The GPU kernel
     * counts so where terminal states are scores. */
    uint32_t counts_differences;

    uint32_t first_group, groups; /* The range of the GPU kernel's work-groups that play it. */
    uint32_t taken; /* Counts the blocks, or a tournament's quads, that CPU cores claim. */
};

#endif
