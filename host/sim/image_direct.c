/* Builds the tables of direct play, which searches a list of moves at each step. */
#include "sim/image.h"

#include "base/memory.h"
#include "solve/picks.h"

#include <math.h>
#include <string.h>

enum { MOST_LEAD_ROLLS = 6, GAMES_WORTH_FIRST_CHUNKS = 256 };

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

/* The walk's lists, as they lie in the image. They are valid only until the next table is added. */
static struct move_lists lists_in(const struct image *image, const struct walk *walk,
                                  const struct move_lists *found) {
    struct move_lists lists = *found;
    lists.moves = (move_t *)(image->bytes + (size_t)walk->moves * LINE_BYTES);
    lists.fits = (uint64_t *)(image->bytes + (size_t)walk->fits * LINE_BYTES);
    lists.ties_end =
        walk->ties_end ? (uint32_t *)(image->bytes + (size_t)walk->ties_end * LINE_BYTES) : NULL;
    return lists;
}

void image_add_moves(struct image *image, struct walk *walk, const struct game *game,
                     const struct move_lists *found, const struct strategy *ranking) {
    ranking = ranking ? ranking : &(struct strategy){.method = METHOD_RANKED};
    if (!game->board.is_plain)
        add_places(image, walk, game);
    walk->groups = found->groups;
    image_add_copy(image, found->first_chunk, (found->ids + 1) * sizeof *found->first_chunk,
                   &walk->first_chunk);
    image_add_unset(image, found->entries * sizeof *found->moves, &walk->moves);
    image_add_unset(image, move_lists_fits(found) * sizeof *found->fits, &walk->fits);
    if (ranking->ties == TIES_RANDOM)
        image_add_unset(image, found->entries * sizeof *found->ties_end, &walk->ties_end);
    struct move_lists lists = lists_in(image, walk, found);
    move_lists_order(found, game, ranking, &lists);
}

/* The first group's sums include the chips beyond the last group, which are never flipped. */
static void add_group_sums(struct image *image, struct walk *walk, const struct game *game) {
    uint16_t adds[MAX_GROUPS * GROUP_CHIPS] = {0};
    for (unsigned bit = 0; bit < game->bits; bit++)
        adds[bit] = game->board.is_plain ? game->number[bit] : game->board.worth[bit];
    uint16_t *sums =
        image_add(image, sizeof *sums * walk->groups * GROUP_PATTERNS, &walk->group_sums);
    for (unsigned bit = walk->groups * GROUP_CHIPS; bit < game->bits; bit++)
        sums[0] += adds[bit];
    for (unsigned first = 0; first < walk->groups * GROUP_CHIPS;
         first += GROUP_CHIPS, sums += GROUP_PATTERNS)
        for (unsigned open = 1; open < GROUP_PATTERNS; open++) {
            unsigned bit = first + (unsigned)__builtin_ctz(open);
            sums[open] = (uint16_t)(sums[open & (open - 1)] + adds[bit]);
        }
}

/* Writes a move of `first_chunks` on a board that is not plain, and returns whether it can be made
 * that way. `runs_on` has the places whose next place is interchangeable with them. */
static bool write_stacked_move(const struct board *board, position_t runs_on, move_t move,
                               uint64_t stacks[2]) {
    for (; move; move &= move - 1) {
        position_t stack = board->alike[__builtin_ctzll(move)];
        if (stacks[1] & stack || count_bits(stack & ~runs_on) > 1)
            return false;
        stacks[(stacks[0] & stack) != 0] |= stack;
    }
    return true;
}

static void add_first_chunks(struct image *image, struct walk *walk, const struct game *game,
                             const struct move_lists *found) {
    size_t words = first_chunk_words(found->groups), fits = (size_t)found->groups << GROUP_CHIPS;
    uint64_t *table = image_add(image, found->ids * words * sizeof *table, &walk->first_chunks),
             runs_on = 0;
    struct move_lists lists = lists_in(image, walk, found);
    for (unsigned bit = 0; bit < game->bits; bit++)
        runs_on |= game->board.alike[bit] >> 1 & UINT64_C(1) << bit;
    for (unsigned id = 1; id < lists.ids; id++) {
        const move_t *moves = move_lists_of(&lists, id);
        uint64_t *chunk = table + id * words;
        for (size_t place = 0; place < CHUNK_MOVES && moves[place]; place++) {
            uint64_t entry[2] = {0};
            if (game->board.is_plain)
                entry[0] = spread_groups(entry[1] = moves[place]);
            else if (write_stacked_move(&game->board, runs_on, moves[place], entry))
                chunk[FIRST_CHUNK_QUICK] |= UINT64_C(1) << place;
            memcpy(chunk + 2 * place, entry, sizeof entry);
        }
        chunk[FIRST_CHUNK_RUNS_ON] = runs_on;
        memcpy(chunk + FIRST_CHUNK_FITS, lists.fits + lists.first_chunk[id] * fits,
               fits * sizeof *chunk);
    }
}

/* Writes the entry of the lead that follows `from` after one roll. */
static void follow_roll(const struct policy *policy, const struct move_lists *lists,
                        const uint64_t from[2], const struct roll *roll, move_t *moves,
                        uint64_t to[2]) {
    memcpy(to, from, 2 * sizeof *to);
    if (from[0] == LEAD_IS_OVER)
        return;
    bool is_over = policy->players->strategy.method == METHOD_RANKED
                       ? !move_lists_best(lists, from[1], roll->total, moves)
                       : !policy_moves_quickly(policy, from[1], roll, moves);
    to[1] = is_over ? policy->game->kind->outcome(policy->game, from[1])
                    : game_after(policy->game, from[1], *moves);
    to[0] = is_over ? LEAD_IS_OVER : spread_groups(to[1]);
}

/* Builds the lead, the table of positions after a game's first rolls. It starts with one entry, the
 * start. Each roll turns an entry into several, in place: going backwards, none is overwritten
 * before it is read. */
static void add_lead(struct image *image, struct walk *walk, const struct policy *policy,
                     const struct move_lists *found, size_t most_entries) {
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
    struct move_lists lists = lists_in(image, walk, found);
    lead[0][0] = spread_groups(lead[0][1] = game->start);
    for (size_t step = 0, filled = 1; step < walk->lead_rolls; step++, filled *= rolls->count)
        for (size_t i = filled; i--;) {
            const uint64_t from[] = {lead[i][0], lead[i][1]};
            for (size_t roll = 0; roll < rolls->count; roll++)
                follow_roll(policy, &lists, from, &rolls->item[roll], moves,
                            lead[i * rolls->count + roll]);
        }
    free(moves);
}

/* An entry of the lead costs about as much to build as a game does to play, so their number is
 * limited by the games, and by what a ushort can index. */
static void add_cpu_tables(struct image *image, struct walk *walk, const struct policy *policy,
                           const struct move_lists *found, double games) {
    const struct game *game = policy->game;
    bool has_lead = !walk->ties_end && !walk->has_one_die && move_lists_apply(game);
    size_t entries = games / 64 < UINT16_MAX ? (size_t)(games / 64) : UINT16_MAX;
    add_lead(image, walk, policy, found, has_lead ? entries : 0);
    add_group_sums(image, walk, game);
    walk->picks_any = game->board.is_plain && strategy_picks_any_move(&policy->players->strategy);
    for (unsigned id = 1; id < found->ids; id++)
        walk->picks_any &= found->first_chunk[id + 1] - found->first_chunk[id] <= 2;
    /* The kernel finds a roll's first chunk by a ushort. A few games do not repay the table. */
    if (games >= (double)GAMES_WORTH_FIRST_CHUNKS && !walk->ties_end &&
        policy->players->strategy.method == METHOD_RANKED &&
        found->ids * first_chunk_words(found->groups) <= UINT16_MAX)
        add_first_chunks(image, walk, game, found);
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
                           const struct move_lists *found, size_t room) {
    struct best_moves *best = &walk->best;
    *best = lay_out_best(game, game->rolls[walk->has_one_die].item->total, found->ids, room);
    size_t words = best_row_words(best);
    walk->local_count = (uint32_t)((best->rolls + 1) * words * 2);
    uint32_t *table = image_add(image, walk->local_count * sizeof(uint16_t), &walk->local_from);
    struct move_lists lists = lists_in(image, walk, found);
    for (unsigned row = 0; row < best->rolls; row++) {
        const move_t *moves = move_lists_of(&lists, best->first_roll + row);
        write_best_row(table + row * words, best, moves);
        best->whole_rolls += best->whole_rolls == row && !moves[BEST_MOVES];
    }
}

static void add_picks(struct image *image, struct walk *walk, const struct policy *policy) {
    const struct picks *picks = policy->players->picks;
    walk->pick_bits = picks->bits;
    uint32_t *fields = image_add(image, (MAX_TOTAL + 2) * sizeof *fields, &walk->pick_fields);
    for (unsigned total = 1; total <= MAX_TOTAL + 1; total++)
        fields[total] =
            total < policy->players->lists->ids ? picks->fields[total].first : picks->bits;
    size_t offset = image->size, size = picks_bytes(policy);
    uint32_t *room = image_add_unset(image, size, &walk->picks);
    picks_prepare(policy);
    if (picks->words)
        image->borrowed[image->borrowed_count++] =
            (struct borrowed_table){offset, size, picks->words};
    else
        picks_derive(policy, memset(room, 0, size));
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

struct walk image_add_lists(struct image *image, const struct policy *policy,
                            const struct move_lists *found, bool is_for_cpu, double games,
                            size_t local_room) {
    const struct game *game = policy->game;
    bool is_ranked = policy->players->strategy.method == METHOD_RANKED;
    struct walk walk = {
        .form = FORM_DIRECT,
        .ends = game->outcomes,
        .start = game->start,
        .start_sum = game->board.is_plain ? game_sum(game, game->start) : ENDLESS_SUM,
        .scoring = game->rules.scoring,
    };
    set_one_die(&walk, game, &policy->players->strategy);
    image_add_moves(image, &walk, game, found, is_ranked ? &policy->players->strategy : NULL);
    if (is_for_cpu)
        add_cpu_tables(image, &walk, policy, found, games);
    else if (is_ranked && local_room && game->board.is_plain && !walk.ties_end)
        add_best_moves(image, &walk, game, found, local_room);
    if (game->outcome_of)
        image_add_copy(image, game->outcome_of, game->positions * sizeof *game->outcome_of,
                       &walk.outcomes);
    if (!is_ranked)
        add_picks(image, &walk, policy);
    return walk;
}
