/* Turns a kernel's counters back into a job's counts. tables_passes.c lays those counters out. */
#include "engine/sim/tables.h"

#include "base/memory.h"
#include "engine/sim/counts.h"

/* Adds up the copies of one tally. */
static struct tally read_tally(const struct task *task, const uint64_t *visits, size_t key) {
    struct tally tally = {.key = key};
    for (size_t copy = 0, at = key; copy < task->copies; copy++, at += task->counters) {
        tally.visits +=
            task->packs_tallies ? visits[at] & lowest_bits(PACKED_VISIT_BITS) : visits[at];
        tally.total +=
            task->packs_tallies ? visits[at] >> PACKED_VISIT_BITS : visits[task->tallies + at];
    }
    return tally;
}

/* A kernel also tallies the steps of games that are already over, and those tallies are skipped. */
static void read_tallies(const struct graph *graph, const struct task *task,
                         const uint64_t *counters, struct counts *counts) {
    const uint64_t *visits = counters + task->first_tally;
    size_t listed = 0;
    size_t capacity = 0;
    struct tally *tallies = NULL;
    size_t first =
        task->credit == CREDIT_POSITION ? graph->outcomes : (size_t)graph->outcomes * graph->rolls;
    for (; first < counts->keys; first += 64) {
        uint64_t visited = 0; /* A bit for each of the next 64 keys. */
        size_t count = counts->keys - first < 64 ? counts->keys - first : 64;
        for (size_t copy = 0; copy < task->copies; copy++)
            for (size_t i = 0; i < count; i++)
                visited |= (uint64_t)(visits[copy * task->counters + first + i] != 0) << i;
        RESERVE(tallies, capacity, listed + 64);
        for (; visited; visited &= visited - 1) {
            size_t key = first + (unsigned)__builtin_ctzll(visited);
            if (task->credit != CREDIT_MOVE || graph->next[key] >= graph->outcomes)
                tallies[listed++] = read_tally(task, visits, key);
        }
    }
    counts_add_tallies(counts, tallies, listed);
}

static wide_t *pair_of(const struct tables *tables, size_t lineup, struct counts *counts) {
    return counts->value + tables->lineups * tables->outcomes + (lineup - 1) * PAIR_COUNTERS;
}

static uint64_t score_of(const struct tables *tables, const struct task *task, unsigned outcome) {
    const uint64_t *scores =
        (const uint64_t *)(tables->buffer.bytes + (size_t)task->scores * LINE_BYTES);
    return task->scores ? scores[outcome] : outcome;
}

/* Counts the games that reached one terminal state of an automaton. If the task crosses, the first
 * line-up's outcome in them was `first_outcome`. */
static void read_terminal(const struct tables *tables, const struct task *task,
                          const struct product *product, size_t terminal, unsigned first_outcome,
                          uint64_t games, struct counts *counts) {
    for (size_t i = 0; i < product->count; i++) {
        unsigned lineup = product->lineups[i];
        unsigned outcome = product_outcome(product, terminal, i);
        counts->value[lineup * tables->outcomes + outcome] += games;
        if (task->crosses && lineup)
            pair_count(pair_of(tables, lineup, counts), score_of(tables, task, outcome),
                       score_of(tables, task, first_outcome), games);
    }
}

static void read_pair(const struct task *task, size_t terminals, const uint64_t *counters,
                      wide_t *pair) {
    for (size_t i = 0; task->counts_differences && i < 2 * terminals; i++)
        pair_count(pair, i, terminals, counters[i]);
    for (size_t i = 0; !task->counts_differences && i < PAIR_COUNTERS; i++)
        pair[i] += counters[i];
}

/* Reads the histogram of the job's automaton number `index`, and any pair counters after it. */
static void read_automaton(const struct tables *tables, const struct task *task, size_t index,
                           const uint64_t *counters, struct counts *counts) {
    const struct automaton *automaton = (const struct automaton *)tables->buffer.bytes + index;
    const struct product *product = &tables->products[index];
    const uint64_t *games = counters + automaton->first_counter;
    bool is_first = index == 0;

    /* A crossed histogram has a row for each outcome of the first line-up. */
    unsigned rows = task->crosses && !is_first ? (unsigned)tables->outcomes : 1;
    for (unsigned row = 0; row < rows; row++)
        for (size_t terminal = 0; terminal < automaton->terminals; terminal++, games++) {
            if (!*games)
                continue;
            unsigned first_outcome = is_first ? product_outcome(product, terminal, 0) : row;
            read_terminal(tables, task, product, terminal, first_outcome, *games, counts);
        }

    if (task->contest == CONTEST_PAIRS && !task->crosses && !is_first)
        read_pair(task, automaton->terminals, games, pair_of(tables, index, counts));
}

static void read_copy(const struct tables *tables, const struct task *task,
                      const uint64_t *counters, struct counts *counts) {
    if (task->contest == CONTEST_MATCH || task->contest == CONTEST_TOURNAMENT) {
        size_t lineup = task->first_automaton / task->automata;
        for (size_t outcome = 0; outcome < tables->outcomes; outcome++)
            counts->value[lineup * tables->outcomes + outcome] += counters[outcome];
        return;
    }

    /* Every task of a comparison plays the job's first automaton, but only the first counts it. */
    bool repeats_first = task->contest == CONTEST_PAIRS && task->first_automaton;
    size_t end = task->first_automaton + task->automata;
    for (size_t index = task->first_automaton + repeats_first; index < end; index++)
        read_automaton(tables, task, index, counters, counts);
}

void tables_read(const struct tables *tables, const struct task *task, const uint64_t *counters,
                 struct counts *counts) {
    for (size_t copy = 0; copy < task->copies; copy++)
        read_copy(tables, task, counters + copy * task->counters, counts);
    if (task->credit)
        read_tallies(tables->graphs[0], task, counters, counts);
}
