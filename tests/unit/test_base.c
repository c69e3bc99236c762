/* Patterns and paths, which stand in for what not every C library has. */
#include "support.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#include <fnmatch.h>
#include <libgen.h>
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_agree_with_fnmatch),
        cmocka_unit_test(parents_agree_with_dirname),
        cmocka_unit_test(windows_devices_are_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
