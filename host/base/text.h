/* Strings. Every `char *` that is returned is the caller's to free. */
#ifndef CHIPS_BASE_TEXT_H
#define CHIPS_BASE_TEXT_H

#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

char *text_copy(const char *text);
char *text_lower(const char *text); /* Only ASCII letters change. */
PRINTF_LIKE(1) char *text_format(const char *format, ...);
__attribute__((format(printf, 1, 0))) char *text_vformat(const char *format, va_list arguments);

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

/* A number with these decimals, or with three significant digits if they would show fewer than two.
 */
struct figure_text {
    char text[48];
};
struct figure_text text_figure(int decimals, double number);

/* The index of `word` among `names`, in any letter case, or -1. Both take a list that ends in NULL.
 */
int text_find(const char *word, const char *const *names);

/* "did you mean 'x'?" where a name is close to `word`; otherwise all the names. */
char *text_suggest(const char *word, const char *const *names);

/* A copy that cannot steer a terminal or spoil XML. Of the ASCII controls not in `kept`, white
 * space becomes a space; all else that is unsafe is escaped, as in \u001b. */
char *text_printable(const char *text, const char *kept);

/* The longest start of a text that fits in so many columns of a terminal. */
struct span {
    size_t bytes;
    size_t columns;
};
struct span text_span(const char *text, size_t most_columns);

/* Something that can only be one file's name: ASCII letters, digits, '-' and '_'. */
char *text_file_name(const char *text);

#endif
