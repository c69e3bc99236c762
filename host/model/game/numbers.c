#include "model/game/numbers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct numbers numbers_up_to(unsigned count) {
    struct numbers numbers = {.count = count};
    for (unsigned i = 0; i < count; i++)
        numbers.item[i] = (uint8_t)(i + 1);
    return numbers;
}

static unsigned order_of(unsigned value, unsigned mark) {
    return (value * 2 + !(mark & MARK_BACK)) << 8 | mark;
}

void numbers_sort(struct numbers *numbers) {
    for (unsigned next = 1; next < numbers->count; next++) {
        uint8_t value = numbers->item[next];
        uint8_t mark = numbers->mark[next];
        unsigned at = next;
        for (; at && order_of(numbers->item[at - 1], numbers->mark[at - 1]) > order_of(value, mark);
             at--) {
            numbers->item[at] = numbers->item[at - 1];
            numbers->mark[at] = numbers->mark[at - 1];
        }
        numbers->item[at] = value;
        numbers->mark[at] = mark;
    }
}

bool numbers_equal(struct numbers a, struct numbers b) {
    numbers_sort(&a);
    numbers_sort(&b);
    return a.count == b.count && memcmp(a.item, b.item, a.count) == 0 &&
           memcmp(a.mark, b.mark, a.count) == 0;
}

/* Parses a number and moves past it. Returns 0 unless it is from 1 to `most`. */
static unsigned take_number(const char **text, unsigned most) {
    char *end;
    unsigned long number = strtoul(*text, &end, 10);
    bool valid = isdigit((unsigned char)**text) && number <= most;
    *text = end;
    return valid ? (unsigned)number : 0;
}

/* Parses what may follow a chip's value, such as "b" or "b@2", and moves past it. */
static bool take_mark(const char **text, unsigned *mark) {
    bool is_back = tolower((unsigned char)**text) == 'b';
    *text += is_back;
    *mark = is_back ? MARK_BACK : 0;
    if (**text != '@')
        return true;
    ++*text;
    unsigned column = take_number(text, MAX_CHIPS / 2);
    *mark += column * MARK_COLUMN;
    return column > 0;
}

bool numbers_read(const char *text, struct numbers *numbers) {
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        unsigned first = take_number(&text, MAX_CHIP_VALUE);
        unsigned mark;
        if (!first || !take_mark(&text, &mark))
            return false;

        unsigned last = first;
        unsigned last_mark = mark;
        if (*text == '-') {
            text++;
            last = take_number(&text, MAX_CHIP_VALUE);
            if (!take_mark(&text, &last_mark))
                return false;
        }
        if (last < first || last_mark != mark || numbers->count + (last - first) >= MAX_CHIPS)
            return false;
        for (unsigned value = first; value <= last; value++) {
            numbers->item[numbers->count] = (uint8_t)value;
            numbers->mark[numbers->count++] = (uint8_t)mark;
        }
    }
    return true;
}

struct numbers_text numbers_text(struct numbers numbers) {
    struct numbers_text text = {"none"};
    size_t used = 0;
    for (unsigned i = 0; i < numbers.count; i++) {
        unsigned mark = numbers.mark[i];
        used += (size_t)snprintf(text.text + used, sizeof text.text - used, "%s%u%s", i ? " " : "",
                                 numbers.item[i], mark & MARK_BACK ? "b" : "");
        if (mark >= MARK_COLUMN)
            used += (size_t)snprintf(text.text + used, sizeof text.text - used, "@%u",
                                     mark / MARK_COLUMN);
    }
    return text;
}

json_t *describe_numbers(struct numbers numbers) {
    json_t *list = json_array();
    for (unsigned i = 0; i < numbers.count; i++)
        json_array_append_new(
            list,
            numbers.mark[i]
                ? json_string(
                      numbers_text((struct numbers){1, {numbers.item[i]}, {numbers.mark[i]}}).text)
                : json_integer(numbers.item[i]));
    return list;
}
