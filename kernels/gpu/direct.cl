/* Steps four games on the GPU by direct play (direct.cl), with no graph. */
#include "direct.cl"
#include "gpu/dice.cl"

struct direct_game {
    ulong open;   /* The open chips. */
    uint sum;     /* Their sum, on a plain board. See `start_sum` in struct direct_form. */
    uint goes_on; /* All ones, or 0 once the game is over. */
};

/* Looks for each game's move among its roll's best ones, which are in local memory. A game that has
 * none there gets the move 0. Returns a bit for each that might have one elsewhere. */
INLINE uint try_best_moves(const struct work_group *group, const struct automaton *automaton,
                           const struct direct_game games[QUAD], const uint totals[QUAD],
                           ulong moves[QUAD]) {
    const struct best_moves *best = &automaton->direct.best;
    __local const uint *table =
        group->memory->words + group->task.local_counters + automaton->local_copy.offset / 2;
    __local const uint *rows[QUAD];
    uint legal_masks[QUAD];
    uint has_more[QUAD];
    uint unsure = 0;
    uint patterns = 1U << best->group_chips;
    HOLD(table);

    EACH_LANE(lane) {
        uint row = min(totals[lane] - best->first_roll, best->rolls);
        rows[lane] = table + row * best_row_words(best);
        legal_masks[lane] = games[lane].goes_on;
        has_more[lane] = row >= best->whole_rolls ? games[lane].goes_on & 1U << lane : 0;
        HOLD(rows[lane]);
    }

#pragma unroll 1
    for (uint place = 0, first = 0; place < best->groups * best->group_chips;
         place += 2 * best->group_chips, first += 2 * patterns) {
        EACH_LANE(lane) {
            uint chips = (uint)(games[lane].open >> place);
            __local const uint *pair = rows[lane] + BEST_MASKS;
            legal_masks[lane] &=
                pair[first | (chips & (patterns - 1))] &
                pair[(first + patterns) | (chips >> best->group_chips & (patterns - 1))];
        }
    }

    EACH_LANE(lane) {
        __local const uint *move = rows[lane] + 1 + (31 - (int)clz(legal_masks[lane]));
        moves[lane] = upsample(best->groups * best->group_chips > 32 ? move[BEST_HIGH] : 0, *move);
        unsure |= legal_masks[lane] ? 0 : has_more[lane];
    }
    return unsure;
}

/* Searches the lists in global memory for the moves of the games that have a bit in `unsure`. One
 * loop serves whichever they are, since they are usually few. An array that a variable indexes
 * would leave the registers, so each game's values are selected in turn. */
INLINE void search_moves(const struct work_group *group, const struct automaton *automaton,
                         const struct direct_game games[QUAD], const uint totals[QUAD],
                         ulong choices[QUAD], uint unsure, ulong moves[QUAD]) {
    struct lists lists = lists_of(group->tables, automaton);
    HOLD(lists.legal_masks);
    HOLD(lists.first_chunk);
    while (unsure) {
        uint own = unsure & -unsure;
        uint total = 0;
        ulong open = 0;
        ulong choice = 0;
        unsure ^= own;
        EACH_LANE(lane) {
            open = own >> lane & 1 ? games[lane].open : open;
            total = own >> lane & 1 ? totals[lane] : total;
            choice = own >> lane & 1 ? choices[lane] : choice;
        }
        /* On a plain board, the chip in place n is above n. */
        lists.reach = LOCAL_TABLES ? total : lists.reach;
        uint entry = find_move(lists, total, 0, open);
        if (entry == NO_MOVE)
            continue;
        if (CHOICES && automaton->lists.ties_end)
            entry = pick_among_ties(lists, entry, open, &choice);
        ulong move = lists.moves[entry];
        EACH_LANE(lane) {
            moves[lane] = own >> lane & 1 ? move : moves[lane];
            choices[lane] = own >> lane & 1 ? choice : choices[lane];
        }
    }
}

/* Takes a step in each game that is not over, and returns whether any of them goes on. */
INLINE bool take_direct_steps(const struct work_group *group, const struct automaton *automaton,
                              struct direct_game games[QUAD], const struct dice_throw rolls[QUAD],
                              ulong choices[QUAD]) {
    const struct dice_layout *dice = &group->task.dice;
    uint totals[QUAD];
    uint unsure = 0;
    ulong moves[QUAD] = {0, 0, 0, 0};
    uint any_goes_on = 0;
    bool has_picks = !LOCAL_TABLES && automaton->direct.picks;
    EACH_LANE(lane) {
        totals[lane] = dice->lowest_total + rolls[lane].first_die + rolls[lane].others;
    }
    if (automaton->direct.has_one_die) {
        EACH_LANE(lane) {
            if (rolls_one_die(group->tables, automaton, games[lane].open, games[lane].sum) &&
                !(has_picks && declines_one_die(group->tables, automaton, games[lane].open)))
                totals[lane] = dice->lowest_face + rolls[lane].first_die;
        }
    }

    EACH_LANE(lane) {
        unsure |= (uint)(games[lane].goes_on && totals[lane] <= games[lane].sum) << lane;
    }
    if (LOCAL_TABLES)
        unsure = try_best_moves(group, automaton, games, totals, moves);
    if (has_picks) {
        struct pick_table picks = picks_of(group->tables, automaton);
        EACH_LANE(lane) {
            ulong open = games[lane].open;
            if (unsure >> lane & 1)
                moves[lane] = picked_move(
                    lists_of(group->tables, automaton), open, totals[lane],
                    read_pick(picks, locate_pick(picks, open, totals[lane]), totals[lane]));
        }
    } else {
        search_moves(group, automaton, games, totals, choices, unsure, moves);
    }

    EACH_LANE(lane) {
        struct direct_game *game = &games[lane];
        game->open = open_after(group->tables, automaton, game->open, moves[lane]);
        game->goes_on = moves[lane] ? UINT_MAX : 0;
        game->sum -= game->goes_on & totals[lane];
        any_goes_on |= game->goes_on;
    }
    return any_goes_on;
}
