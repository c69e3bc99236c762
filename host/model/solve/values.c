#include "model/solve/values.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"
#include "model/solve/sums.h"

#include <math.h>

/* A position's value depends only on positions with fewer bits set, and is always summed in the
 * same order. The indices are cut into blocks, and a "layer" is the blocks whose first positions
 * have equally many bits set. A layer's blocks can be solved in parallel, with the same result on
 * any number of threads. */
enum { LEAST_BLOCK = 1 << 10, LEAST_BLOCK_OF_SUMS = 1 << 14, NO_LAYER = UINT8_MAX };

struct solver {
    const struct game *game;
    struct goal goal;
    struct values values;
    /* Finds the legal moves quickly. If NULL, the game's own function does. */
    struct move_lists *legal;
    double *at_end; /* By outcome: its loss. NULL unless the fast path of sums.h is taken. */
    position_t root;
    size_t block_size, blocks;
    uint8_t *layers; /* By block: its layer, or NO_LAYER once it needs no solving. */
};

static double final_loss(const struct solver *solver, unsigned outcome) {
    const struct game *game = solver->game;
    double gain = solver->goal.gains ? solver->goal.gains[outcome]
                                     : solver->goal.payoff(game, solver->goal.seat, outcome);
    return solver->goal.seat ? gain : -gain;
}

static double loss_of_rolls(const struct solver *solver, position_t position,
                            const struct rolls *rolls, move_t *moves) {
    const struct game *game = solver->game;
    const double *loss = solver->values.loss + game_index(game, position);
    unsigned seat = game->kind->seat(position);
    const struct player *player = solver->goal.seats[seat].player;
    bool follows = player && !solver->goal.seats[seat].chooses;
    double expected = 0;
    double at_end = final_loss(solver, game->kind->outcome(game, position));
    double sign = seat ? -1 : 1;

    EACH_ROLL(roll, rolls) {
        size_t count = player ? player_moves_quickly(player, game, position, roll, moves)
                       : solver->legal
                           ? move_lists_best(solver->legal, position, roll->total, moves)
                           : game->kind->moves(game, position, roll, moves);
        double sum = 0;
        double least = INFINITY;
        for (size_t i = 0; i < count; i++) {
            double after = *(loss - game_index(game, moves[i]));
            sum += after;
            least = sign * after < least ? sign * after : least;
        }
        expected += roll->chance * (!count ? at_end : follows ? sum / (double)count : sign * least);
    }
    return expected;
}

static void solve_position(const struct solver *solver, position_t position, move_t *moves) {
    const struct game *game = solver->game;
    bool offered = game_offers_one_die(game, position);
    double loss = loss_of_rolls(solver, position, &game->rolls[offered], moves);
    if (offered && game->rules.one_die.optional) {
        const struct player *player = solver->goal.seats[game->kind->seat(position)].player;
        double with_all = loss_of_rolls(solver, position, &game->rolls[false], moves);
        bool declines = player ? !player_rolls_one_die(player, game, position)
                               : is_clearly_less(with_all, loss);
        solver->values.declines_one_die[game_index(game, position)] = declines;
        loss = declines ? with_all : loss;
    }
    solver->values.loss[game_index(game, position)] = loss;
}

static void solve_block(const struct solver *solver, size_t block) {
    const struct game *game = solver->game;
    if (solver->at_end) {
        sums_solve(game, solver->at_end, solver->root, block * solver->block_size,
                   solver->block_size, &solver->values);
        return;
    }

    move_t *moves = game_new_moves(game);
    for (size_t index = block * solver->block_size; index < (block + 1) * solver->block_size;
         index++) {
        position_t position = game_position(game, index);
        if (!(position & ~solver->root) && game->kind->can_follow(game, position, solver->root))
            solve_position(solver, position, moves);
    }
    free(moves);
}

static size_t count_unsolved(const struct solver *solver) {
    size_t count = 0;
    for (size_t block = 0; block < solver->blocks; block++)
        count += solver->layers[block] != NO_LAYER;
    return count;
}

/* Returns false if it stopped early so that its progress can be saved. */
static bool solve_layer(const struct solver *solver, unsigned layer, size_t wanted,
                        const struct saved_progress *progress) {
    atomic_bool is_due = false;
    atomic_size_t left = count_unsolved(solver);
#pragma omp parallel for num_threads(team_size(solver->game->is_slow_to_solve)) schedule(dynamic)
    for (size_t block = 0; block < solver->blocks; block++) {
        if (solver->layers[block] != layer || is_due)
            continue;
        solve_block(solver, block);
        solver->layers[block] = NO_LAYER;
        if (progress_is_due(progress, 1 - (double)--left / (double)wanted))
            is_due = true;
    }
    return !is_due;
}

/* A block has all the positions of the lowest stacks, so its size is the stride of the next. */
static void cut_blocks(struct solver *solver) {
    const struct game *game = solver->game;
    solver->block_size = game->positions;
    for (unsigned bit = 0; bit < game->bits; bit++) {
        size_t stride = game_index(game, UINT64_C(1) << bit);
        if (stride >= (solver->at_end ? LEAST_BLOCK_OF_SUMS : LEAST_BLOCK) &&
            stride < solver->block_size)
            solver->block_size = stride;
    }

    solver->blocks = game->positions / solver->block_size;
    solver->layers = NEW_ARRAY(uint8_t, solver->blocks);
    for (size_t block = 0; block < solver->blocks; block++) {
        position_t first = game_position(game, block * solver->block_size);
        solver->layers[block] = first & ~solver->root ? NO_LAYER : (uint8_t)count_bits(first);
    }
}

struct values values_solve(const struct game *game, struct goal goal, position_t root) {
    struct solver solver = {
        game,
        goal,
        {large_array(game->positions, sizeof(double)), NEW_ARRAY(bool, game->positions)},
        .root = root};
    if (sums_apply(game) && !goal.seats->player)
        solver.at_end = NEW_ARRAY(double, game->outcomes);
    else if (move_lists_apply(game))
        solver.legal = move_lists_create(game, NULL);

    for (unsigned outcome = 0; solver.at_end && outcome < game->outcomes; outcome++)
        solver.at_end[outcome] = final_loss(&solver, outcome);
    cut_blocks(&solver);
    size_t wanted = count_unsolved(&solver);
    struct saved_progress progress = {
        game->is_slow_to_solve ? goal.disk_cache : NULL, goal.key,
        .arrays = {{solver.layers, solver.blocks},
                   {solver.values.loss, game->positions * sizeof(double)},
                   {solver.values.declines_one_die, game->positions}}};
    progress_begin(&progress);

    for (unsigned layer = 0; count_unsolved(&solver);)
        if (solve_layer(&solver, layer, wanted, &progress))
            layer++;
        else
            progress_save(&progress);

    if (progress.has_saved) /* The policy may be wanted again after the cache has dropped it. */
        progress_save(&progress);
    progress_end(&progress);
    free(solver.layers);
    free(solver.at_end);
    move_lists_destroy(solver.legal);
    return solver.values;
}

double values_of_rolling(const struct game *game, const struct values *values, struct goal goal,
                         position_t position, const struct rolls *rolls) {
    move_t *moves = game_new_moves(game);
    double expected =
        loss_of_rolls(&(struct solver){game, goal, .values = *values}, position, rolls, moves);
    free(moves);
    return expected;
}
