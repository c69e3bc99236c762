/* The kernel for GPUs: plays the games of each piece, and counts how they end.
 *
 * A work-item plays a quad of four games at a time in registers, because they share their Philox
 * calls. A work-group plays part of one piece. It keeps the counters that fit in local memory, and
 * adds them to global memory once, at the end. gpu/work_group.cl lists the macros that select a
 * variant of this kernel. */
#include "gpu/game.cl"
#include "gpu/tournament.cl"
#include "match.cl"
#include "pairs.cl"

/* Counts how a game's end differs from the first walk's. See `counts_differences` in struct
 * piece. */
INLINE void compare_ends(const struct work_group *group, const struct walk *walk, uint end,
                         uint against) {
    uint first = walk->first_counter + group->ends;
    struct pair pair = {{0}};
    if (LOCAL_TABLES || group->piece.counts_differences) {
        count_one(group, first + group->ends + end - against);
        return;
    }
    add_difference(&pair, group->tables, group->piece.scores, end, against);
#pragma unroll
    for (uint i = 0; i < PAIR_COUNTERS; i++)
        if (pair.counter[i])
            add_to_counter(group, first + i, pair.counter[i]);
}

/* Updates a match's best end, and the bit mask of the seats that share it, with one seat's turn. */
INLINE void update_standing(const struct work_group *group, uint seat, uint end, uint *best,
                            uint *leaders) {
    bool leads = !seat || end < *best, ties = end == *best && (end || !group->piece.shut_wins);
    *leaders = (leads ? 0 : *leaders) | (uint)(leads || ties) << seat;
    *best = leads ? end : *best;
}

/* Counts how a walk's games ended. `wanted` has a bit for each game that lies in the piece's range.
 * With PAIRS, the call for the first walk saves its ends in `against`. */
INLINE void count_ends(const struct work_group *group, const struct walk_games *games, uint wanted,
                       bool is_first, uint against[QUAD]) {
    EACH_LANE(lane) {
        uint end = end_of(group, games, lane);
        against[lane] = is_first ? end : against[lane];
        if (wanted >> lane & 1)
            count_one(group, games->walk.first_counter + end);
        if (PAIRS && !is_first && wanted >> lane & 1)
            compare_ends(group, &games->walk, end, against[lane]);
    }
}

/* Plays a quad through all the piece's walks in step, and counts the results. Training that has no
 * trail plays it twice. */
INLINE void play_in_step(const struct work_group *group, const struct quad *quad, uint wanted,
                         struct walk_games games[WALKS_IN_STEP]) {
    uint against[QUAD] = {0, 0, 0, 0},
         plays = TRAINING && !LOCAL_TABLES && !group->piece.trail_bits ? 2 : 1;
#pragma unroll 1
    for (uint play = 0; play < plays; play++) {
        EACH_LANE(lane) {
            games->graph[lane].is_replay = play;
        }
        play_games(group, quad, games, wanted);
        EACH_WALK(w, group) {
            count_ends(group, &games[w], play ? 0 : wanted, !w, against);
        }
        if (TRAINING)
            credit_games(group, games->graph);
    }
}

/* Plays a quad through the piece's walks one after another, and counts who wins a match of one
 * round, or how the walks differ. */
INLINE void play_in_turn(const struct work_group *group, struct quad *quad, uint wanted) {
    uint best[QUAD] = {0, 0, 0, 0}, leaders[QUAD] = {0, 0, 0, 0};
#pragma unroll 1
    for (uint index = 0; index < group->piece.walks; index++) {
        /* Mesa's compiler crashes where a plain variable is passed as an array of one. */
        struct walk_games games[WALKS_IN_STEP];
        take_up_walk(group, games, index);
        EACH_LANE(lane) {
            if (MATCH && !LOCAL_TABLES && games->walk.starts)
                games->starts[lane] =
                    start_for_standing(group->tables, &games->walk, best[lane], leaders[lane]);
        }
        quad->stream.seat = MATCH ? index : 0;
        play_games(group, quad, games, wanted);
        if (!MATCH)
            count_ends(group, games, wanted, !index, best);
        EACH_LANE(lane) {
            if (MATCH)
                update_standing(group, index, end_of(group, games, lane), &best[lane],
                                &leaders[lane]);
        }
    }
    EACH_LANE(lane) {
        if (MATCH && wanted >> lane & 1)
            count_one(group, leaders[lane]);
    }
}

/* Plays one round of a quad's tournaments, and returns whether any of them goes on. */
INLINE bool play_round(const struct work_group *group, struct quad *quad,
                       struct tournament tournaments[QUAD], uint round) {
    quad->stream.purpose = round << ROUND_SHIFT;
#pragma unroll 1
    for (uint seat = 0; seat < group->piece.walks; seat++) {
        struct walk_games games[WALKS_IN_STEP];
        uint still_in = 0;
        EACH_LANE(lane) {
            still_in |= (tournaments[lane].still_in >> seat & 1) << lane;
        }
        take_up_walk(group, games, seat);
        quad->stream.seat = seat;
        play_games(group, quad, games, still_in);
        EACH_LANE(lane) {
            add_turn(group, &tournaments[lane], seat, end_of(group, games, lane));
        }
    }
    bool goes_on = false;
    EACH_LANE(lane) {
        end_round(group, &tournaments[lane], round);
        goes_on |= tournaments[lane].still_in != 0;
    }
    return goes_on;
}

/* Zeroes the work-group's counters, and copies its tables to local memory. */
INLINE void fill_local_memory(const struct work_group *group, uint item, uint items) {
    for (uint i = item; i < group->piece.local_counters; i += items)
        group->memory->words[i] = 0;
#pragma unroll 1
    for (uint index = 0; LOCAL_TABLES && index < group->piece.walks; index++) {
        struct walk walk = walk_at(group, index);
        for (uint i = item; i < walk.local_count; i += items) {
            uint entry = TABLE(ushort, group->tables, walk.local_from)[i];
            group->entries[walk.local_at + i] =
                DIRECT || CHOICES ? entry : local_node(group, &walk, entry);
        }
    }
}

/* Finds the piece that this work-group plays, by binary search. */
INLINE uint find_piece(__global const struct piece *pieces, uint first, uint end) {
    while (end - first > 1) {
        uint middle = first + (end - first) / 2;
        if (pieces[middle].first_group <= get_group_id(0))
            first = middle;
        else
            end = middle;
    }
    return first;
}

__kernel void play(ARENA_ARGUMENTS, __global const struct piece *restrict pieces, uint first_piece,
                   uint end_piece, __global uint *restrict out,
                   __local union local_memory *memory) {
    struct work_group group = {pieces[find_piece(pieces, first_piece, end_piece)],
                               .memory = memory};
    const struct piece *piece = &group.piece;
    uint item = (uint)get_local_id(0), items = (uint)get_local_size(0),
         turn = (uint)get_group_id(0) - piece->first_group;
    group.tables = (struct table_pointers)TABLES_OF(piece);
    group.entries = memory->entries + 2 * piece->local_counters;
    group.ends = group.tables.walks[piece->first_walk].ends;
    /* Work-groups are spread over the copies of the counters, to reduce contention on atomics. */
    group.counters = out + 2 * (piece->out + (size_t)piece->counters * (turn % piece->copies));
    fill_local_memory(&group, item, items);
    barrier(CLK_LOCAL_MEM_FENCE);

    struct walk_games games[WALKS_IN_STEP];
    EACH_WALK(w, &group) {
        take_up_walk(&group, &games[w], w);
    }
    uint skipped = (uint)(piece->first % QUAD), quads = (skipped + piece->games + QUAD - 1) / QUAD;
    /* Each pass of the loop is one round. So a work-item whose tournaments are short goes on to its
     * next quad, and does not wait for those that run in step with it. */
    struct tournament tournaments[QUAD];
    for (uint i = turn * items + item, round = 0; i < quads;) {
        struct quad quad = {{piece->seed, piece->purpose}, piece->first / QUAD + i};
        uint wanted = 0;
        EACH_LANE(lane) {
            bool is_wanted = i * QUAD + lane - skipped < piece->games;
            wanted |= (uint)is_wanted << lane;
            if (TOURNAMENT && !round)
                begin_tournament(&group, &tournaments[lane], is_wanted);
        }
        if (TOURNAMENT)
            round = play_round(&group, &quad, tournaments, round) ? round + 1 : 0;
        else if (MATCH || (PAIRS && WALKS_IN_STEP == 1))
            play_in_turn(&group, &quad, wanted);
        else
            play_in_step(&group, &quad, wanted, games);
        i += round ? 0 : piece->groups * items;
    }

    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = item; i < piece->local_counters; i += items)
        add_globally(&group, i, memory->words[i]);
}
