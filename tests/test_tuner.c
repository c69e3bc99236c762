/* The choice of a work-group size, from made-up times. */
#include "support.h"

#include "opencl/tuner.h"

static void the_tuner_keeps_the_fastest_size(void **state) {
    (void)state;
    static const size_t LIMITS_AND_BEST[][2] = {
        {1024, 512}, {1024, 128}, {384, 384}, {100, 100}, {1, 1}};
    for (size_t i = 0; i < LENGTH(LIMITS_AND_BEST); i++) {
        struct tuner tuner = tuner_create(LIMITS_AND_BEST[i][0]);
        for (int launch = 0; launch < 10; launch++) {
            size_t size = tuner_size(&tuner);
            assert_in_range(size, 1, LIMITS_AND_BEST[i][0]);
            tuner_record(&tuner, size, 1e9, size == LIMITS_AND_BEST[i][1] ? 0.09 : 0.1);
        }
        tuner_begin_job(&tuner);
        assert_int_equal(tuner_size(&tuner), LIMITS_AND_BEST[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tuner_keeps_the_fastest_size)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
