/* Builds the tables of direct play, which searches a list of moves at each step. */
#include "engine/sim/table_buffer.h"

#include "base/memory.h"
#include "model/solve/picks.h"

#include <math.h>
#include <string.h>

enum { MOST_PREFIX_ROLLS = 6, GAMES_WORTH_FIRST_CHUNKS = 256 };

static void add_places(struct table_buffer *buffer, struct automaton *automaton,
                       const struct game *game) {
    const struct board *board = &game->board;
    uint64_t *place =
        buffer_add(buffer, sizeof *place * PLACE_FIELDS * game->bits, &automaton->lists.places);
    for (unsigned bit = 0; bit < game->bits; bit++, place += PLACE_FIELDS) {
        place[PLACE_ALIKE] = board->alike[bit];
        place[PLACE_COVER] = board->cover[bit];
        place[PLACE_VALUE] = game->number[bit];
        place[PLACE_WORTH] = board->worth[bit];
        place[PLACE_STRIDE] = board->stride[bit];
    }
}

/* The automaton's lists, as they lie in the table buffer. They are valid only until the next table
 * is added. */
static struct move_lists lists_in(const struct table_buffer *buffer,
                                  const struct automaton *automaton,
                                  const struct move_lists *found) {
    struct move_lists lists = *found;
    lists.moves = (move_t *)(buffer->bytes + (size_t)automaton->lists.moves * LINE_BYTES);
    lists.legal_masks =
        (uint64_t *)(buffer->bytes + (size_t)automaton->lists.legal_masks * LINE_BYTES);
    lists.ties_end =
        automaton->lists.ties_end
            ? (uint32_t *)(buffer->bytes + (size_t)automaton->lists.ties_end * LINE_BYTES)
            : NULL;
    return lists;
}

void buffer_add_moves(struct table_buffer *buffer, struct automaton *automaton,
                      const struct game *game, const struct move_lists *found,
                      const struct strategy *ranking) {
    ranking = ranking ? ranking : &(struct strategy){.method = METHOD_RANKED};
    if (!game->board.is_plain)
        add_places(buffer, automaton, game);
    automaton->lists.groups = found->groups;
    buffer_add_copy(buffer, found->first_chunk, (found->ids + 1) * sizeof *found->first_chunk,
                    &automaton->lists.first_chunk);
    buffer_add_unset(buffer, found->entries * sizeof *found->moves, &automaton->lists.moves);
    buffer_add_unset(buffer, move_lists_mask_count(found) * sizeof *found->legal_masks,
                     &automaton->lists.legal_masks);
    if (ranking->ties == TIES_RANDOM)
        buffer_add_unset(buffer, found->entries * sizeof *found->ties_end,
                         &automaton->lists.ties_end);
    struct move_lists lists = lists_in(buffer, automaton, found);
    move_lists_order(found, game, ranking, &lists);
}

/* The first group's sums include the chips beyond the last group, which are never flipped. */
static void add_group_sums(struct table_buffer *buffer, struct automaton *automaton,
                           const struct game *game) {
    uint16_t adds[MAX_GROUPS * GROUP_CHIPS] = {0};
    for (unsigned bit = 0; bit < game->bits; bit++)
        adds[bit] = game->board.is_plain ? game->number[bit] : game->board.worth[bit];
    uint16_t *sums = buffer_add(buffer, sizeof *sums * automaton->lists.groups * GROUP_PATTERNS,
                                &automaton->direct.group_sums);
    for (unsigned bit = automaton->lists.groups * GROUP_CHIPS; bit < game->bits; bit++)
        sums[0] += adds[bit];

    for (unsigned first = 0; first < automaton->lists.groups * GROUP_CHIPS;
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

static void add_first_chunks(struct table_buffer *buffer, struct automaton *automaton,
                             const struct game *game, const struct move_lists *found) {
    size_t words = first_chunk_words(found->groups);
    size_t legal_masks = (size_t)found->groups << GROUP_CHIPS;
    uint64_t *table =
        buffer_add(buffer, found->ids * words * sizeof *table, &automaton->direct.first_chunks);
    uint64_t runs_on = 0;
    struct move_lists lists = lists_in(buffer, automaton, found);
    for (unsigned bit = 0; bit < game->bits; bit++)
        runs_on |= game->board.alike[bit] >> 1 & UINT64_C(1) << bit;

    for (unsigned id = 1; id < lists.ids; id++) {
        const move_t *moves = move_lists_of(&lists, id);
        uint64_t *chunk = table + id * words;
        for (size_t rank = 0; rank < CHUNK_MOVES && moves[rank]; rank++) {
            uint64_t entry[2] = {0};
            if (game->board.is_plain)
                entry[0] = spread_groups(entry[1] = moves[rank]);
            else if (write_stacked_move(&game->board, runs_on, moves[rank], entry))
                chunk[FIRST_CHUNK_QUICK] |= UINT64_C(1) << rank;
            memcpy(chunk + 2 * rank, entry, sizeof entry);
        }
        chunk[FIRST_CHUNK_RUNS_ON] = runs_on;
        memcpy(chunk + FIRST_CHUNK_MASKS, lists.legal_masks + lists.first_chunk[id] * legal_masks,
               legal_masks * sizeof *chunk);
    }
}

/* Writes the entry of the prefix table that follows `from` after one roll. */
static void follow_roll(const struct policy *policy, const struct move_lists *lists,
                        const uint64_t from[2], const struct roll *roll, move_t *moves,
                        uint64_t to[2]) {
    memcpy(to, from, 2 * sizeof *to);
    if (from[0] == PREFIX_IS_OVER)
        return;
    bool is_over = policy->players->strategy.method == METHOD_RANKED
                       ? !move_lists_best(lists, from[1], roll->total, moves)
                       : !policy_moves_quickly(policy, from[1], roll, moves);
    to[1] = is_over ? policy->game->kind->outcome(policy->game, from[1])
                    : game_after(policy->game, from[1], *moves);
    to[0] = is_over ? PREFIX_IS_OVER : spread_groups(to[1]);
}

/* Builds the prefix table, the table of positions after a game's first rolls. It starts with one
 * entry, the start. Each roll turns an entry into several, in place: going backwards, none is
 * overwritten before it is read. */
static void add_prefix_table(struct table_buffer *buffer, struct automaton *automaton,
                             const struct policy *policy, const struct move_lists *found,
                             size_t most_entries) {
    const struct game *game = policy->game;
    move_t *moves = game_new_moves(game);
    const struct rolls *rolls = &game->rolls[false];
    size_t entries = 1;
    automaton->columns = rolls->count;
    for (; entries * rolls->count <= most_entries && automaton->prefix_rolls < MOST_PREFIX_ROLLS &&
           automaton->prefix_rolls + 1 < game->max_steps;
         automaton->prefix_rolls++)
        entries *= rolls->count;
    uint64_t(*prefix_table)[2] =
        buffer_add(buffer, entries * sizeof *prefix_table, &automaton->prefix_table);

    struct move_lists lists = lists_in(buffer, automaton, found);
    prefix_table[0][0] = spread_groups(prefix_table[0][1] = game->start);
    for (size_t step = 0, filled = 1; step < automaton->prefix_rolls;
         step++, filled *= rolls->count)
        for (size_t i = filled; i--;) {
            const uint64_t from[] = {prefix_table[i][0], prefix_table[i][1]};
            for (size_t roll = 0; roll < rolls->count; roll++)
                follow_roll(policy, &lists, from, &rolls->item[roll], moves,
                            prefix_table[i * rolls->count + roll]);
        }
    free(moves);
}

/* An entry of the prefix table costs about as much to build as a game does to play, so their number
 * is limited by the games, and by what a ushort can index. */
static void add_cpu_tables(struct table_buffer *buffer, struct automaton *automaton,
                           const struct policy *policy, const struct move_lists *found,
                           double games) {
    const struct game *game = policy->game;
    bool has_prefix_table =
        !automaton->lists.ties_end && !automaton->direct.has_one_die && move_lists_apply(game);
    size_t entries = games / 64 < UINT16_MAX ? (size_t)(games / 64) : UINT16_MAX;
    add_prefix_table(buffer, automaton, policy, found, has_prefix_table ? entries : 0);
    add_group_sums(buffer, automaton, game);
    automaton->direct.picks_any =
        game->board.is_plain && strategy_picks_any_move(&policy->players->strategy);
    for (unsigned id = 1; id < found->ids; id++)
        automaton->direct.picks_any &= found->first_chunk[id + 1] - found->first_chunk[id] <= 2;

    /* The kernel finds a roll's first chunk by a ushort. A few games do not repay the table. */
    if (games >= (double)GAMES_WORTH_FIRST_CHUNKS && !automaton->lists.ties_end &&
        policy->players->strategy.method == METHOD_RANKED &&
        found->ids * first_chunk_words(found->groups) <= UINT16_MAX)
        add_first_chunks(buffer, automaton, game, found);
}

static void write_best_row(uint32_t *row, const struct best_moves *best, const move_t *moves) {
    uint32_t patterns = 1U << best->group_chips;
    for (unsigned rank = BEST_MOVES; rank && *moves; rank--, moves++) {
        row[rank] = (uint32_t)*moves;
        row[BEST_HIGH + rank] = (uint32_t)(*moves >> 32);
        move_t rest = *moves;
        for (uint32_t group = 0, *legal_masks = row + BEST_MASKS; group < best->groups; group++) {
            uint32_t needed = (uint32_t)rest % patterns;
            for (uint32_t open = needed; open < patterns; open = (open + 1) | needed)
                legal_masks[open] |= 1U << (rank - 1);
            rest >>= best->group_chips;
            legal_masks += patterns;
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
        double low = chance_of(game, best.first_roll);
        double high = chance_of(game, best.first_roll + best.rolls - 1);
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
static void add_best_moves(struct table_buffer *buffer, struct automaton *automaton,
                           const struct game *game, const struct move_lists *found, size_t room) {
    struct best_moves *best = &automaton->direct.best;
    *best = lay_out_best(game, game->rolls[automaton->direct.has_one_die].item->total, found->ids,
                         room);
    size_t words = best_row_words(best);
    automaton->local_copy.length = (uint32_t)((best->rolls + 1) * words * 2);
    uint32_t *table = buffer_add(buffer, automaton->local_copy.length * sizeof(uint16_t),
                                 &automaton->local_copy.table);
    struct move_lists lists = lists_in(buffer, automaton, found);

    for (unsigned row = 0; row < best->rolls; row++) {
        const move_t *moves = move_lists_of(&lists, best->first_roll + row);
        write_best_row(table + row * words, best, moves);
        best->whole_rolls += best->whole_rolls == row && !moves[BEST_MOVES];
    }
}

static void add_picks(struct table_buffer *buffer, struct automaton *automaton,
                      const struct policy *policy) {
    const struct picks *picks = policy->players->picks;
    automaton->direct.pick_bits = picks->bits;
    uint32_t *fields =
        buffer_add(buffer, (MAX_TOTAL + 2) * sizeof *fields, &automaton->direct.pick_fields);
    for (unsigned total = 1; total <= MAX_TOTAL + 1; total++)
        fields[total] =
            total < policy->players->lists->ids ? picks->fields[total].first : picks->bits;

    size_t offset = buffer->size;
    size_t size = picks_bytes(policy);
    uint32_t *room = buffer_add_unset(buffer, size, &automaton->direct.picks);
    picks_prepare(policy);
    if (picks->words)
        buffer->borrowed[buffer->borrowed_count++] =
            (struct borrowed_table){offset, size, picks->words};
    else
        picks_derive(policy, memset(room, 0, size));
}

/* Joins the rule's condition for rolling one die with the strategy's own. */
static void set_one_die(struct automaton *automaton, const struct game *game,
                        const struct strategy *strategy) {
    const struct one_die *rule = &game->rules.one_die;
    bool always_declines = rule->optional && strategy->one_die == ONE_DIE_DECLINED;
    automaton->direct.has_one_die = rule->when != ONE_DIE_NEVER && !always_declines;
    automaton->direct.one_die_at_most =
        rule->optional ? strategy_one_die_limit(strategy, &game->rules) : UINT32_MAX;
    if (rule->when == ONE_DIE_HIGHEST)
        automaton->direct.above_one_die =
            ~game->at_most[rule->at_most < MAX_TOTAL ? rule->at_most : MAX_TOTAL];
    else if (rule->at_most < automaton->direct.one_die_at_most)
        automaton->direct.one_die_at_most = rule->at_most;
}

struct automaton buffer_add_direct(struct table_buffer *buffer, const struct policy *policy,
                                   const struct move_lists *found, bool is_for_cpu, double games,
                                   size_t local_room) {
    const struct game *game = policy->game;
    bool is_ranked = policy->players->strategy.method == METHOD_RANKED;
    struct automaton automaton = {
        .form = FORM_DIRECT,
        .terminals = game->outcomes,
        .direct.start = game->start,
        .direct.start_sum = game->board.is_plain ? game_sum(game, game->start) : ENDLESS_SUM,
        .direct.scoring = game->rules.scoring,
    };
    set_one_die(&automaton, game, &policy->players->strategy);
    buffer_add_moves(buffer, &automaton, game, found,
                     is_ranked ? &policy->players->strategy : NULL);
    if (is_for_cpu)
        add_cpu_tables(buffer, &automaton, policy, found, games);
    else if (is_ranked && local_room && game->board.is_plain && !automaton.lists.ties_end)
        add_best_moves(buffer, &automaton, game, found, local_room);
    if (game->outcome_of)
        buffer_add_copy(buffer, game->outcome_of, game->positions * sizeof *game->outcome_of,
                        &automaton.direct.outcomes);
    if (!is_ranked)
        add_picks(buffer, &automaton, policy);
    return automaton;
}
