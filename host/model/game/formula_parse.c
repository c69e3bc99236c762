/* Makes a formula from its text, with a recursive-descent parser. From the loosest binding to the
 * tightest, the grammar has:  a ? b : c,  ||,  &&,  one comparison,  + and -,  * and /,  a sign. */
#include "model/game/formula.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

const char *const FORMULA_NAMES[] = {"count",    "top",        "bottom",  "roll", "left_count",
                                     "left_top", "left_score", "survive", "left", "flips",
                                     "min",      "max",        "abs",     NULL};
enum { NAMES = LENGTH(FORMULA_NAMES) - 1 };

enum level { LEVEL_OR, LEVEL_AND, LEVEL_COMPARISON, LEVEL_SUM, LEVEL_PRODUCT, LEVELS };

/* A sign comes before any that is its beginning. There is no power, which C libraries round
 * differently. */
static const struct binary_sign {
    const char *text;
    enum level level;
    enum operation operation;
} SIGNS[] = {{"||", LEVEL_OR, OP_OR},
             {"&&", LEVEL_AND, OP_AND},
             {"<=", LEVEL_COMPARISON, OP_AT_MOST},
             {">=", LEVEL_COMPARISON, OP_AT_LEAST},
             {"==", LEVEL_COMPARISON, OP_EQUAL},
             {"!=", LEVEL_COMPARISON, OP_UNEQUAL},
             {"<", LEVEL_COMPARISON, OP_LESS},
             {">", LEVEL_COMPARISON, OP_GREATER},
             {"+", LEVEL_SUM, OP_ADD},
             {"-", LEVEL_SUM, OP_SUBTRACT},
             {"*", LEVEL_PRODUCT, OP_MULTIPLY},
             {"/", LEVEL_PRODUCT, OP_DIVIDE}};

struct parser {
    struct formula *formula;
    const char *text;
    const char *at; /* The next character that is not a space. */
    unsigned nesting;
    unsigned stacked; /* How many values the instructions so far leave on the stack. */
    /* A bound on the size of any part of the formula. It is infinite if the formula divides by
     * anything but a literal number. */
    double bound;
    struct error *error;
};

static void skip(struct parser *parser, size_t length) {
    parser->at += length;
    parser->at += strspn(parser->at, " ");
}

static bool accept(struct parser *parser, char sign) {
    bool is_next = *parser->at == sign;
    skip(parser, is_next);
    return is_next;
}

static int column_of(const struct parser *parser) {
    return (int)(parser->at - parser->text) + 1;
}

static size_t word_length(const char *text) {
    return strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
}

static bool starts_number(const char *text) {
    return isdigit((unsigned char)text[*text == '.']);
}

static const struct binary_sign *next_sign(const struct parser *parser) {
    for (size_t i = 0; i < LENGTH(SIGNS); i++)
        if (strncmp(parser->at, SIGNS[i].text, strlen(SIGNS[i].text)) == 0)
            return &SIGNS[i];
    return NULL;
}

static void emit(struct parser *parser, struct instruction instruction) {
    struct formula *formula = parser->formula;
    formula->program[formula->length++] = instruction;
    parser->stacked = parser->stacked + 1 - instruction.operands;
    formula->depth = parser->stacked > formula->depth ? parser->stacked : formula->depth;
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

/* Finds the word that is next among the language's names and then the params. Returns its index, or
 * fails with -1. */
static int find_name(const struct parser *parser) {
    const struct param_names *params = &parser->formula->params;
    const char *names[NAMES + MAX_PARAMS + 1] = {0};
    for (unsigned i = 0; i < NAMES + params->count; i++)
        names[i] = i < NAMES ? FORMULA_NAMES[i] : params->name[i - NAMES];
    size_t length = word_length(parser->at);
    char *word = text_prefix(parser->at, length);
    int index = text_find(word, names);
    if (index < 0) {
        const char *hint = hint_for_word(word) || parser->at[length] != '('
                               ? hint_for_word(word)
                               : "the functions are left, flips, min, max and abs";
        char *advice = hint ? text_copy(hint) : text_suggest(word, names);
        error_set(parser->error, STATUS_USAGE,
                  "unknown name '%.60s' at character %d of the formula; %s", word,
                  column_of(parser), advice);
        free(advice);
    }
    free(word);
    return index;
}

static bool refuse_character(const struct parser *parser) {
    char sign = *parser->at;
    return FAIL(parser->error, STATUS_USAGE,
                "character %d of the formula is not one of + - * / < <= == != >= > && || ? : ( "
                ") and the comma; %s",
                column_of(parser),
                sign == '='                  ? "compare with =="
                : sign == '!'                ? "write x == 0 for !x"
                : sign == '&' || sign == '|' ? "write && for 'and', and || for 'or'"
                : sign == '^'                ? "write a power as a product"
                                             : "use those, numbers and names");
}

/* Fails because what comes next is not what the grammar wants, with the likeliest cause. */
static bool refuse_next(const struct parser *parser, const char *wanted) {
    const char *at = parser->at;
    const char *text = parser->text;
    bool is_word = islower((unsigned char)*at);
    if (is_word && find_name(parser) < 0)
        return false;
    if (*at == '*' && at > text && at[-1] == '*')
        return FAIL(parser->error, STATUS_USAGE,
                    "formulas have no **; write a power as a product, like \"top * top\"");
    if (!is_word && !isdigit((unsigned char)*at) && !strchr("().?:,", *at) && !next_sign(parser))
        return refuse_character(parser);

    /* Without quotes, YAML cuts a formula in a list at its first comma. */
    bool is_cut = !*at && strrchr(text, '(') && !strchr(strrchr(text, '('), ')');
    return FAIL(parser->error, STATUS_USAGE,
                "the formula '%.60s' cannot be read: it needs %s at character %d; %s like \"top - "
                "0.5 * max(count, 2)\"",
                text, wanted, column_of(parser),
                is_cut ? "close its brackets, and write it in quotes,"
                       : "write it with a sign between every two values,");
}

static bool expect(struct parser *parser, char sign, const char *wanted) {
    if (*parser->at == ',' && sign != '(')
        return FAIL(parser->error, STATUS_USAGE,
                    "the formula '%.60s' has a comma outside min() or max(); write decimals like "
                    "0.5, and list several formulas in 'prefer' or join them with &&",
                    parser->text);
    return (sign ? accept(parser, sign) : !*parser->at) || refuse_next(parser, wanted);
}

static bool parse_number(struct parser *parser, bool is_divisor) {
    const char *start = parser->at;
    char *end;
    double number = strtod(start, &end);
    bool is_hexadecimal = start[0] == '0' && start[1] == 'x';
    int length = is_hexadecimal ? 1 : (int)(end - start);
    skip(parser, (size_t)length);
    if (*parser->at == '(' || (islower((unsigned char)*parser->at) && !hint_for_word(parser->at)))
        return FAIL(
            parser->error, STATUS_USAGE,
            "the formula '%.60s' lacks a sign after %.*s; write a product like \"%.*s * count\"",
            parser->text, length, start, length, start);
    if (isinf(number))
        return FAIL(parser->error, STATUS_USAGE, "the number %.*s in the formula is too large",
                    length, start);
    parser->bound *= fmax(is_divisor ? 1 / number : number, 2);
    emit(parser, (struct instruction){OP_NUMBER, .number = number});
    return true;
}

static bool parse_choice(struct parser *parser);

/* Notes the chip of a call such as flips(3), if its argument is the one instruction `argument`. */
static void note_chip(struct formula *formula, size_t argument) {
    const struct instruction *first = &formula->program[argument];
    size_t length = formula->length - argument;
    bool is_negated = length == 2 && first[1].operation == OP_NEGATE;
    if (first->operation != OP_NUMBER || (length != 1 && !is_negated))
        return;
    if (!is_negated && formula_is_chip(first->number))
        formula->named_chips |= UINT64_C(1) << ((int)first->number - 1);
    else
        formula->names_no_chip = true;
}

static bool parse_call(struct parser *parser, enum operation function) {
    size_t argument = parser->formula->length;
    if (!expect(parser, '(', "a (") || !parse_choice(parser))
        return false;
    if (function == OP_FLIPS || function == OP_LEFT)
        note_chip(parser->formula, argument);
    bool takes_many = function == OP_MIN || function == OP_MAX;
    if (!takes_many)
        emit(parser, (struct instruction){function, .operands = 1});

    while (takes_many && accept(parser, ',')) {
        if (!parse_choice(parser))
            return false;
        emit(parser, (struct instruction){function, .operands = 2});
    }
    return expect(parser, ')', "a )");
}

static bool parse_name(struct parser *parser) {
    struct formula *formula = parser->formula;
    int index = find_name(parser);
    if (index < 0)
        return false;

    skip(parser, word_length(parser->at));
    if (index >= NAMES) {
        formula->used_params |= 1U << (index - NAMES);
        parser->bound *= MAX_PARAM;
        emit(parser, (struct instruction){OP_PARAM, .param = (unsigned)index - NAMES});
        return true;
    }

    enum operation name = (enum operation)index;
    formula->reads_move |= name <= OP_ROLL || name == OP_FLIPS;
    formula->reads_position |= name >= OP_LEFT_COUNT && name <= OP_LEFT;
    formula->reads_survival |= name == OP_SURVIVE;
    parser->bound *= name == OP_LEFT_SCORE ? 1e15 : (double)MAX_CHIPS;
    if (name >= OP_LEFT)
        return parse_call(parser, name);
    emit(parser, (struct instruction){.operation = name});
    return true;
}

/* The parser recurses once for each level of nesting, so that is limited. */
static bool nest(struct parser *parser) {
    return parser->nesting++ <= MAX_FORMULA_NESTING ||
           FAIL(parser->error, STATUS_USAGE,
                "the formula nests more than %d brackets, signs and choices; simplify it",
                MAX_FORMULA_NESTING);
}

static bool parse_value(struct parser *parser, bool is_divisor) {
    if (starts_number(parser->at))
        return parse_number(parser, is_divisor);
    if (is_divisor)
        parser->bound = INFINITY;
    if (islower((unsigned char)*parser->at))
        return parse_name(parser);
    if (accept(parser, '('))
        return parse_choice(parser) && expect(parser, ')', "a )");

    bool negates = accept(parser, '-');
    if (!negates && !accept(parser, '+'))
        return refuse_next(parser, "a value");
    if (!nest(parser) || !parse_value(parser, false))
        return false;

    parser->nesting--;
    if (negates)
        emit(parser, (struct instruction){OP_NEGATE, .operands = 1});
    return true;
}

/* Mathematics and programming languages each read "a < b < c" in a way of their own. `middle` is
 * where b starts. */
static bool refuse_chain(const struct parser *parser, const char *middle) {
    return FAIL(parser->error, STATUS_USAGE,
                "the formula chains two comparisons; write \"%.*s%s&& %.200s\", or add brackets",
                column_of(parser) - 1, parser->text, parser->at[-1] == ' ' ? "" : " ", middle);
}

/* Parses operands that are joined by the signs of one level, from left to right. */
static bool parse_level(struct parser *parser, enum level level, bool is_divisor) {
    if (level == LEVELS)
        return parse_value(parser, is_divisor);
    if (!parse_level(parser, level + 1, false))
        return false;

    const char *last_operand = NULL;
    for (const struct binary_sign *sign; (sign = next_sign(parser)) && sign->level == level;) {
        if (level == LEVEL_COMPARISON && last_operand)
            return refuse_chain(parser, last_operand);
        skip(parser, strlen(sign->text));
        last_operand = parser->at;
        if (!parse_level(parser, level + 1, sign->operation == OP_DIVIDE))
            return false;
        emit(parser, (struct instruction){sign->operation, .operands = 2});
    }
    return true;
}

static bool parse_choice(struct parser *parser) {
    if (!nest(parser) || !parse_level(parser, LEVEL_OR, false))
        return false;
    if (accept(parser, '?')) {
        if (!parse_choice(parser) || !expect(parser, ':', "a :") || !parse_choice(parser))
            return false;
        emit(parser, (struct instruction){OP_CHOOSE, .operands = 3});
    }
    parser->nesting--;
    return true;
}

/* Takes over the text. */
static struct formula *parse(char *text, const struct param_names *params, struct error *error) {
    struct formula *formula = NEW(struct formula);
    /* Every instruction stands for at least one character. */
    *formula = (struct formula){text, *params,
                                .program = NEW_ARRAY(struct instruction, strlen(text)), .users = 1};
    struct parser parser = {formula, text, text, .bound = 1, .error = error};
    skip(&parser, 0);
    if (!parse_choice(&parser) || !expect(&parser, '\0', "a sign")) {
        formula_release(formula);
        return NULL;
    }
    formula->is_always_finite = parser.bound < 1e300;
    return formula;
}

/* Returns a copy in lower case, with only plain spaces, and none before a function's bracket.
 * Stored counts are found by this form of the text. */
static char *tidy(const char *text) {
    char *tidied = text_copy(text);
    char *end = tidied;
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
    return parse(tidy(text), params, error);
}

struct formula *formula_retain(struct formula *formula) {
    if (formula)
        formula->users++;
    return formula;
}

void formula_release(struct formula *formula) {
    if (!formula || --formula->users)
        return;
    free(formula->program);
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
    return parse(text, &params, &never);
}
