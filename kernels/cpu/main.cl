/* The kernel for CPUs: plays the games of each piece, and counts how they end.
 *
 * One work-item runs on each core, with its own scratch memory and its own copy of the counters. It
 * claims blocks of games (cpu/block.cl) until none is left, so that all cores finish together. A
 * block's dice are drawn once for all the piece's walks, except in a match, where each seat has its
 * own. */
#include "cpu/contest.cl"
#include "cpu/credit.cl"
#include "cpu/direct.cl"
#include "cpu/edgeless.cl"
#include "cpu/graph.cl"
#include "cpu/tournament.cl"

/* Adds each wanted game's value in `ends` to the histogram `counters`. */
STAGE void count_ends(const struct games *games, __global const union shorts *ends,
                      __global ulong *counters) {
    if (games->end - games->begin < CPU_BLOCK) {
        for (uint number = games->begin; number < games->end; number++)
            counters[ends->at[number]]++;
        return;
    }
#pragma unroll 8
    for (size_t i = 0; i < CPU_BLOCK / 4; i++) {
        ulong four = ends->fours[i];
        size_t end0 = four & 0xffff, end1 = (uint)four >> 16, end2 = four >> 32 & 0xffff,
               end3 = four >> 48;
        counters[end0]++;
        counters[end1]++;
        counters[end2]++;
        counters[end3]++;
    }
}

/* Counts a whole block two games at a time, in a histogram of pairs of ends. That halves the
 * stores, which are the main cost of counting. */
STAGE void count_end_pairs(__global struct block *block) {
    for (size_t r = 0; r < ROWS / 2; r++)
        block->index.rows[r] =
            block->node.rows[r] * (ushort)PAIRED_ENDS + block->node.rows[r + ROWS / 2];
#pragma unroll 8
    for (size_t i = 0; i < CPU_BLOCK / 4; i++) {
        uint two = block->index.twos[i];
        block->end_pairs[two & 0xffff]++;
        block->end_pairs[two >> 16]++;
    }
}

/* Folds the histogram of pairs into the histogram of single ends. */
static void add_end_pairs(__global const struct block *block, uint ends, __global ulong *counters) {
    for (uint end = 0; end < ends; end++)
        for (uint other = 0; other < ends; other++)
            counters[end] += block->end_pairs[end * PAIRED_ENDS + other] +
                             block->end_pairs[other * PAIRED_ENDS + end];
}

/* Leaves each wanted game's end in the block's `node`. A graph is first walked with half choices
 * where it allows them, and again with whole ones if a pick was in doubt. */
static void play_walk(struct games *games, __global const struct walk *walk) {
    /* Direct play steps only the games that are wanted, and a tournament's dice serve one walk. */
    bool is_sparse = walk->form == FORM_DIRECT && games->piece->contest == CONTEST_TOURNAMENT &&
                     !games->piece->dice.columns;
    games->rows = is_sparse ? (games->end + ROW - 1) / ROW : ROWS;
    if (walk->form == FORM_DIRECT)
        walk_direct(games, walk);
    else if (walk->form == FORM_EDGELESS)
        walk_edgeless(games, walk);
    else
        for (bool is_whole = !walk->doubtful_from; !walk_graph(games, walk, is_whole);)
            is_whole = true;
}

static void play_block(struct games *games, __global ulong *counters) {
    __global const struct walk *first = games->tables.walks + games->piece->first_walk;
    bool is_match = games->piece->contest == CONTEST_MATCH,
         is_tournament = games->piece->contest == CONTEST_TOURNAMENT;
    games->words = 0;
    for (__global const struct walk *walk = first; walk < first + games->piece->walks; walk++) {
        if (is_match || is_tournament) {
            games->stream.seat = (uint)(walk - first);
            games->words = 0;
        }
        play_walk(games, walk);
        if (is_match)
            update_standings(games);
        else if (is_tournament)
            add_turn(games, games->stream.seat);
        else if (games->piece->crosses && walk != first)
            count_crossed_ends(games, walk->ends, counters + walk->first_counter);
        else if (games->piece->counts_pairs && walk == first &&
                 games->end - games->begin == CPU_BLOCK)
            count_end_pairs(games->block);
        else
            count_ends(games, &games->block->node, counters + walk->first_counter);
        if (games->piece->contest == CONTEST_PAIRS && walk == first)
            keep_first_outcomes(games, walk);
        else if (games->piece->contest == CONTEST_PAIRS && !games->piece->crosses)
            compare_ends(games, walk, counters);
    }
    if (is_match)
        count_ends(games, &games->block->leaders, counters);
    if (is_tournament)
        end_round(games);
    if (games->piece->credit)
        credit_trail(games, counters);
}

/* Sets `games` to the next block that this core claims, and returns false if none is left. Blocks
 * start at multiples of CPU_BLOCK, so the first and the last may hold games outside the piece's
 * range, which are not counted. */
static bool claim_block(struct games *games, struct claim *claim, volatile __global uint *taken) {
    ulong first = games->piece->first, end = first + games->piece->games,
          base = first / CPU_BLOCK * CPU_BLOCK;
    uint blocks = (uint)((end - base + CPU_BLOCK - 1) / CPU_BLOCK), run = blocks > 256 ? 8 : 1;
    if (claim->next == claim->end) {
        claim->next = atomic_add(taken, run);
        claim->end = claim->next + run;
    }
    if (claim->next >= blocks)
        return false;
    games->first = base + (ulong)claim->next++ * CPU_BLOCK;
    games->begin = (uint)(max(first, games->first) - games->first);
    games->end = (uint)min(end - games->first, (ulong)CPU_BLOCK);
    return true;
}

/* Plays blocks of a piece until none is left. A block of tournaments is played a round at a time.
 */
static void play_piece(struct games *games, volatile __global uint *taken,
                       __global ulong *counters) {
    bool is_tournament = games->piece->contest == CONTEST_TOURNAMENT;
    struct claim claim = {0, 0};
    uint ends = games->tables.walks[games->piece->first_walk].ends;

    for (uint i = 0; games->piece->counts_pairs && i < PAIRED_ENDS * PAIRED_ENDS; i++)
        games->block->end_pairs[i] = 0;
    if (games->piece->credit)
        clear_shuffled_tallies(games);
    set_factors(games->block, &games->piece->dice);
    if (!games->piece->dice.count)
        clear_rolls(games->block, MAX_ROLLED);
    if (is_tournament)
        clear_tournaments(&games->block->tournaments);
    while (is_tournament ? replace_quads(games, &claim, taken, counters)
                         : claim_block(games, &claim, taken))
        play_block(games, counters);
    if (games->piece->counts_pairs)
        add_end_pairs(games->block, ends, counters);
    if (games->piece->credit)
        add_shuffled_tallies(games, counters);
}

/* Plays the pieces from `first_piece` up to `end_piece`. pieces[end_piece] is a dummy, whose
 * `taken` gives each work-item the number of its scratch memory. Work-items beyond `cores` do
 * nothing. */
VECTOR_KERNEL void play(ARENA_ARGUMENTS, __global struct piece *pieces, uint first_piece,
                        uint end_piece, __global ulong *out, __global struct block *blocks,
                        uint cores) {
    uint core = atomic_inc(&pieces[end_piece].taken);
    for (uint i = first_piece; i < end_piece && core < cores; i++) {
        __global struct piece *piece = &pieces[i];
        struct games games = {
            &blocks[core], piece, TABLES_OF(piece), {piece->seed, piece->purpose}};
        if (core < piece->copies)
            play_piece(&games, &piece->taken, out + piece->out + (size_t)core * piece->counters);
    }
}
