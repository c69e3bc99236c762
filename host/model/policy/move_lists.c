#include "model/policy/move_lists.h"

#include "base/memory.h"
#include "base/sort.h"
#include "base/thread.h"
#include "base/wide.h"
#include "model/game/chips.h"

#include <math.h>
#include <string.h>

enum { ENTRIES_WORTH_THREADS = 1 << 13 };

/* Totals that the dice cannot give are listed too. */
static struct roll roll_of(const struct game *game, unsigned id) {
    return id > MAX_TOTAL ? game->rolls[false].item[id - MAX_TOTAL - 1]
                          : (struct roll){.total = id};
}

struct move_lists *move_lists_find(const struct game *game) {
    struct move_lists *lists = NEW(struct move_lists);
    const struct rolls *rolls = &game->rolls[false];
    size_t capacity = 0;
    lists->groups =
        highest_bit(game->movable | board_covers(&game->board, game->movable) | 1) / GROUP_CHIPS +
        1;
    lists->ids = rolls->item[rolls->count - 1].id + 1;
    lists->first_chunk = NEW_ARRAY(uint32_t, lists->ids + 1);
    RESERVE(lists->moves, capacity, (size_t)lists->ids * CHUNK_MOVES + game->max_moves);

    for (unsigned id = 1; id < lists->ids; id++) {
        struct roll roll = roll_of(game, id);
        RESERVE(lists->moves, capacity, lists->entries + game->max_moves + CHUNK_MOVES);
        move_t *moves = lists->moves + lists->entries;
        size_t count = roll.total <= dice_highest(&game->rules.dice)
                           ? chips_moves_ignoring_cover(game, game->start, &roll, moves)
                           : 0;
        size_t padded = count ? (count + CHUNK_MOVES - 1) / CHUNK_MOVES * CHUNK_MOVES : CHUNK_MOVES;
        memset(moves + count, 0, (padded - count) * sizeof *moves);
        lists->entries += padded;
        lists->first_chunk[id + 1] = (uint32_t)(lists->entries / CHUNK_MOVES);
    }
    return lists;
}

/* One thread's work on the list of one roll. Its arrays have room for any roll's moves. */
struct ordering {
    const struct strategy *ranking;
    struct situation situation;
    move_t *moves;
    size_t count; /* Without the padding. */
    double *ratings;
    struct keyed *items, *spare;
};

/* The number of ratings by which moves are ordered, each breaking the ties of those before it. */
static unsigned count_ratings(const struct strategy *ranking) {
    return ranking->has_formulas ? ranking->preferences : ranking->preferences || ranking->weighted;
}

static void rate_all(const struct ordering *list, unsigned entry) {
    if (!list->ranking->has_formulas) {
        for (size_t i = 0; i < list->count; i++)
            list->ratings[i] = strategy_rank(list->ranking, list->situation.game, list->moves[i]);
        return;
    }
    strategy_rate(list->ranking, entry, &list->situation, list->moves, list->count, list->ratings);
    /* A formula may have no finite value for a total that the dice cannot give. */
    for (size_t i = 0; i < list->count; i++)
        list->ratings[i] = isfinite(list->ratings[i]) ? list->ratings[i] : 0;
}

/* The sort keeps the order of equals, so the rating that matters least goes first. */
static void sort_best_first(const struct ordering *list) {
    for (unsigned entry = count_ratings(list->ranking); entry--;) {
        rate_all(list, entry);
        for (size_t i = 0; i < list->count; i++)
            list->items[i] = (struct keyed){sort_key(-list->ratings[i]), list->moves[i]};
        sort_by_key(list->items, list->count, list->spare);
        for (size_t i = 0; i < list->count; i++)
            list->moves[i] = list->items[i].value;
    }
}

/* Fills `ties_end` for the entries of one roll, from `begin` up to `end`. The padding ties with the
 * last move. */
static void find_ties(const struct ordering *list, uint32_t begin, uint32_t end,
                      uint32_t *ties_end) {
    for (uint32_t i = begin; i < end; i++)
        ties_end[i] = end;
    for (unsigned entry = 0; entry < count_ratings(list->ranking); entry++) {
        rate_all(list, entry);
        for (uint32_t i = (uint32_t)list->count, worse = end; i-- > 1;) {
            worse = list->ratings[i] != list->ratings[i - 1] ? begin + i : worse;
            ties_end[begin + i - 1] =
                worse < ties_end[begin + i - 1] ? worse : ties_end[begin + i - 1];
        }
    }
}

/* Transposes a square of 64 by 64 bits, by swapping ever smaller squares. */
static inline void transpose(uint64_t *rows) {
    uint64_t mask = UINT32_MAX;
#pragma GCC unroll 6
    for (unsigned size = 32; size; size /= 2, mask ^= mask << size)
        for (unsigned first = 0; first < 64; first += 2 * size)
            for (unsigned i = first; i < first + size; i++) {
                uint64_t swapped = (rows[i] >> size ^ rows[i + size]) & mask;
                rows[i] ^= swapped << size;
                rows[i + size] ^= swapped;
            }
}

enum { HALF_CHIPS = GROUP_CHIPS / 2, HALF_PATTERNS = 1 << HALF_CHIPS };

/* Writes the moves that each pattern of half a group's open chips rules out. The arrays are by
 * chip. */
static inline void rule_out(const uint64_t *needing, const uint64_t *barred,
                            uint64_t ruled_out[HALF_PATTERNS]) {
    for (unsigned pattern = 0; pattern < HALF_PATTERNS; pattern++) {
        ruled_out[pattern] = 0;
        for (unsigned chip = 0; chip < HALF_CHIPS; chip++)
            ruled_out[pattern] |= pattern >> chip & 1 ? barred[chip] : needing[chip];
    }
}

/* Fills in which moves of a chunk each pattern of each group's open chips allows. A move needs its
 * own chips open, and any other chips that cover them shut. */
static void fill_legal_masks(uint64_t *legal_masks, const struct board *board, const move_t *chunk,
                             unsigned groups) {
    uint64_t needing[MAX_GROUPS * GROUP_CHIPS] = {0};
    uint64_t barred[MAX_GROUPS * GROUP_CHIPS] = {0};
    uint64_t moves = 0;
    memcpy(needing, chunk, CHUNK_MOVES * sizeof *chunk);
    transpose(needing);
    for (unsigned chip = 0; chip < MAX_CHIPS; chip++)
        moves |= needing[chip];
    if (board->back) {
        for (unsigned i = 0; i < CHUNK_MOVES; i++)
            barred[i] = board_covers(board, chunk[i]) & ~chunk[i];
        transpose(barred);
    }

    for (unsigned chip = 0; chip < groups * GROUP_CHIPS; chip += GROUP_CHIPS) {
        uint64_t by_low[HALF_PATTERNS];
        uint64_t by_high[HALF_PATTERNS];
        rule_out(needing + chip, barred + chip, by_low);
        rule_out(needing + chip + HALF_CHIPS, barred + chip + HALF_CHIPS, by_high);
        for (unsigned high = 0; high < HALF_PATTERNS; high++)
            for (unsigned low = 0; low < HALF_PATTERNS; low++)
                *legal_masks++ = moves & ~(by_high[high] | by_low[low]);
    }
}

static void order_roll(const struct move_lists *found, unsigned id, struct ordering list,
                       const struct move_lists *into) {
    const struct game *game = list.situation.game;
    const move_t *largest_first = move_lists_of(found, id);
    uint32_t begin = found->first_chunk[id] * CHUNK_MOVES;
    uint32_t end = found->first_chunk[id + 1] * CHUNK_MOVES;
    struct roll roll = roll_of(game, id);
    list.situation.roll = &roll;
    list.moves = memcpy(into->moves + begin, largest_first, (end - begin) * sizeof *list.moves);
    for (list.count = end - begin; list.count && !list.moves[list.count - 1];)
        list.count--;
    for (size_t i = 0; list.ranking->ties == TIES_LOW && i < list.count; i++)
        list.moves[i] = largest_first[list.count - 1 - i];
    sort_best_first(&list);
    if (into->ties_end)
        find_ties(&list, begin, end, into->ties_end);
    for (size_t chunk = found->first_chunk[id]; chunk < found->first_chunk[id + 1]; chunk++)
        fill_legal_masks(into->legal_masks + chunk * found->groups * GROUP_PATTERNS, &game->board,
                         into->moves + chunk * CHUNK_MOVES, found->groups);
}

WIDE static void order_roll_wide(const struct move_lists *found, unsigned id, struct ordering list,
                                 const struct move_lists *into) {
    order_roll(found, id, list, into);
}

void move_lists_order(const struct move_lists *found, const struct game *game,
                      const struct strategy *ranking, const struct move_lists *into) {
#pragma omp parallel num_threads(team_size(found->entries >= ENTRIES_WORTH_THREADS))
    {
        size_t room = count_ratings(ranking) ? game->max_moves : 0;
        struct ordering list = {ranking,
                                {game, .position = game->start},
                                .ratings = NEW_ARRAY(double, room),
                                .items = NEW_ARRAY(struct keyed, room),
                                .spare = NEW_ARRAY(struct keyed, room)};
        /* The highest rolls have the most moves, so they go first. */
#pragma omp for schedule(dynamic) nowait
        for (unsigned done = 1; done < found->ids; done++)
            (HAS_WIDE ? order_roll_wide : order_roll)(found, found->ids - done, list, into);
        free(list.ratings);
        free(list.items);
        free(list.spare);
    }
}

struct move_lists *move_lists_create(const struct game *game, const struct strategy *ranking) {
    struct move_lists *lists = move_lists_find(game);
    struct move_lists found = *lists;
    ranking = ranking ? ranking : &(struct strategy){.method = METHOD_RANKED, .ties = TIES_RANDOM};
    lists->moves = NEW_ARRAY(move_t, lists->entries);
    lists->legal_masks = NEW_ARRAY(uint64_t, move_lists_mask_count(lists));
    lists->ties_end = ranking->ties == TIES_RANDOM ? NEW_ARRAY(uint32_t, lists->entries) : NULL;
    move_lists_order(&found, game, ranking, lists);
    free(found.moves);
    return lists;
}

void move_lists_destroy(struct move_lists *lists) {
    if (!lists)
        return;
    free(lists->first_chunk);
    free(lists->moves);
    free(lists->legal_masks);
    free(lists->ties_end);
    free(lists);
}

size_t move_lists_best(const struct move_lists *lists, position_t position, unsigned total,
                       move_t *moves) {
    size_t count = 0;
    size_t end = (size_t)lists->first_chunk[total + 1] * CHUNK_MOVES;
    for (size_t entry = (size_t)lists->first_chunk[total] * CHUNK_MOVES; entry < end;
         entry += CHUNK_MOVES) {
        uint64_t legal = move_lists_legal(lists, entry / CHUNK_MOVES, position);
        if (legal && !count) {
            size_t best = entry + (unsigned)__builtin_ctzll(legal);
            *moves = lists->moves[best];
            if (!lists->ties_end)
                return 1;
            end = lists->ties_end[best];
        }
        for (legal &= lowest_bits((unsigned)(end - entry)); legal; legal &= legal - 1)
            moves[count++] = lists->moves[entry + (unsigned)__builtin_ctzll(legal)];
    }
    return count;
}
