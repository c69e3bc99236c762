#include "game/formula.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <muParserDLL.h>
#include <pthread.h>
#include <string.h>

enum name {
    COUNT,
    TOP,
    BOTTOM,
    ROLL,
    LEFT_COUNT,
    LEFT_TOP,
    LEFT_SCORE,
    SURVIVE,
    VARIABLES,
    LEFT = VARIABLES,
    FLIPS,
    MIN,
    MAX,
    ABS,
    NAMES
};
const char *const FORMULA_NAMES[] = {"count",    "top",        "bottom",  "roll", "left_count",
                                     "left_top", "left_score", "survive", "left", "flips",
                                     "min",      "max",        "abs",     NULL};

/* A parser holds its own variables and stack, so each thread keeps evaluators of its own, for the
 * formulas that it has met last. */
struct evaluator {
    muParserHandle_t parser;
    struct digest formula;
    unsigned used;
    struct situation situation;
    move_t move;
    position_t left;
    double variables[VARIABLES], params[MAX_PARAMS];
};

struct evaluators {
    struct evaluator *item[16];
    size_t made;
};

static pthread_key_t own_evaluators; /* libuv's keys have no destructors. */

/* A bit for each name that reads the position after the move. */
enum { POSITION_NAMES = (2U << LEFT) - (1U << LEFT_COUNT) };

static bool is_chip(double value) {
    return value >= 1 && value <= (double)MAX_CHIP_VALUE && value == floor(value);
}

static double count_chips(const struct evaluator *evaluator, position_t chips, double value) {
    const position_t *at_most = evaluator->situation.game->at_most;
    if (!is_chip(value))
        return 0;
    return count_bits(chips & (at_most[(int)value] ^ at_most[(int)value - 1]));
}

static double flips(void *evaluator, double value) {
    return count_chips(evaluator, ((struct evaluator *)evaluator)->move, value);
}

static double left(void *evaluator, double value) {
    return count_chips(evaluator, ((struct evaluator *)evaluator)->left, value);
}

static double least(const double *values, int count) {
    return count > 1 ? fmin(*values, least(values + 1, count - 1)) : *values;
}

static double most(const double *values, int count) {
    return count > 1 ? fmax(*values, most(values + 1, count - 1)) : *values;
}

static double as_it_is(double value) {
    return value;
}

static struct evaluator *create_evaluator(const struct formula *formula, const char *text) {
    const struct param_names *params = &formula->params;
    struct evaluator *evaluator = NEW(struct evaluator);
    muParserHandle_t parser = evaluator->parser = allocated(mupCreate(muBASETYPE_FLOAT));
    evaluator->formula = formula->digest;
    evaluator->used = formula->used_names;

    mupClearFun(parser);
    mupClearConst(parser);
    for (unsigned i = 0; i < VARIABLES; i++)
        mupDefineVar(parser, FORMULA_NAMES[i], &evaluator->variables[i]);
    for (unsigned i = 0; i < params->count; i++)
        mupDefineVar(parser, params->name[i], &evaluator->params[i]);
    mupDefineFunUserData1(parser, FORMULA_NAMES[LEFT], left, evaluator, false);
    mupDefineFunUserData1(parser, FORMULA_NAMES[FLIPS], flips, evaluator, false);
    mupDefineMultFun(parser, FORMULA_NAMES[MIN], least, false);
    mupDefineMultFun(parser, FORMULA_NAMES[MAX], most, false);
    mupDefineFun1(parser, FORMULA_NAMES[ABS], fabs, false);
    mupDefineFun1(parser, "_", as_it_is, false);
    mupSetExpr(parser, text);
    return evaluator;
}

static void destroy_evaluator(struct evaluator *evaluator) {
    if (evaluator)
        mupRelease(evaluator->parser);
    free(evaluator);
}

struct scan {
    struct formula *formula;
    const char *text, *at;
    FILE *guarded;
    /* A bound on the size of any part of the formula. It is infinite if the formula divides by
     * anything but a literal number. */
    double bound;
    bool is_divisor;
    /* For each depth of brackets: where the last comparison ended, or NULL if the operand in hand
     * has had none. */
    const char *compared[MAX_FORMULA_BYTES + 1];
    size_t depth;
};

/* muParser regroups arithmetic, differently from one version to the next, and can fuse a product
 * with a sum. It leaves the result of a function alone, so every number and variable is wrapped in
 * the identity function _(). */
static void guard(struct scan *scan, size_t length, double size) {
    fprintf(scan->guarded, "_(%.*s)", (int)length, scan->at);
    scan->bound *= fmax(size, 2);
    scan->at += length;
}

static size_t word_length(const char *text) {
    return strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
}

/* What to write for a word of another language at the start of `text`, or NULL if there is none. */
static const char *hint_for_word(const char *text) {
    static const char *const HINTS[][2] = {{"and", "write && for 'and'"},
                                           {"or", "write || for 'or'"},
                                           {"not", "write x == 0 for 'not x'"},
                                           {"if", "write a choice like \"a ? b : c\""},
                                           {"else", "write a choice like \"a ? b : c\""},
                                           {"true", "write 1 for true"},
                                           {"false", "write 0 for false"},
                                           {"pow", "write a power as a product"}};
    for (size_t i = 0; i < LENGTH(HINTS); i++)
        if (word_length(text) == strlen(HINTS[i][0]) &&
            strncmp(text, HINTS[i][0], word_length(text)) == 0)
            return HINTS[i][1];
    return NULL;
}

static bool scan_number(struct scan *scan, struct error *error) {
    char *end;
    double number = strtod(scan->at, &end);
    const char *next = end + strspn(end, " ");
    int length = (int)(end - scan->at);
    if (length && (*next == '(' || (islower((unsigned char)*next) && !hint_for_word(next))))
        return FAIL(
            error, STATUS_USAGE,
            "the formula '%.60s' lacks a sign after %.*s; write a product like \"%.*s * count\"",
            scan->text, length, scan->at, length, scan->at);
    guard(scan, length ? (size_t)length : 1, scan->is_divisor ? 1 / number : number);
    scan->is_divisor = false;
    return true;
}

/* Notes the chip of a call such as flips(3). `scan` is past the function's name. */
static void scan_chip(const struct scan *scan) {
    char *end = (char *)scan->at;
    double value = *scan->at == '(' ? strtod(scan->at + 1, &end) : 0;
    if (end <= scan->at + 1 || end[strspn(end, " ")] != ')')
        return;
    if (is_chip(value))
        scan->formula->named_chips |= UINT64_C(1) << ((int)value - 1);
    else
        scan->formula->names_no_chip = true;
}

static bool scan_name(struct scan *scan, struct error *error) {
    struct formula *formula = scan->formula;
    const char *names[NAMES + MAX_PARAMS + 1] = {0};
    for (unsigned i = 0; i < NAMES + formula->params.count; i++)
        names[i] = i < NAMES ? FORMULA_NAMES[i] : formula->params.name[i - NAMES];
    size_t length = word_length(scan->at);
    char *word = text_prefix(scan->at, length);
    int name = text_find(word, names);
    if (name < 0) {
        const char *hint = hint_for_word(word) || scan->at[length] != '('
                               ? hint_for_word(word)
                               : "the functions are left, flips, min, max and abs";
        char *advice = hint ? text_copy(hint) : text_suggest(word, names);
        error_set(error, STATUS_USAGE, "unknown name '%.60s' at character %d of the formula; %s",
                  word, (int)(scan->at - scan->text) + 1, advice);
        free(advice);
    } else if (name < VARIABLES || name >= NAMES) {
        guard(scan, length,
              name == LEFT_SCORE ? 1e15
              : name < VARIABLES ? (double)MAX_CHIPS
                                 : MAX_PARAM);
    } else {
        fputs(word, scan->guarded);
        scan->bound *= (double)MAX_CHIPS;
        scan->at += length;
    }
    formula->used_params |= name >= NAMES ? 1U << (name - NAMES) : 0;
    formula->used_names |= name >= 0 && name < NAMES ? 1U << name : 0;
    if (name == FLIPS || name == LEFT)
        scan_chip(scan);
    free(word);
    return name >= 0;
}

/* Mathematics, C and muParser each read "a < b < c" or "a == b > c" in a way of their own. */
static bool check_chain(struct scan *scan, size_t length, struct error *error) {
    const char *at = scan->at, **compared = &scan->compared[scan->depth];
    if (*at == '(')
        scan->compared[++scan->depth] = NULL;
    else if (*at == ')')
        scan->depth -= scan->depth > 0;
    else if (strchr("&|?:,", *at))
        *compared = NULL;
    if (!strchr("<>=!", *at))
        return true;
    if (*compared) {
        const char *middle = *compared + strspn(*compared, " ");
        int before = (int)(at - scan->text);
        return FAIL(
            error, STATUS_USAGE,
            "the formula chains two comparisons; write \"%.*s%s&& %.200s\", or add brackets",
            before, scan->text, at[-1] == ' ' ? "" : " ", middle);
    }
    *compared = at + length;
    return true;
}

/* Accepts an operator or punctuation. Assignment is not allowed, nor are powers, which the C
 * library rounds differently from one machine to the next. */
static bool scan_sign(struct scan *scan, struct error *error) {
    const char *at = scan->at;
    size_t length = strchr("<>=!", *at) && at[1] == '=' ? 2
                    : strchr("&|", *at) && at[1] == *at ? 2
                                                        : strchr(" +-*/()<>?:,", *at) != NULL;
    if (at[0] == '*' && at[1] == '*')
        return FAIL(error, STATUS_USAGE,
                    "formulas have no **; write a power as a product, like \"top * top\"");
    if (!length)
        return FAIL(error, STATUS_USAGE,
                    "character %d of the formula is not one of + - * / < <= == != >= > && || ? : ( "
                    ") and the comma; %s",
                    (int)(at - scan->text) + 1,
                    *at == '='                 ? "compare with =="
                    : *at == '!'               ? "write x == 0 for !x"
                    : *at == '&' || *at == '|' ? "write && for 'and', and || for 'or'"
                    : *at == '^'               ? "write a power as a product"
                                               : "use those, numbers and names");
    if (!check_chain(scan, length, error))
        return false;
    fprintf(scan->guarded, "%.*s", (int)length, at);
    scan->is_divisor |= *at == '/';
    scan->at += length;
    return true;
}

static bool scan_text(struct formula *formula, struct error *error) {
    struct text_builder guarded;
    struct scan scan = {formula, formula->text, formula->text, text_begin(&guarded), .bound = 1};
    bool valid = true;
    while (valid && *scan.at) {
        bool is_number = isdigit((unsigned char)*scan.at) || *scan.at == '.';
        if (scan.is_divisor && !is_number && *scan.at != ' ')
            scan.bound = INFINITY;
        valid = is_number                          ? scan_number(&scan, error)
                : islower((unsigned char)*scan.at) ? scan_name(&scan, error)
                                                   : scan_sign(&scan, error);
    }
    unsigned used = formula->used_names;
    formula->guarded = text_end(&guarded);
    formula->is_always_finite = scan.bound < 1e300;
    formula->reads_survival = used >> SURVIVE & 1;
    formula->reads_position = used & POSITION_NAMES;
    return valid;
}

/* This parses the text without its guards, so that muParser's message refers to what was typed. */
static bool check_syntax(struct formula *formula, struct error *error) {
    struct evaluator *evaluator = create_evaluator(formula, formula->text);
    struct game no_chips = {0};
    int values = 0;
    evaluator->situation.game = &no_chips;
    mupEvalMulti(evaluator->parser, &values);
    bool valid = !mupError(evaluator->parser);
    if (!valid) {
        const char *message = mupGetErrorMsg(evaluator->parser);
        size_t length = strlen(message);
        /* Without quotes, YAML cuts a formula in a list at its first comma. */
        bool is_cut = strrchr(formula->text, '(') && !strchr(strrchr(formula->text, '('), ')');
        error_set(
            error, STATUS_USAGE,
            "the formula '%.60s' cannot be read (%.*s); %s like \"top - 0.5 * max(count, 2)\"",
            formula->text, (int)(length - (length && message[length - 1] == '.')), message,
            is_cut ? "close its brackets, and write it in quotes,"
                   : "write it with a sign between every two values,");
    }
    destroy_evaluator(evaluator);
    return valid &&
           (values == 1 ||
            FAIL(error, STATUS_USAGE,
                 "the formula '%.60s' has a comma outside min() or max(); write "
                 "decimals like 0.5, and list several formulas in 'prefer' or join them with &&",
                 formula->text));
}

static void destroy_evaluators(void *argument) {
    struct evaluators *own = argument;
    for (size_t i = 0; i < LENGTH(own->item); i++)
        destroy_evaluator(own->item[i]);
    free(own);
}

static void create_key(void) {
    pthread_key_create(&own_evaluators, destroy_evaluators);
}

static struct formula *create(char *text, const struct param_names *params, struct error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    struct formula *formula = NEW(struct formula);
    struct bytes encoded = {0};
    *formula = (struct formula){text, *params, .users = 1};
    formula_encode(formula, &encoded);
    formula->digest = digest_of_bytes(&encoded);
    if (scan_text(formula, error))
        return formula;
    formula_release(formula);
    return NULL;
}

/* Returns a copy in lower case, with only plain spaces. A space before a function's bracket is
 * dropped, since muParser allows none there. */
static char *tidy(const char *text) {
    char *tidied = text_copy(text), *end = tidied;
    for (; *text; text++) {
        if (*text == '(' && end > tidied + 1 && end[-1] == ' ' && islower((unsigned char)end[-2]))
            end--;
        *end++ = isspace((unsigned char)*text) ? ' ' : (char)tolower((unsigned char)*text);
    }
    while (end > tidied && end[-1] == ' ')
        end--;
    *end = '\0';
    return tidied;
}

struct formula *formula_create(const char *text, const struct param_names *params,
                               struct error *error) {
    if (strlen(text) > MAX_FORMULA_BYTES) {
        error_set(error, STATUS_USAGE, "this formula is past the limit of %d bytes; shorten it",
                  MAX_FORMULA_BYTES);
        return NULL;
    }
    struct formula *formula = create(tidy(text), params, error);
    if (!formula || check_syntax(formula, error))
        return formula;
    formula_release(formula);
    return NULL;
}

struct formula *formula_retain(struct formula *formula) {
    if (formula)
        formula->users++;
    return formula;
}

void formula_release(struct formula *formula) {
    if (!formula || --formula->users)
        return;
    free(formula->guarded);
    free(formula->text);
    free(formula);
}

void formula_encode(const struct formula *formula, struct bytes *bytes) {
    bytes_put_text(bytes, formula->text);
    bytes_put_number(bytes, formula->params.count);
    bytes_put(bytes, formula->params.name, formula->params.count * sizeof *formula->params.name);
}

struct formula *formula_decode(struct reader *reader) {
    char *text = reader_text(reader);
    struct param_names params = {.count = reader_small(reader)};
    struct error never = {0};
    reader_take(reader, params.name, params.count * sizeof *params.name);
    return create(text, &params, &never);
}

static struct evaluator *find_evaluator(const struct formula *formula) {
    struct evaluators *own = pthread_getspecific(own_evaluators);
    if (!own)
        pthread_setspecific(own_evaluators, own = NEW(struct evaluators));
    for (size_t i = 0; i < LENGTH(own->item) && own->item[i]; i++)
        if (digest_compare(&own->item[i]->formula, &formula->digest) == 0)
            return own->item[i];
    struct evaluator **oldest = &own->item[own->made++ % LENGTH(own->item)];
    destroy_evaluator(*oldest);
    return *oldest = create_evaluator(formula, formula->guarded);
}

struct evaluator *formula_begin(const struct formula *formula, const double *params,
                                const struct situation *situation) {
    struct evaluator *evaluator = find_evaluator(formula);
    evaluator->situation = *situation;
    evaluator->variables[ROLL] = situation->roll->total;
    memcpy(evaluator->params, params, formula->params.count * sizeof *params);
    return evaluator;
}

double formula_value(struct evaluator *evaluator, move_t move) {
    const struct game *game = evaluator->situation.game;
    double *variables = evaluator->variables;
    unsigned used = evaluator->used;
    evaluator->move = move;
    variables[COUNT] = count_bits(move);
    variables[TOP] = game->number[highest_bit(move)];
    variables[BOTTOM] = game->number[__builtin_ctzll(move)];
    if (used & POSITION_NAMES) {
        position_t after = evaluator->left = game_after(game, evaluator->situation.position, move);
        variables[LEFT_COUNT] = count_bits(after);
        variables[LEFT_TOP] = after ? game->number[highest_bit(after)] : 0;
        variables[LEFT_SCORE] =
            used >> LEFT_SCORE & 1 ? (double)game->scores[game->kind->outcome(game, after)] : 0;
        variables[SURVIVE] =
            used >> SURVIVE & 1 ? evaluator->situation.survival[game_index(game, after)] : 0;
    }
    return round(mupEval(evaluator->parser) * 1e6);
}
