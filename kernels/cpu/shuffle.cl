/* Plays a block of games with uniformly random moves, on CPUs with AVX2 or AVX-512. In place of a
 * graph it uses the byte shuffle (pshufb), which looks up every byte of a vector in a 16-byte
 * table.
 *
 * A vector holds one byte for each of 32 or 64 games, and two vectors say which chips those games
 * have flipped. Each roll has a list of moves. For each index into those lists, a shuffle by the
 * games' rolls fetches every game's move, and an AND with the flipped chips says whether it is
 * legal. A running count of the legal moves then tells which index each game's random pick falls
 * on.
 *
 * An automaton that has these tables has its graph too. The last few games of a block finish on the
 * graph, and other processors use it throughout, with the same results. */
#include "cpu/draw.cl"

#if defined(__clang__) && (defined(__AVX512BW__) || defined(__AVX2__))
#define CAN_SHUFFLE 1

/* A row of ushorts, seen as bytes. The low bytes are the games of one row of the block, and the
 * high bytes are those of the next row. */
typedef char byte_row __attribute__((ext_vector_type(2 * ROW)));
#define as_bytes(lanes) __builtin_astype(lanes, byte_row)

/* The games are listed once FEW_SHUFFLED or fewer are left, since stepping a listed game costs
 * about eight times as much as stepping a game here. */
enum { BYTE_ROWS = ROWS / 2, FEW_SHUFFLED = CPU_BLOCK / 8 };

/* Looks each byte of `indices` up in one of the automaton's tables of 16 bytes. */
INLINE byte_row look_up_bytes_in(__global const uint *tables, uint table, byte_row indices) {
    tables += table * (SHUFFLE_TABLE_BYTES / sizeof *tables);
#if ROW == 32
    return __builtin_ia32_pshufb512(as_bytes(vload16(0, tables)), indices);
#else
    return __builtin_ia32_pshufb256(as_bytes(vload8(0, tables)), indices);
#endif
}

INLINE byte_row pack_rows(row first, row second) {
    return as_bytes(first | second << 8);
}

INLINE byte_row blend_bytes(byte_row mask, byte_row if_set, byte_row if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

INLINE row first_row(byte_row bytes) {
    return as_row(bytes) & (ushort)0xff;
}

INLINE row second_row(byte_row bytes) {
    return as_row(bytes) >> 8;
}

/* A move, or the chips that are flipped. Chips past the eighth are in `high`. */
struct chip_bytes {
    byte_row low, high;
};

/* The loop over indices is unrolled, so that all the running counts can stay in registers. */
#define EACH_LISTED_MOVE(move_index, move_indices)                                                 \
    _Pragma("unroll") for (uint move_index = 0; move_index < MAX_SHUFFLE_LENGTH;                   \
                           move_index++) if (move_index < (move_indices))

/* Takes one step in the games of a byte row, and returns all ones for those that moved. With
 * AVX-512, `one` is read from memory, or LLVM would spend an instruction on each test's mask. */
INLINE byte_row step_byte_row(__global struct block *block, __global const uint *tables,
                              uint move_indices, uint high_length, uint step, size_t r, uint limbs,
                              bool is_first, bool trains) {
    byte_row roll = pack_rows(block->total[step].rows[2 * r], block->total[step].rows[2 * r + 1]);
    struct chip_bytes shut = {as_bytes(block->shut[0].rows[r]), as_bytes(block->shut[1].rows[r])},
                      move = {0, 0};
    if (is_first)
        shut = move;
    byte_row legal_before[MAX_SHUFFLE_LENGTH];
    byte_row legal = 0;
    byte_row one = ROW == 16 || is_first ? (byte_row)(1) : as_bytes(read_factor(&block->byte_ones));

    EACH_LISTED_MOVE(move_index, move_indices) {
        byte_row clashes =
            look_up_bytes_in(tables, SHUFFLE_MOVES + 2 * move_index, roll) & shut.low;
        if (move_index < high_length)
            clashes |=
                look_up_bytes_in(tables, SHUFFLE_MOVES + 2 * move_index + 1, roll) & shut.high;
        legal_before[move_index] = legal;
        legal = ROW == 16 ? legal - (clashes == (char)0) : clashes == (char)0 ? legal + one : legal;
    }
    legal -= (shut.low == (char)0) & look_up_bytes_in(tables, SHUFFLE_PADDING, roll);

    /* A game that is over picks among one move, which leaves its fraction as it is. */
    byte_row is_over = as_bytes(block->is_over.rows[r]) | (legal == (char)0);
    byte_row choices = (legal & ~is_over) - is_over;
    row mask = read_factor(&block->byte_mask);
    byte_row pick = pack_rows(take_choices(block, 2 * r, as_row(choices) & mask, limbs),
                              take_choices(block, 2 * r + 1, second_row(choices) & mask, limbs));

    /* The picked move is at the last index that has at most `pick` legal moves before it. */
    EACH_LISTED_MOVE(move_index, move_indices) {
        byte_row is_reached = move_index ? pick + one > legal_before[move_index] : (byte_row)(-1);
        move.low =
            is_reached ? look_up_bytes_in(tables, SHUFFLE_MOVES + 2 * move_index, roll) : move.low;
        if (move_index <= high_length)
            move.high = is_reached
                            ? look_up_bytes_in(tables, SHUFFLE_MOVES + 2 * move_index + 1, roll)
                            : move.high;
    }

    shut.low |= move.low & ~is_over;
    shut.high |= move.high & ~is_over;
    block->shut[0].rows[r] = as_row(shut.low);
    block->shut[1].rows[r] = as_row(shut.high);
    block->is_over.rows[r] = as_row(is_over);
    if (trains) {
        struct chip_bytes key = {
            blend_bytes(is_over, pack_rows(block->lane, block->lane), shut.low),
            blend_bytes(is_over, (byte_row)(SHUFFLE_POSITIONS >> 8), shut.high)};
        block->trail[step].rows[2 * r] = first_row(key.low) | as_row(key.high) << 8;
        block->trail[step].rows[2 * r + 1] =
            second_row(key.low) | (as_row(key.high) & (ushort)0xff00);
    }
    return ~is_over;
}

INLINE uint step_byte_rows(const struct games *games, __global const struct automaton *automaton,
                           uint step, uint move_indices, uint high_length, uint limbs,
                           bool is_first, bool trains) {
    __global struct block *block = games->block;
    __global const uint *tables = TABLE(uint, games->tables, automaton->shuffles.tables);
    byte_row moved = 0;
    for (size_t r = 0; r < BYTE_ROWS; r++)
        moved -= step_byte_row(block, tables, move_indices, high_length, step, r, limbs, is_first,
                               trains);
    return sum_lanes(first_row(moved) + second_row(moved));
}

/* Returns how many games moved. */
STAGE uint step_shuffled(const struct games *games, __global const struct automaton *automaton,
                         uint step, bool is_whole) {
    uint move_indices = automaton->shuffles.length;
    uint high_length = automaton->shuffles.high_length;
    bool trains = games->task->credit;
    /* The default game's sizes are passed as constants, so that it gets a loop of its own. */
    if (move_indices == 13 && high_length == 3 && !is_whole)
        return step ? step_byte_rows(games, automaton, step, 13, 3, 2, false, trains)
                    : step_byte_rows(games, automaton, step, 13, 3, 2, true, trains);
    return is_whole
               ? step_byte_rows(games, automaton, step, move_indices, high_length, 4, false, trains)
               : step_byte_rows(games, automaton, step, move_indices, high_length, 2, false,
                                trains);
}

/* Sets each game's `node` as shuffle_ahead() describes. A finished game's terminal state is the
 * full board's score, less what its flipped chips are worth. */
STAGE void find_shuffled_nodes(const struct games *games,
                               __global const struct automaton *automaton) {
    __global struct block *block = games->block;
    __global const uint *tables = TABLE(uint, games->tables, automaton->shuffles.tables);
    ushort terminals = (ushort)automaton->terminals;
    ushort full = terminals - 1;
    for (size_t r = 0; r < BYTE_ROWS; r++) {
        row low = block->shut[0].rows[r];
        row high = block->shut[1].rows[r];
        row is_over = block->is_over.rows[r];
        byte_row worth =
            look_up_bytes_in(tables, SHUFFLE_WORTH, as_bytes(low) & (char)15) +
            look_up_bytes_in(tables, SHUFFLE_WORTH + 1, as_bytes(low >> 4) & (char)15) +
            look_up_bytes_in(tables, SHUFFLE_WORTH + 2, as_bytes(high));
        block->node.rows[2 * r] =
            blend(is_over << 8 | (is_over & (ushort)0xff), full - first_row(worth),
                  terminals + ((low & (ushort)0xff) | high << 8));
        block->node.rows[2 * r + 1] =
            blend(is_over >> 8 | (is_over & (ushort)0xff00), full - second_row(worth),
                  terminals + (low >> 8 | (high & (ushort)0xff00)));
    }
}

/* Plays the whole block until few of its games are left, and returns the steps that it took. Each
 * game's `node` is then its terminal state or, if it goes on, the number of terminal states plus
 * its flipped chips. In training, the trail has the flipped chips after each move. */
static uint shuffle_ahead(struct games *games, __global const struct automaton *automaton,
                          bool is_whole) {
    __global struct block *block = games->block;
    for (size_t r = 0; r < BYTE_ROWS; r++)
        block->shut[0].rows[r] = block->shut[1].rows[r] = block->is_over.rows[r] = 0;
    uint step = 0;
    for (uint playing = CPU_BLOCK; playing > FEW_SHUFFLED && step < games->task->dice.max_steps;
         step++) {
        roll_up_to(games, step);
        draw_choice(games, step, is_whole);
        playing = step_shuffled(games, automaton, step, is_whole);
    }

    find_shuffled_nodes(games, automaton);
    /* The last step is left out, since list_shuffled_nodes() records the games that moved in it. */
    games->trail_steps = step - 1;
    return step;
}

#else
#define CAN_SHUFFLE 0
#define shuffle_ahead(games, automaton, is_whole) 0
#endif

/* Turns the listed games' flipped chips into their nodes, and starts `listed_trail` with those. */
STAGE void list_shuffled_nodes(struct games *games, __global const struct automaton *automaton,
                               uint listed) {
    __global struct block *block = games->block;
    __global const uint *node_of = TABLE(uint, games->tables, automaton->shuffles.nodes);
    uint terminals = automaton->terminals;
    for (uint i = 0; i < listed; i++) {
        uint entry = block->list[i];
        block->listed_trail[i] = block->list[i] =
            node_of[(entry >> NUMBER_BITS) - terminals] << NUMBER_BITS | entry % CPU_BLOCK;
    }
    games->trail_length = listed;
}

INLINE bool is_shuffled(__global const struct automaton *automaton) {
    return CAN_SHUFFLE && automaton->shuffles.tables;
}
