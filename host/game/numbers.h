/* Chips, positions and moves, as people write them. */
#ifndef CHIPS_GAME_NUMBERS_H
#define CHIPS_GAME_NUMBERS_H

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

/* By value, and among equals with the back row first. */
void numbers_sort(struct numbers *numbers);
/* In any order. */
bool numbers_equal(struct numbers a, struct numbers b);

/* Appends the numbers in a text, which has commas or spaces between them. */
bool numbers_read(const char *text, struct numbers *numbers);

struct numbers_text {
    char text[sizeof "64b@32" * MAX_CHIPS];
};
/* With spaces between them, or "none". */
struct numbers_text numbers_text(struct numbers numbers);

/* As a JSON list. A chip with a mark is a string, such as "9b". */
json_t *describe_numbers(struct numbers numbers);

#endif
