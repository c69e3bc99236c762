/* Keeps the totals of a block of tournaments on the CPU, and decides who wins them. It is
 * host/model/match/rules.c in SIMD.
 *
 * In each round every seat plays a game for the whole block. A player who is out plays too, and
 * that score is ignored. Tournaments differ in length, so as soon as the four of a quad are over,
 * they are counted and a new quad takes their place. */
#include "cpu/block.cl"

enum { QUADS_A_CLAIM = 64 };

/* Adds the scores of one seat's turn, which are in `node`, to its totals. */
STAGE void add_turn(const struct games *games, uint seat) {
    __global struct block *block = games->block;
    __global struct tournaments *all = &block->tournaments;
    __global const ulong *scores = TABLE(ulong, games->tables, games->task->scores);
    __global union shorts *limbs = block->choice; /* The game is over, so these are free. */
    uint limb_count = games->task->tournament.has_wide_totals ? TOTAL_LIMBS : 1;
    ushort own = (ushort)(1 << seat);
    ushort can_win = games->task->shut_wins ? own : 0;
    bool has_table = games->task->scores;
    for (uint i = 0; has_table && i < games->end; i++)
        for (uint limb = 0; limb < limb_count; limb++)
            limbs[limb].at[i] = (ushort)(scores[block->node.at[i]] >> 16 * limb);

    EACH_ROW(r) {
        row terminal = block->node.rows[r];
        row is_in = to_row((all->still_in.rows[r] & own) != (ushort)0);
        all->shut.rows[r] |= to_row(terminal == (ushort)0) & is_in & can_win;
        row score = (has_table ? limbs[0].rows[r] : terminal) & is_in;
        row sum = all->totals[seat][0].rows[r] += score;
        row carries = to_row(sum < score);
        for (uint limb = 1; limb < limb_count; limb++) {
            score = has_table ? limbs[limb].rows[r] & is_in : (row)(0);
            sum = all->totals[seat][limb].rows[r] +=
                score - carries; /* A carry is all ones, or -1. */
            carries = to_row(sum < score) | (to_row(sum == score) & carries);
        }
    }
}

INLINE row is_below(const row *a, const row *b, uint limbs) {
    row below = to_row(a[0] < b[0]);
#pragma unroll
    for (uint limb = 1; limb < TOTAL_LIMBS; limb++)
        if (limb < limbs)
            below = to_row(a[limb] < b[limb]) | (to_row(a[limb] == b[limb]) & below);
    return below;
}

INLINE void load_total(__global const struct tournaments *all, size_t r, uint seat, row *total,
                       uint limbs) {
#pragma unroll
    for (uint limb = 0; limb < TOTAL_LIMBS; limb++)
        total[limb] = limb < limbs ? all->totals[seat][limb].rows[r] : (row)(0);
}

/* Returns the mask of the seats whose totals have reached the limit. */
INLINE row seats_reaching(__global const struct tournaments *all, size_t r, uint seats, ulong limit,
                          uint limbs) {
    row bar[TOTAL_LIMBS] = {(row)((ushort)limit), (row)((ushort)(limit >> 16)),
                            (row)((ushort)(limit >> 32)), (row)((ushort)(limit >> 48))};
    row total[TOTAL_LIMBS];
    row reaching = 0;
    for (uint seat = 0; limit && seat < seats; seat++) {
        load_total(all, r, seat, total, limbs);
        reaching |= ~is_below(total, bar, limbs) & (ushort)(1 << seat);
    }
    return reaching;
}

/* Returns the mask of the seats that have the lowest total `among` some. */
INLINE row lowest_seats(__global const struct tournaments *all, size_t r, uint seats, row among,
                        uint limbs) {
    row least[TOTAL_LIMBS] = {(row)(0xffff), (row)(0xffff), (row)(0xffff), (row)(0xffff)};
    row total[TOTAL_LIMBS];
    row lowest = 0;
    for (uint seat = 0; seat < seats; seat++) {
        load_total(all, r, seat, total, limbs);
        row own = among & (ushort)(1 << seat);
        row leads = is_below(total, least, limbs) & to_row(own != (ushort)0);
        lowest = (lowest & ~leads) | (own & ~is_below(least, total, limbs));

#pragma unroll
        for (uint limb = 0; limb < TOTAL_LIMBS; limb++)
            least[limb] = blend(leads, total[limb], least[limb]);
    }
    return lowest;
}

/* LLVM turns the usual test, x & (x - 1), into a vector popcount, which Oclgrind lacks. */
INLINE row has_one_bit_at_most(row bits) {
    return to_row((bits ^ (bits - (ushort)1)) >= bits);
}

INLINE void judge_round(const struct games *games, uint limbs) {
    __global struct tournaments *all = &games->block->tournaments;
    struct tournament_layout rules = games->task->tournament;
    uint seats = games->task->automata;
    ushort eliminates = rules.eliminates ? 0xffff : 0;
    EACH_ROW(r) {
        row still_in = all->still_in.rows[r];
        row round = all->round.rows[r];
        row shut = all->shut.rows[r];
        row starter = all->starter.rows[r];
        row reaching = seats_reaching(all, r, seats, rules.limit, limbs);
        row left = still_in & ~(reaching & eliminates);
        /* The tournament goes on only if all of these are 0. */
        row ends = (reaching & (ushort)~eliminates) | shut | has_one_bit_at_most(left) |
                   to_row(round >= (ushort)(rules.rounds - 1));
        row is_over = to_row(ends != (ushort)0);

        /* Of those who shut the box, the first from the starter on wins. */
        row from_starter = shut & -starter;
        row first = blend(to_row(from_starter != (ushort)0), from_starter, shut);
        row winners = blend(
            to_row(shut != (ushort)0), first & -first,
            lowest_seats(all, r, seats, blend(to_row(left != (ushort)0), left, still_in), limbs));
        all->outcome.rows[r] |=
            (round * (ushort)(1 << seats) | winners) & is_over & to_row(still_in != (ushort)0);
        all->still_in.rows[r] = left & ~is_over;
        all->shut.rows[r] = 0;
        all->round.rows[r] = round + (ushort)1;
        if (rules.rotates)
            all->starter.rows[r] =
                blend(to_row(starter == (ushort)(1 << (seats - 1))), (row)(1), starter + starter);
    }
}

/* Settles the tournaments that this round ends, and takes the others to their next round. */
STAGE void end_round(const struct games *games) {
    games->task->tournament.has_wide_totals ? judge_round(games, TOTAL_LIMBS)
                                            : judge_round(games, 1);
}

static void clear_tournaments(__global struct tournaments *all) {
    EACH_ROW(r) {
        all->still_in.rows[r] = all->shut.rows[r] = all->outcome.rows[r] = 0;
    }
}

/* Counts each quad that is over, and begins a new one in its place while any is left. It leaves
 * `games->end` past the last quad in play, and returns false if there is none. */
STAGE bool replace_quads(struct games *games, struct claim *claim, volatile __global uint *taken,
                         __global ulong *counters) {
    const ulong EACH_OF_FOUR = 0x0001000100010001UL;
    __global struct tournaments *all = &games->block->tournaments;
    __global uint *over = games->block->list;
    ulong first = games->task->first;
    uint seats = games->task->automata;
    uint limbs = games->task->tournament.has_wide_totals ? TOTAL_LIMBS : 1;
    uint skipped = (uint)(first % QUAD);
    uint wanted = games->task->games;
    uint quads = (skipped + wanted + QUAD - 1) / QUAD;
    uint count = 0;
    struct claim own = *claim;
    for (uint quad = 0; quad < CPU_BLOCK / QUAD; quad++) {
        over[count] = quad;
        count += !all->still_in.fours[quad];
    }

    for (uint i = 0; i < count; i++) {
        size_t quad = over[i];
#pragma unroll
        for (uint lane = 0; lane < QUAD; lane++) {
            ushort outcome = all->outcome.at[quad * QUAD + lane];
            counters[outcome] += outcome != 0;
        }
        all->outcome.fours[quad] = 0;
        if (own.next == own.end && own.next < quads) {
            own.next = atomic_add(taken, (uint)QUADS_A_CLAIM);
            own.end = own.next + QUADS_A_CLAIM;
        }
        if (own.next >= quads)
            continue;
        all->quads.at[quad] = first / QUAD + own.next;
        all->round.fours[quad] = 0;
        all->starter.fours[quad] = EACH_OF_FOUR;
        all->still_in.fours[quad] = EACH_OF_FOUR * ((1U << seats) - 1);
        for (uint lane = 0; (!own.next || own.next + 1 == quads) && lane < QUAD; lane++)
            if (own.next * QUAD + lane - skipped >= wanted)
                all->still_in.at[quad * QUAD + lane] = 0;
        for (uint seat = 0; seat < seats; seat++) {
            all->totals[seat][0].fours[quad] = 0;
            if (limbs > 1)
                all->totals[seat][1].fours[quad] = all->totals[seat][2].fours[quad] =
                    all->totals[seat][3].fours[quad] = 0;
        }
        own.next++;
    }
    *claim = own;
    for (games->end = CPU_BLOCK; games->end && !all->still_in.fours[games->end / QUAD - 1];)
        games->end -= QUAD;
    return games->end > 0;
}
