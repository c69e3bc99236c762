#include "base/csv.h"

#include "base/digits.h"

#include <math.h>
#include <string.h>

static FILE *begin_cell(struct csv *csv) {
    if (csv->in_row)
        fputc(',', csv->file);
    csv->in_row = true;
    return csv->file;
}

/* Text that already has apostrophes in front of a formula gets one more, so that taking one away
 * always gives the text back. */
static bool is_formula(const char *text) {
    const char *start = text + strspn(text, "'");
    start += strspn(start, " ");
    bool is_negative_number =
        start[0] == '-' && start[1] && start[1 + strspn(start + 1, "0123456789.")] == '\0';
    return *start && strchr("=+-@\t\r\n", *start) && !is_negative_number;
}

void csv_text(struct csv *csv, const char *text) {
    FILE *file = begin_cell(csv);
    bool quoted = strpbrk(text, "\",;\t\r\n") != NULL;
    if (quoted)
        fputc('"', file);
    if (is_formula(text))
        fputc('\'', file);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', file);
        fputc(*text, file);
    }
    if (quoted)
        fputc('"', file);
}

void csv_real(struct csv *csv, double number) {
    FILE *file = begin_cell(csv);
    if (!isnan(number))
        fputs(digits_of_real(number).text, file);
}

void csv_integer(struct csv *csv, uint64_t number) {
    fputs(digits_of_whole(number).text, begin_cell(csv));
}

void csv_value(struct csv *csv, double number, const char *text) {
    if (number >= 0 && number < 0x1p64 && number == floor(number))
        csv_integer(csv, (uint64_t)number);
    else if (!isnan(number))
        csv_real(csv, number);
    else
        csv_text(csv, text);
}

void csv_end_row(struct csv *csv) {
    fputs("\r\n", csv->file);
    csv->in_row = false;
}

void csv_header(struct csv *csv, const char *const *names) {
    for (; *names; names++)
        csv_text(csv, *names);
    csv_end_row(csv);
}
