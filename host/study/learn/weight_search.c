/* The learner behind `tune`. It searches for a weight for each chip value, such that flipping the
 * chips of greatest total weight gives the lowest mean score. The search is an evolution strategy,
 * which docs/learn.md describes. */
#include "study/learn/learner.h"

#include "base/memory.h"
#include "model/policy/policy_file.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

/* A candidate moves each weight up or down by SPREAD. The step size has halved after
 * HALF_STEP_ROUNDS. The result is an average over the rounds, in which round n has a weight of
 * about n^(RECENCY - 1). None of these depends on how many rounds there will be, so more can be
 * added later. */
static const double SPREAD = 0.3, HALF_STEP_ROUNDS = 30, RECENCY = 4;

/* A round's line-ups are `fewest` as a baseline, the current weights (the "centre"), and then pairs
 * of candidates that change those weights in opposite directions. */
enum { FEWEST, CENTRE, FIRST_PAIR };

struct weight_search {
    struct learner base;
    struct game *game;
    struct strategy settings;
    uint64_t seed;
    unsigned rounds; /* The number of rounds finished. */
    uint64_t values; /* Bit v - 1 is set if chips of value v can be flipped. */
    double centre[MAX_CHIP_VALUE + 1], average[MAX_CHIP_VALUE + 1];
    struct lineup *lineups;
};

#define EACH_VALUE(value, search)                                                                  \
    for (unsigned(value) = 1; (value) <= MAX_CHIP_VALUE; (value)++)                                \
        if ((search)->values >> ((value)-1) & 1)

/* The ranked line-up that plays by these weights, under the name of the strategy `search`. */
static struct lineup with_weights(const struct strategy *search,
                                  const int64_t weights[MAX_CHIP_VALUE + 1]) {
    struct lineup lineup = {{{.name = search->name,
                              .published = search->published,
                              .method = METHOD_RANKED,
                              .one_die_setting = search->one_die_setting,
                              .one_die = search->one_die,
                              .weighted = true}}};
    memcpy(lineup.seats->weights, weights, sizeof lineup.seats->weights);
    return lineup;
}

/* The line-up for these weights, each rounded to a multiple of `unit` millionths. */
static struct lineup weigh(const struct weight_search *search, const double *weights,
                           int64_t unit) {
    int64_t rounded[MAX_CHIP_VALUE + 1] = {0};
    EACH_VALUE(value, search)
        rounded[value] = llround(weights[value] * (double)WEIGHT_UNIT / (double)unit) * unit;
    return with_weights(&search->settings, rounded);
}

static void draw_change(const struct weight_search *search, unsigned pair, double *change) {
    struct stream stream = {search->seed, search->rounds + 1, 0};
    EACH_VALUE(value, search)
        change[value] =
            stream_word(stream, pair, stream_counter_word(SEQUENCE_SEARCH, value, 0)) >> 31
                ? SPREAD
                : -SPREAD;
}

static struct proposal propose(struct learner *base) {
    struct weight_search *search = (struct weight_search *)base;
    const struct learning *learning = &search->settings.learning;
    double change[MAX_CHIP_VALUE + 1];
    double weights[MAX_CHIP_VALUE + 1];
    search->lineups[FEWEST] = (struct lineup){{*strategy_builtin(search->game->kind, "fewest")}};
    search->lineups[FEWEST].seats->one_die = search->settings.one_die;
    search->lineups[CENTRE] = weigh(search, search->centre, 1);

    for (unsigned i = FIRST_PAIR; i < learning->lineups; i++) {
        draw_change(search, i / 2, change);
        EACH_VALUE(value, search)
            weights[value] = search->centre[value] + (i % 2 ? -change[value] : change[value]);
        search->lineups[i] = weigh(search, weights, 1);
    }

    return (struct proposal){{.rules = search->game->rules,
                              .lineups = search->lineups,
                              .count = learning->lineups,
                              .games = learning->games},
                             0,
                             expectation_of(game_outcomes(search->game), NULL)};
}

static double mean_of(const struct weight_search *search, const struct counts *counts,
                      size_t lineup) {
    const struct game *game = search->game;
    wide_t total = 0;
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++)
        total += counts->value[lineup * game->outcomes + outcome] * game->scores[outcome];
    return (double)total / (double)search->settings.learning.games;
}

static struct lesson take(struct learner *base, const struct counts *counts) {
    struct weight_search *search = (struct weight_search *)base;
    unsigned candidates = search->settings.learning.lineups;
    double squares = 0;
    double change[MAX_CHIP_VALUE + 1];
    double slope[MAX_CHIP_VALUE + 1] = {0};
    for (unsigned i = FIRST_PAIR; i < candidates; i += 2) {
        double gain = mean_of(search, counts, i + 1) - mean_of(search, counts, i);
        squares += gain * gain;
        draw_change(search, i / 2, change);
        EACH_VALUE(value, search)
            slope[value] += gain * change[value];
    }

    /* Dividing by the size of the gains makes the step independent of the scale of the scores. */
    double step = squares > 0 ? 1 / (1 + search->rounds / HALF_STEP_ROUNDS) / sqrt(squares) : 0;
    search->rounds++;
    EACH_VALUE(value, search) {
        search->centre[value] += step * slope[value];
        search->average[value] += (search->centre[value] - search->average[value]) * RECENCY /
                                  (RECENCY + search->rounds - 1);
    }
    double mean = mean_of(search, counts, CENTRE);
    return (struct lesson){NAN, mean, mean_of(search, counts, FEWEST) - mean};
}

static struct lineup trained(const struct learner *base) {
    const struct weight_search *search = (const struct weight_search *)base;
    return weigh(search, search->average, WEIGHT_UNIT / 1000);
}

static void destroy(struct learner *base) {
    struct weight_search *search = (struct weight_search *)base;
    game_destroy(search->game);
    free(search->lineups);
    free(search);
}

static struct learner *create(struct cache *cache, const struct rules *rules,
                              const struct lineup *lineup, uint64_t seed) {
    (void)cache;
    struct weight_search *search = NEW(struct weight_search);
    *search = (struct weight_search){{propose, take, trained, destroy},
                                     game_create(rules),
                                     lineup->seats[0],
                                     seed,
                                     .lineups =
                                         NEW_ARRAY(struct lineup, lineup->seats->learning.lineups)};
    for (position_t chips = search->game->movable; chips; chips &= chips - 1)
        search->values |= UINT64_C(1) << (search->game->number[__builtin_ctzll(chips)] - 1);

    /* The first weights favour few and high chips, as `fewest` does. They rise steeply enough that
     * the candidates keep that order. */
    double top = rules_highest_total(rules);
    EACH_VALUE(value, search)
        search->centre[value] = search->average[value] = 10 * (value / top) * (value / top) - 1;
    return &search->base;
}

#define AT(member) KEY_AT(struct learning, member)

const struct key WEIGHT_SEARCH_KEYS[] = {
    {"games", KEY_WHOLE, AT(games), .usual = 320000, .least = 1, .most = MAX_GAMES,
     .what = "tune.games", .help = "The games in a round, shared among the candidates."},
    {"rounds", KEY_WHOLE, AT(rounds), .usual = 100, .least = 1, .most = MAX_ROUNDS,
     .help = "The rounds of the search."},
    {0}};

/* The config gives the games of a whole round, and this divides them among the line-ups. */
static bool prepare(struct learning *learning, const struct rules *rules, uint64_t games,
                    const char **key, struct error *error) {
    (void)games;
    /* Each candidate has lists of all the moves, which take 15 MB on the largest board. */
    learning->lineups = board_count_roll_moves(rules) > 4096 ? 8 : 32;
    *key = "games";
    if (learning->games < learning->lineups)
        return FAIL(error, STATUS_USAGE,
                    "tune.games is %u, which is too small; give a whole number from %u to 1e15",
                    (unsigned)learning->games, learning->lineups);
    learning->games /= learning->lineups;
    return true;
}

/* A round does not depend on how many follow it. */
static json_t *describe(const struct learning *learning, unsigned round) {
    return json_pack("{sI so*}", "games", (json_int_t)learning_round_games(learning), "rounds",
                     round ? NULL : json_integer(learning->rounds));
}

static double round_cost(const struct learning *learning, const struct rules *rules,
                         struct unit_costs costs) {
    return 40 * costs.steps * (double)learning_round_games(learning) +
           3e3 * board_count_roll_moves(rules) * learning->lineups;
}

static void encode(const struct lineup *lineup, struct bytes *bytes) {
    bytes_put(bytes, lineup->seats->weights, sizeof lineup->seats->weights);
}

static struct lineup decode(const struct lineup *untrained, struct reader *reader) {
    int64_t weights[MAX_CHIP_VALUE + 1];
    reader_take(reader, weights, sizeof weights);
    return with_weights(untrained->seats, weights);
}

/* Writes the strategy as one line of YAML, for a config's `strategies`. */
static void write_weights(struct cache *cache, const struct rules *rules,
                          const struct lineup *lineup, unsigned seat, FILE *file) {
    (void)cache;
    const struct strategy *strategy = &lineup->seats[seat];
    const char *name = strategy->name;
    fputs("{name: \"", file);
    /* YAML needs more characters escaped than JSON does, and has no surrogate pairs. */
    for (utf8proc_int32_t letter = 0; *name;) {
        const char *start = name;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)name, -1, &letter);
        utf8proc_category_t category = utf8proc_category(letter);
        name += size > 0 ? size : 1;
        if (letter == ' ' || (category >= UTF8PROC_CATEGORY_LU &&
                              category <= UTF8PROC_CATEGORY_SO && letter != '"' && letter != '\\'))
            fwrite(start, 1, (size_t)(name - start), file);
        else
            fprintf(file, letter > 0xffff ? "\\U%08x" : "\\u%04x", (unsigned)letter);
    }

    fputs("\", weights: {", file);
    for (unsigned value = 1, written = 0; value <= MAX_CHIP_VALUE; value++)
        if (strategy->weights[value])
            fprintf(file, "%s%u: %.15g", written++ ? ", " : "", value,
                    (double)strategy->weights[value] / (double)WEIGHT_UNIT);
    fputc('}', file);
    if (strategy->one_die == ONE_DIE_DECLINED || one_die_low_matters(rules))
        fprintf(file, ", one_die: %s", ONE_DIE_USE_NAMES[strategy->one_die]);
    fprintf(file, ", x-chips-strategy: %d}\n", POLICY_FORMAT);
}

const struct learner_kind WEIGHT_SEARCH = {
    .name = "tune",
    .extension = "yaml",
    .why_not_match = "tune plays alone, for the mean score; run it without 'match', and then copy "
                     "the weights that it saves into this config",
    .ranks_chips = true,
    .reports_lead = true,
    .has_many_rounds = true,
    .prepare = prepare,
    .describe = describe,
    .round_cost = round_cost,
    .create = create,
    .encode = encode,
    .decode = decode,
    .write = write_weights,
};
