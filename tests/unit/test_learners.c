/* The learners: what they make of a round's counts, and where their training ends up. */
#include "support.h"

#include "engine/sim/graph.h"
#include "model/solve/seating.h"

#include <math.h>

/* The mean score of a tally's games, or NaN if it has none. */
static double mean_of(const struct counts *counts, size_t key) {
    for (size_t i = 0; i < counts->listed; i++)
        if (counts->tallies[i].key == key)
            return (double)counts->tallies[i].total / (double)counts->tallies[i].visits;
    return NAN;
}

/* What a test needs to look at one decision of a learner. */
struct first_round {
    enum credit credit;
    const struct policy *untrained;
    const struct graph *graph;
    struct counts counts;
    const struct policy *trained;
};

/* Returns whether the games had tried several of the moves. */
static bool check_decision(const struct first_round *round, uint32_t node, unsigned roll) {
    const struct graph *graph = round->graph;
    const struct game *game = round->untrained->game;
    position_t position = graph->position[node];
    move_t *moves = game_new_moves(game);
    move_t *picked = game_new_moves(game);
    size_t count = graph_moves(graph, round->untrained, node, roll, moves);
    if (count)
        policy_moves(round->trained, position, &game->rolls[false].item[roll], picked);

    double sign = game->kind->seat(position) ? -1 : 1; /* The second seat wants a high score. */
    double least = INFINITY;
    double of_pick = NAN;
    unsigned tried = 0;
    for (size_t i = 0; i < count; i++) {
        size_t edge = graph->first[node * graph->rolls + roll] + i;
        double loss =
            sign * mean_of(&round->counts, round->credit == CREDIT_MOVE ? edge : graph->next[edge]);
        least = fmin(least, loss);
        of_pick = moves[i] == *picked ? loss : of_pick;
        tried += isnan(loss) ? 0U : 1U;
    }
    if (tried)
        assert_near(of_pick, least, 1e-9);
    free(picked);
    free(moves);
    return tried > 1;
}

static void learn_picks_the_move_whose_games_went_best(void **state) {
    (void)state;
    struct rules repeats = board(6, 2, 6); /* Its moves are not chosen from a table of picks. */
    repeats.chips.item[0] = 2;
    const struct rules all[] = {board(7, 2, 6), repeats, PICK15.default_rules()};
    EACH_CASE(i, 2 * LENGTH(all)) {
        const struct rules *rules = &all[i / 2];
        struct first_round round = {i % 2 ? CREDIT_MOVE : CREDIT_POSITION, .graph = NULL};
        struct lineup lineup = learning(rules->kind, 1, 0, round.credit);
        struct drawn_case sample;
        sample_open(&sample, *rules, lineup, 1);
        round.untrained = policy_hold(sample.cache, rules, &lineup);
        round.graph = graph_hold(sample.cache, rules, &lineup);
        round.counts = sample_play(&sample, (struct range){0, 1000});
        sample_advance(&sample, &round.counts);
        round.trained = sample.policy;

        unsigned decisions = 0;
        for (uint32_t node = round.graph->outcomes; node < round.graph->nodes; node++)
            for (unsigned roll = 0; roll < round.graph->rolls; roll++)
                decisions += check_decision(&round, node, roll);
        assert_in_range(decisions, 20, UINT32_MAX);

        counts_free(&round.counts);
        cache_release(sample.cache, round.graph);
        cache_release(sample.cache, round.untrained);
        sample_close(&sample);
    }
}

/* With chips 1 to 3 open and a roll of 3, the moves are 3 and 1+2. Each row is a round in which
 * both are tried 100 times. From round 2 on, a round's games keep half their weight in the next. */
static void learn_forgets_the_first_round_and_halves_the_others(void **state) {
    (void)state;
    enum { THREE = 4, ONE_AND_TWO = 3 };
    static const struct {
        unsigned total_after_three, total_after_both;
        move_t pick;
    } ROUNDS[] = {
        {0, 600, THREE},
        {300, 200, ONE_AND_TWO}, /* With any weight on round 1, this would be THREE. */
        {200, 240, ONE_AND_TWO}, /* (150 + 200) / 150 against (100 + 240) / 150. */
        {200, 210, THREE},       /* (175 + 200) / 175 against (170 + 210) / 175. */
    };
    struct rules rules = board(3, 1, 3);
    struct lineup lineup = learning(&CHIPS, LENGTH(ROUNDS), 0.2, CREDIT_POSITION);
    struct cache *cache = cache_create(USUAL_CACHE_BYTES);
    struct learner *learner = learner_create(cache, &rules, &lineup, 1);
    const struct graph *graph = graph_hold(cache, &rules, &lineup);

    EACH_CASE(i, LENGTH(ROUNDS)) {
        struct tally tallies[] = {
            {graph->node_of[7 - ONE_AND_TWO], 100, ROUNDS[i].total_after_both},
            {graph->node_of[7 - THREE], 100, ROUNDS[i].total_after_three}};
        learner_take(learner, &(struct counts){.tallies = tallies, .listed = LENGTH(tallies)});

        struct lineup trained = learner_lineup(learner);
        const struct policy *policy = policy_hold(cache, &rules, &trained);
        move_t moves[4];
        assert_int_equal(policy_moves(policy, 7, &policy->game->rolls[false].item[2], moves), 1);
        assert_int_equal(*moves, ROUNDS[i].pick);
        cache_release(cache, policy);
        lineup_release(&trained);
    }
    cache_release(cache, graph);
    learner_destroy(learner);
    cache_destroy(cache);
}

static double exact_mean(struct cache *cache, const struct rules *rules, struct lineup lineup) {
    const struct exact *exact = exact_hold(cache, rules, &lineup);
    double mean = exact->mean;
    cache_release(cache, exact);
    return mean;
}

/* On these rules, random play's mean score is over 2.5 points above optimal play's. */
static void learn_comes_close_to_optimal_play(void **state) {
    (void)state;
    static const enum credit CREDITS[] = {CREDIT_POSITION, CREDIT_MOVE, CREDIT_ROLL};
    struct rules rules = board(7, 2, 6);
    EACH_CASE(i, LENGTH(CREDITS)) {
        struct drawn_case sample;
        sample_open(&sample, rules, learning(&CHIPS, 4, 0.2, CREDITS[i]), 1);
        while (sample.round) {
            struct counts counts = sample_play(&sample, (struct range){0, 30000});
            sample_advance(&sample, &counts);
            counts_free(&counts);
        }
        assert_near(sample.exact->mean, exact_mean(sample.cache, &rules, named(&CHIPS, "optimal")),
                    0.1);
        sample_close(&sample);
    }
}

/* The games are made up: a line-up scores 1 if it weighs chip 3 higher than the search's current
 * weights do, 3 if lower and 2 if the same. `fewest`, which is first, scores 7. */
static void tune_follows_the_candidates_that_score_less(void **state) {
    (void)state;
    enum { GAMES = 10, LINEUPS = 32, ROUNDS = 10, CHIP = 3 };
    struct rules rules = USUAL_RULES;
    struct lineup lineup =
        all_play((struct strategy){.method = METHOD_LEARNED,
                                   .learning = {&WEIGHT_SEARCH, ROUNDS, LINEUPS, .games = GAMES}},
                 1);
    struct learner *learner = learner_create(NULL, &rules, &lineup, 1);
    struct lineup before = learner_lineup(learner);

    EACH_CASE(round, ROUNDS) {
        struct proposal proposal = learner_propose(learner);
        size_t outcomes = proposal.expected.outcomes;
        struct counts counts = counts_create(LINEUPS * outcomes, 0);
        int64_t current = proposal.job.lineups[1].seats->weights[CHIP];
        counts.value[7] = GAMES;
        for (size_t i = 1; i < LINEUPS; i++) {
            int64_t weight = proposal.job.lineups[i].seats->weights[CHIP];
            counts.value[i * outcomes + 2 + (weight < current) - (weight > current)] = GAMES;
        }
        struct lesson lesson = learner_take(learner, &counts);
        assert_near(lesson.mean, 2, 0);
        assert_near(lesson.lead, 5, 0);
        counts_free(&counts);
    }

    struct lineup after = learner_lineup(learner);
    int64_t gain = after.seats->weights[CHIP] - before.seats->weights[CHIP];
    assert_in_range(gain, 5 * WEIGHT_UNIT, 12 * WEIGHT_UNIT);
    for (unsigned chip = 1; chip <= 10; chip++)
        if (chip != CHIP)
            assert_in_range(llabs(after.seats->weights[chip] - before.seats->weights[chip]), 0,
                            gain / 4);
    learner_destroy(learner);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(learn_picks_the_move_whose_games_went_best),
        cmocka_unit_test(learn_forgets_the_first_round_and_halves_the_others),
        cmocka_unit_test(learn_comes_close_to_optimal_play),
        cmocka_unit_test(tune_follows_the_candidates_that_score_less),
    };
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
