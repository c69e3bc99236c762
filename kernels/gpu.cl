/* The GPU shape. A work-item plays four games at a time in registers, because they share their
 * Philox calls. A work-group counts in local memory, and adds its counts to the launch's once, at
 * the end. */

INLINE void roll_dice(__global const struct layout *layout, uint bits[QUAD],
                      struct roll rolls[QUAD]) {
    __global const uchar *faces = TABLE(uchar, layout, TABLE_FACES);
    EACH_LANE(lane) {
        rolls[lane].total = rolls[lane].first_die = 0;
    }
    for (uint die = 0; die < (TWO_D6 ? 2 : layout->dice); die++) {
        uint sides = TWO_D6 ? 6 : layout->sides[die];
        EACH_LANE(lane) {
            uint face = stream_take_face(&bits[lane], sides);
            if (!TWO_D6 && layout->weighted)
                face = faces[face];
            rolls[lane].total += face;
            if (die == 0)
                rolls[lane].first_die = face;
        }
        faces += sides;
    }
}

INLINE void draw_choices(struct stream stream, ulong quad, uint word, ulong choices[QUAD]) {
    philox4x32_ctr_t high = stream_quad(stream, quad, stream_place(SEQUENCE_CHOICE_HIGH, word, 0));
    philox4x32_ctr_t low = stream_quad(stream, quad, stream_place(SEQUENCE_CHOICE_LOW, word, 0));
    EACH_LANE(lane) {
        choices[lane] = (ulong)high.v[lane] << 32 | low.v[lane];
    }
}

INLINE void play_quad(const struct board *board, struct stream stream, ulong quad,
                      struct game games[QUAD]) {
    __global const struct layout *layout = board->layout;
    struct dice_batch batch = layout->batch;
    uint rolls_per_word = TWO_D6 ? LEAD_ROLLS : batch.rolls, choice_word = 0, next_choice = 0;
    ulong choices[QUAD] = {0, 0, 0, 0};
    philox4x32_ctr_t coins = {{0, 0, 0, 0}};
    bool over = false;

    for (uint word = 0, step = 0; !over && step < layout->max_steps; word++) {
        philox4x32_ctr_t dice = stream_quad(stream, quad, stream_place(SEQUENCE_DICE, word, 0));
        EACH_LANE(lane) {
            dice.v[lane] =
                stream_accept_dice(stream, batch, quad * QUAD + lane, word, dice.v[lane]);
        }
        for (uint i = 0; i < rolls_per_word; i++, step++) {
            if (CHOICES && step == next_choice) {
                draw_choices(stream, quad, choice_word++, choices);
                next_choice += layout->choice_steps;
            }
            if (TRAINING && layout->has_policy && step % 2 == 0)
                coins = stream_quad(stream, quad, stream_place(SEQUENCE_COINS, step / 2, 0));
            struct roll rolls[QUAD];
            roll_dice(layout, dice.v, rolls);
            EACH_LANE(lane) {
                take_step(board, &games[lane], step, rolls[lane], &choices[lane],
                          stream_coin(coins.v[lane], step));
            }
        }
        over = true;
        EACH_LANE(lane) {
            over &= is_over(board, &games[lane]);
        }
    }
}

__kernel void play(__global const struct layout *restrict layout, __global uint *restrict out,
                   uint copies, ulong seed, uint purpose, ulong first, uint count,
                   __local uint *local_counters) {
    uint item = (uint)get_local_id(0), items = (uint)get_local_size(0);
    uint kept_locally = LOCAL_TALLIES ? layout->counters : layout->outcomes;
    __local ushort *local_next = (__local ushort *)(local_counters + kept_locally);
    /* Work-groups take turns at the copies, so that no counter in global memory is hot. */
    __global uint *counters = out + 2 * (size_t)layout->counters * (get_group_id(0) % copies);
    struct board board = {layout,   local_next,       local_counters,
                          counters, layout->outcomes, TWO_D6 ? TOTALS_2D6 : layout->rolls};
    struct stream stream = {seed, purpose};

    for (uint i = item; i < kept_locally; i += items)
        local_counters[i] = 0;
    if (LOCAL_TABLE)
        for (uint i = item; i < layout->nodes * layout->rolls; i += items)
            local_next[i] = TABLE(ushort, layout, TABLE_NEXT)[i];
    barrier(CLK_LOCAL_MEM_FENCE);

    uint skipped = (uint)(first % QUAD), quads = (skipped + count + QUAD - 1) / QUAD;
    for (uint i = (uint)get_global_id(0); i < quads; i += (uint)get_global_size(0)) {
        struct game games[QUAD];
        bool wanted[QUAD];
        EACH_LANE(lane) {
            wanted[lane] = i * QUAD + lane - skipped < count;
            games[lane] = begin_game(&board, wanted[lane]);
        }
        play_quad(&board, stream, first / QUAD + i, games);
        EACH_LANE(lane) {
            if (wanted[lane])
                atomic_inc(local_counters + outcome_of(&board, &games[lane]));
        }
#if TRAINING
        EACH_LANE(lane) {
            begin_replay(&board, &games[lane], wanted[lane]);
        }
        play_quad(&board, stream, first / QUAD + i, games);
#endif
    }

    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = item; i < kept_locally; i += items)
        add_to_counter(counters + 2 * i, local_counters[i]);
}
