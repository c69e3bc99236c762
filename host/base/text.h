/* String helpers. The caller frees every `char *` that they return. */
#ifndef CHIPS_BASE_TEXT_H
#define CHIPS_BASE_TEXT_H

#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

char *text_copy(const char *text);
char *text_prefix(const char *text, size_t length);
char *text_lower(const char *text); /* Only ASCII letters change. */
PRINTF_LIKE(1) char *text_format(const char *format, ...);
__attribute__((format(PRINTF_STYLE, 1, 0))) char *text_vformat(const char *format,
                                                               va_list arguments);

/* Appends to a string on the heap, or starts one from NULL. */
PRINTF_LIKE(2) void text_append(char **text, const char *format, ...);

/* Builds a string with stdio: write to what text_begin() returns. */
struct text_builder {
    FILE *file;
    char *text;
    size_t size;
};
FILE *text_begin(struct text_builder *builder);
char *text_end(struct text_builder *builder);

/* A whole number with commas between the thousands. */
struct grouped {
    char text[48];
};
struct grouped text_grouped(double number);

/* A number with so many decimals, or with three significant digits if those decimals would show
 * fewer than two. */
struct figure_text {
    char text[48];
};
struct figure_text text_figure(int decimals, double number);

/* The index of `word` among `names`, in any letter case, or -1. `names` ends in NULL. */
int text_find(const char *word, const char *const *names);

/* Whether the whole text fits a pattern, in which * stands for any text, # for one or more digits,
 * and (a|b|) for one of some alternatives. Brackets do not nest. */
bool text_matches(const char *pattern, const char *text);

/* Advice for a misspelled word: "did you mean 'x'?" if one of `names` is close to it, and otherwise
 * a list of them. `names` ends in NULL. */
char *text_suggest(const char *word, const char *const *names);

/* A copy that is safe to print to a terminal or into XML. The ASCII control characters in `kept`
 * stay, other white space controls become spaces, and any other unsafe character is escaped, as in
 * \u001b. */
char *text_printable(const char *text, const char *kept);

/* Writes any text so that HTML or XML shows it as text, in an element or in an attribute. */
void text_write_xml(const char *text, FILE *file);

/* The longest prefix of a text that fits in so many columns of a terminal. */
struct span {
    size_t bytes;
    size_t columns;
};
struct span text_span(const char *text, size_t most_columns);

/* Makes a safe file name from a text: at most 64 ASCII letters, digits, '-' and '_'. */
char *text_file_name(const char *text);

/* ---- Lists of names ---- */

/* A growable list of strings, which it owns. */

/* Starts zeroed. */
struct names {
    char **item;
    size_t count, capacity;
};

/* Takes over `name`. */
void names_take(struct names *names, char *name);
void names_free(struct names *names);

#endif
