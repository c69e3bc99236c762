/* What the C tests share. */
#ifndef CHIPS_TESTS_SUPPORT_H
#define CHIPS_TESTS_SUPPORT_H

#include "base/memory.h"
#include "base/text.h"
#include "study/experiment.h"

#include <setjmp.h>

#include <cmocka.h>

#define assert_near(found, expected, tolerance)                                                    \
    assert_near_at(found, expected, tolerance, __FILE__, __LINE__)
void assert_near_at(double found, double expected, double tolerance, const char *file, int line);

/* Fails the test with the error's message unless `succeeded`. */
void assert_ok(bool succeeded, const struct error *error);

/* Loads a config from its text. */
struct config *load_text(const char *text, size_t size, struct error *error);

/* The first point of a config, or for two seats that of its first two strategies. */
struct sample {
    struct config *config;
    struct setups setups;
    struct experiment *experiment;
    const struct game *game;
};

PRINTF_LIKE(2) void sample_open(struct sample *sample, const char *format, ...);
void sample_close(struct sample *sample);
const struct exact *sample_exact(struct sample *sample);

/* A seeded generator for property tests, apart from the one under test. */
uint64_t draw(uint64_t *state, uint64_t below);

/* Random rules and strategies in YAML, for the caller to free. */
char *draw_rules(uint64_t *state, unsigned chips);
char *draw_ranked_strategy(uint64_t *state);

#endif
