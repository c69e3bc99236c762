/* The kernel for GPUs: plays the games of each piece, and counts how they end.
 *
 * A work-item plays a quad of four games at a time in registers, because they share their Philox
 * calls. A work-group plays part of one piece. It keeps the counters that fit in local memory, and
 * adds them to global memory once, at the end. gpu_group.cl lists the macros that select a variant
 * of this kernel. */
#include "gpu_game.cl"
#include "gpu_tournament.cl"
#include "match.cl"
#include "pairs.cl"

/* Takes the next roll of each game from its dice word in `bits`. */
INLINE void roll_dice(const struct group *group, uint bits[QUAD], struct roll rolls[QUAD]) {
    __global const struct dice_layout *dice = &group->piece->dice;
    __global const ushort *rise = TABLE(ushort, group->tables, dice->weights);
    EACH_LANE(lane) {
        uint faces = TWO_D6 ? stream_take_face(&bits[lane], 36) : 0;
        rolls[lane].total = faces - 5 * (faces * 43 >> 8); /* 43 / 256 is near enough to 1 / 6. */
        rolls[lane].first_die = 0;
    }
    for (uint die = 0; !TWO_D6 && die < dice->count; die++) {
        uint rises = dice->weights ? *rise++ : 0;
        EACH_LANE(lane) {
            uint face = stream_take_face(&bits[lane], dice->sides[die]),
                 number = dice->weights ? 0 : face;
            for (uint i = 0; i < rises; i++)
                number += face >= rise[2 * i] ? rise[2 * i + 1] : 0;
            rolls[lane].total += number;
            if (die == 0)
                rolls[lane].first_die = number;
        }
        rise += 2 * rises;
    }
    EACH_LANE(lane) {
        if (!TWO_D6 && dice->columns)
            rolls[lane].total = TABLE(ushort, group->tables, dice->columns)[rolls[lane].total];
    }
}

/* Draws one dice word for each game of a quad, and redraws any that is rejected. */
INLINE philox4x32_ctr_t draw_dice(const struct group *group, struct stream stream, ulong quad,
                                  uint word) {
    philox4x32_ctr_t dice = stream_quad(stream, quad, stream_place(SEQUENCE_DICE, word, 0));
    EACH_LANE(lane) {
        dice.v[lane] = stream_accept_dice(stream, group->piece->dice.batch, quad * QUAD + lane,
                                          word, dice.v[lane]);
    }
    /* Return a copy, or inlining leaves an intrinsic that Oclgrind lacks. */
    return (philox4x32_ctr_t){{dice.v[0], dice.v[1], dice.v[2], dice.v[3]}};
}

INLINE void draw_choices(struct stream stream, ulong quad, uint word, ulong choices[QUAD]) {
    philox4x32_ctr_t high = stream_quad(stream, quad, stream_place(SEQUENCE_CHOICE_HIGH, word, 0));
    philox4x32_ctr_t low = stream_quad(stream, quad, stream_place(SEQUENCE_CHOICE_LOW, word, 0));
    EACH_LANE(lane) {
        choices[lane] = (ulong)high.v[lane] << 32 | low.v[lane];
    }
}

/* Four consecutive games, and their first two dice words. All the walks share those words, except
 * in a match, where each seat draws its own. */
struct quad {
    struct stream stream;
    ulong number; /* The first game's number, divided by QUAD. */
    philox4x32_ctr_t first_word, second_word;
    bool wanted[QUAD]; /* Whether each game lies in the piece's range. */
};

INLINE bool are_over(__global const struct walk *walk, const struct game games[QUAD]) {
    bool over = true;
    EACH_LANE(lane) {
        over &= is_over(walk, &games[lane]);
    }
    return over;
}

/* Plays a quad's games through one walk, until all four are over. */
INLINE void walk_quad(const struct group *group, __global const struct walk *walk,
                      const struct quad *quad, struct game games[QUAD]) {
    __global const struct piece *piece = group->piece;
    uint rolls_per_word = TWO_D6 ? ROLLS_OF_2D6 : piece->dice.batch.rolls, choice_word = 0,
         next_choice = 0;
    ulong choices[QUAD] = {0, 0, 0, 0};
    philox4x32_ctr_t dice = quad->first_word, coins = {{0, 0, 0, 0}};
    for (uint word = 0, step = 0; !are_over(walk, games) && step < piece->dice.max_steps; word++) {
        if (word == 1)
            dice = quad->second_word;
        if (word > 1)
            dice = draw_dice(group, quad->stream, quad->number, word);
        for (uint i = 0; i < rolls_per_word && !(CHOICES && are_over(walk, games)); i++, step++) {
            if (CHOICES && step == next_choice) {
                draw_choices(quad->stream, quad->number, choice_word++, choices);
                next_choice += piece->dice.choice_steps;
            }
            if (TRAINING && piece->has_policy && step % 2 == 0)
                coins = stream_quad(quad->stream, quad->number,
                                    stream_place(SEQUENCE_COINS, step / 2, 0));
            struct roll rolls[QUAD];
            roll_dice(group, dice.v, rolls);
            EACH_LANE(lane) {
                take_step(group, walk, &games[lane], rolls[lane], &choices[lane],
                          stream_coin(coins.v[lane], step));
            }
        }
    }
}

/* Adds the differences between this walk's scores and the first walk's to its PAIR_COUNTERS. The
 * call for the first walk saves its ends in `best`. */
INLINE void compare_ends(const struct group *group, __global const struct walk *walk,
                         const struct quad *quad, const struct game games[QUAD], bool is_first,
                         uint best[QUAD]) {
    struct pair pair = {{0}};
    EACH_LANE(lane) {
        uint end = end_of(group, walk, &games[lane]);
        best[lane] = is_first ? end : best[lane];
        if (quad->wanted[lane] && end != best[lane])
            add_difference(&pair, group->tables, group->piece->scores, end, best[lane]);
    }
#pragma unroll
    for (uint i = 0; i < PAIR_COUNTERS; i++)
        if (pair.counter[i])
            add_to_counter(group, walk->first_counter + walk->ends + i, pair.counter[i]);
}

INLINE void draw_first_words(const struct group *group, struct quad *quad) {
    quad->first_word = draw_dice(group, quad->stream, quad->number, 0);
    quad->second_word = draw_dice(group, quad->stream, quad->number, 1);
}

/* Updates a match's best end, and the bit mask of the seats that share it, with one seat's turn. */
INLINE void update_standing(const struct group *group, uint seat, uint end, uint *best,
                            uint *leaders) {
    bool leads = !seat || end < *best, ties = end == *best && (end || !group->piece->shut_wins);
    *leaders = (leads ? 0 : *leaders) | (uint)(leads || ties) << seat;
    *best = leads ? end : *best;
}

/* Plays a quad through every walk of the piece, and counts the results. */
INLINE void play_quad(const struct group *group, struct quad *quad) {
    __global const struct walk *first = group->tables.walks + group->piece->first_walk;
    bool is_match = CONTEST && group->piece->contest == CONTEST_MATCH;
    uint best[QUAD] = {0, 0, 0, 0}, leaders[QUAD] = {0, 0, 0, 0};
    if (!CONTEST)
        draw_first_words(group, quad);
    for (__global const struct walk *walk = first; walk < first + group->piece->walks; walk++) {
        struct game games[QUAD];
        quad->stream.seat = is_match ? (uint)(walk - first) : 0;
        if (CONTEST && (is_match || walk == first))
            draw_first_words(group, quad);
        EACH_LANE(lane) {
            games[lane] = begin_game(group, walk, quad->wanted[lane]);
            if (CONTEST && walk->starts)
                games[lane].graph.node =
                    start_for_standing(group->tables, walk, best[lane], leaders[lane]);
        }
        walk_quad(group, walk, quad, games);
        EACH_LANE(lane) {
            if (is_match)
                update_standing(group, quad->stream.seat, end_of(group, walk, &games[lane]),
                                &best[lane], &leaders[lane]);
            else if (quad->wanted[lane])
                count_one(group, walk->first_counter + end_of(group, walk, &games[lane]));
        }
        if (CONTEST && !is_match)
            compare_ends(group, walk, quad, games, walk == first, best);
#if TRAINING
        EACH_LANE(lane) {
            credit_game(group, walk, &games[lane].graph, quad->wanted[lane]);
        }
        if (!group->piece->trail_bits)
            walk_quad(group, walk, quad, games);
#endif
    }
    EACH_LANE(lane) {
        if (is_match && quad->wanted[lane])
            count_one(group, leaders[lane]);
    }
}

/* Plays one round of a quad's tournaments, and returns whether any of them goes on. */
INLINE bool play_round(const struct group *group, struct quad *quad,
                       struct tournament tournaments[QUAD], uint round) {
    quad->stream.purpose = round << ROUND_SHIFT;
    for (uint seat = 0; seat < group->piece->walks; seat++) {
        __global const struct walk *walk = group->tables.walks + group->piece->first_walk + seat;
        struct game games[QUAD];
        quad->stream.seat = seat;
        draw_first_words(group, quad);
        EACH_LANE(lane) {
            games[lane] = begin_game(group, walk, tournaments[lane].still_in >> seat & 1);
        }
        walk_quad(group, walk, quad, games);
        EACH_LANE(lane) {
            add_turn(group, &tournaments[lane], seat, end_of(group, walk, &games[lane]));
        }
    }
    bool goes_on = false;
    EACH_LANE(lane) {
        end_round(group, &tournaments[lane], round);
        goes_on |= tournaments[lane].still_in != 0;
    }
    return goes_on;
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
                   uint end_piece, __global uint *restrict out, __local union local_word *memory) {
    __global const struct piece *piece = &pieces[find_piece(pieces, first_piece, end_piece)];
    uint item = (uint)get_local_id(0), items = (uint)get_local_size(0),
         turn = (uint)get_group_id(0) - piece->first_group;
    /* Work-groups are spread over the copies of the counters, to reduce contention on atomics. */
    struct group group = {piece, TABLES_OF(piece), memory,
                          out + 2 * (piece->out + (size_t)piece->counters * (turn % piece->copies)),
                          piece->local_counters};

    for (uint i = item; i < group.kept_locally; i += items)
        memory[i].counter = 0;
    for (uint w = 0; LOCAL_TABLES && w < piece->walks; w++) {
        __global const struct walk *walk = group.tables.walks + piece->first_walk + w;
        for (uint i = item; i < walk->local_count; i += items)
            *local_entry(&group, walk, i) = TABLE(ushort, group.tables, walk->local_from)[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint skipped = (uint)(piece->first % QUAD), quads = (skipped + piece->games + QUAD - 1) / QUAD;
    /* Each pass of the loop is one round. So a work-item whose tournaments are short goes on to its
     * next quad, and does not wait for those that run in step with it. */
    struct tournament tournaments[QUAD];
    for (uint i = turn * items + item, round = 0; i < quads;) {
        struct quad quad = {{piece->seed, piece->purpose}, piece->first / QUAD + i};
        EACH_LANE(lane) {
            quad.wanted[lane] = i * QUAD + lane - skipped < piece->games;
            if (TOURNAMENT && !round)
                begin_tournament(&group, &tournaments[lane], quad.wanted[lane]);
        }
        if (TOURNAMENT)
            round = play_round(&group, &quad, tournaments, round) ? round + 1 : 0;
        else
            play_quad(&group, &quad);
        i += round ? 0 : piece->groups * items;
    }

    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = item; i < group.kept_locally; i += items)
        add_globally(&group, i, memory[i].counter);
}
