/* One game of the GPU shape, moved by the tables of a graph. */

struct game {
    uint node;
    uint settled_at; /* The step at which it stopped exploring. */
    bool replaying;  /* Training plays a game twice: first for its score, then to tally it. */
    ulong score;
};

INLINE struct game begin_game(const struct board *board, bool wanted) {
    struct game game = {wanted ? board->outcomes : 0, board->layout->has_policy ? UNSETTLED : 0,
                        false, 0};
    return game;
}

INLINE bool is_over(const struct board *board, const struct game *game) {
    return game->node < board->outcomes;
}

INLINE uint outcome_of(const struct board *board, const struct game *game) {
    return game->node;
}

/* Playing again costs less than a trail of steps would, which a GPU must keep on its stack. */
INLINE void begin_replay(const struct board *board, struct game *game, bool wanted) {
    game->score = TABLE(ulong2, board->layout, TABLE_REWARDS)[game->node].y;
    game->node = wanted ? board->outcomes : 0;
    game->replaying = true;
}

INLINE void tally(const struct board *board, uint key, ulong score) {
    uint visits = board->layout->first_tally + 2 * key;
    __global uint *total = board->counters + 2 * (size_t)(visits + 1);
    if (LOCAL_TALLIES) {
        uint low = (uint)score, high = (uint)(score >> 32);
        atomic_inc(board->local_counters + visits);
        high += atomic_add(board->local_counters + visits + 1, low) + low < low;
        if (high)
            atomic_add(total + 1, high);
    } else {
        atomic_inc(total - 2);
        add_to_counter(total, score);
    }
}

INLINE void take_step(const struct board *board, struct game *game, uint step, struct roll roll,
                      ulong *choice, uint coin) {
    __global const struct layout *layout = board->layout;
    bool one_die =
        !TWO_D6 && layout->offset[TABLE_ONE_DIE] && TABLE(uchar, layout, TABLE_ONE_DIE)[game->node];
    uint slot = game->node * board->rolls + (one_die ? roll.first_die : roll.total), edge = slot;
    if (CHOICES) {
        slot_t found = TABLE(slot_t, layout, TABLE_SLOTS)[slot];
        uint counts = (uint)(found >> INDEX_BITS), own = TRAINING ? counts >> INDEX_BITS / 2 : 0;
        uint pick = stream_take_choice(choice, counts & ((1U << INDEX_BITS / 2) - 1));
        if (own && (coin >= layout->explore || step > game->settled_at))
            pick = own - 1;
        else if (own && coin < stream_settle_below(layout->explore))
            game->settled_at = step;
        edge = (index_t)found + pick;
    }
    game->node = LOCAL_TABLE ? board->local_next[edge] : TABLE(index_t, layout, TABLE_NEXT)[edge];
    if (TRAINING && game->replaying && step >= game->settled_at && !is_over(board, game))
        tally(board, layout->credit == CREDIT_MOVE ? edge : game->node, game->score);
}
