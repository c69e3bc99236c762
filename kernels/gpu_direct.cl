/* One game of Chips without tables of positions. Each roll has a list of moves, best first. For a
 * chunk of 64 of them, one lookup per six chips tells which those chips allow, and the first group
 * of chips that allows none rules out the whole chunk. */

struct game {
    ulong open;
    uint sum;
    bool over;
};

INLINE struct game begin_game(const struct board *board, bool wanted) {
    struct game game = {board->layout->direct.start, board->layout->direct.start_sum, !wanted};
    return game;
}

INLINE bool is_over(const struct board *board, const struct game *game) {
    return game->over;
}

INLINE uint outcome_of(const struct board *board, const struct game *game) {
    uint scoring = board->layout->direct.scoring;
    if (scoring == SCORE_DIGITS)
        return TABLE(ushort, board->layout, TABLE_OUTCOMES)[game->open];
    return scoring == SCORE_SUM ? game->sum : (uint)popcount(game->open);
}

INLINE uint lowest_bit(ulong bits) {
    return (uint)popcount(~bits & (bits - 1));
}

INLINE ulong moves_that_fit(__global const struct layout *layout, uint chunk, ulong open) {
    uint groups = layout->direct.groups;
    __global const ulong *fits = TABLE(ulong, layout, TABLE_FITS) + (chunk * groups << GROUP_CHIPS);
    ulong moves = ~0UL;
    for (uint group = 0; group < groups && (moves || groups <= 4); group++) {
        moves &= fits[group << GROUP_CHIPS | (uint)(open & ((1 << GROUP_CHIPS) - 1))];
        open >>= GROUP_CHIPS;
    }
    return moves;
}

INLINE ulong tied_moves(__global const struct layout *layout, uint chunk, uint end, ulong open) {
    uint tied = end - chunk * CHUNK_MOVES;
    return moves_that_fit(layout, chunk, open) & (tied < CHUNK_MOVES ? (1UL << tied) - 1 : ~0UL);
}

/* Picks among the moves that fit and are rated as well as the first that does. */
INLINE uint pick_among_ties(__global const struct layout *layout, uint entry, ulong open,
                            ulong *choice) {
    uint end = TABLE(uint, layout, TABLE_TIES_END)[entry], ties = 0;
    for (uint chunk = entry / CHUNK_MOVES; chunk * CHUNK_MOVES < end; chunk++)
        ties += (uint)popcount(tied_moves(layout, chunk, end, open));
    uint pick = stream_take_choice(choice, ties);
    for (uint chunk = entry / CHUNK_MOVES; chunk * CHUNK_MOVES < end; chunk++) {
        ulong moves = tied_moves(layout, chunk, end, open);
        if (pick < popcount(moves)) {
            for (; pick; pick--)
                moves &= moves - 1;
            return chunk * CHUNK_MOVES + lowest_bit(moves);
        }
        pick -= (uint)popcount(moves);
    }
    return entry;
}

INLINE void take_step(const struct board *board, struct game *game, uint step, struct roll roll,
                      ulong *choice, uint coin) {
    __global const struct layout *layout = board->layout;
    __global const struct direct_layout *direct = &layout->direct;
    if (game->over)
        return;
    bool one_die = direct->one_die_when == ONE_DIE_SUM ? game->sum <= direct->one_die_at_most
                                                       : direct->one_die_when == ONE_DIE_HIGHEST &&
                                                             !(game->open & direct->above_one_die);
    uint total = one_die ? direct->lowest_face + roll.first_die : direct->lowest_total + roll.total;
    uint end = total <= game->sum ? direct->first_chunk[total + 1] : 0;
    for (uint chunk = direct->first_chunk[total]; chunk < end; chunk++) {
        ulong moves = moves_that_fit(layout, chunk, game->open);
        if (!moves)
            continue;
        uint entry = chunk * CHUNK_MOVES + lowest_bit(moves);
        if (CHOICES)
            entry = pick_among_ties(layout, entry, game->open, choice);
        game->open ^= TABLE(ulong, layout, TABLE_MOVES)[entry];
        game->sum -= total;
        return;
    }
    game->over = true;
}
