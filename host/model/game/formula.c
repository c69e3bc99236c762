/* Runs a formula's program. Each entry of the stack is a "row", which has a value for each of up to
 * MOST_LANES moves. */
#include "model/game/formula.h"

#include "base/wide.h"

#include <math.h>
#include <string.h>

/* A formula that needs a deep stack gets shorter rows. */
enum { MOST_LANES = 128, STACK_VALUES = 2048 };
_Static_assert((int)STACK_VALUES >= (int)MAX_FORMULA_BYTES,
               "any formula's stack has room for one lane");

/* What the formula is worked out for: a lane for each move. */
struct lanes {
    const struct situation *situation;
    const double *params;
    size_t count;
    const move_t *moves;
    position_t left[MOST_LANES]; /* The position that each move leaves. */
};

/* The linter cannot know that the parser gives every instruction its operands, and it takes loops
 * under `omp simd` to be alike. NOLINTBEGIN(clang-analyzer-core.*,bugprone-branch-clone) */

#define EACH_LANE for (size_t i = 0; i < count; i++)
#define EACH_LANE_AT_ONCE _Pragma("omp simd") EACH_LANE

static double count_chips(const struct game *game, position_t chips, double value) {
    if (!formula_is_chip(value))
        return 0;
    return count_bits(chips & (game->at_most[(int)value] ^ game->at_most[(int)value - 1]));
}

static void fill(double *row, size_t count, double value) {
    EACH_LANE_AT_ONCE
        row[i] = value;
}

static void load_scores(const struct lanes *lanes, double *row) {
    const struct game *game = lanes->situation->game;
    size_t count = lanes->count;
    if (game->rules.scoring == SCORE_DIGITS)
        EACH_LANE
            row[i] = (double)game->scores[game->outcome_of[game_index(game, lanes->left[i])]];
    else
        EACH_LANE
            row[i] = game_worth(game, lanes->left[i]);
}

/* Does an instruction that has no operands. */
static void load(const struct instruction *instruction, const struct lanes *lanes, double *row) {
    const struct situation *situation = lanes->situation;
    const struct game *game = situation->game;
    const position_t *left = lanes->left;
    size_t count = lanes->count;
    switch (instruction->operation) {
    case OP_COUNT:
        EACH_LANE
            row[i] = count_bits(lanes->moves[i]);
        break;
    case OP_TOP:
        EACH_LANE
            row[i] = game->number[highest_bit(lanes->moves[i])];
        break;
    case OP_BOTTOM:
        EACH_LANE
            row[i] = game->number[__builtin_ctzll(lanes->moves[i])];
        break;
    case OP_ROLL:
        fill(row, count, situation->roll->total);
        break;
    case OP_LEFT_COUNT:
        EACH_LANE
            row[i] = count_bits(left[i]);
        break;
    case OP_LEFT_TOP:
        EACH_LANE
            row[i] = left[i] ? game->number[highest_bit(left[i])] : 0;
        break;
    case OP_LEFT_SCORE:
        load_scores(lanes, row);
        break;
    case OP_SURVIVE:
        EACH_LANE
            row[i] = situation->survival[game_index(game, left[i])];
        break;
    case OP_PARAM:
        fill(row, count, lanes->params[instruction->param]);
        break;
    default:
        fill(row, count, instruction->number);
    }
}

static void apply_unary(enum operation operation, const struct lanes *lanes, double *a) {
    const struct game *game = lanes->situation->game;
    size_t count = lanes->count;
    if (operation == OP_LEFT)
        EACH_LANE
            a[i] = count_chips(game, lanes->left[i], a[i]);
    else if (operation == OP_FLIPS)
        EACH_LANE
            a[i] = count_chips(game, lanes->moves[i], a[i]);
    else if (operation == OP_ABS)
        EACH_LANE_AT_ONCE
            a[i] = fabs(a[i]);
    else
        EACH_LANE_AT_ONCE
            a[i] = -a[i];
}

#define BINARY(operation, result)                                                                  \
    case operation:                                                                                \
        EACH_LANE_AT_ONCE                                                                          \
            a[i] = (result);                                                                       \
        break

/* min and max pass over NaN. Between 0 and -0 they take the second, which C leaves open. */
static void apply_binary(enum operation operation, size_t count, double *restrict a,
                         const double *restrict b) {
    switch (operation) {
        BINARY(OP_MIN, a[i] < b[i] || isnan(b[i]) ? a[i] : b[i]);
        BINARY(OP_MAX, a[i] > b[i] || isnan(b[i]) ? a[i] : b[i]);
        BINARY(OP_OR, a[i] != 0 || b[i] != 0);
        BINARY(OP_AND, a[i] != 0 && b[i] != 0);
        BINARY(OP_AT_MOST, a[i] <= b[i]);
        BINARY(OP_AT_LEAST, a[i] >= b[i]);
        BINARY(OP_EQUAL, a[i] == b[i]);
        BINARY(OP_UNEQUAL, a[i] != b[i]);
        BINARY(OP_LESS, a[i] < b[i]);
        BINARY(OP_GREATER, a[i] > b[i]);
        BINARY(OP_ADD, a[i] + b[i]);
        BINARY(OP_SUBTRACT, a[i] - b[i]);
        BINARY(OP_MULTIPLY, a[i] * b[i]);
        BINARY(OP_DIVIDE, a[i] / b[i]);
    default:
        break;
    }
}

/* Works out, before an instruction is done, which lanes of its result have met NaN on the way. A
 * choice works out both its branches, but only the one that is chosen counts. `values` and `flags`
 * point to the first operand's row. */
static void pass_on_nans(const struct instruction *instruction, size_t count, const double *values,
                         bool *flags) {
    EACH_LANE {
        bool has_met = false;
        for (unsigned operand = 0; operand < instruction->operands; operand++) {
            bool is_passed_over =
                instruction->operation == OP_CHOOSE && operand == (values[i] != 0 ? 2U : 1U);
            size_t at = operand * count + i;
            has_met |= !is_passed_over && (flags[at] || isnan(values[at]));
        }
        flags[i] = has_met;
    }
}

/* As round(), which is a slow call on most processors. From 2^52 on, every double is whole. */
static double to_millionths(double value) {
    static const double JUST_UNDER_A_HALF = 0x1.fffffffffffffp-2;
    value *= 1e6;
    return fabs(value) < 0x1p52 ? (double)(int64_t)(value + copysign(JUST_UNDER_A_HALF, value))
                                : value;
}

static void run(const struct formula *formula, const struct lanes *lanes, double *values) {
    double stack[STACK_VALUES];
    bool has_met_nan[STACK_VALUES];
    bool *met_nan = lanes->situation->met_nan;
    size_t count = lanes->count;
    size_t top = 0; /* `top` is where the next row would begin. */
    for (size_t step = 0; step < formula->length; step++) {
        const struct instruction *instruction = &formula->program[step];
        top -= instruction->operands * count;
        double *row = stack + top;
        if (met_nan)
            pass_on_nans(instruction, count, row, has_met_nan + top);
        if (instruction->operands == 0)
            load(instruction, lanes, row);
        else if (instruction->operands == 1)
            apply_unary(instruction->operation, lanes, row);
        else if (instruction->operands == 2)
            apply_binary(instruction->operation, count, row, row + count);
        else
            EACH_LANE
                row[i] = row[i] != 0 ? row[count + i] : row[2 * count + i];
        top += count;
    }

    EACH_LANE
        values[i] = to_millionths(stack[i]);
    for (size_t i = 0; met_nan && i < count; i++)
        *met_nan |= has_met_nan[i];
}

/* NOLINTEND(clang-analyzer-core.*,bugprone-branch-clone) */

WIDE static void run_wide(const struct formula *formula, const struct lanes *lanes,
                          double *values) {
    run(formula, lanes, values);
}

static size_t count_lanes(const struct formula *formula, size_t wanted) {
    size_t most =
        formula->depth <= STACK_VALUES / MOST_LANES ? MOST_LANES : STACK_VALUES / formula->depth;
    return wanted < most ? wanted : most;
}

void formula_rate_moves(const struct formula *formula, const double *params,
                        const struct situation *situation, const move_t *moves, size_t count,
                        double *values) {
    struct lanes lanes;
    lanes.situation = situation;
    lanes.params = params;
    for (size_t done = 0; done < count; done += lanes.count) {
        lanes.count = count_lanes(formula, count - done);
        lanes.moves = moves + done;
        for (size_t i = 0; formula->reads_position && i < lanes.count; i++)
            lanes.left[i] = game_after(situation->game,
                                       situation->positions ? situation->positions[done + i]
                                                            : situation->position,
                                       lanes.moves[i]);
        (HAS_WIDE ? run_wide : run)(formula, &lanes, values + done);
    }
}

void formula_rate_positions(const struct formula *formula, const double *params,
                            const struct situation *situation, size_t first, size_t count,
                            double *values) {
    struct lanes lanes = {.situation = situation, .params = params};
    for (size_t done = 0; done < count; done += lanes.count) {
        lanes.count = count_lanes(formula, count - done);
        for (size_t i = 0; i < lanes.count; i++)
            lanes.left[i] = game_position(situation->game, first + done + i);
        (HAS_WIDE ? run_wide : run)(formula, &lanes, values + done);
    }
}
