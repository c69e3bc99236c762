/* A "run" is the positions that differ only in their LOW_CHIPS lowest chips, and lies together in
 * memory. A move has some high chips and some low ones, and the least loss for each sum is found in
 * three stages:
 *
 * 1. Each set of high chips leads to another run, so it is tried for the whole run at once.
 * 2. Each low chip is added to those sets in turn, as in a subset-sum table.
 * 3. Moves of low chips alone stay within the run, so they are tried position by position.
 *
 * The last two work on LANES runs side by side, which the compiler turns into vector code. A
 * minimum is exact and the rolls are summed in their order, so the bits are those of the general
 * solver. */
#include "model/solve/sums.h"

#include "base/wide.h"
#include "model/game/chips.h"

#include <math.h>
#include <string.h>

enum { LOW_CHIPS = 6, RUN = 1 << LOW_CHIPS, LANES = 4 };

#define EACH_LANE _Pragma("omp simd") for (size_t lane = 0; lane < LANES; lane++)

typedef double lanes __attribute__((vector_size(LANES * sizeof(double))));
typedef uint64_t lane_bits __attribute__((vector_size(sizeof(lanes))));

struct batch {
    const struct game *game;
    const double *at_end;
    const struct values *values; /* What is being solved. NULL while moves are picked. */
    const double *loss;
    double tolerance; /* Losses that differ by less than this share count as equal. */
    unsigned top;     /* The highest roll. */
    unsigned sum[RUN], outcome[RUN]; /* What each set of low chips adds. */
    uint64_t having[RUN]; /* By set of low chips: a bit for each position of a run that has them. */
    double no_move_loss[RUN]; /* The losses of a run that has no move. */
    position_t high[LANES];   /* The first position of each lane's run. */
    /* One run's least losses after stage 1, by sum. */
    _Alignas(64) double of_high[MAX_TOTAL + 1][RUN];
    double least[MAX_TOTAL + 1][RUN][LANES]; /* By sum. Row 0 has the solved positions' losses. */
};

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

bool sums_apply(const struct game *game) {
    return chips_allows_any_sum(game) && game->positions >= PICKED_POSITIONS &&
           game->rules.scoring != SCORE_DIGITS;
}

/* Tries every way to flip more of `choices` from `left`. `rows` has, by sum, the run's least losses
 * so far, or NULL. */
static void try_high_chips(struct batch *batch, position_t left, position_t choices, unsigned sum,
                           const double **rows) {
    for (choices &= batch->game->at_most[batch->top - sum]; choices; choices &= choices - 1) {
        position_t after = left ^ (choices & -choices);
        unsigned total = sum + batch->game->number[__builtin_ctzll(choices)];
        const double *loss = batch->loss + after;
        const double *before = rows[total];
        double *least = batch->of_high[total];
        if (before)

#pragma omp simd
            for (size_t low = 0; low < RUN; low++)
                least[low] = lesser(loss[low], before[low]);
        rows[total] = before ? least : loss;
        try_high_chips(batch, after, choices & (choices - 1), total, rows);
    }
}

static void fill_lane(struct batch *batch, size_t lane) {
    const double *rows[MAX_TOTAL + 1] = {0};
    try_high_chips(batch, batch->high[lane], batch->high[lane], 0, rows);
    for (unsigned sum = 1; sum <= batch->top; sum++) {
        const double *row = rows[sum] ? rows[sum] : batch->no_move_loss;
        for (size_t low = 0; low < RUN; low++)
            batch->least[sum][low][lane] = row[low];
    }
}

/* Adds each low chip to the sets of at least `least_sum`. */
static void add_low_chips(struct batch *batch, unsigned least_sum) {
    const uint8_t *number = batch->game->number;
    for (size_t chip = 0, bit = 1; chip < LOW_CHIPS; chip++, bit *= 2)
        for (unsigned sum = least_sum + number[chip]; sum <= batch->top; sum++) {
            double(*restrict with)[LANES] = batch->least[sum];
            double(*restrict without)[LANES] = batch->least[sum - number[chip]];
            for (size_t low = bit; low < RUN; low = (low + 1) | bit)
                EACH_LANE
                    with[low][lane] = lesser(without[low - bit][lane], with[low][lane]);
        }
}

static void expect_rolls(const struct batch *batch, size_t low, const struct rolls *rolls,
                         const double *restrict at_end, double *restrict expected) {
    lanes sum = {0};
    lanes stuck;
    lanes least;
    memcpy(&stuck, at_end, sizeof stuck);
    EACH_ROLL(roll, rolls) {
        memcpy(&least, batch->least[roll->total][low], sizeof least);
        lane_bits has_move = (lane_bits)(least < (double)INFINITY);
        sum +=
            roll->chance * (lanes)((has_move & (lane_bits)least) | (~has_move & (lane_bits)stuck));
    }
    memcpy(expected, &sum, sizeof sum);
}

static void solve_runs(struct batch *batch) {
    const struct game *game = batch->game;
    unsigned outcome[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        fill_lane(batch, lane);
        outcome[lane] = game->kind->outcome(game, batch->high[lane]);
    }
    add_low_chips(batch, game->number[LOW_CHIPS]);

    for (size_t low = 0; low < RUN; low++) {
        double at_end[LANES];
        double with_one[LANES];
        double *loss = batch->least[0][low];
        for (size_t move = low; move; move = (move - 1) & low) {
            if (batch->sum[move] > batch->top)
                continue;
            double *least = batch->least[batch->sum[move]][low];
            EACH_LANE
                least[lane] = lesser(batch->least[0][low ^ move][lane], least[lane]);
        }
        for (size_t lane = 0; lane < LANES; lane++)
            at_end[lane] = batch->at_end[outcome[lane] + batch->outcome[low]];
        expect_rolls(batch, low, &game->rolls[false], at_end, loss);
        if (game->rules.one_die.when != ONE_DIE_NEVER)
            expect_rolls(batch, low, &game->rolls[true], at_end, with_one);
        for (size_t lane = 0; lane < LANES; lane++) {
            position_t position = batch->high[lane] | low;
            if (game->rules.one_die.when != ONE_DIE_NEVER && game_offers_one_die(game, position)) {
                bool declines =
                    game->rules.one_die.optional && is_clearly_less(loss[lane], with_one[lane]);
                batch->values->declines_one_die[position] = declines;
                loss[lane] = declines ? loss[lane] : with_one[lane];
            }
            batch->values->loss[position] = loss[lane];
        }
    }
}

/* Runs with equally many open chips do not depend on each other. A lane that is left over repeats
 * another. */
static void solve_range(struct batch *batch, position_t root, size_t first, size_t count) {
    const struct game *game = batch->game;
    for (size_t low = 0; low < RUN; low++) {
        batch->sum[low] = game_sum(game, low);
        batch->outcome[low] = game->kind->outcome(game, low);
    }

    for (unsigned open = 0; (size_t)RUN << open <= count; open++) {
        size_t filled = 0;
        for (size_t run = 0; run < count; run += RUN) {
            position_t high = first + run;
            if (count_bits(run) != open || high & ~root ||
                !game->kind->can_follow(game, high, root & ~(position_t)(RUN - 1)))
                continue;
            for (size_t lane = filled++; lane < LANES; lane++)
                batch->high[lane] = high;
            filled %= LANES;
            if (!filled)
                solve_runs(batch);
        }
        if (filled)
            solve_runs(batch);
    }
}

/* Goes through a roll's legal moves as the player does, and returns the index of its pick. */
static size_t pick_slowly(const struct batch *batch, const struct move_lists *lists,
                          position_t position, unsigned total) {
    const double *loss = batch->loss;
    const move_t *moves = move_lists_of(lists, total);
    const move_t *end = move_lists_of(lists, total + 1);
    const move_t *picked = NULL;
    double limit = INFINITY;
    for (const move_t *move = moves; move < end && *move; move++)
        if (!(*move & ~position) && loss[position ^ *move] < limit) {
            picked = move;
            limit = loss[position ^ *move] - fabs(loss[position ^ *move]) * batch->tolerance;
        }
    return (size_t)(picked - moves);
}

/* Compares the losses of two runs, and returns a bit for each position. */
static inline uint64_t at_most(const double *losses, const double *limits) {
    lane_bits bits = {0};
    lane_bits next = {1, 2, 4, 8};
    for (size_t low = 0; low < RUN; low += LANES, next <<= LANES) {
        lanes loss;
        lanes limit;
        memcpy(&loss, losses + low, sizeof loss);
        memcpy(&limit, limits + low, sizeof limit);
        bits |= (lane_bits)(loss <= limit) & next;
    }
    return bits[0] | bits[1] | bits[2] | bits[3];
}

/* Picks a roll's move in every position of a run. The player keeps the first move whose loss is not
 * clearly above the `least`, unless that loss differs from it by rounding. */
static void pick_roll(const struct batch *batch, const struct move_lists *lists, size_t lane,
                      unsigned total, struct picked *picked) {
    const double *loss = batch->loss;
    const move_t *moves = move_lists_of(lists, total);
    position_t high = batch->high[lane];
    uint32_t *picks = picked->item[total] + lane * RUN;
    double least[RUN];
    double near[RUN];
    for (size_t low = 0; low < RUN; low++) {
        least[low] = batch->least[total][low][lane];
        near[low] = least[low] + fabs(least[low]) * (2 * batch->tolerance);
    }

    /* Each of these has a bit for a position. */
    uint64_t waiting = ~at_most(batch->no_move_loss, least);
    uint64_t unsure = 0;
    for (uint64_t stuck = ~waiting; stuck; stuck &= stuck - 1)
        picks[__builtin_ctzll(stuck)] = 0;
    for (size_t first = 0; waiting; first += CHUNK_MOVES)
        for (uint64_t legal = move_lists_legal(
                 lists, lists->first_chunk[total] + first / CHUNK_MOVES, high + RUN - 1);
             legal && waiting; legal &= legal - 1) {
            size_t move_index = first + (unsigned)__builtin_ctzll(legal);
            move_t move = moves[move_index];
            uint64_t found = waiting & batch->having[move % RUN];
            if (found && move <= high) {
                found &= at_most(loss + (high - move), near);
                unsure |= found && batch->tolerance > 0
                              ? found & ~at_most(loss + (high - move), least)
                              : 0;
            } else { /* Those losses would begin before the array does. */
                unsure |= found;
            }
            for (waiting ^= found; found; found &= found - 1)
                picks[__builtin_ctzll(found)] = (uint32_t)(picked->has_indices ? move_index : move);
        }

    for (; unsure; unsure &= unsure - 1) {
        size_t low = (unsigned)__builtin_ctzll(unsure);
        size_t move_index = pick_slowly(batch, lists, high + low, total);
        picks[low] = (uint32_t)(picked->has_indices ? move_index : moves[move_index]);
    }
}

/* All losses are known here, so the moves of low chips alone need no stage of their own. */
static void pick_range(struct batch *batch, const struct move_lists *lists, position_t first,
                       struct picked *picked) {
    const struct game *game = batch->game;
    for (size_t lane = 0; lane < LANES; lane++) {
        batch->high[lane] = first + lane * RUN;
        fill_lane(batch, lane);
        for (size_t low = 0; low < RUN; low++)
            batch->least[0][low][lane] = batch->loss[batch->high[lane] + low];
    }

    add_low_chips(batch, 0);
    batch->having[0] = UINT64_MAX;
    for (size_t bit = 1; bit < RUN; bit *= 2)
        for (size_t low = 0; low < bit; low++)
            batch->having[bit + low] = batch->having[low] & UINT64_MAX / ((UINT64_C(1) << bit) + 1)
                                                                << bit;
    for (unsigned total = game_lowest_total(game); total <= batch->top; total++)
        for (size_t lane = 0; lane < LANES; lane++)
            pick_roll(batch, lists, lane, total, picked);
}

/* These two are compiled again for a processor with wider vectors. */
WIDE static void solve_wide(struct batch *batch, position_t root, size_t first, size_t count) {
    solve_range(batch, root, first, count);
}

WIDE static void pick_wide(struct batch *batch, const struct move_lists *lists, position_t first,
                           struct picked *picked) {
    pick_range(batch, lists, first, picked);
}

static void begin_batch(struct batch *batch, const struct game *game, const double *loss) {
    batch->game = game;
    batch->loss = loss;
    batch->top = dice_highest(&game->rules.dice);
    for (size_t low = 0; low < RUN; low++)
        batch->no_move_loss[low] = INFINITY;
}

void sums_solve(const struct game *game, const double *at_end, position_t root, size_t first,
                size_t count, const struct values *values) {
    struct batch batch;
    begin_batch(&batch, game, values->loss);
    batch.values = values;
    batch.at_end = at_end;
    (HAS_WIDE ? solve_wide : solve_range)(&batch, root, first, count);
}

bool sums_can_pick(const struct policy *policy) {
    const struct player *player = policy->players;
    return sums_apply(policy->game) && player_losses(player) && player->strategy.preferences < 2 &&
           player->strategy.ties == TIES_HIGH;
}

/* In a position that a table does not list, all moves tie. */
static void pick_first_moves(const struct policy *policy, position_t position,
                             struct picked *picked) {
    const struct move_lists *lists = policy->players->lists;
    for (unsigned total = game_lowest_total(policy->game); total < lists->ids; total++) {
        const move_t *moves = move_lists_of(lists, total);
        move_t move = move_lists_first(lists, position, total);
        uint32_t move_index = 0;
        while (move && moves[move_index] != move)
            move_index++;
        picked->item[total][position % PICKED_POSITIONS] =
            picked->has_indices ? move_index : (uint32_t)move;
    }
}

void sums_pick(const struct policy *policy, position_t first, struct picked *picked) {
    const struct player *player = policy->players;
    struct batch batch;
    begin_batch(&batch, policy->game, player_losses(player));
    batch.tolerance = player->strategy.method == METHOD_SOLVED ? VALUES_TOLERANCE : 0;
    (HAS_WIDE ? pick_wide : pick_range)(&batch, player->lists, first, picked);
    for (position_t position = first; player->table && position < first + PICKED_POSITIONS;
         position++)
        if (!player->table->flags[position])
            pick_first_moves(policy, position, picked);
}
