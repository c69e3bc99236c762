#include "model/solve/picks.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"
#include "model/solve/sums.h"

#include <string.h>

struct picks *picks_create(const struct game *game, const struct move_lists *lists) {
    struct picks *picks = NEW(struct picks);
    picks->lock = lock_create();
    picks->bits = game->rules.one_die.optional;
    for (unsigned total = 1; total < lists->ids; total++) {
        const move_t *moves = move_lists_of(lists, total);
        size_t count = (size_t)(move_lists_of(lists, total + 1) - moves);
        while (count > 1 && !moves[count - 1])
            count--;
        unsigned width =
            count > 1 && total >= game_lowest_total(game) ? highest_bit(count - 1) + 1 : 0;
        picks->fields[total] = (struct pick_field){picks->bits, (1U << width) - 1, moves};
        picks->bits += width;
    }
    return picks;
}

static size_t count_batches(const struct game *game) {
    return (game->positions + PICKED_POSITIONS - 1) / PICKED_POSITIONS;
}

static size_t words_of_a_batch(const struct picks *picks) {
    return (size_t)picks->bits * PICKED_POSITIONS / 32;
}

/* Readers fetch two words at a time, so there are two to spare. */
size_t picks_bytes(const struct policy *policy) {
    const struct picks *picks = policy->players->picks;
    return picks ? (count_batches(policy->game) * words_of_a_batch(picks) + 2) * sizeof(uint32_t)
                 : 0;
}

/* One move in all the positions of a batch that allow it. */
struct candidate {
    size_t count;
    position_t positions[PICKED_POSITIONS];
    move_t moves[PICKED_POSITIONS];
    struct roll roll;
};

/* Keeps the move at `move_index` wherever it is rated above the best so far. `best` is by entry of
 * `prefer`, and by position in the batch. */
static void keep_if_better(const struct policy *policy, const struct candidate *move,
                           uint32_t move_index, double best[][PICKED_POSITIONS],
                           uint32_t *move_indices) {
    const struct player *player = policy->players;
    struct situation situation = {policy->game, .survival = player->survival,
                                  .positions = move->positions, .roll = &move->roll};
    double ratings[MAX_PREFERENCES][PICKED_POSITIONS];
    uint8_t is_better[PICKED_POSITIONS];
    memset(is_better, player->strategy.ties == TIES_LOW, move->count);
    for (unsigned entry = player->strategy.preferences; entry--;) {
        player_rate(player, entry, &situation, move->moves, move->count, ratings[entry]);
        for (size_t i = 0; i < move->count; i++) {
            double rival = best[entry][move->positions[i] % PICKED_POSITIONS];
            is_better[i] =
                (ratings[entry][i] > rival) | ((ratings[entry][i] == rival) & is_better[i]);
        }
    }

    for (unsigned entry = 0; entry < player->strategy.preferences; entry++)
        for (size_t i = 0; i < move->count; i++) {
            double *own = &best[entry][move->positions[i] % PICKED_POSITIONS];
            *own = (const double[]){*own, ratings[entry][i]}[is_better[i]];
        }

    for (size_t i = 0; i < move->count; i++) {
        uint32_t *own = &move_indices[move->positions[i] % PICKED_POSITIONS];
        *own += (move_index - *own) * is_better[i];
    }
}

/* A formula is much quicker on many positions at once, so this goes through the moves, and not
 * through the positions. */
static void pick_by_formulas(const struct policy *policy, position_t first, unsigned total,
                             uint32_t *move_indices) {
    const struct move_lists *lists = policy->players->lists;
    position_t low = policy->game->start % PICKED_POSITIONS;
    double best[MAX_PREFERENCES][PICKED_POSITIONS];
    struct candidate candidate;
    candidate.roll = (struct roll){total, total, .chance = 1};
    memset(move_indices, 0, PICKED_POSITIONS * sizeof *move_indices);
    for (unsigned entry = 0; entry < policy->players->strategy.preferences; entry++)
        for (size_t i = 0; i < PICKED_POSITIONS; i++)
            best[entry][i] = -INFINITY;

    for (uint32_t chunk = lists->first_chunk[total], base = 0;
         chunk < lists->first_chunk[total + 1]; chunk++, base += CHUNK_MOVES)
        for (uint64_t legal = move_lists_legal(lists, chunk, first | low); legal;
             legal &= legal - 1) {
            uint32_t move_index = base + (unsigned)__builtin_ctzll(legal);
            move_t move = move_lists_of(lists, total)[move_index];
            candidate.count = 0;
            for (position_t open = move & low; open <= low; open = (open + 1) | (move & low)) {
                candidate.positions[candidate.count] = first | open;
                candidate.moves[candidate.count++] = move;
            }
            keep_if_better(policy, &candidate, move_index, best, move_indices);
        }
}

static void pick_by_asking(const struct policy *policy, position_t position, move_t *moves,
                           struct picked *picked) {
    const struct move_lists *lists = policy->players->lists;
    for (unsigned total = game_lowest_total(policy->game); total < lists->ids; total++) {
        const move_t *list = move_lists_of(lists, total);
        uint32_t move_index = 0;
        if (policy_moves_quickly(policy, position, &(struct roll){total, total, .chance = 1},
                                 moves))
            while (list[move_index] != *moves)
                move_index++;
        picked->item[total][position % PICKED_POSITIONS] = move_index;
    }
}

static void pick_batch(const struct policy *policy, position_t first, move_t *moves,
                       struct picked *picked) {
    const struct game *game = policy->game;
    if (sums_can_pick(policy))
        sums_pick(policy, first, picked);
    else if (policy->players->strategy.has_formulas)
        for (unsigned total = game_lowest_total(game); total < policy->players->lists->ids; total++)
            pick_by_formulas(policy, first, total, picked->item[total]);
    else
        for (position_t position = first;
             position < first + PICKED_POSITIONS && position < game->positions; position++)
            pick_by_asking(policy, position, moves, picked);
}

/* Each position's bits are first put together by themselves, for all positions at once. */
static void pack_batch(const struct policy *policy, position_t first, const struct picked *picked,
                       uint32_t *words) {
    enum { MOST_PARTS = MAX_TOTAL / 2 + 2 }; /* No list has more than 2^16 moves. */
    const struct game *game = policy->game;
    const struct picks *picks = policy->players->picks;
    uint32_t parts[MOST_PARTS][PICKED_POSITIONS];
    memset(parts, 0, (picks->bits / 32 + 2) * sizeof *parts);
    for (size_t i = 0;
         game->rules.one_die.optional && i < PICKED_POSITIONS && first + i < game->positions; i++)
        parts[0][i] = !policy_rolls_one_die(policy, first + i);

    for (unsigned total = game_lowest_total(game); total < policy->players->lists->ids; total++) {
        unsigned part = picks->fields[total].first / 32;
        unsigned shift = picks->fields[total].first % 32;
        for (size_t i = 0; i < PICKED_POSITIONS; i++) {
            parts[part][i] |= picked->item[total][i] << shift;
            parts[part + 1][i] |= picked->item[total][i] >> 1 >> (31 - shift);
        }
    }

    uint64_t held = 0; /* The lowest `bit` bits of the next word. */
    for (size_t i = 0, bit = 0, whole = picks->bits / 32, rest = picks->bits % 32;
         i < PICKED_POSITIONS; i++, bit = (bit + rest) % 32) {
        for (size_t part = 0; part < whole; part++) {
            held |= (uint64_t)parts[part][i] << bit;
            *words++ = (uint32_t)held;
            held >>= 32;
        }
        held |= (uint64_t)parts[whole][i] << bit;
        if (bit + rest >= 32) {
            *words++ = (uint32_t)held;
            held >>= 32;
        }
    }
}

void picks_derive(const struct policy *policy, uint32_t *words) {
    const struct game *game = policy->game;
    size_t each = words_of_a_batch(policy->players->picks);
#pragma omp parallel num_threads(team_size(game->is_slow_to_solve))
    {
        move_t *moves = game_new_moves(game);
        struct picked *picked = NEW(struct picked);
        picked->has_indices = true;
#pragma omp for schedule(dynamic, 8)
        for (size_t batch = 0; batch < count_batches(game); batch++) {
            position_t first = batch * PICKED_POSITIONS;
            if (!game->kind->can_follow(game, first | (game->start % PICKED_POSITIONS),
                                        game->start))
                continue;
            pick_batch(policy, first, moves, picked);
            pack_batch(policy, first, picked, words + batch * each);
        }
        free(picked);
        free(moves);
    }
}

void picks_prepare(const struct policy *policy) {
    struct picks *picks = policy->players->picks;
    if (!picks || policy->game->positions > MAX_POSITIONS)
        return;
    lock_take(picks->lock);
    if (!picks->words) {
        uint32_t *words = large_array(picks_bytes(policy), 1);
        picks_derive(policy, words);
        picks->words = words;
    }
    lock_release(picks->lock);
}
