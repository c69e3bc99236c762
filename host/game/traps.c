#include "game/traps.h"

static bool is_number(int number) {
    return number >= 1 && number <= PICK15_NUMBERS;
}

static bool numbers_are_distinct(const struct trap *trap) {
    unsigned seen = 0;
    for (int i = 0; i < TRAP_PICKS + 2; i++) {
        int number = i < TRAP_PICKS ? trap->picks[i] : trap->winners[i - TRAP_PICKS];
        if (!is_number(number) || seen >> number & 1)
            return false;
        seen |= 1U << number;
    }
    return true;
}

size_t traps_find(struct trap traps[MAX_TRAPS]) {
    size_t count = 0;
    for (int line = 0; line < MAX_TRAPS; line++) {
        int a = line / 729 + 1, b = line / 81 % 9 + 1, c = line / 9 % 9 + 1, e = line % 9 + 1;
        int block = a + c - b;
        struct trap trap = {{a, b, c, PICK15_SUM - a - c, e},
                            {PICK15_SUM - a - e, PICK15_SUM - c - e},
                            is_number(block)};
        if ((!trap.forced || e == block) && numbers_are_distinct(&trap))
            traps[count++] = trap;
    }
    return count;
}
