/* One thread propagates the chances from position to position, in the order of play, so that they
 * are summed in the same order on every machine. Finding the moves is most of the work, so the
 * other threads meanwhile do that for the next "stretch" of positions, in batches. */
#include "model/solve/exact.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"
#include "model/solve/picks.h"
#include "model/solve/sums.h"

#include <math.h>

enum { BATCH = PICKED_POSITIONS, STRETCH_MOVES = 1 << 21, MOST_BATCHES = 32 };
static const uint32_t SEVERAL = UINT32_C(1) << 31;

/* The moves that the policy picks among in a batch of positions. For each possible roll, `item` has
 * the move's index, or 0 if there is none, or SEVERAL + their number and then the index of each. */
struct options {
    uint32_t *item;
    size_t count, capacity;
    size_t first[BATCH]; /* By position: where its items begin. */
    bool is_found[BATCH];
    struct picked *all; /* It replaces the rest where sums_pick() finds the moves. */
};

struct flow {
    const struct policy *policy;
    struct exact *exact;
    double *visits;
    const uint32_t
        *words;    /* The policy's picks, if it has derived them. No moves are sought then. */
    move_t *moves; /* For the thread that propagates. */
};

static void find_options(const struct policy *policy, size_t index, move_t *moves,
                         struct options *options) {
    position_t position = game_position(policy->game, index);
    const struct rolls *rolls = policy_rolls(policy, position);
    const struct player *player = policy->players;
    options->first[index % BATCH] = options->count;
    if (player->lists && player->strategy.method == METHOD_RANKED && !player->lists->ties_end) {
        RESERVE(options->item, options->capacity, options->count + rolls->count);
        uint32_t *item = options->item + options->count;
        EACH_ROLL(roll, rolls)
            *item++ =
                game_index(policy->game, move_lists_first(player->lists, position, roll->total));
        options->count = (size_t)(item - options->item);
        return;
    }

    EACH_ROLL(roll, rolls) {
        size_t count = policy_moves_quickly(policy, position, roll, moves);
        RESERVE(options->item, options->capacity, options->count + count + 1);
        if (count != 1)
            options->item[options->count++] = count ? SEVERAL + (uint32_t)count : 0;
        for (size_t i = 0; i < count; i++)
            options->item[options->count++] = game_index(policy->game, moves[i]);
    }
}

/* Marks the positions of a batch that play has reached so far, for find_batch(). */
static void mark_batch(const struct flow *flow, size_t first, struct options *options) {
    options->count = 0;
    for (size_t i = 0; !options->all && i < BATCH; i++)
        options->is_found[i] =
            first + i < flow->policy->game->positions && flow->visits[first + i] > 0;
}

static void find_batch(const struct policy *policy, size_t first, struct options *options) {
    if (options->all) {
        if (policy->game->kind->can_follow(policy->game, first + BATCH - 1, policy->game->start))
            sums_pick(policy, first, options->all);
        return;
    }
    move_t *moves = game_new_moves(policy->game);
    for (size_t i = 0; i < BATCH; i++)
        if (options->is_found[i])
            find_options(policy, first + i, moves, options);
    free(moves);
}

/* Passes a position's chance on to the positions that follow it, or to its outcome. */
static void hand_on(const struct flow *flow, size_t index, const struct options *options) {
    const struct game *game = flow->policy->game;
    position_t position = game_position(game, index);
    const struct rolls *rolls = policy_rolls(flow->policy, position);
    double *own = flow->visits + index;
    double reached = *own;
    *own = 0; /* Here it gathers the rolls that have no move. */
    if (flow->words) {
        const struct picks *picks = flow->policy->players->picks;
        EACH_ROLL(roll, rolls)
            *(own - picks_move(picks, flow->words, position, roll->total)) +=
                reached * roll->chance;
    } else if (options->all) {
        EACH_ROLL(roll, rolls)
            *(own - options->all->item[roll->total][index % BATCH]) += reached * roll->chance;
    } else {
        const uint32_t *item = options->item + options->first[index % BATCH];
        EACH_ROLL(roll, rolls) {
            uint32_t pick = *item++;
            double chance = reached * roll->chance;
            if (pick < SEVERAL)
                *(own - pick) += chance;
            else
                for (const uint32_t *end = item + (pick - SEVERAL); item < end; item++)
                    *(own - *item) += chance / (pick - SEVERAL);
        }
    }

    double ends = *own;
    *own = reached;
    flow->exact->mean_rolls += index ? reached : 0; /* Nobody rolls for an empty board. */
    flow->exact->chances[game->kind->outcome(game, position)] += ends;
    for (position_t bits = ends > 0 ? position : 0; bits; bits &= bits - 1)
        flow->exact->set_at_end[__builtin_ctzll(bits)] += ends;
}

static void hand_on_batch(const struct flow *flow, size_t first, struct options *options) {
    size_t positions = flow->policy->game->positions;
    for (size_t index = positions < first + BATCH ? positions : first + BATCH; index-- > first;) {
        if (flow->visits[index] == 0)
            continue;
        if (!flow->words && !options->all && !options->is_found[index % BATCH])
            find_options(flow->policy, index, flow->moves, options);
        hand_on(flow, index, options);
    }
}

/* The number of batches in a stretch. */
static size_t choose_stretch(const struct policy *policy) {
    const struct game *game = policy->game;
    size_t most_moves =
        (size_t)BATCH * game->rolls[false].count *
        (policy->players[0].strategy.ties == TIES_RANDOM ? game->max_moves / 4 + 1 : 1);
    return (size_t)fmax(system_threads(),
                        fmin(MOST_BATCHES, (double)STRETCH_MOVES / (double)most_moves));
}

/* Propagates the stretch of batches below `top`, and finds the moves of the next. `options` has
 * room for both. The first call has nothing to propagate, so it `only_finds`. */
static void take_stretch(const struct flow *flow, size_t top, size_t stretch, bool only_finds,
                         struct options *options) {
    size_t room = stretch ? 2 * stretch : 1;
    size_t next = top > stretch ? top - stretch : 0;
    size_t end = next > stretch ? next - stretch : 0;
    end = flow->words ? next : end;
    for (size_t batch = next; batch-- > end;)
        mark_batch(flow, batch * BATCH, &options[batch % room]);
#pragma omp parallel num_threads(team_size(!flow->words))
    {
#pragma omp single nowait
        for (size_t batch = top; !only_finds && batch-- > next;)
            hand_on_batch(flow, batch * BATCH, &options[batch % room]);
#pragma omp for schedule(dynamic) nowait
        for (size_t batch = end; batch < next; batch++)
            find_batch(flow->policy, batch * BATCH, &options[batch % room]);
    }
}

static void follow_in_parallel(struct flow *flow, struct digest key, bool keeps_visits) {
    const struct game *game = flow->policy->game;
    size_t stretch = choose_stretch(flow->policy);
    size_t left = game->positions;
    struct options *options = NEW_ARRAY(struct options, 2 * stretch);
    bool uses_sums = sums_can_pick(flow->policy) && !flow->words;
    for (size_t i = 0; uses_sums && i < 2 * stretch; i++)
        options[i].all = NEW(struct picked);

    struct saved_progress progress = {
        flow->policy->disk_cache, key,
        .arrays = {{&left, sizeof left},
                   {flow->visits, game->positions * sizeof(double)},
                   {flow->exact->chances, game->outcomes * sizeof(double)},
                   {&flow->exact->mean, sizeof *flow->exact - offsetof(struct exact, mean)}}};
    progress_begin(&progress);

    size_t top = (left + BATCH - 1) / BATCH;
    take_stretch(flow, top + stretch, stretch, true, options);
    while (left) {
        take_stretch(flow, top, stretch, false, options);
        top -= top < stretch ? top : stretch;
        left = top * BATCH;
        if (progress_is_due(&progress, 1 - (double)left / (double)game->positions))
            progress_save(&progress);
        /* Visits that are too many to save give their memory back as they are done with. */
        if (!keeps_visits && game->positions * sizeof(double) > MOST_SAVED_BYTES &&
            top % 1024 < stretch)
            flow->visits = allocated(realloc(flow->visits, (left + 1) * sizeof(double)));
    }

    progress_end(&progress);
    for (size_t i = 0; i < 2 * stretch; i++) {
        free(options[i].item);
        free(options[i].all);
    }
    free(options);
}

double *exact_follow(const struct policy *policy, struct digest key, struct exact *exact,
                     bool keeps_visits) {
    const struct game *game = policy->game;
    if (!game->is_slow_to_solve)
        picks_prepare(policy);
    struct flow flow = {policy, exact, large_array(game->positions, sizeof(double)),
                        player_packed_picks(policy->players), game_new_moves(game)};
    struct options options = {NEW_ARRAY(uint32_t, BATCH), .capacity = BATCH};
    exact->chances = NEW_ARRAY(double, game->outcomes);
    flow.visits[game->positions - 1] = 1;
    if (game->is_slow_to_solve)
        follow_in_parallel(&flow, key, keeps_visits);
    else
        for (size_t batch = (game->positions + BATCH - 1) / BATCH; batch--; options.count = 0)
            hand_on_batch(&flow, batch * BATCH, &options);
    free(options.item);
    free(flow.moves);
    return flow.visits;
}
