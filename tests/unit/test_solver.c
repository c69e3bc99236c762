/* The solver against a naive one, which tries every subset of chips and every fall of the dice. It
 * takes the rules and the strategy as they are given, and shares no other code. */
#include "support.h"

#include "base/memory.h"
#include "engine/sim/graph.h"
#include "model/policy/policy.h"
#include "model/solve/seating.h"
#include "model/solve/sums.h"

#include <math.h>

enum { MOST_CHIPS = 7, POSITIONS = 1 << MOST_CHIPS };

struct naive {
    const struct rules *rules;
    const struct strategy *strategy;
    int value[MOST_CHIPS];
    int chips;
    double mean[POSITIONS];
    double clear[POSITIONS];
};

struct facts {
    int count, sum, highest;
    double digits, weight;
};

static struct facts facts_of(const struct naive *naive, int set) {
    struct facts facts = {0};
    for (int chip = 0; chip < naive->chips; chip++)
        if (set >> chip & 1) {
            int value = naive->value[chip];
            facts = (struct facts){facts.count + 1, facts.sum + value, value,
                                   facts.digits * (value > 9 ? 100 : 10) + value,
                                   facts.weight + (double)naive->strategy->weights[value]};
        }
    return facts;
}

/* Positive if move `a` is better than `b`. */
static double compare(const struct naive *naive, int open, int a, int b) {
    const struct strategy *strategy = naive->strategy;
    struct facts first = facts_of(naive, a);
    struct facts second = facts_of(naive, b);
    if (strategy->method == METHOD_SOLVED && strategy->payoff == payoff_best_outcome)
        return naive->clear[open ^ a] - naive->clear[open ^ b];
    if (strategy->method == METHOD_SOLVED)
        return (naive->mean[open ^ b] - naive->mean[open ^ a]) *
               (strategy->payoff == payoff_score ? 1 : -1);
    for (unsigned i = 0; i < strategy->preferences; i++) {
        int leads[] = {second.count - first.count, first.count - second.count,
                       first.highest - second.highest, second.highest - first.highest};
        if (leads[strategy->prefer[i]])
            return leads[strategy->prefer[i]];
    }
    return first.weight - second.weight;
}

struct worth {
    double mean, clear;
};

static struct worth after_roll(const struct naive *naive, int open, int roll) {
    struct facts left = facts_of(naive, open);
    double scores[] = {left.sum, left.count, left.digits};
    struct worth total = {scores[naive->rules->scoring], open == 0};
    int best = 0;
    int ties = 1;
    for (int move = 1; move <= open; move++) {
        struct facts facts = facts_of(naive, move);
        if (move & ~open || facts.sum != roll ||
            (naive->rules->max_flip && facts.count > (int)naive->rules->max_flip))
            continue;
        double lead = best ? compare(naive, open, move, best) : 1;
        struct worth next = {naive->mean[open ^ move], naive->clear[open ^ move]};
        if (lead > 0 || (lead == 0 && naive->strategy->ties == TIES_HIGH)) {
            best = move, ties = 1, total = next;
        } else if (lead == 0 && naive->strategy->ties == TIES_RANDOM) {
            ties++, total.mean += next.mean, total.clear += next.clear;
        }
    }
    return (struct worth){total.mean / ties, total.clear / ties};
}

static struct worth roll_dice(const struct naive *naive, int open, unsigned dice, int so_far) {
    if (!dice)
        return after_roll(naive, open, so_far);
    struct worth total = {0, 0};
    double sides = 0;
    for (int number = 1; number <= MAX_TOTAL; number++) {
        double faces = naive->rules->dice.faces[dice - 1][number];
        struct worth worth = faces > 0 ? roll_dice(naive, open, dice - 1, so_far + number) : total;
        total = (struct worth){total.mean + faces * worth.mean, total.clear + faces * worth.clear};
        sides += faces;
    }
    return (struct worth){total.mean / sides, total.clear / sides};
}

static struct worth solve_position(const struct naive *naive, int open) {
    const struct one_die *rule = &naive->rules->one_die;
    struct facts left = facts_of(naive, open);
    struct worth all = roll_dice(naive, open, naive->rules->dice.count, 0);
    if (rule->when == ONE_DIE_NEVER ||
        (rule->when == ONE_DIE_SUM ? left.sum : left.highest) > (int)rule->at_most)
        return all;
    struct worth one = roll_dice(naive, open, 1, 0);
    if (!rule->optional || naive->strategy->method != METHOD_SOLVED)
        return one;
    payoff_of *payoff = naive->strategy->payoff;
    double leads[] = {one.mean - all.mean, all.mean - one.mean, all.clear - one.clear};
    return leads[payoff == payoff_score ? 0 : payoff == payoff_worst_score ? 1 : 2] > 0 ? all : one;
}

static void agrees_on_random_rules(void **state) {
    (void)state;
    static const char *const SOLVED[] = {"optimal", "worst", "optimal-clear"};
    uint64_t seed = 4;
    EACH_CASE(trial, 300) {
        struct rules rules = draw_rules(&seed, 1 + (unsigned)draw(&seed, MOST_CHIPS));
        struct lineup lineup =
            trial % 2 ? draw_ranked(&seed) : named(&CHIPS, SOLVED[trial / 2 % 3]);
        struct drawn_case sample;
        sample_open(&sample, rules, lineup, 1);
        struct naive naive = {.rules = &rules, .strategy = lineup.seats};
        for (; naive.chips < (int)rules.chips.count; naive.chips++)
            naive.value[naive.chips] = rules.chips.item[naive.chips];
        struct worth worth = {0, 0};
        for (int open = 0; open < 1 << naive.chips; open++) {
            worth = solve_position(&naive, open);
            naive.mean[open] = worth.mean;
            naive.clear[open] = worth.clear;
        }
        /* A solved strategy's other figure depends on how rounding breaks its ties. */
        bool is_solved = naive.strategy->method == METHOD_SOLVED;
        bool clears = naive.strategy->payoff == payoff_best_outcome;
        if (!is_solved || !clears)
            assert_near(sample.exact->mean, worth.mean, 1e-12 * worth.mean);
        if (!is_solved || clears)
            assert_near(sample.exact->chances[0], worth.clear, 1e-13);
        sample_close(&sample);
    }
}

/* The solver and the kernels' tables find moves by lists, and the reference engine by the rules. */
static void lists_give_the_moves_of_the_rules(void **state) {
    (void)state;
    uint64_t seed = 11;
    EACH_CASE(trial, 100) {
        struct rules rules = trial % 4 == 1 ? draw_house_rules(&seed, 1 + (unsigned)draw(&seed, 9))
                                            : draw_rules(&seed, 1 + (unsigned)draw(&seed, 20));
        struct lineup lineup = draw_ranked(&seed);
        rules.dice = trial % 3 || rules.flip != FLIP_SUM
                         ? rules.dice
                         : dice_plain(5, 7); /* Many chunks a roll. */
        struct policy *policy = policy_create(&rules, &lineup, NULL);
        move_t *plain = game_new_moves(policy->game);
        move_t *quick = game_new_moves(policy->game);
        for (int i = 0; i < 200; i++) {
            position_t position = game_position(policy->game, draw(&seed, policy->game->positions));
            EACH_ROLL(roll, policy_rolls(policy, position)) {
                size_t count = policy_moves(policy, position, roll, plain);
                assert_int_equal(policy_moves_quickly(policy, position, roll, quick), count);
                assert_memory_equal(plain, quick, count * sizeof *plain);
            }
        }
        free(plain);
        free(quick);
        policy_destroy(policy);
    }
}

/* Where any move may be made, policy_reach() looks for a way into each position. A graph follows
 * the ways out. */
static void random_play_reaches_the_nodes_of_its_graph(void **state) {
    (void)state;
    uint64_t seed = 13;
    EACH_CASE(trial, 150) {
        struct rules rules = draw_rules(&seed, 1 + (unsigned)draw(&seed, 10));
        struct lineup lineup = named(&CHIPS, "random");
        lineup.seats->one_die = trial % 3;
        struct policy *policy = policy_create(&rules, &lineup, NULL);
        struct graph *graph = graph_create(policy);
        bool *reached = policy_reach(policy, 1);
        for (size_t index = 0; index < policy->game->positions; index++)
            assert_int_equal(reached[index], graph->node_of[index] != 0);
        free(reached);
        graph_destroy(graph);
        policy_destroy(policy);
    }
}

/* The general solver is the one that runs under a `max_flip`, even one that forbids nothing. */
static void sums_give_the_bits_of_the_general_solver(void **state) {
    (void)state;
    uint64_t seed = 12;
    EACH_CASE(trial, 60) {
        struct rules rules = draw_rules(&seed, 8 + (unsigned)draw(&seed, 4));
        rules = trial ? rules : board(16, 3, 6);
        rules.dice = trial % 3 == 1 ? dice_plain(4, 8) : rules.dice;
        struct rules limited = rules;
        limited.max_flip = 16;
        struct lineup lineup = named(&CHIPS, trial % 2 ? "optimal-clear" : "optimal");
        struct policy *quick = policy_create(&rules, &lineup, NULL);
        struct policy *slow = policy_create(&limited, &lineup, NULL);
        const struct game *game = quick->game;
        struct picked *picked = NEW(struct picked);
        move_t *moves = game_new_moves(game);
        assert_true(trial || (sums_can_pick(quick) && !sums_can_pick(slow)));
        for (size_t index = 0; sums_can_pick(quick) && index < game->positions; index++) {
            if (index % PICKED_POSITIONS == 0)
                sums_pick(quick, index, picked);
            if (!game->kind->can_follow(game, index, game->start))
                continue;
            assert_memory_equal(&quick->players->values.loss[index],
                                &slow->players->values.loss[index], sizeof(double));
            assert_int_equal(policy_rolls_one_die(quick, index), policy_rolls_one_die(slow, index));
            EACH_ROLL(roll, policy_rolls(slow, index)) {
                move_t move = policy_moves(slow, index, roll, moves) ? *moves : 0;
                assert_int_equal(picked->item[roll->total][index % PICKED_POSITIONS], move);
            }
        }
        free(moves);
        free(picked);
        policy_destroy(quick);
        policy_destroy(slow);
    }
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_play_reaches_the_nodes_of_its_graph),
                                       cmocka_unit_test(agrees_on_random_rules),
                                       cmocka_unit_test(sums_give_the_bits_of_the_general_solver),
                                       cmocka_unit_test(lists_give_the_moves_of_the_rules)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
