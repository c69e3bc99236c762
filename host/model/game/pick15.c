#include "model/game/pick15.h"

/* A hand has bit n - 1 set for each number n in it. */
enum { ALL_NUMBERS = (1 << PICK15_NUMBERS) - 1 };

static struct rules default_rules(void) {
    return (struct rules){.kind = &PICK15};
}

static unsigned hand_of(position_t position, unsigned seat) {
    return (unsigned)(~position >> seat * PICK15_NUMBERS) & ALL_NUMBERS;
}

static bool wins(unsigned hand) {
    for (unsigned lows = hand; lows; lows &= lows - 1)
        for (unsigned middles = lows & (lows - 1); middles; middles &= middles - 1) {
            int middle = __builtin_ffs((int)middles);
            int high = PICK15_SUM - __builtin_ffs((int)lows) - middle;
            if (high > middle && hand >> (high - 1) & 1)
                return true;
        }
    return false;
}

static unsigned seat(position_t position) {
    return count_bits(position) % 2;
}

static unsigned outcome(const struct game *game, position_t position) {
    (void)game;
    return wins(hand_of(position, 0))   ? FIRST_WINS
           : wins(hand_of(position, 1)) ? SECOND_WINS
                                        : DRAW;
}

static size_t moves(const struct game *game, position_t position, const struct roll *roll,
                    move_t *found) {
    (void)roll;
    if (outcome(game, position) != DRAW)
        return 0;
    unsigned taken = hand_of(position, 0) | hand_of(position, 1);
    size_t count = 0;
    for (unsigned bit = PICK15_NUMBERS; bit--;)
        if (!(taken >> bit & 1))
            found[count++] = UINT64_C(1) << (seat(position) * PICK15_NUMBERS + bit);
    return count;
}

static bool can_follow(const struct game *game, position_t position, position_t earlier) {
    (void)game, (void)earlier;
    unsigned first = hand_of(position, 0);
    unsigned second = hand_of(position, 1);
    return !(first & second) && count_bits(first) - count_bits(second) <= 1;
}

static void set_up(struct game *game) {
    game->bits = 2 * PICK15_NUMBERS;
    game->start = lowest_bits(game->bits);
    game->positions = game->start + 1;
    for (unsigned bit = 0; bit < game->bits; bit++)
        game->number[bit] = (uint8_t)(bit % PICK15_NUMBERS + 1);
    game->max_moves = PICK15_NUMBERS;
    game->max_steps = PICK15_NUMBERS + 1;
    game->outcomes = PICK15_OUTCOMES;
}

/* Lists the picks with the seats alternating, and each seat's numbers in rising order. */
static struct numbers spell(const struct game *game, position_t position) {
    struct numbers hands[] = {game_numbers(game, hand_of(position, 0)),
                              game_numbers(game, hand_of(position, 1))};
    struct numbers picks = {.count = hands[0].count + hands[1].count};
    for (unsigned i = 0; i < picks.count; i++)
        picks.item[i] = hands[i % 2].item[i / 2];
    return picks;
}

static bool read_position(const struct game *game, const struct numbers *picks,
                          position_t *position) {
    unsigned taken = 0;
    *position = game->start;
    for (unsigned i = 0; i < picks->count; i++) {
        unsigned bit = picks->item[i] - 1U;
        if (bit >= PICK15_NUMBERS || taken >> bit & 1)
            return false;
        taken |= 1U << bit;
        *position ^= UINT64_C(1) << (i % 2 * PICK15_NUMBERS + bit);
    }
    return !wins(hand_of(*position, seat(*position))); /* Nobody picks after a win. */
}

#define RATE(column, words, help, outcome)                                                         \
    column, column, words, words, help, .value = measure_has_score, .which = (outcome)

static double wins_less_losses(const struct measure *measure, const struct rules *rules,
                               uint64_t score) {
    (void)measure, (void)rules;
    return (score == FIRST_WINS) - (score == SECOND_WINS);
}

static struct bounds loss_to_win(const struct rules *rules) {
    (void)rules;
    return (struct bounds){-1, 1};
}

static const struct measure MEASURES[] = {
    {RATE("first_win_rate", "win rate", "The share of games that the first player wins.",
          FIRST_WINS),
     .is_higher_better = true},
    {RATE("second_win_rate", "loss rate", "The share of games that the first player loses.",
          SECOND_WINS)},
    {RATE("draw_rate", "draw rate", "The share of games that are drawn.", DRAW),
     .is_higher_better = true},
    {"wins_less_losses", NULL, "wins less losses", "rate of wins less losses",
     "The first player's win rate less its loss rate.", .is_higher_better = true,
     .value = wins_less_losses, .bounds = loss_to_win, .is_derived = true},
    {0}};

const struct game_kind PICK15 = {
    .name = "pick15",
    .position_name = "picked",
    .seats = 2,
    .seat_names = {"first", "second"},
    .quick_strategy = "random",
    .measures = MEASURES,
    .endings =
        (const char *const[]){"The first player wins.", "A draw.", "The second player wins."},
    .verdicts = {(const char *const[]){"win", "draw", "loss", NULL},
                 (const char *const[]){"loss", "draw", "win", NULL}},
    .default_rules = default_rules,
    .set_up = set_up,
    .moves = moves,
    .can_follow = can_follow,
    .seat = seat,
    .outcome = outcome,
    .spell = spell,
    .read = read_position,
};

bool pick15_completes(position_t position, unsigned holder, move_t move) {
    return wins(hand_of(position, holder) | 1U << highest_bit(move) % PICK15_NUMBERS);
}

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
        int a = line / 729 + 1;
        int b = line / 81 % 9 + 1;
        int c = line / 9 % 9 + 1;
        int e = line % 9 + 1;
        int block = a + c - b;
        struct trap trap = {{a, b, c, PICK15_SUM - a - c, e},
                            {PICK15_SUM - a - e, PICK15_SUM - c - e},
                            is_number(block)};
        if ((!trap.forced || e == block) && numbers_are_distinct(&trap))
            traps[count++] = trap;
    }
    return count;
}
