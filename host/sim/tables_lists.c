/* The tables of direct play: each roll's moves in a ranked strategy's order. */
#include "sim/tables.h"

#include "base/memory.h"

enum { GROUP_PATTERNS = 1 << GROUP_CHIPS };

struct entry {
    move_t move; /* 0 pads a chunk. */
    double rank;
    uint64_t order;
};

struct list {
    struct entry *entries;
    size_t count;
    size_t capacity;
};

static int best_first(const void *a, const void *b) {
    const struct entry *left = a, *right = b;
    if (left->rank != right->rank)
        return left->rank > right->rank ? -1 : 1;
    return (left->order > right->order) - (left->order < right->order);
}

static void list_roll(struct list *list, const struct policy *policy, unsigned roll,
                      move_t *moves) {
    const struct game *game = policy->game;
    const struct strategy *strategy = &policy->players[0].strategy;
    size_t count = game->kind->moves(game, game->start, &(struct roll){roll, 1}, moves);
    size_t padded = (count + CHUNK_MOVES - 1) / CHUNK_MOVES * CHUNK_MOVES;
    RESERVE(list->entries, list->capacity, list->count + padded);
    struct entry *entries = list->entries + list->count;
    for (size_t i = 0; i < padded; i++)
        entries[i] = i < count ? (struct entry){moves[i], strategy_rank(strategy, game, moves[i]),
                                                strategy->ties == TIES_LOW ? moves[i] : ~moves[i]}
                               : (struct entry){0};
    qsort(entries, count, sizeof *entries, best_first);
    list->count += padded;
}

/* A pattern of open chips allows the moves that need none of its closed ones. */
static void fill_fits(uint64_t *fits, const struct entry *chunk, unsigned group) {
    uint64_t needing[GROUP_CHIPS] = {0};
    fits[GROUP_PATTERNS - 1] = 0;
    for (unsigned i = 0; i < CHUNK_MOVES && chunk[i].move; i++) {
        fits[GROUP_PATTERNS - 1] |= UINT64_C(1) << i;
        for (unsigned chip = 0; chip < GROUP_CHIPS; chip++)
            needing[chip] |= (chunk[i].move >> group * GROUP_CHIPS >> chip & 1) << i;
    }
    for (unsigned pattern = GROUP_PATTERNS - 1; pattern--;) {
        int closed = __builtin_ctz(~pattern);
        fits[pattern] = fits[pattern | 1U << closed] & ~needing[closed];
    }
}

static void add_ties(struct tables *tables, const struct list *list) {
    const uint32_t *first_chunk = tables->layout.direct.first_chunk;
    uint32_t *ends = tables_add(tables, TABLE_TIES_END, list->count * sizeof *ends);
    for (unsigned roll = 1; roll <= MAX_TOTAL; roll++) {
        uint32_t begin = first_chunk[roll] * CHUNK_MOVES, end = first_chunk[roll + 1] * CHUNK_MOVES;
        for (uint32_t i = end; i-- > begin;) {
            bool ties_with_next = i + 1 < end && list->entries[i + 1].rank == list->entries[i].rank;
            ends[i] = ties_with_next ? ends[i + 1] : i + 1;
        }
    }
}

static struct direct_layout describe_board(const struct game *game) {
    unsigned at_most = game->rules.one_die.at_most;
    return (struct direct_layout){
        .start = game->start,
        .above_one_die = ~game->at_most[at_most < MAX_TOTAL ? at_most : MAX_TOTAL],
        .start_sum = game_sum(game, game->start),
        .one_die_when = game->rules.one_die.when,
        .one_die_at_most = at_most,
        .scoring = game->rules.scoring,
        .lowest_total = game->rolls[false].item[0].total,
        .lowest_face = game->rolls[true].item[0].total,
        .groups = (game->bits + GROUP_CHIPS - 1) / GROUP_CHIPS,
    };
}

void tables_add_lists(struct tables *tables, const struct policy *policy) {
    const struct game *game = policy->game;
    struct direct_layout *direct = &tables->layout.direct;
    *direct = describe_board(game);

    struct list list = {0};
    move_t *moves = game_new_moves(game);
    for (unsigned roll = 1; roll <= MAX_TOTAL; roll++) {
        if (roll < direct->lowest_total + tables->layout.rolls)
            list_roll(&list, policy, roll, moves);
        direct->first_chunk[roll + 1] = (uint32_t)(list.count / CHUNK_MOVES);
    }
    free(moves);

    move_t *listed = tables_add(tables, TABLE_MOVES, list.count * sizeof *listed);
    for (size_t i = 0; i < list.count; i++)
        listed[i] = list.entries[i].move;
    size_t rows = list.count / CHUNK_MOVES * direct->groups;
    uint64_t *fits = tables_add(tables, TABLE_FITS, rows * GROUP_PATTERNS * sizeof *fits);
    for (size_t row = 0; row < rows; row++)
        fill_fits(fits + row * GROUP_PATTERNS, list.entries + row / direct->groups * CHUNK_MOVES,
                  (unsigned)(row % direct->groups));
    if (policy->players[0].strategy.ties == TIES_RANDOM)
        add_ties(tables, &list);
    else
        tables->layout.choice_steps = 0;
    if (game->outcome_of)
        tables_add_copy(tables, TABLE_OUTCOMES, game->outcome_of,
                        game->positions * sizeof *game->outcome_of);
    free(list.entries);
}
