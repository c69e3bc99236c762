/* What the C tests share. It needs no YAML and no OpenCL. */
#ifndef CHIPS_TESTS_SUPPORT_H
#define CHIPS_TESTS_SUPPORT_H

#include "base/memory.h"
#include "base/text.h"
#include "engine/sim/reference.h"
#include "model/game/chips.h"
#include "model/game/pick15.h"
#include "model/match/exact.h"
#include "study/learn/learner.h"

#include <setjmp.h>

#include <cmocka.h>

/* Runs a program's tests, and returns its exit status. The program's first argument, if it has one,
 * names the tests to run, and may have wildcards: `build/tests/test_store 'damage*'`. `set_up` and
 * `tear_down` run once for all the tests, and may be NULL. */
#define RUN_TESTS(tests, arguments, set_up, tear_down)                                             \
    run_matching_tests(tests, LENGTH(tests), (arguments)[1], set_up, tear_down)
int run_matching_tests(const struct CMUnitTest *tests, size_t count, const char *pattern,
                       CMFixtureFunction set_up, CMFixtureFunction tear_down);

/* Loops over a test's cases, numbered from 0. If one fails, the failure gives its number, and the
 * rules that were last drawn or opened. */
#define EACH_CASE(number, count)                                                                   \
    for (unsigned(number) = 0; enter_case(number, count), (number) < (count); (number)++)
void enter_case(unsigned number, size_t count);

#define assert_near(found, expected, tolerance)                                                    \
    assert_near_at(found, expected, tolerance, __FILE__, __LINE__)
void assert_near_at(double found, double expected, double tolerance, const char *file, int line);

/* Fails the test with the error's message unless `succeeded`. */
void assert_ok(bool succeeded, const struct error *error);

struct rules board(unsigned chips, unsigned dice, unsigned sides);
#define USUAL_RULES board(10, 2, 6)

/* A seat's share of the win, from the exact chances of a match. */
double share_of(const struct exact *exact, unsigned players, unsigned seat);

/* Line-ups with one strategy in every seat. */
struct lineup all_play(struct strategy strategy, unsigned seats);
struct lineup named(const struct game_kind *kind, const char *name);
struct lineup learning(const struct game_kind *kind, unsigned rounds, double explore,
                       enum credit credit);

/* A line-up at one stage: a round of its training or, after the last, its play. */
struct drawn_case {
    struct cache *cache;
    struct rules rules;
    const struct game *game;
    uint64_t seed;
    struct learner *learner;
    unsigned round; /* 0 for play. */

    struct job *job;
    struct expectation expected;
    const struct policy *policy;
    const struct exact *exact; /* For play, on a board that is small enough. */
};

void sample_open(struct drawn_case *sample, struct rules rules, struct lineup lineup,
                 uint64_t seed);
void sample_close(struct drawn_case *sample);

/* Learns from the counts and goes on to the next stage. Returns false if there is none. */
bool sample_advance(struct drawn_case *sample, const struct counts *counts);

/* By the reference engine. */
struct counts sample_play(const struct drawn_case *sample, struct range range);

/* A seeded generator for property tests, apart from the one under test. */
uint64_t draw(uint64_t *state, uint64_t below);
struct rules draw_rules(uint64_t *state, unsigned chips);
/* The same, with repeated chips, a back row or another way to flip, and a payout. */
struct rules draw_house_rules(uint64_t *state, unsigned chips);
struct lineup draw_ranked(uint64_t *state);

/* Formulas for `allow`. Those from READING_ALLOWS on read the position. */
enum { READING_ALLOWS = 3, ALLOWS = 6 };
extern const char *const ALLOW_TEXTS[ALLOWS];
struct rules with_allow(struct rules rules, unsigned which);

/* A tournament of at most so many rounds, whose limit, if any, is at most `limit`. */
struct match_rules draw_tournament(uint64_t *state, unsigned players, unsigned rounds,
                                   uint64_t limit);

#endif
