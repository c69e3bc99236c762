/* Formulas with which a config can rate moves, or allow them. docs/strategies.md describes the
 * language.
 *
 * formula_parse.c turns the text into a program for a stack machine. formula.c runs that on many
 * moves at once, so that each instruction is one short loop. Every operation is one of IEEE 754's,
 * in the order written, so a formula has the same bits on every machine. */
#ifndef CHIPS_MODEL_GAME_FORMULA_H
#define CHIPS_MODEL_GAME_FORMULA_H

#include "base/bytes.h"
#include "base/error.h"
#include "model/game/game.h"

#include <stdatomic.h>

enum { MAX_PARAMS = 16, MAX_PARAM_BYTES = 32 };
#define MAX_PARAM 1e9

/* The most brackets, signs and choices that may be open at once. */
enum { MAX_FORMULA_NESTING = 100 };

/* The names of the language's variables and functions, in the order of `enum operation`. The list
 * ends in NULL. */
extern const char *const FORMULA_NAMES[];

struct param_names {
    unsigned count;
    char name[MAX_PARAMS][MAX_PARAM_BYTES + 1]; /* In lower case. */
};

/* An operation takes its operands from the top of the stack, and leaves its result there. */
enum operation {
    /* Variables. */
    OP_COUNT,
    OP_TOP,
    OP_BOTTOM,
    OP_ROLL,
    OP_LEFT_COUNT,
    OP_LEFT_TOP,
    OP_LEFT_SCORE,
    OP_SURVIVE,
    /* Functions. */
    OP_LEFT,
    OP_FLIPS,
    OP_MIN,
    OP_MAX,
    OP_ABS,
    /* The rest have no name. */
    OP_NUMBER,
    OP_PARAM,
    OP_NEGATE,
    OP_CHOOSE,
    OP_OR,
    OP_AND,
    OP_AT_MOST,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_GREATER,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
};

struct instruction {
    enum operation operation;
    unsigned operands;
    unsigned param; /* For OP_PARAM, its index. */
    double number;  /* For OP_NUMBER. */
};

/* A parsed formula. It is reference-counted and never changes, so threads may share it. */
struct formula {
    char *text;
    struct param_names params;
    unsigned used_params; /* A bit for each of `params` that the text uses. */
    uint64_t named_chips; /* A bit for each value, from 1, in a call such as flips(3). */
    bool names_no_chip;   /* Some such call has a number that no chip can have. */

    bool reads_move;       /* It uses the move itself, or the roll. */
    bool reads_position;   /* It uses the position that the move leaves. */
    bool reads_survival;   /* It uses `survive`. */
    bool is_always_finite; /* If false, only trying every move can tell (formulas.h). */

    struct instruction *program;
    size_t length;
    unsigned depth; /* The most values that the program has on the stack at once. */
    atomic_uint users;
};

/* Returns NULL on failure. The message does not say where in the config the formula is. */
struct formula *formula_create(const char *text, const struct param_names *params,
                               struct error *error);
/* Both functions accept NULL. */
struct formula *formula_retain(struct formula *formula);
void formula_release(struct formula *formula);

void formula_encode(const struct formula *formula, struct bytes *bytes);
struct formula *formula_decode(struct reader *reader);

/* Whether the argument of flips() or left() is a value that a chip can have. */
static inline bool formula_is_chip(double value) {
    return value >= 1 && value <= (double)MAX_CHIP_VALUE && value == (int)value;
}

/* The position and the roll for which moves are being rated. */
struct situation {
    const struct game *game;
    position_t position;
    const struct roll *roll;
    const double *survival; /* The table from survival_create(), if a formula reads it. */
    /* If set, each move has a position of its own here, in place of `position`. */
    const position_t *positions;
    /* If not NULL, this is set when a step of the formula that counts gives NaN. */
    bool *met_nan;
};

/* Writes each move's value in millionths, rounded to a whole number. It may be infinite or NaN. */
void formula_rate_moves(const struct formula *formula, const double *params,
                        const struct situation *situation, const move_t *moves, size_t count,
                        double *values);

/* Does the same for a formula that is not `reads_move`: values[i] is that of any move that leaves
 * the position with the index first + i. Only the situation's game and survival are used. */
void formula_rate_positions(const struct formula *formula, const double *params,
                            const struct situation *situation, size_t first, size_t count,
                            double *values);

#endif
