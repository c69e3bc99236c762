/* Turns a kernel's counters back into a job's counts. tables.c lays those counters out. */
#include "sim/tables.h"

#include "base/memory.h"
#include "sim/pairs.h"

/* Adds up the copies of one tally. */
static struct tally read_tally(const struct piece *piece, const uint64_t *visits, size_t key) {
    struct tally tally = {.key = key};
    for (size_t copy = 0, at = key; copy < piece->copies; copy++, at += piece->counters) {
        tally.visits +=
            piece->packs_tallies ? visits[at] & lowest_bits(PACKED_VISIT_BITS) : visits[at];
        tally.total +=
            piece->packs_tallies ? visits[at] >> PACKED_VISIT_BITS : visits[piece->tallies + at];
    }
    return tally;
}

/* A kernel also tallies the steps of games that are already over, and those tallies are skipped. */
static void read_tallies(const struct graph *graph, const struct piece *piece,
                         const uint64_t *counters, struct counts *counts) {
    const uint64_t *visits = counters + piece->first_tally;
    size_t listed = 0, capacity = 0;
    struct tally *tallies = NULL;
    size_t first =
        piece->credit == CREDIT_POSITION ? graph->outcomes : (size_t)graph->outcomes * graph->rolls;
    for (; first < counts->keys; first += 64) {
        uint64_t visited = 0; /* A bit for each of the next 64 keys. */
        size_t count = counts->keys - first < 64 ? counts->keys - first : 64;
        for (size_t copy = 0; copy < piece->copies; copy++)
            for (size_t i = 0; i < count; i++)
                visited |= (uint64_t)(visits[copy * piece->counters + first + i] != 0) << i;
        RESERVE(tallies, capacity, listed + 64);
        for (; visited; visited &= visited - 1) {
            size_t key = first + (unsigned)__builtin_ctzll(visited);
            if (piece->credit != CREDIT_MOVE || graph->next[key] >= graph->outcomes)
                tallies[listed++] = read_tally(piece, visits, key);
        }
    }
    counts_add_tallies(counts, tallies, listed);
}

static wide_t *pair_of(const struct tables *tables, size_t lineup, struct counts *counts) {
    return counts->value + tables->lineups * tables->outcomes + (lineup - 1) * PAIR_COUNTERS;
}

static uint64_t score_of(const struct tables *tables, const struct piece *piece, unsigned outcome) {
    const uint64_t *scores =
        (const uint64_t *)(tables->image.bytes + (size_t)piece->scores * LINE_BYTES);
    return piece->scores ? scores[outcome] : outcome;
}

/* Counts the games that reached one end of a walk. If the piece crosses, the first line-up's
 * outcome in them was `first_outcome`. */
static void read_end(const struct tables *tables, const struct piece *piece,
                     const struct joint *joint, size_t end, unsigned first_outcome, uint64_t games,
                     struct counts *counts) {
    for (size_t i = 0; i < joint->count; i++) {
        unsigned lineup = joint->lineups[i], outcome = joint_outcome(joint, end, i);
        counts->value[lineup * tables->outcomes + outcome] += games;
        if (piece->crosses && lineup)
            pair_count(pair_of(tables, lineup, counts), score_of(tables, piece, outcome),
                       score_of(tables, piece, first_outcome), games);
    }
}

static void read_pair(const struct piece *piece, size_t ends, const uint64_t *counters,
                      wide_t *pair) {
    for (size_t i = 0; piece->counts_differences && i < 2 * ends; i++)
        pair_count(pair, i, ends, counters[i]);
    for (size_t i = 0; !piece->counts_differences && i < PAIR_COUNTERS; i++)
        pair[i] += counters[i];
}

static void read_copy(const struct tables *tables, const struct piece *piece,
                      const uint64_t *counters, struct counts *counts) {
    const struct walk *walks = (const struct walk *)tables->image.bytes;
    if (piece->contest == CONTEST_MATCH || piece->contest == CONTEST_TOURNAMENT) {
        for (size_t outcome = 0; outcome < tables->outcomes; outcome++)
            counts->value[piece->first_walk / piece->walks * tables->outcomes + outcome] +=
                counters[outcome];
        return;
    }
    /* The job's first walk is played in every piece of a comparison, and counted in the first. */
    bool repeats_first = piece->contest == CONTEST_PAIRS && piece->first_walk;
    for (size_t w = piece->first_walk + repeats_first; w < piece->first_walk + piece->walks; w++) {
        const struct joint *joint = &tables->joints[w];
        const uint64_t *games = counters + walks[w].first_counter;
        unsigned rows = piece->crosses && w ? (unsigned)tables->outcomes : 1;
        for (unsigned row = 0; row < rows; row++)
            for (size_t end = 0; end < walks[w].ends; end++, games++)
                if (*games)
                    read_end(tables, piece, joint, end, w ? row : joint_outcome(joint, end, 0),
                             *games, counts);
        if (piece->contest == CONTEST_PAIRS && !piece->crosses && w)
            read_pair(piece, walks[w].ends, games, pair_of(tables, w, counts));
    }
}

void tables_read(const struct tables *tables, const struct piece *piece, const uint64_t *counters,
                 struct counts *counts) {
    for (size_t copy = 0; copy < piece->copies; copy++)
        read_copy(tables, piece, counters + copy * piece->counters, counts);
    if (piece->credit)
        read_tallies(tables->graphs[0], piece, counters, counts);
}
