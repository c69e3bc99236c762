/* The kernel for CPUs: plays the games of each task, and counts how they end.
 *
 * One work-item runs on each core, with its own scratch memory and its own copy of the counters. It
 * claims blocks of games (cpu/block.cl) until none is left, so that all cores finish together. A
 * block's dice are drawn once for all the task's automata, except in a match, where each seat has
 * its own. */
#include "cpu/contest.cl"
#include "cpu/credit.cl"
#include "cpu/direct.cl"
#include "cpu/edgeless.cl"
#include "cpu/graph.cl"
#include "cpu/tournament.cl"

/* Adds each wanted game's value in `terminals` to the histogram `counters`. */
STAGE void count_terminals(const struct games *games, __global const union shorts *terminals,
                           __global ulong *counters) {
    if (games->end - games->begin < CPU_BLOCK) {
        for (uint number = games->begin; number < games->end; number++)
            counters[terminals->at[number]]++;
        return;
    }

#pragma unroll 8
    for (size_t i = 0; i < CPU_BLOCK / 4; i++) {
        ulong four = terminals->fours[i];
        size_t end0 = four & 0xffff;
        size_t end1 = (uint)four >> 16;
        size_t end2 = four >> 32 & 0xffff;
        size_t end3 = four >> 48;
        counters[end0]++;
        counters[end1]++;
        counters[end2]++;
        counters[end3]++;
    }
}

/* Counts a whole block two games at a time, in a histogram of pairs of terminal states. That halves
 * the stores, which are the main cost of counting. */
STAGE void count_terminal_pairs(__global struct block *block) {
    for (size_t r = 0; r < ROWS / 2; r++)
        block->index.rows[r] = block->node.rows[r] * (ushort)MOST_TWO_AT_ONCE_TERMINALS +
                               block->node.rows[r + ROWS / 2];
#pragma unroll 8
    for (size_t i = 0; i < CPU_BLOCK / 4; i++) {
        uint two = block->index.twos[i];
        block->terminal_pairs[two & 0xffff]++;
        block->terminal_pairs[two >> 16]++;
    }
}

/* Folds the histogram of pairs into the histogram of single ends. */
static void add_terminal_pairs(__global const struct block *block, uint terminals,
                               __global ulong *counters) {
    for (uint terminal = 0; terminal < terminals; terminal++)
        for (uint other = 0; other < terminals; other++)
            counters[terminal] +=
                block->terminal_pairs[terminal * MOST_TWO_AT_ONCE_TERMINALS + other] +
                block->terminal_pairs[other * MOST_TWO_AT_ONCE_TERMINALS + terminal];
}

/* Leaves each wanted game's terminal state in the block's `node`. A graph is first run with half
 * choices where it allows them, and again with whole ones if a pick was in doubt. */
static void play_automaton(struct games *games, __global const struct automaton *automaton) {
    /* Direct play steps only the games that are wanted, and a tournament's dice serve one
     * automaton. */
    bool is_sparse = automaton->form == FORM_DIRECT && games->task->contest == CONTEST_TOURNAMENT &&
                     !games->task->dice.columns;
    games->rows = is_sparse ? (games->end + ROW - 1) / ROW : ROWS;
    if (automaton->form == FORM_DIRECT)
        run_direct(games, automaton);
    else if (automaton->form == FORM_EDGELESS)
        run_edgeless(games, automaton);
    else
        for (bool is_whole = !automaton->graph.doubtful_from;
             !run_graph(games, automaton, is_whole);)
            is_whole = true;
}

static void play_block(struct games *games, __global ulong *counters) {
    __global const struct automaton *first = games->tables.automata + games->task->first_automaton;
    bool is_match = games->task->contest == CONTEST_MATCH;
    bool is_tournament = games->task->contest == CONTEST_TOURNAMENT;
    games->words = 0;
    for (__global const struct automaton *automaton = first;
         automaton < first + games->task->automata; automaton++) {
        if (is_match || is_tournament) {
            games->stream.seat = (uint)(automaton - first);
            games->words = 0;
        }
        play_automaton(games, automaton);
        if (is_match)
            update_standings(games);
        else if (is_tournament)
            add_turn(games, games->stream.seat);
        else if (games->task->crosses && automaton != first)
            count_crossed_terminals(games, automaton->terminals,
                                    counters + automaton->first_counter);
        else if (games->task->counts_two_at_once && automaton == first &&
                 games->end - games->begin == CPU_BLOCK)
            count_terminal_pairs(games->block);
        else
            count_terminals(games, &games->block->node, counters + automaton->first_counter);
        if (games->task->contest == CONTEST_PAIRS && automaton == first)
            keep_first_outcomes(games, automaton);
        else if (games->task->contest == CONTEST_PAIRS && !games->task->crosses)
            compare_terminals(games, automaton, counters);
    }

    if (is_match)
        count_terminals(games, &games->block->leaders, counters);
    if (is_tournament)
        end_round(games);
    if (games->task->credit)
        credit_trail(games, counters);
}

/* Sets `games` to the next block that this core claims, and returns false if none is left. Blocks
 * start at multiples of CPU_BLOCK, so the first and the last may hold games outside the task's
 * range, which are not counted. */
static bool claim_block(struct games *games, struct claim *claim, volatile __global uint *taken) {
    ulong first = games->task->first;
    ulong end = first + games->task->games;
    ulong base = first / CPU_BLOCK * CPU_BLOCK;
    uint blocks = (uint)((end - base + CPU_BLOCK - 1) / CPU_BLOCK);
    uint run = blocks > 256 ? 8 : 1;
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

/* Plays blocks of a task until none is left. A block of tournaments is played a round at a time.
 */
static void play_task(struct games *games, volatile __global uint *taken,
                      __global ulong *counters) {
    bool is_tournament = games->task->contest == CONTEST_TOURNAMENT;
    struct claim claim = {0, 0};
    uint terminals = games->tables.automata[games->task->first_automaton].terminals;

    for (uint i = 0; games->task->counts_two_at_once &&
                     i < MOST_TWO_AT_ONCE_TERMINALS * MOST_TWO_AT_ONCE_TERMINALS;
         i++)
        games->block->terminal_pairs[i] = 0;
    if (games->task->credit)
        clear_shuffled_tallies(games);
    set_factors(games->block, &games->task->dice);
    if (!games->task->dice.count)
        clear_rolls(games->block, MAX_ROLLED);
    if (is_tournament)
        clear_tournaments(&games->block->tournaments);
    while (is_tournament ? replace_quads(games, &claim, taken, counters)
                         : claim_block(games, &claim, taken))
        play_block(games, counters);
    if (games->task->counts_two_at_once)
        add_terminal_pairs(games->block, terminals, counters);
    if (games->task->credit)
        add_shuffled_tallies(games, counters);
}

/* Plays the tasks from `first_task` up to `end_task`. tasks[end_task] is a dummy, whose
 * `taken` gives each work-item the number of its scratch memory. Work-items beyond `cores` do
 * nothing. */
VECTOR_KERNEL void play(ARENA_ARGUMENTS, __global struct task *tasks, uint first_task,
                        uint end_task, __global ulong *out, __global struct block *blocks,
                        uint cores) {
    uint core = atomic_inc(&tasks[end_task].taken);
    for (uint i = first_task; i < end_task && core < cores; i++) {
        __global struct task *task = &tasks[i];
        struct games games = {&blocks[core], task, TABLES_OF(task), {task->seed, task->purpose}};
        if (core < task->copies)
            play_task(&games, &task->taken, out + task->out + (size_t)core * task->counters);
    }
}
