/* A formula that rates a move. muParser reads and evaluates it. docs/strategies.md has the
 * language. */
#ifndef CHIPS_POLICY_FORMULA_H
#define CHIPS_POLICY_FORMULA_H

#include "base/bytes.h"
#include "base/error.h"
#include "game/game.h"

enum { MAX_FORMULA_BYTES = 1000, MAX_PARAMS = 16, MAX_PARAM_BYTES = 32 };
#define MAX_PARAM 1e9

/* The language's own names; ends in NULL. */
extern const char *const FORMULA_NAMES[];

struct param_names {
    unsigned count;
    char name[MAX_PARAMS][MAX_PARAM_BYTES + 1]; /* In lower case. */
};

/* It never changes, and any thread may share it. */
struct formula {
    char *text;
    struct param_names params;
    unsigned used_params; /* A bit for each. */
    bool reads_position, reads_survival;
    bool is_always_finite; /* If not, only trying every move can tell. */
    struct evaluators *evaluators;
};

/* NULL on failure, with a message that has no place. */
struct formula *formula_create(const char *text, const struct param_names *params,
                               struct error *error);
/* Both take NULL too. */
struct formula *formula_retain(struct formula *formula);
void formula_release(struct formula *formula);

void formula_encode(const struct formula *formula, struct bytes *bytes);
struct formula *formula_decode(struct reader *reader);

/* A choice among moves. */
struct situation {
    const struct game *game;
    position_t position;
    const struct roll *roll;
    const double *survival; /* By index, if a formula reads it. */
};

/* An evaluator is one thread's from the first call to the last. A value is in whole millionths, if
 * it is finite. */
struct evaluator;
struct evaluator *formula_begin(const struct formula *formula, const double *params,
                                const struct situation *situation);
double formula_value(struct evaluator *evaluator, move_t move);
void formula_end(struct evaluator *evaluator);

#endif
