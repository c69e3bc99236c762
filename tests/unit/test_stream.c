/* The random stream is what docs/architecture.md says it is. Stored results depend on that. */
#include "support.h"

#include "engine/sim/job.h"

#include <math.h>

/* Random123's third known answer, read as a seed, a purpose, a quad and a place. */
static void counter_layout(void **state) {
    (void)state;
    struct stream stream = {UINT64_C(0x299f31d0a4093822), 0x243f6a88, 0};
    static const uint32_t ANSWER[QUAD] = {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1};
    for (unsigned lane = 0; lane < QUAD; lane++)
        assert_int_equal(
            stream_word(stream, UINT64_C(0x0370734485a308d3) * QUAD + lane, 0x13198a2e),
            ANSWER[lane]);
    assert_int_equal(stream_counter_word(SEQUENCE_COINS, 1, 2), 0x020301);
}

/* Counts the accepted words that give each of some falls of the dice. */
static void dice_are_exactly_uniform(void **state) {
    (void)state;
    struct dice dice = dice_plain(2, 6);
    struct dice_batch batch = draws_dice_batch(&dice);
    assert_int_equal(batch.rolls, 5);
    assert_int_equal(batch.span, 36 * 36 * 36 * 36 * 36);
    for (uint64_t fall = 0; fall < batch.span; fall += 9973) {
        unsigned accepted = 0;
        uint64_t word = ((fall << 32) + batch.span - 1) / batch.span;
        for (; word * batch.span >> 32 == fall; word++) {
            uint32_t bits = (uint32_t)word;
            uint32_t digits = 0;
            for (int die = 0; die < 10; die++)
                digits = digits * 6 + stream_take_face(&bits, 6);
            assert_int_equal(digits, fall);
            accepted +=
                stream_accept_dice((struct stream){1, 0, 0}, batch, 0, 0, (uint32_t)word) == word;
        }
        assert_int_equal(accepted, (UINT64_C(1) << 32) / batch.span);
    }
}

static void choices_keep_within_their_bias(void **state) {
    (void)state;
    const struct rules RULES[] = {USUAL_RULES, board(12, 2, 6), board(24, 4, 6), board(64, 8, 8)};
    EACH_CASE(i, LENGTH(RULES)) {
        struct game *game = game_create(&RULES[i]);
        double steps = draws_choice_steps(game);
        assert_true(pow((double)game->max_moves, steps) * ceil(game->max_steps / steps) <= 0x1p37);
        game_destroy(game);
    }
    uint64_t seed = 5;
    EACH_CASE(trial, 10000) {
        uint64_t bits = draw(&seed, UINT32_MAX) << 32;
        bits |= draw(&seed, UINT32_MAX);
        wide_t product = (wide_t)bits * (uint32_t)(trial + 1);
        assert_int_equal(stream_take_choice(&bits, (uint32_t)trial + 1), (uint64_t)(product >> 64));
        assert_int_equal(bits, (uint64_t)product);
    }
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(counter_layout),
                                       cmocka_unit_test(dice_are_exactly_uniform),
                                       cmocka_unit_test(choices_keep_within_their_bias)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
