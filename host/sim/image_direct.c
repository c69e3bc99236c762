/* Builds the tables of direct play, which searches a list of moves at each step. */
#include "sim/image.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { MOST_LEAD_ROLLS = 6 };

static void add_places(struct image *image, struct walk *walk, const struct game *game) {
    const struct board *board = &game->board;
    uint64_t *place = image_add(image, sizeof *place * PLACE_FIELDS * game->bits, &walk->places);
    for (unsigned bit = 0; bit < game->bits; bit++, place += PLACE_FIELDS) {
        place[PLACE_ALIKE] = board->alike[bit];
        place[PLACE_COVER] = board->cover[bit];
        place[PLACE_VALUE] = game->number[bit];
        place[PLACE_WORTH] = board->worth[bit];
        place[PLACE_STRIDE] = board->stride[bit];
    }
}

void image_add_moves(struct image *image, struct walk *walk, const struct game *game,
                     const struct move_lists *lists) {
    if (!game->board.is_plain)
        add_places(image, walk, game);
    walk->groups = lists->groups;
    image_add_copy(image, lists->first_chunk, (lists->ids + 1) * sizeof *lists->first_chunk,
                   &walk->first_chunk);
    image_add_copy(image, lists->moves, lists->entries * sizeof *lists->moves, &walk->moves);
    image_add_copy(image, lists->fits, move_lists_fits(lists) * sizeof *lists->fits, &walk->fits);
}

/* The first group's sums include the chips beyond the last group, which are never flipped. */
static void add_group_sums(struct image *image, struct walk *walk, const struct game *game) {
    size_t count = (size_t)walk->groups << GROUP_CHIPS;
    uint16_t *sums = image_add(image, count * sizeof *sums, &walk->group_sums);
    for (size_t i = 0; i < count; i++) {
        size_t group = i >> GROUP_CHIPS;
        position_t chips = (i & lowest_bits(GROUP_CHIPS)) << group * GROUP_CHIPS,
                   beyond = group ? 0 : ~lowest_bits(walk->groups * GROUP_CHIPS);
        sums[i] = (uint16_t)game_sum(game, (chips | beyond) & game->start);
    }
}

/* Moves each roll's first chunk out of the lists, and into a table of its own. */
static void take_first_chunks(struct image *image, struct walk *walk, struct move_lists *lists) {
    size_t words = first_chunk_words(lists->groups), fits = (size_t)lists->groups << GROUP_CHIPS;
    uint64_t *table = image_add(image, lists->ids * words * sizeof *table, &walk->first_chunks);
    uint32_t kept = 0;
    for (unsigned total = 1; total < lists->ids; total++) {
        size_t first = lists->first_chunk[total], later = lists->first_chunk[total + 1] - first - 1;
        uint64_t *chunk = table + total * words;
        for (size_t place = 0; place < CHUNK_MOVES; place++) {
            chunk[2 * place + 1] = lists->moves[first * CHUNK_MOVES + place];
            chunk[2 * place] = spread_groups(chunk[2 * place + 1]);
        }
        memcpy(chunk + FIRST_CHUNK_FITS, lists->fits + first * fits, fits * sizeof *chunk);
        memmove(lists->fits + kept * fits, lists->fits + (first + 1) * fits,
                later * fits * sizeof *chunk);
        memmove(lists->moves + (size_t)kept * CHUNK_MOVES, lists->moves + (first + 1) * CHUNK_MOVES,
                later * CHUNK_MOVES * sizeof *lists->moves);
        lists->first_chunk[total] = kept;
        kept += (uint32_t)later;
    }
    lists->first_chunk[lists->ids] = kept;
    lists->entries = (size_t)kept * CHUNK_MOVES;
}

/* Writes the entry of the lead that follows `from` after one roll. The board must be plain. */
static void follow_roll(const struct policy *policy, const struct move_lists *lists,
                        const uint64_t from[2], const struct roll *roll, move_t *moves,
                        uint64_t to[2]) {
    memcpy(to, from, 2 * sizeof *to);
    if (from[0] == LEAD_IS_OVER)
        return;
    bool is_over = policy->players->strategy.method == METHOD_RANKED
                       ? !move_lists_best(lists, from[1], roll->total, moves)
                       : !policy_moves_quickly(policy, from[1], roll, moves);
    to[1] = is_over ? policy->game->kind->outcome(policy->game, from[1]) : from[1] ^ *moves;
    to[0] = is_over ? LEAD_IS_OVER : spread_groups(to[1]);
}

/* Builds the lead, the table of positions after a game's first rolls. It starts with one entry, the
 * start. Each roll turns an entry into several, in place: going backwards, none is overwritten
 * before it is read. */
static void add_lead(struct image *image, struct walk *walk, const struct policy *policy,
                     const struct move_lists *lists, size_t most_entries) {
    const struct game *game = policy->game;
    move_t *moves = game_new_moves(game);
    const struct rolls *rolls = &game->rolls[false];
    size_t entries = 1;
    walk->columns = rolls->count;
    for (; entries * rolls->count <= most_entries && walk->lead_rolls < MOST_LEAD_ROLLS &&
           walk->lead_rolls + 1 < game->max_steps;
         walk->lead_rolls++)
        entries *= rolls->count;
    uint64_t(*lead)[2] = image_add(image, entries * sizeof *lead, &walk->lead);
    lead[0][0] = spread_groups(lead[0][1] = game->start);
    for (size_t step = 0, filled = 1; step < walk->lead_rolls; step++, filled *= rolls->count)
        for (size_t i = filled; i--;) {
            const uint64_t from[] = {lead[i][0], lead[i][1]};
            for (size_t roll = 0; roll < rolls->count; roll++)
                follow_roll(policy, lists, from, &rolls->item[roll], moves,
                            lead[i * rolls->count + roll]);
        }
    free(moves);
}

/* An entry of the lead costs about as much to build as a game does to play, so their number is
 * limited by the games, and by what a ushort can index. */
static void add_cpu_tables(struct image *image, struct walk *walk, const struct policy *policy,
                           struct move_lists *lists, double games) {
    const struct game *game = policy->game;
    bool is_fixed = game->board.is_plain && !lists->ties_end;
    size_t entries = games / 64 < UINT16_MAX ? (size_t)(games / 64) : UINT16_MAX;
    add_lead(image, walk, policy, lists, is_fixed && !walk->has_one_die ? entries : 0);
    if (game->board.is_plain)
        add_group_sums(image, walk, game);
    if (is_fixed && policy->players->strategy.method == METHOD_RANKED)
        take_first_chunks(image, walk, lists);
}

static void write_best_row(uint32_t *row, const struct best_moves *best, const move_t *moves) {
    uint32_t patterns = 1U << best->group_chips;
    for (unsigned place = BEST_MOVES; place && *moves; place--, moves++) {
        row[place] = (uint32_t)*moves;
        row[BEST_HIGH + place] = (uint32_t)(*moves >> 32);
        move_t rest = *moves;
        for (uint32_t group = 0, *fits = row + BEST_FITS; group < best->groups; group++) {
            uint32_t needed = (uint32_t)rest % patterns;
            for (uint32_t open = needed; open < patterns; open = (open + 1) | needed)
                fits[open] |= 1U << (place - 1);
            rest >>= best->group_chips;
            fits += patterns;
        }
    }
}

/* The chance of a total with all the dice. */
static double chance_of(const struct game *game, unsigned total) {
    const struct roll *rolls = game->rolls[false].item;
    return total < rolls->total ? 0 : rolls[total - rolls->total].chance;
}

/* Lays out the best moves in at most `room` bytes. It leaves out the rarest rolls while they hardly
 * ever fall, and then takes smaller groups, which cost more lookups, and then leaves out more. */
static struct best_moves lay_out_best(const struct game *game, unsigned first, unsigned end,
                                      size_t room) {
    enum { MOST_GROUP_CHIPS = 8, LEAST_GROUP_CHIPS = 4 };
    static const double RARE = 5e-4;
    unsigned chips = highest_bit(game->movable | 1) + 1;
    struct best_moves best = {first, end - first,
                              .groups = (chips - 1) / (2 * MOST_GROUP_CHIPS) * 2 + 2};
    for (;;) {
        best.group_chips = (chips - 1) / best.groups + 1;
        if (!best.rolls ||
            (best.rolls + (size_t)1) * best_row_words(&best) * sizeof(uint32_t) <= room)
            return best;
        double low = chance_of(game, best.first_roll),
               high = chance_of(game, best.first_roll + best.rolls - 1);
        bool is_rare = fmin(low, high) < RARE && game->rules.one_die.when == ONE_DIE_NEVER;
        if (!is_rare && best.group_chips > LEAST_GROUP_CHIPS) {
            best.groups += 2;
        } else {
            best.rolls--;
            best.first_roll += low < high;
        }
    }
}

/* Adds the table of struct best_moves, for a plain board. */
static void add_best_moves(struct image *image, struct walk *walk, const struct game *game,
                           const struct move_lists *lists, size_t room) {
    struct best_moves *best = &walk->best;
    *best = lay_out_best(game, game->rolls[walk->has_one_die].item->total, lists->ids, room);
    size_t words = best_row_words(best);
    walk->local_count = (uint32_t)((best->rolls + 1) * words * 2);
    uint32_t *table = image_add(image, walk->local_count * sizeof(uint16_t), &walk->local_from);
    for (unsigned row = 0; row < best->rolls; row++) {
        const move_t *moves = move_lists_of(lists, best->first_roll + row);
        write_best_row(table + row * words, best, moves);
        best->whole_rolls += best->whole_rolls == row && !moves[BEST_MOVES];
    }
}

/* Joins the rule's condition for rolling one die with the strategy's own. */
static void set_one_die(struct walk *walk, const struct game *game,
                        const struct strategy *strategy) {
    const struct one_die *rule = &game->rules.one_die;
    bool always_declines = rule->optional && strategy->one_die == ONE_DIE_DECLINED;
    walk->has_one_die = rule->when != ONE_DIE_NEVER && !always_declines;
    walk->one_die_at_most =
        rule->optional ? strategy_one_die_limit(strategy, &game->rules) : UINT32_MAX;
    if (rule->when == ONE_DIE_HIGHEST)
        walk->above_one_die = ~game->at_most[rule->at_most < MAX_TOTAL ? rule->at_most : MAX_TOTAL];
    else if (rule->at_most < walk->one_die_at_most)
        walk->one_die_at_most = rule->at_most;
}

struct walk image_add_lists(struct image *image, const struct policy *policy, bool is_for_cpu,
                            double games, size_t local_room) {
    const struct game *game = policy->game;
    bool is_ranked = policy->players->strategy.method == METHOD_RANKED;
    const struct strategy *largest_first = &(struct strategy){.method = METHOD_RANKED};
    struct move_lists *lists =
        move_lists_create(game, is_ranked ? &policy->players->strategy : largest_first);
    struct walk walk = {
        .form = FORM_DIRECT,
        .ends = game->outcomes,
        .start = game->start,
        .start_sum = game->board.is_plain ? game_sum(game, game->start) : ENDLESS_SUM,
        .scoring = game->rules.scoring,
        .groups = lists->groups,
    };
    set_one_die(&walk, game, &policy->players->strategy);
    if (is_for_cpu)
        add_cpu_tables(image, &walk, policy, lists, games);
    else if (is_ranked && local_room && game->board.is_plain && !lists->ties_end)
        add_best_moves(image, &walk, game, lists, local_room);
    image_add_moves(image, &walk, game, lists);
    if (lists->ties_end)
        image_add_copy(image, lists->ties_end, lists->entries * sizeof *lists->ties_end,
                       &walk.ties_end);
    if (game->outcome_of)
        image_add_copy(image, game->outcome_of, game->positions * sizeof *game->outcome_of,
                       &walk.outcomes);
    move_lists_destroy(lists);
    if (!is_ranked)
        image_add_picks(image, &walk, policy);
    return walk;
}
