/* Lists of numbers, which are how people write chips, positions and moves. This module parses,
 * sorts and formats them. */
#ifndef CHIPS_MODEL_GAME_NUMBERS_H
#define CHIPS_MODEL_GAME_NUMBERS_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_CHIPS = 64, MAX_CHIP_VALUE = 64 };

/* On a board of two rows, a mark tells chips of one value apart: "9b" is in the back row, and "3@2"
 * in the second column. A mark is MARK_BACK, plus MARK_COLUMN times the column from 1. */
enum { MARK_BACK = 1, MARK_COLUMN = 2 };

struct numbers {
    unsigned count;
    uint8_t item[MAX_CHIPS];
    uint8_t mark[MAX_CHIPS];
};

struct numbers numbers_up_to(unsigned count);

/* Sorts by value. Among equal values, the back row comes first. */
void numbers_sort(struct numbers *numbers);
/* Whether two lists have the same numbers and marks, in any order. */
bool numbers_equal(struct numbers a, struct numbers b);

/* Parses numbers that are separated by commas or spaces, or ranges such as 1-9, and appends them to
 * `numbers`. Returns false if the text is malformed or has too many. */
bool numbers_read(const char *text, struct numbers *numbers);

struct numbers_text {
    char text[sizeof "64b@32" * MAX_CHIPS];
};
/* Formats the numbers with spaces between them, or as "none" if the list is empty. */
struct numbers_text numbers_text(struct numbers numbers);

/* Returns the numbers as a JSON list. A chip with a mark is a string, such as "9b". */
json_t *describe_numbers(struct numbers numbers);

#endif
