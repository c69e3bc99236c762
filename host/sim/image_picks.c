/* Builds the `picks` of struct walk: every move of a policy, in a few bits each. */
#include "sim/image.h"

#include "base/memory.h"
#include "base/system.h"
#include "solve/sums.h"

/* For a policy that the solver's fast path does not serve, this does the work of sums_pick(). */
static void search_picks(const struct policy *policy, position_t first, move_t *moves,
                         struct picked *picked) {
    const struct move_lists *lists = policy->players->lists;
    for (size_t i = 0; i < PICKED_POSITIONS && first + i < policy->game->positions; i++) {
        const struct rolls *rolls = policy_rolls(policy, first + i);
        EACH_ROLL(roll, rolls) {
            const move_t *list = move_lists_of(lists, roll->total);
            uint32_t place = 0;
            if (policy_moves_quickly(policy, first + i, roll, moves))
                while (list[place] != *moves)
                    place++;
            picked->item[roll->total][i] = place;
        }
    }
}

static void pack(const struct policy *policy, position_t first, const uint32_t *fields,
                 const struct picked *picked, uint32_t *words) {
    const struct game *game = policy->game;
    unsigned top = dice_highest(&game->rules.dice), held = 0;
    uint64_t bits = 0;
    for (size_t i = 0; i < PICKED_POSITIONS; i++) {
        bits |= (uint64_t)(fields[1] && first + i < game->positions &&
                           !policy_rolls_one_die(policy, first + i))
                << held;
        held += fields[1];
        for (unsigned total = 1; total <= top; total++) {
            bits |= (uint64_t)picked->item[total][i] << held;
            held += fields[total + 1] - fields[total];
            if (held >= 32) {
                *words++ = (uint32_t)bits;
                bits >>= 32;
                held -= 32;
            }
        }
    }
}

void image_add_picks(struct image *image, struct walk *walk, const struct policy *policy) {
    const struct game *game = policy->game;
    const struct move_lists *lists = policy->players->lists;
    uint32_t fields[MAX_TOTAL + 2] = {0, game->rules.one_die.optional};
    unsigned lowest = game_lowest_total(game);
    for (unsigned total = 1; total < lists->ids; total++) {
        size_t count = (size_t)(move_lists_of(lists, total + 1) - move_lists_of(lists, total));
        while (count > 1 && !move_lists_of(lists, total)[count - 1])
            count--;
        fields[total + 1] = walk->pick_bits =
            fields[total] + (count > 1 && total >= lowest ? highest_bit(count - 1) + 1 : 0);
    }
    image_add_copy(image, fields, sizeof fields, &walk->pick_fields);
    size_t batches = (game->positions + PICKED_POSITIONS - 1) / PICKED_POSITIONS,
           each = (size_t)walk->pick_bits * PICKED_POSITIONS / 32;
    uint32_t *words = image_add(image, (batches * each + 2) * sizeof *words, &walk->picks);
#pragma omp parallel num_threads(system_threads()) if (game->is_slow_to_solve)
    {
        move_t *moves = game_new_moves(game);
        struct picked *picked = NEW(struct picked);
        picked->has_places = true;
#pragma omp for schedule(dynamic, 16)
        for (size_t batch = 0; batch < batches; batch++) {
            position_t first = batch * PICKED_POSITIONS;
            if (!game->kind->can_follow(game, first | (game->start % PICKED_POSITIONS),
                                        game->start))
                continue;
            if (sums_can_pick(policy))
                sums_pick(policy, first, picked);
            else
                search_picks(policy, first, moves, picked);
            pack(policy, first, fields, picked, words + batch * each);
        }
        free(picked);
        free(moves);
    }
}
