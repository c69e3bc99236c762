/* Formulas with which a config can rate moves, or allow them. muParser parses and evaluates them,
 * and docs/strategies.md describes the language. */
#ifndef CHIPS_GAME_FORMULA_H
#define CHIPS_GAME_FORMULA_H

#include "base/bytes.h"
#include "base/digest.h"
#include "base/error.h"
#include "game/game.h"

#include <stdatomic.h>

enum { MAX_PARAMS = 16, MAX_PARAM_BYTES = 32 };
#define MAX_PARAM 1e9

/* The names of the language's variables and functions. The list ends in NULL. */
extern const char *const FORMULA_NAMES[];

struct param_names {
    unsigned count;
    char name[MAX_PARAMS][MAX_PARAM_BYTES + 1]; /* In lower case. */
};

/* A parsed formula. It is reference-counted and never changes, so threads may share it. */
struct formula {
    char *text;
    struct param_names params;
    unsigned used_params; /* A bit for each of `params` that the text uses. */
    uint64_t named_chips; /* A bit for each value, from 1, in a call such as flips(3). */
    bool names_no_chip;   /* Some such call has a number that no chip can have. */
    /* Whether it uses anything of the position after the move, and whether it uses `survive`. */
    bool reads_position, reads_survival;
    bool is_always_finite; /* If false, only trying every move can tell (formula_check.h). */

    char *guarded;       /* The text that is evaluated: see guard(). */
    unsigned used_names; /* A bit for each of FORMULA_NAMES. */
    struct digest digest;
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

/* The position and the roll for which moves are being rated. */
struct situation {
    const struct game *game;
    position_t position;
    const struct roll *roll;
    const double *survival; /* The table from survival_create(), if a formula reads it. */
};

/* An evaluator rates moves in one situation, and lasts until its thread's next
 * formula_begin(). formula_value() returns the value in millionths, rounded to a whole number. It
 * may be infinite or NaN. */
struct evaluator;
struct evaluator *formula_begin(const struct formula *formula, const double *params,
                                const struct situation *situation);
double formula_value(struct evaluator *evaluator, move_t move);

#endif
