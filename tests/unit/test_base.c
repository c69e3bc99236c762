/* Patterns, paths, digits and sorting, against the C library's own. */
#include "support.h"

#include "base/digits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/sort.h"
#include "base/text.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <libgen.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Spells out `number` in base strlen(letters). */
static void spell(char *text, unsigned number, const char *letters) {
    for (unsigned base = (unsigned)strlen(letters); number; number = (number - 1) / base)
        *text++ = letters[(number - 1) % base];
    *text = '\0';
}

static void patterns_agree_with_fnmatch(void **state) {
    (void)state;
    static const char *const PAIRS[][2] = {{"*a*", "*a*"},
                                           {"a(|-#).*", "a?(-+([0-9])).*"},
                                           {"(a|a-|)*1", "@(a|a-|)*1"},
                                           {"(|a*)", "?(a*)"},
                                           {"*(.a|-*1)", "*@(.a|-*1)"}};
    char text[16];
    for (unsigned number = 0; number < 5000; number++) {
        spell(text, number, "a-1.");
        for (size_t i = 0; i < LENGTH(PAIRS); i++)
            assert_int_equal(text_matches(PAIRS[i][0], text),
                             fnmatch(PAIRS[i][1], text, FNM_EXTMATCH) == 0);
    }
}

static void parents_agree_with_dirname(void **state) {
    (void)state;
    char text[16];
    for (unsigned number = 0; number < 1000; number++) {
        spell(text, number, "a/.");
        char *parent = path_parent(text);
        if (strncmp(text, "//", 2) != 0) /* POSIX leaves such a root to the system. */
            assert_string_equal(parent, dirname(text));
        free(parent);
    }
}

static void windows_devices_are_known(void **state) {
    (void)state;
    assert_true(path_is_reserved("con") && path_is_reserved("Aux.json") &&
                path_is_reserved("LPT1") && path_is_reserved("nul .txt"));
    assert_false(path_is_reserved("console") || path_is_reserved("com") ||
                 path_is_reserved("com10") || path_is_reserved("a.con"));
}

static void assert_prints_alike(double number) {
    char text[40];
    snprintf(text, sizeof text, "%.15g", number);
    assert_string_equal(digits_of_real(number).text, text);
}

static void digits_are_those_of_printf(void **state) {
    (void)state;
    uint64_t seed = 7;
    for (int power = -7; power < 18; power++)
        for (int steps = -40; steps <= 40; steps++)
            assert_prints_alike(pow(10, power) * (1 + steps * 0x1p-53));
    EACH_CASE(trial, 200000) {
        /* Few bits give numbers that lie exactly between two roundings. */
        uint64_t whole = draw(&seed, UINT64_MAX) >> draw(&seed, 64);
        double number = ldexp((double)whole, -(int)draw(&seed, 70));
        assert_prints_alike(trial % 2 ? number : -number);
        char text[40];
        snprintf(text, sizeof text, "%" PRIu64, whole);
        assert_string_equal(digits_of_whole(whole).text, text);
    }
}

static void sorting_keeps_equals_in_order(void **state) {
    (void)state;
    enum { MOST = 300 };
    uint64_t seed = 8;
    EACH_CASE(trial, 200) {
        struct keyed items[MOST];
        struct keyed spare[MOST];
        double numbers[MOST];
        size_t count = draw(&seed, MOST);
        uint64_t seen = 0;
        for (size_t i = 0; i < count; i++) {
            numbers[i] = ldexp((double)draw(&seed, 1 + trial * trial),
                               (int)draw(&seed, 1 + trial % 5 * 200)) *
                         (draw(&seed, 2) ? 1 : -1);
            items[i] = (struct keyed){sort_key(numbers[i]), i};
        }
        sort_by_key(items, count, spare);
        for (size_t i = 0; i < count; i++) {
            seen += items[i].value;
            double own = numbers[items[i].value];
            double last = i ? numbers[items[i - 1].value] : -INFINITY;
            assert_true(last < own || (last == own && items[i - 1].value < items[i].value));
        }
        assert_int_equal(seen, count * (count - 1) / 2);
    }
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_are_those_of_printf),
        cmocka_unit_test(sorting_keeps_equals_in_order),
        cmocka_unit_test(patterns_agree_with_fnmatch),
        cmocka_unit_test(parents_agree_with_dirname),
        cmocka_unit_test(windows_devices_are_known),
    };
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
