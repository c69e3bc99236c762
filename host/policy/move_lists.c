#include "policy/move_lists.h"

#include "base/memory.h"
#include "game/chips.h"

#include <math.h>

struct rated_move {
    move_t move;            /* A move of 0 pads a chunk. */
    double rank, next_rank; /* `next_rank` breaks ties while formulas are being applied. */
    uint64_t order;
};

struct rated_moves {
    struct rated_move *item;
    size_t count, capacity;
};

static int best_first(const void *a, const void *b) {
    const struct rated_move *left = a, *right = b;
    if (left->rank != right->rank)
        return left->rank > right->rank ? -1 : 1;
    if (left->next_rank != right->next_rank)
        return left->next_rank > right->next_rank ? -1 : 1;
    return (left->order > right->order) - (left->order < right->order);
}

/* Sorts the moves by each entry of `prefer` in turn. A move's rank becomes minus the number of
 * groups of tied moves that are better. */
static void apply_formulas(const struct strategy *ranking, const struct situation *situation,
                           struct rated_move *rated, size_t count) {
    for (unsigned entry = 0; entry < ranking->preferences; entry++) {
        for (size_t i = 0; i < count; i++) {
            double value;
            strategy_rate(ranking, entry, situation, &rated[i].move, 1, &value);
            /* Totals that the dice cannot give are listed too, and may have no finite value. */
            rated[i].next_rank = isfinite(value) ? value : 0;
        }
        qsort(rated, count, sizeof *rated, best_first);
        struct rated_move last = {0};
        for (size_t i = 0; i < count; i++) {
            bool is_worse =
                i && (rated[i].rank != last.rank || rated[i].next_rank != last.next_rank);
            last = rated[i];
            rated[i].rank = i ? rated[i - 1].rank - is_worse : 0;
            rated[i].next_rank = 0;
        }
    }
}

static void list_roll(struct rated_moves *list, const struct game *game,
                      const struct strategy *ranking, const struct roll *roll, move_t *moves) {
    size_t count = roll->total <= dice_highest(&game->rules.dice)
                       ? chips_moves_uncovered(game, game->start, roll, moves)
                       : 0;
    size_t padded = count ? (count + CHUNK_MOVES - 1) / CHUNK_MOVES * CHUNK_MOVES : CHUNK_MOVES;
    RESERVE(list->item, list->capacity, list->count + padded);
    struct rated_move *rated = list->item + list->count;
    for (size_t i = 0; i < padded; i++)
        rated[i] = i < count
                       ? (struct rated_move){moves[i],
                                             ranking->has_formulas
                                                 ? 0
                                                 : strategy_rank(ranking, game, moves[i]),
                                             0, ranking->ties == TIES_LOW ? moves[i] : ~moves[i]}
                       : (struct rated_move){0};
    if (ranking->has_formulas)
        apply_formulas(ranking, &(struct situation){game, game->start, .roll = roll}, rated, count);
    else
        qsort(rated, count, sizeof *rated, best_first);
    list->count += padded;
}

/* Fills in which moves of a chunk each pattern of one group's open chips allows. A move needs its
 * own chips open, and any other chips that cover them shut. */
static void fill_fits(uint64_t *fits, const struct board *board, const move_t *chunk,
                      unsigned group) {
    uint64_t needing[GROUP_CHIPS] = {0}, barred[GROUP_CHIPS] = {0};
    for (unsigned i = 0; i < CHUNK_MOVES && chunk[i]; i++) {
        position_t shut = board_covers(board, chunk[i]) & ~chunk[i];
        fits[GROUP_PATTERNS - 1] |= UINT64_C(1) << i;
        for (unsigned chip = 0; chip < GROUP_CHIPS; chip++) {
            needing[chip] |= (chunk[i] >> group * GROUP_CHIPS >> chip & 1) << i;
            barred[chip] |= (shut >> group * GROUP_CHIPS >> chip & 1) << i;
        }
    }
    for (unsigned pattern = GROUP_PATTERNS - 1; pattern--;) {
        int closed = __builtin_ctz(~pattern);
        fits[pattern] = fits[pattern | 1U << closed] & ~needing[closed];
    }
    for (unsigned pattern = 0; board->back && pattern < GROUP_PATTERNS; pattern++)
        for (unsigned chip = 0; chip < GROUP_CHIPS; chip++)
            fits[pattern] &= pattern >> chip & 1 ? ~barred[chip] : UINT64_MAX;
}

static void find_ties(struct move_lists *lists, const struct rated_move *rated) {
    lists->ties_end = NEW_ARRAY(uint32_t, lists->entries);
    for (unsigned id = 1; id < lists->ids; id++) {
        uint32_t begin = lists->first_chunk[id] * CHUNK_MOVES,
                 end = lists->first_chunk[id + 1] * CHUNK_MOVES;
        for (uint32_t i = end; i-- > begin;)
            lists->ties_end[i] =
                i + 1 < end && rated[i + 1].rank == rated[i].rank ? lists->ties_end[i + 1] : i + 1;
    }
}

struct move_lists *move_lists_create(const struct game *game, const struct strategy *ranking) {
    struct move_lists *lists = NEW(struct move_lists);
    struct rated_moves list = {0};
    const struct rolls *rolls = &game->rolls[false];
    move_t *moves = game_new_moves(game);
    ranking = ranking ? ranking : strategy_builtin(game->kind, "random");
    lists->ids = rolls->item[rolls->count - 1].id + 1;
    lists->first_chunk = NEW_ARRAY(uint32_t, lists->ids + 1);
    RESERVE(list.item, list.capacity, (size_t)lists->ids * CHUNK_MOVES);
    for (unsigned id = 1; id < lists->ids; id++) {
        list_roll(&list, game, ranking,
                  id > MAX_TOTAL ? &rolls->item[id - MAX_TOTAL - 1] : &(struct roll){.total = id},
                  moves);
        lists->first_chunk[id + 1] = (uint32_t)(list.count / CHUNK_MOVES);
    }
    free(moves);

    lists->groups =
        highest_bit(game->movable | board_covers(&game->board, game->movable) | 1) / GROUP_CHIPS +
        1;
    lists->entries = list.count;
    lists->moves = NEW_ARRAY(move_t, list.count);
    for (size_t i = 0; i < list.count; i++)
        lists->moves[i] = list.item[i].move;
    lists->fits = NEW_ARRAY(uint64_t, move_lists_fits(lists));
    for (size_t row = 0; row < move_lists_fits(lists) / GROUP_PATTERNS; row++)
        fill_fits(lists->fits + row * GROUP_PATTERNS, &game->board,
                  lists->moves + row / lists->groups * CHUNK_MOVES,
                  (unsigned)(row % lists->groups));
    if (ranking->ties == TIES_RANDOM)
        find_ties(lists, list.item);
    free(list.item);
    return lists;
}

void move_lists_destroy(struct move_lists *lists) {
    if (!lists)
        return;
    free(lists->first_chunk);
    free(lists->moves);
    free(lists->fits);
    free(lists->ties_end);
    free(lists);
}

size_t move_lists_best(const struct move_lists *lists, position_t position, unsigned total,
                       move_t *moves) {
    size_t count = 0, end = (size_t)lists->first_chunk[total + 1] * CHUNK_MOVES;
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
