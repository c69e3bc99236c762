/* `tune`: an evolution strategy over the chips' weights. docs/learn.md has the method. */
#include "learn/learner.h"

#include "base/memory.h"

#include <math.h>

/* A candidate changes each weight by SPREAD, one way or the other. The step has
 * halved after HALF_STEP_ROUNDS, and in the result's average, round n counts about n^(RECENCY - 1)
 * times. None of these depends on how many rounds there will be, so more can be added. */
static const double SPREAD = 0.3, HALF_STEP_ROUNDS = 30, RECENCY = 4;

/* A round's line-ups are these two, and then pairs. */
enum { FEWEST, CENTRE, FIRST_PAIR };

struct search {
    struct learner base;
    struct game *game;
    struct strategy settings;
    uint64_t seed;
    unsigned rounds; /* Finished so far. */
    uint64_t values; /* A bit for each, from 1, that some move flips. */
    double centre[MAX_CHIP_VALUE + 1], average[MAX_CHIP_VALUE + 1];
    struct lineup *lineups;
};

#define EACH_VALUE(value, search)                                                                  \
    for (unsigned(value) = 1; (value) <= MAX_CHIP_VALUE; (value)++)                                \
        if ((search)->values >> ((value)-1) & 1)

/* Rounded to so many millionths. */
static struct lineup weigh(const struct search *search, const double *weights, int64_t unit) {
    int64_t rounded[MAX_CHIP_VALUE + 1] = {0};
    EACH_VALUE(value, search)
    rounded[value] = llround(weights[value] * WEIGHT_UNIT / (double)unit) * unit;
    return lineup_tuned(&search->settings, rounded);
}

static void draw_change(const struct search *search, unsigned pair, double *change) {
    struct stream stream = {search->seed, search->rounds + 1, 0};
    EACH_VALUE(value, search)
    change[value] =
        stream_word(stream, pair, stream_place(SEQUENCE_SEARCH, value, 0)) >> 31 ? SPREAD : -SPREAD;
}

static struct proposal propose(struct learner *base) {
    struct search *search = (struct search *)base;
    const struct learning *learning = &search->settings.learning;
    double change[MAX_CHIP_VALUE + 1], weights[MAX_CHIP_VALUE + 1];
    search->lineups[FEWEST] = (struct lineup){{*strategy_builtin(search->game->kind, "fewest")}};
    search->lineups[FEWEST].seats->declines_one_die = search->settings.declines_one_die;
    search->lineups[CENTRE] = weigh(search, search->centre, 1);
    for (unsigned i = FIRST_PAIR; i < learning->candidates; i++) {
        draw_change(search, i / 2, change);
        EACH_VALUE(value, search)
        weights[value] = search->centre[value] + (i % 2 ? -change[value] : change[value]);
        search->lineups[i] = weigh(search, weights, 1);
    }
    return (struct proposal){{.rules = search->game->rules,
                              .lineups = search->lineups,
                              .count = learning->candidates,
                              .games = learning->games},
                             (size_t)learning->candidates * search->game->outcomes,
                             expectation_of(search->game, NULL)};
}

static double mean_of(const struct search *search, const struct counts *counts, size_t lineup) {
    const struct game *game = search->game;
    wide_t total = 0;
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++)
        total += counts->value[lineup * game->outcomes + outcome] * game->scores[outcome];
    return (double)total / (double)search->settings.learning.games;
}

static struct lesson take(struct learner *base, const struct counts *counts) {
    struct search *search = (struct search *)base;
    unsigned candidates = search->settings.learning.candidates;
    double squares = 0, change[MAX_CHIP_VALUE + 1], slope[MAX_CHIP_VALUE + 1] = {0};
    for (unsigned i = FIRST_PAIR; i < candidates; i += 2) {
        double gain = mean_of(search, counts, i + 1) - mean_of(search, counts, i);
        squares += gain * gain;
        draw_change(search, i / 2, change);
        EACH_VALUE(value, search)
        slope[value] += gain * change[value];
    }
    /* Scaled so, the step is the same for any kind of score. */
    double step = squares > 0 ? 1 / (1 + search->rounds / HALF_STEP_ROUNDS) / sqrt(squares) : 0;
    search->rounds++;
    EACH_VALUE(value, search) {
        search->centre[value] += step * slope[value];
        search->average[value] += (search->centre[value] - search->average[value]) * RECENCY /
                                  (RECENCY + search->rounds - 1);
    }
    double mean = mean_of(search, counts, CENTRE);
    return (struct lesson){0, mean, mean_of(search, counts, FEWEST) - mean};
}

static struct lineup trained(const struct learner *base) {
    const struct search *search = (const struct search *)base;
    return weigh(search, search->average, WEIGHT_UNIT / 1000);
}

static void destroy(struct learner *base) {
    struct search *search = (struct search *)base;
    game_destroy(search->game);
    free(search->lineups);
    free(search);
}

struct learner *weight_search_create(const struct rules *rules, const struct lineup *lineup,
                                     uint64_t seed) {
    struct search *search = NEW(struct search);
    *search =
        (struct search){{propose, take, trained, destroy},
                        game_create(rules),
                        lineup->seats[0],
                        seed,
                        .lineups = NEW_ARRAY(struct lineup, lineup->seats->learning.candidates)};
    for (position_t chips = search->game->movable; chips; chips &= chips - 1)
        search->values |= UINT64_C(1) << (search->game->number[__builtin_ctzll(chips)] - 1);
    /* Few and high chips, as Fewest plays, and steep enough that a candidate still has that order.
     */
    double top = dice_highest(&rules->dice);
    EACH_VALUE(value, search)
    search->centre[value] = search->average[value] = 10 * (value / top) * (value / top) - 1;
    return &search->base;
}
