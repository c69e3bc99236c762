#include "support.h"

#include "model/game/rule_keys.h"
#include "model/solve/seating.h"
#include "study/learn/learner.h"

#include <fnmatch.h>
#include <math.h>

/* cmocka gives a test no context of its own, so what is under way is kept here. */
static struct {
    const struct CMUnitTest *test;
    const struct CMUnitTest *next_test;
    bool has_passed;
    bool has_case;
    unsigned number;
    struct rules rules; /* Its `kind` is NULL if there are none. */
} current;

void enter_case(unsigned number, size_t count) {
    current.has_case = number < count;
    current.number = number;
    current.rules.kind = NULL;
}

static int begin_test(void **state) {
    current.test = current.next_test++;
    current.has_passed = current.has_case = false;
    current.rules.kind = NULL;
    return current.test->setup_func ? current.test->setup_func(state) : 0;
}

static void call_test(void **state) {
    current.test->test_func(state); /* It does not return from a failure. */
    current.has_passed = true;
}

static int end_test(void **state) {
    if (!current.has_passed && current.has_case)
        print_error("%s failed in case %u, counting from 0\n", current.test->name, current.number);
    if (!current.has_passed && current.rules.kind) {
        json_t *rules = describe_rules(&current.rules);
        char *text = json_dumps(rules, 0);
        print_error("The game was %s, with the rules %s\n", current.rules.kind->name, text);
        free(text);
        json_decref(rules);
    }
    return current.test->teardown_func ? current.test->teardown_func(state) : 0;
}

int run_matching_tests(const struct CMUnitTest *tests, size_t count, const char *pattern,
                       CMFixtureFunction set_up, CMFixtureFunction tear_down) {
    struct CMUnitTest *chosen = NEW_ARRAY(struct CMUnitTest, count);
    struct CMUnitTest *wrapped = NEW_ARRAY(struct CMUnitTest, count);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (pattern && fnmatch(pattern, tests[i].name, 0) != 0)
            continue;
        chosen[found] = tests[i];
        wrapped[found++] =
            (struct CMUnitTest){tests[i].name, call_test, begin_test, end_test, NULL};
    }

    int failures = 1;
    current.next_test = chosen;
    if (found) {
        failures = _cmocka_run_group_tests("tests", wrapped, found, set_up, tear_down);
    } else {
        print_error("No test is called '%s'. The tests are:\n", pattern);
        for (size_t i = 0; i < count; i++)
            print_error("  %s\n", tests[i].name);
    }
    free(wrapped);
    free(chosen);
    return failures != 0;
}

void assert_near_at(double found, double expected, double tolerance, const char *file, int line) {
    if (fabs(found - expected) <= tolerance)
        return;
    print_error("%.15g is not within %g of %.15g\n", found, tolerance, expected);
    _fail(file, line);
}

void assert_ok(bool succeeded, const struct error *error) {
    if (!succeeded)
        fail_msg("%s", error->message);
}

struct rules board(unsigned chips, unsigned dice, unsigned sides) {
    return (struct rules){
        .kind = &CHIPS, .chips = numbers_up_to(chips), .dice = dice_plain(dice, sides)};
}

struct lineup all_play(struct strategy strategy, unsigned seats) {
    struct lineup lineup = {0};
    while (seats)
        lineup.seats[--seats] = strategy;
    return lineup;
}

struct lineup named(const struct game_kind *kind, const char *name) {
    return all_play(*strategy_builtin(kind, name), kind->seats);
}

struct lineup learning(const struct game_kind *kind, unsigned rounds, double explore,
                       enum credit credit) {
    return all_play(
        (struct strategy){.method = METHOD_LEARNED,
                          .learning = {&TABLE_LEARNER, rounds, .lineups = 1, .games = MAX_GAMES,
                                       .explore = explore, .credit = credit}},
        kind->seats);
}

static void leave_stage(struct drawn_case *sample) {
    job_release(sample->job);
    cache_release(sample->cache, sample->policy);
    cache_release(sample->cache, sample->exact);
}

static void enter_stage(struct drawn_case *sample, struct lineup *lineup) {
    struct job draft = {.rules = sample->rules, .lineups = lineup, .count = 1};
    sample->policy = policy_hold(sample->cache, &sample->rules, lineup);
    sample->game = sample->policy->game;
    sample->exact =
        sample->game->positions && sample->game->positions <= MAX_SMALL_POSITIONS && !sample->round
            ? exact_hold(sample->cache, &sample->rules, lineup)
            : NULL;
    sample->expected =
        expectation_of(game_outcomes(sample->game), sample->exact ? sample->exact->chances : NULL);
    if (sample->round) {
        struct proposal proposal = learner_propose(sample->learner);
        draft = proposal.job;
        sample->expected = proposal.expected;
    }
    draft.stream = (struct stream){sample->seed, sample->round, 0};
    draft.games = 1000000000;
    sample->job = job_create(&draft);
}

void sample_open(struct drawn_case *sample, struct rules rules, struct lineup lineup,
                 uint64_t seed) {
    *sample = (struct drawn_case){cache_create(USUAL_CACHE_BYTES), rules, .seed = seed,
                                  .round = lineup_learners(&lineup) != 0};
    current.rules = rules;
    if (sample->round)
        sample->learner = learner_create(sample->cache, &rules, &lineup, seed);
    enter_stage(sample, &lineup);
}

void sample_close(struct drawn_case *sample) {
    leave_stage(sample);
    learner_destroy(sample->learner);
    cache_destroy(sample->cache);
}

bool sample_advance(struct drawn_case *sample, const struct counts *counts) {
    if (!sample->round)
        return false;
    learner_take(sample->learner, counts);
    struct lineup lineup = learner_lineup(sample->learner);
    sample->round = sample->round < lineup_learning(&lineup)->rounds ? sample->round + 1 : 0;
    leave_stage(sample);
    enter_stage(sample, &lineup);
    lineup_release(&lineup);
    return true;
}

struct counts sample_play(const struct drawn_case *sample, struct range range) {
    return reference_play(sample->cache, sample->job, &range, INFINITY);
}

/* Knuth's MMIX constants. */
uint64_t draw(uint64_t *state, uint64_t below) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (*state >> 24) % below;
}

static struct dice draw_dice(uint64_t *state, unsigned chips) {
    unsigned count = 1 + (unsigned)draw(state, chips > 20 ? 5 : 3);
    unsigned top = chips > 20 ? 8 : 6;
    uint64_t style = draw(state, 4);
    if (style < 2)
        return dice_plain(style ? count : 2, style ? 2 + (unsigned)draw(state, top) : 6);
    struct dice dice = {.count = count};
    for (unsigned die = 0; die < count; die++)
        for (uint64_t faces = 1 + draw(state, 7); faces--;)
            dice.faces[die][1 + draw(state, top)]++;
    return dice;
}

struct rules draw_rules(uint64_t *state, unsigned chips) {
    struct rules rules = {.kind = &CHIPS, .chips.count = chips};
    unsigned value = 0;
    unsigned gaps = draw(state, 2) && chips < 60 ? 4 : 0;
    for (unsigned place = 0; place < chips; place++) {
        bool skips = gaps && draw(state, 4) == 0;
        gaps -= skips;
        value += 1U + skips;
        rules.chips.item[place] = (uint8_t)value;
    }
    rules.dice = draw_dice(state, chips);
    rules.scoring =
        (enum scoring)draw(state, board_score_digits(&rules) <= MAX_SCORE_DIGITS ? 3 : 2);
    if (draw(state, 3) == 0)
        rules.max_flip = 1 + (unsigned)draw(state, 3);
    if (draw(state, 3) == 0) {
        bool by_sum = draw(state, 2);
        rules.one_die.when = by_sum ? ONE_DIE_SUM : ONE_DIE_HIGHEST;
        rules.one_die.optional = (unsigned)draw(state, 2);
        rules.one_die.at_most = (unsigned)draw(state, by_sum ? value * chips / 2 + 2 : value + 1);
    }
    current.rules = rules;
    return rules;
}

struct rules draw_house_rules(uint64_t *state, unsigned chips) {
    struct rules rules = draw_rules(state, chips);
    uint64_t style = draw(state, 4); /* Distinct chips, repeats, and each of those in two rows. */
    rules.flip = (enum flip)(style ? draw(state, 3) : 1 + draw(state, 2));
    for (unsigned place = 0; style % 2 && place < chips; place++)
        rules.chips.item[place] = (uint8_t)(1 + draw(state, chips / 2 + 1));
    if (style >= 2 && chips > 1) {
        rules.chips.count -= chips % 2;
        rules.front_counts = 1 + (unsigned)draw(state, 3);
        for (unsigned place = 0; place < rules.chips.count; place++) {
            unsigned other = (unsigned)draw(state, place + 1);
            rules.chips.mark[place] = rules.chips.mark[other];
            rules.chips.mark[other] = (uint8_t)(MARK_COLUMN + place);
        }
    }
    numbers_sort(&rules.chips);
    if (rules.scoring == SCORE_DIGITS &&
        (rules.front_counts || board_score_digits(&rules) > MAX_SCORE_DIGITS))
        rules.scoring = SCORE_SUM;
    uint64_t low = draw(state, 6);
    rules.payout =
        (struct payout){true, 2, -1, {{0, low, 10}, {low + 2, low + 9, (double)draw(state, 20)}}};

    /* A third of them are played by arithmetic. */
    unsigned kinds = draw(state, 3) ? 0 : (unsigned)draw(state, 1 << TOTAL_KINDS);
    if (rules.dice.count != 2)
        kinds &= ~(1U << TOTAL_DIFFERENCE | 1U << TOTAL_QUOTIENT);
    if (dice_highest_product(&rules.dice) > (double)MAX_TOTAL)
        kinds &= ~(1U << TOTAL_PRODUCT);
    rules.totals = kinds == 1U << TOTAL_SUM ? 0 : (uint16_t)kinds;
    current.rules = rules;
    return rules;
}

double share_of(const struct exact *exact, unsigned players, unsigned seat) {
    double share = 0;
    for (unsigned winners = 1; winners < 1U << players; winners++)
        share += exact->chances[winners] * (winners >> seat & 1) / count_bits(winners);
    return share;
}

struct lineup draw_ranked(uint64_t *state) {
    struct strategy strategy = {.method = METHOD_RANKED, .ties = (enum ties)draw(state, 3)};
    unsigned style = (unsigned)draw(state, 4);
    unsigned first = (unsigned)draw(state, PREFERENCES);
    if (style == 0)
        return named(&CHIPS, "random");
    strategy.weighted = style == 3;
    strategy.preferences = style % 3;
    strategy.prefer[0] = first;
    strategy.prefer[1] = (first + 1 + (unsigned)draw(state, PREFERENCES - 1)) % PREFERENCES;
    for (unsigned chip = 1; strategy.weighted && chip <= 12; chip++)
        strategy.weights[chip] = ((int64_t)draw(state, 7) - 3) * WEIGHT_UNIT;
    return all_play(strategy, 1);
}

const char *const ALLOW_TEXTS[ALLOWS] = {"roll != 4",           "count == 1 || bottom > 1",
                                         "top - flips(1) - 2",  "left_count > 2 || flips(2)",
                                         "left(1) >= flips(3)", "left_top != 3 && left_score != 5"};

struct rules with_allow(struct rules rules, unsigned which) {
    snprintf(rules.allow, sizeof rules.allow, "%s", ALLOW_TEXTS[which]);
    rules.allow_reads_position = which >= READING_ALLOWS;
    current.rules = rules;
    return rules;
}

struct match_rules draw_tournament(uint64_t *state, unsigned players, unsigned rounds,
                                   uint64_t limit) {
    struct match_rules match = {players, .shut_wins = draw(state, 2)};
    uint64_t ending = draw(state, 3);
    match.rounds = 2 + (unsigned)draw(state, rounds - 1);
    match.rotate = draw(state, 2);
    if (ending)
        *(ending == 1 ? &match.until : &match.out_at) = 1 + draw(state, limit);
    return match;
}
