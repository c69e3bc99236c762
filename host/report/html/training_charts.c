#include "report/html/training_charts.h"

#include "base/memory.h"
#include "report/html/chart.h"

/* A longer training is shown by this many of its rounds, evenly spaced. */
enum { MOST_ROUNDS = 200 };

struct pooled_round {
    double training_games;
    /* The policy's exact mean, its gap to optimal play, and its lead over Fewest. */
    struct moments mean, gap, lead;
};

struct pooled_training {
    uint32_t seeds;
    double optimal_mean;
    struct pooled_round *rounds;
    size_t round_count; /* 0 for a pool that does not learn. */
    bool is_thinned;
    struct moments *weights; /* The tuned weights, by chip value, or NULL. */
};

/* Two equally good policies can differ by the rounding of the solver's sums. */
static double gap_of(const struct round_result *round) {
    return fabs(round->gap_to_optimal) <= 1e-13 * fabs(round->optimal_mean) ? 0
                                                                            : round->gap_to_optimal;
}

static struct pooled_training training_create(const struct result *first) {
    size_t count = first->round_count < MOST_ROUNDS ? first->round_count : MOST_ROUNDS;
    return (struct pooled_training){
        .optimal_mean = first->rounds->optimal_mean,
        .rounds = NEW_ARRAY(struct pooled_round, count),
        .round_count = count,
        .is_thinned = count < first->round_count,
        .weights = first->weights ? NEW_ARRAY(struct moments, MAX_CHIP_VALUE + 1) : NULL};
}

void trainings_add(struct trainings *trainings, const struct pools *pools, uint32_t pool,
                   const struct result *result) {
    if (!result->round_count)
        return;
    RESERVE(trainings->item, trainings->capacity, (size_t)pool + 1);
    while (trainings->count <= pool)
        trainings->item[trainings->count++] = (struct pooled_training){0};
    struct pooled_training *training = &trainings->item[pool];
    uint32_t seeds = pools->item[pool].sample.seeds;
    if (training->seeds == seeds) /* A seed that is repeated counts once. */
        return;
    if (!training->round_count)
        *training = training_create(result);
    training->seeds = seeds;

    for (size_t i = 0; i < training->round_count; i++) {
        size_t index = i ? i * (result->round_count - 1) / (training->round_count - 1) : 0;
        const struct round_result *round = &result->rounds[index];
        training->rounds[i].training_games = round->training_games;
        moments_add(&training->rounds[i].mean, seeds, round->exact_mean);
        moments_add(&training->rounds[i].gap, seeds, gap_of(round));
        moments_add(&training->rounds[i].lead, seeds, round->lead);
    }
    for (unsigned chip = 0; training->weights && result->weights && chip <= MAX_CHIP_VALUE; chip++)
        moments_add(&training->weights[chip], seeds, result->weights[chip]);
}

void trainings_free(struct trainings *trainings) {
    for (size_t i = 0; i < trainings->count; i++) {
        free(trainings->item[i].rounds);
        free(trainings->item[i].weights);
    }
    free(trainings->item);
}

/* `least` is the lowest value that is possible, at which the interval over the seeds stops. */
static struct reading reading_at(const struct trainings *trainings, uint32_t pool, double x,
                                 struct moments value, double least) {
    struct estimate estimate =
        estimate_exact(value, trainings->item[pool].seeds, (struct bounds){least, INFINITY});
    struct reading reading = reading_of_estimate(pool, estimate, 1);
    reading.x = x;
    return reading;
}

/* Explains what the mean score stands for in a game that ends in a win, a draw or a loss. */
static void explain_scores(struct page *page, const struct scorecard *card) {
    const struct game_kind *kind = card->kind;
    if (scorecard_has_score(card))
        return;
    char *text =
        text_format("A %s for the %s player scores 0", kind->verdicts[0][0], kind->seat_names[0]);
    for (unsigned outcome = 1; kind->verdicts[0][outcome]; outcome++)
        text_append(&text, kind->verdicts[0][outcome + 1] ? ", a %s %u" : " and a %s %u.",
                    kind->verdicts[0][outcome], outcome);
    page_note(page, "%s", text);
    free(text);
}

/* A learner of one round has no curve. Returns whether some policy is worse than optimal play. */
static bool draw_learning(struct page *page, struct chart chart, const struct trainings *trainings,
                          bool shows_gap) {
    bool has_gap = false;
    bool is_thinned = false;
    for (uint32_t pool = 0; pool < trainings->count; pool++) {
        const struct pooled_training *training = &trainings->item[pool];
        is_thinned |= training->is_thinned;
        for (size_t i = 0; training->round_count > 1 && i < training->round_count; i++) {
            const struct pooled_round *round = &training->rounds[i];
            struct reading reading = reading_at(trainings, pool, round->training_games,
                                                shows_gap ? round->gap : round->mean, 0);
            reading.reference = shows_gap ? NAN : training->optimal_mean;
            chart_add(&chart, reading);
            has_gap |= round->gap.mean > 0;
        }
    }

    page_section(page, "%s", chart.title);
    if (chart_draw(&chart, page)) {
        explain_scores(page, &chart.pools->card);
        if (is_thinned)
            page_note(page, "A curve shows at most %d of its rounds.", MOST_ROUNDS);
    }
    return has_gap;
}

static void draw_tuning(struct page *page, const struct pools *pools,
                        const struct trainings *trainings) {
    struct chart weights = {pools,
                            "weights",
                            "Tuned weights",
                            "weight",
                            "The move whose chips weigh the most is played, so a low weight means "
                            "that a chip is worth keeping.",
                            .x_label = "chip",
                            .is_never_exact = true};
    struct chart progress = {pools,
                             "tuning",
                             "Progress of tuning",
                             "lead over fewest",
                             "How much lower the weights score than fewest, on the same dice, in "
                             "the few games of each round.",
                             .x_label = "training games",
                             .is_never_exact = true};

    for (uint32_t pool = 0; pool < trainings->count; pool++) {
        const struct pooled_training *training = &trainings->item[pool];
        if (!training->weights)
            continue;
        for (unsigned chip = 1; chip <= MAX_CHIP_VALUE; chip++)
            chart_add(&weights,
                      reading_at(trainings, pool, chip, training->weights[chip], -INFINITY));
        for (size_t i = 0; i < training->round_count; i++)
            chart_add(&progress, reading_at(trainings, pool, training->rounds[i].training_games,
                                            training->rounds[i].lead, -INFINITY));
    }

    page_section(page, "%s", weights.title);
    chart_draw(&weights, page);
    page_section(page, "%s", progress.title);
    chart_draw(&progress, page);
}

void training_charts_draw(struct page *page, const struct pools *pools,
                          const struct trainings *trainings) {
    struct chart means = {pools,
                          "learning",
                          "Learning",
                          "exact mean score",
                          "The exact mean score of the policy after each round of training.",
                          .reference_name = "best possible",
                          .x_label = "training games"};
    struct chart gaps = {pools,
                         "learning-gap",
                         "What is left to learn",
                         "gap to the best possible",
                         "How far the policy's exact mean score is from the best that is possible.",
                         .x_label = "training games",
                         .wants_logarithms = true};
    draw_tuning(page, pools, trainings);
    if (draw_learning(page, means, trainings, false))
        draw_learning(page, gaps, trainings, true);
}
