/* Lookup tables that find a strategy's best legal move quickly. Each roll has a list of its moves
 * on a full board of chips, best first. A few lookups tell which of 64 of them are legal in a
 * position, so the best is found without generating the rest. */
#ifndef CHIPS_MODEL_POLICY_MOVE_LISTS_H
#define CHIPS_MODEL_POLICY_MOVE_LISTS_H

#include "model/policy/strategy.h"

enum { GROUP_PATTERNS = 1 << GROUP_CHIPS };

/* kernels/layout.h describes these tables, at struct list_tables. Every roll id
 * from 1 to the last has at least one chunk. */
struct move_lists {
    unsigned groups;
    unsigned ids;          /* One more than the highest roll id. */
    uint32_t *first_chunk; /* By roll id, with one more entry for the end. */
    size_t entries;
    move_t *moves;
    uint64_t *legal_masks;
    uint32_t *ties_end; /* NULL unless ties are random. */
};

/* Whether the host can find a game's moves by lists: a total is all that the rules read of a roll,
 * and `allow` does not read the position. */
static inline bool move_lists_apply(const struct game *game) {
    return game->kind->has_move_lists && rules_flip_the_sum(&game->rules) &&
           !game->rules.allow_reads_position;
}

/* If `ranking` is NULL, all moves tie, as in random play, and the largest comes first. */
struct move_lists *move_lists_create(const struct game *game, const struct strategy *ranking);
void move_lists_destroy(struct move_lists *lists);

/* The two halves of move_lists_create(), so that several strategies can share the first. That finds
 * the moves, largest first, and gives lists without `legal_masks`. The second writes a strategy's
 * `moves`, `legal_masks` and, unless it is NULL, `ties_end`, into arrays that the caller has put in
 * `into`. */
struct move_lists *move_lists_find(const struct game *game);
void move_lists_order(const struct move_lists *found, const struct game *game,
                      const struct strategy *ranking, const struct move_lists *into);

/* The number of entries in `legal_masks`. */
static inline size_t move_lists_mask_count(const struct move_lists *lists) {
    return lists->entries / CHUNK_MOVES * lists->groups << GROUP_CHIPS;
}

static inline const move_t *move_lists_of(const struct move_lists *lists, unsigned id) {
    return lists->moves + (size_t)lists->first_chunk[id] * CHUNK_MOVES;
}

/* Returns a bit for each legal move of a chunk. */
static inline uint64_t move_lists_legal(const struct move_lists *lists, size_t chunk,
                                        position_t position) {
    const uint64_t *legal_masks = lists->legal_masks + chunk * lists->groups * GROUP_PATTERNS;
    uint64_t legal = UINT64_MAX;
    for (unsigned group = 0; group < lists->groups; group++, legal_masks += GROUP_PATTERNS)
        legal &= legal_masks[(position >> group * GROUP_CHIPS) % GROUP_PATTERNS];
    return legal;
}

/* Returns the best legal move, or 0 if there is none. */
static inline move_t move_lists_first(const struct move_lists *lists, position_t position,
                                      unsigned total) {
    size_t chunk = lists->first_chunk[total];
    uint64_t legal = move_lists_legal(lists, chunk, position);
    while ((chunk + 1 < lists->first_chunk[total + 1]) & !legal)
        legal = move_lists_legal(lists, ++chunk, position);
    unsigned move_index = (unsigned)__builtin_ctzll(legal | UINT64_C(1) << 63);
    return lists->moves[chunk * CHUNK_MOVES + move_index] & -(move_t)(legal != 0);
}

/* Writes the best legal move, and those that tie with it if ties are random. Returns how many it
 * wrote. In lists that were made with no ranking, all the legal moves tie. The game must pass
 * move_lists_apply(). */
size_t move_lists_best(const struct move_lists *lists, position_t position, unsigned total,
                       move_t *moves);

#endif
